// A place that the new inner loop does not move from is loaded once before it, and stored once after.
import type { Direction } from "@reknit/analysis";
import type { Nest, Reference } from "../describe/nest.js";
import { wholeAccess } from "../values/residence.js";
import type { Hazards, Need } from "./hazards.js";
import type { Legal } from "./legality.js";
import { allows, type Branch } from "./schedule.js";

/** The accesses to one place. `load` is one of them, and so is `store` if any stores. */
export interface Promotion {
  readonly references: readonly Reference[];
  readonly load: Reference;
  readonly store: Reference | undefined;
  readonly needs: readonly Need[];
}

/** Whether its address is in bounds in every iteration of the loops around it, given its statement's predicates. */
export function coversLoops({ access, statement, isClipped }: Reference): boolean {
  if (isClipped) return false;
  return statement.levels.every(
    ({ first, last }, depth) => access?.spans[depth].first.equals(first) && access.spans[depth].last.equals(last),
  );
}

export function findPromotions(nest: Nest, branch: Branch, legal: Legal, hazards: Hazards): Promotion[] {
  if (branch.kind !== "loop" || branch.children.some(({ kind }) => kind !== "task")) return [];
  if (branch.tasks.some(({ tests }) => tests.some(({ edge }) => !nest.root.isInvariant(edge.instruction.args[0]))))
    return [];
  const depth = branch.level.path.length - 1;
  const all = branch.tasks.flatMap(legal.referencesOf);
  const inOneRun = (vector: readonly Direction[]): boolean =>
    vector.every((direction, at) => at === depth || allows(direction, "="));
  const groups = new Map<string, Reference[]>();
  for (const reference of all) {
    const { access, strides } = reference;
    if (access === undefined || !strides[depth].equals(0)) continue;
    const key = `${access.memory.index} ${access.address.key}`;
    groups.set(key, [...(groups.get(key) ?? []), reference]);
  }
  return [...groups.values()].flatMap((references) => {
    const load = references.find((each) => !each.isStore && coversLoops(each));
    const store = references.find(({ isStore }) => isStore);
    if (load === undefined || load.instruction?.args[1] !== undefined || store?.imm.memory.shared) return [];
    const type = load.op.type as "i32";
    const storeOp = load.op === wholeAccess(type, "load") ? wholeAccess(type, "store") : undefined;
    if (references.some(({ op }) => op !== load.op && op !== storeOp)) return [];
    if (branch.tasks.some(({ statement }) => statement.predicates.at(-1) !== load.statement.predicates.at(-1)))
      return [];
    const others = all.filter((other) => !references.includes(other) && (other.isStore || store !== undefined));
    const needs = others.map((other) => hazards.avoid(load, other, inOneRun));
    return needs.every((each) => each !== undefined) ? [{ references, load, store, needs: needs.flat() }] : [];
  });
}
