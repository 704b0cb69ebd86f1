// Replaces the working copy with a nest that is generated afresh from the plan. Nothing is rewired in place.
import { Builder } from "@reknit/ir-core";
import { Expander, emitGuard } from "@reknit/transform";
import type { Plan } from "../plan/plan.js";
import type { WorkingCopy } from "../prepare/working-copy.js";
import { LoopWriter } from "./loops.js";
import { outside, Writer } from "./position.js";

/** Says whether it unrolled a loop. */
export function rebuildNest(copy: WorkingCopy, plan: Plan, mostCopies: number): boolean {
  const { nest, schedule, guard } = plan;
  const { fn, root, levels, statements } = nest;
  const door = root.entries[0].instruction;
  // Whatever the nest needs of the loops around it is computed here, ahead of the guard too.
  const anchor = fn.before(door).i32(0).instruction ?? door;
  const before = new Expander(fn.before(anchor));
  const holds = emitGuard(fn.before(anchor), guard, { facts: nest.factsOnEntry, expander: before });
  // Only the last test is marked, since passing an earlier one does not yet mean that the new nest runs.
  fn.markGuard(copy.require(door, () => holds));

  const builder = new Builder(fn, door.block);
  builder.offset = root.offset;
  fn.remove(door);
  const writer = new Writer(builder, before);
  const loops = new LoopWriter(plan, writer, mostCopies);
  const last = plan.tasks.find(({ statement }) => statement === statements.at(-1));
  loops.write(schedule.roots.slice(0, last === undefined ? undefined : -1), outside);
  if (last !== undefined) {
    const results = loops.taskWriter(last, outside);
    for (const value of nest.results) fn.replaceAllUses(value, results.value(value));
  }
  for (const store of nest.sunk) writer.access(store, store.instruction?.args.slice(1) ?? [], outside);
  builder.br(levels[0].exit.target);
  builder.finish();
  return loops.hasUnrolled;
}
