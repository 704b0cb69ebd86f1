// Moves invariant work in front of its loop. Each value that moves takes a register for the whole loop, and engines
// move cheap arithmetic themselves, so only loads and slow operators go, with the operands that they need.
import { type EffectOracle, Effects, effectsIn, type Location, type Loop, loops } from "@reknit/analysis";
import { type DominatorTree, dominators, type Func, type Instruction, type Value } from "@reknit/ir-core";
import { ensurePreheader } from "../edges.js";
import type { Accesses } from "./accesses.js";
import type { ChangeListener } from "./changes.js";

/** How many values may move out of one loop, and how many stores in it are told apart. */
const MAX_VALUES = 6;
const MAX_STORES = 32;

const slowOperations: ReadonlySet<string> = new Set(["mul", "div", "rem", "sqrt"]);

/** Only innermost loops are searched: in the others, what is saved is small beside the inner loop. */
export function hoistInvariants(fn: Func, accesses: Accesses, onChange?: ChangeListener): void {
  const innermost = fn
    .get(loops)
    .innermostFirst()
    .filter((loop) => loop.children.length === 0 && !loop.isIrreducible);
  if (innermost.length === 0) return;
  const [tree, oracle] = [fn.get(dominators), effectsIn(fn.module, "opaque")];
  const plans = innermost.map((loop) => ({ loop, ...plan(loop, accesses, tree, oracle) }));
  for (const { loop, roots, moved } of plans) {
    if (roots.length === 0 || loop.entries.some((edge) => edge.isHandler)) continue;
    for (const root of roots) onChange?.("invariant", root);
    const { terminator } = ensurePreheader(fn, loop);
    for (const instruction of moved) fn.move(instruction, terminator);
  }
}

/** The instructions worth moving, and all that must move with them, in order. */
function plan(
  loop: Loop,
  accesses: Accesses,
  tree: DominatorTree,
  oracle: EffectOracle,
): { roots: Instruction[]; moved: Instruction[] } {
  const blocks = loop.blocks();
  const writes = writesOf(
    blocks.flatMap((block) => block.instructions()),
    accesses,
    oracle,
  );
  const roots: Instruction[] = [];
  if (writes === undefined) return { roots, moved: [] };
  const invariant = new Set<Instruction>();
  const isAvailable = (value: Value): boolean =>
    loop.isInvariant(value) || (value.instruction !== undefined && invariant.has(value.instruction));
  const latch = loop.backEdges.reduce(
    (block, edge) => tree.commonDominator(block, edge.block) ?? block,
    loop.backEdges[0].block,
  );

  for (const block of blocks) {
    if (!tree.dominates(block, latch)) continue;
    // What stays in front of an instruction on the first trip. Past the header, that trip may not reach it at all.
    let before = block === loop.header ? Effects.none : Effects.anything;
    for (const instruction of block.instructions()) {
      const { op, args, results } = instruction;
      const effects = oracle.of(instruction);
      const access = accesses.get(instruction);
      const isInvariant =
        access === undefined ? !effects.readsState && !effects.writesState : !writes.change(access.location);
      const isSafe = access?.safeSince === undefined ? !effects.mayTrap : !loop.contains(access.safeSince);
      const mayMove = isInvariant && (isSafe || !oracle.conflict(before, effects));
      if (results.length === 1 && roots.length < MAX_VALUES && mayMove && args.every(isAvailable)) {
        invariant.add(instruction);
        if (!effects.isPure || slowOperations.has(op.operation)) roots.push(instruction);
      } else before = before.union(effects);
    }
  }

  const needed = new Set(roots);
  for (const { args } of needed) {
    for (const { instruction } of args)
      if (instruction !== undefined && invariant.has(instruction)) needed.add(instruction);
  }
  return { roots, moved: [...invariant].filter((instruction) => needed.has(instruction)) };
}

/** Nothing, for a loop with a call: what moved out of that would be spilled. */
function writesOf(
  code: readonly Instruction[],
  accesses: Accesses,
  oracle: EffectOracle,
): { change(location: Location): boolean } | undefined {
  const stores: Location[] = [];
  let others = Effects.none;
  for (const instruction of code) {
    if (instruction.op.calls) return undefined;
    const stored = instruction.results.length === 0 ? accesses.get(instruction)?.location : undefined;
    if (stored !== undefined && stores.length < MAX_STORES) stores.push(stored);
    else others = others.union(oracle.of(instruction));
  }
  return {
    change: (location) =>
      location.isShared || location.isClobberedBy(others) || stores.some((stored) => stored.mayOverlap(location)),
  };
}
