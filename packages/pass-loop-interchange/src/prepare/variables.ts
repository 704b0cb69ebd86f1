// A global or a fixed place in memory that the nest writes becomes a value, and is written once on the way out. A shadow
// stack's pointer then turns out not to move, a global total to be a reduction, and a slot of a frame to be a counter.
import { conditions } from "@reknit/analysis";
import {
  Builder,
  type Cursor,
  type GlobalHandle,
  type Instruction,
  type MemoryAccess,
  type Value,
  type Variable,
} from "@reknit/ir-core";
import { emitGuard, splitEdge } from "@reknit/transform";
import { instructionsOf, isAccess, placeKey } from "../operations.js";
import { placeOf, Refusal } from "../refusal.js";
import { wholeAccess } from "../values/residence.js";
import { cannotTrap } from "./hoist.js";
import { isDeadEnd } from "./rotate.js";
import { valueStoredBefore } from "./starts.js";
import type { WorkingCopy } from "./working-copy.js";

interface Promoted {
  /** Its reads have a result, and its writes have the new value as their last operand. */
  readonly touches: readonly Instruction[];
  read(cursor: Cursor): Value;
  write(cursor: Cursor, value: Value): void;
}

export function promoteGlobals(copy: WorkingCopy): boolean {
  const touches = instructionsOf(copy.root).filter(({ imm }) => imm.kind === "global");
  const globals = [...new Set(touches.map(({ imm }) => imm as GlobalHandle))];
  if (globals.length === 0) return false;
  // Two imports may be one global.
  if (globals.filter((global) => global.import).length > 1) throw new Refusal("side-effect", placeOf(touches[0]));
  copy.used.add("globals-promoted");
  promote(
    copy,
    globals.map((global) => ({
      touches: touches.filter(({ imm }) => imm === global),
      read: (cursor) => cursor.op("global.get", [], global),
      write: (cursor, value) => global.mutable && cursor.emit("global.set", [value], global),
    })),
  );
  return true;
}

/** Places that are both loaded and stored, always whole. The plan checks that nothing else touches them. */
export function promoteSlots(copy: WorkingCopy): boolean {
  const { fn, root } = copy;
  const groups = new Map<string, Instruction[]>();
  for (const access of instructionsOf(root)) {
    if (!isAccess(access) || !root.isInvariant(access.args[0]) || (access.imm as MemoryAccess).memory.shared) continue;
    const key = placeKey(fn, access);
    groups.set(key, [...(groups.get(key) ?? []), access]);
  }
  const slots = [...groups.values()].flatMap((touches) => {
    const load = touches.find(({ results }) => results.length > 0);
    const store = touches.find(({ results }) => results.length === 0);
    if (load === undefined || store === undefined) return [];
    const [loadOp, storeOp] = (["load", "store"] as const).map((kind) => wholeAccess(load.results[0].type, kind));
    return touches.every(({ op }) => op === loadOp || op === storeOp) ? [{ touches, load, store }] : [];
  });
  if (slots.length === 0) return false;

  const starts = slots.map(({ store }) => valueStoredBefore(fn, copy.door(), store));
  copy.used.add("variables-promoted");
  copy.require(copy.door(), (cursor) => emitGuard(cursor, conditions.all(slots.map(({ load }) => cannotTrap(load)))));
  promote(
    copy,
    slots.map(({ touches, load: { op, args, imm }, store }, index): Promoted => {
      const [address] = args;
      const stores: Instruction[] = [];
      copy.slotStores.push(stores);
      return {
        touches,
        read: (cursor) => starts[index] ?? cursor.op(op, [address], imm),
        write: (cursor, value) => stores.push(cursor.emit(store.op, [address, value], imm)),
      };
    }),
  );
  return true;
}

function promote(copy: WorkingCopy, places: readonly Promoted[]): void {
  const { fn } = copy;
  const door = copy.door();
  const instructions = instructionsOf(copy.root);
  // The final guard rules out every exit but the last, so one that ends in a trap need not write.
  const landings = copy.root.exits.filter((exit) => !isDeadEnd(exit.target)).map((exit) => splitEdge(fn, exit));
  const builder = new Builder(fn, door.block);
  const variables = new Map<Instruction, Variable>();
  for (const { touches, read, write } of places) {
    const first = read(fn.before(door));
    const variable = builder.variable(first.type);
    builder.switchTo(door.block);
    builder.set(variable, first);
    for (const instruction of touches) variables.set(instruction, variable);
    for (const landing of landings) {
      builder.switchTo(landing);
      write(fn.before(landing.terminator), builder.get(variable));
    }
  }
  for (const instruction of instructions) {
    const variable = variables.get(instruction);
    if (variable === undefined) continue;
    builder.switchTo(instruction.block);
    if (instruction.results.length === 0) builder.set(variable, instruction.args.at(-1) as Value);
    else fn.replaceAllUses(instruction.results[0], builder.get(variable));
    fn.remove(instruction);
  }
  builder.finish();
}
