// Replaces the canonical loops with ones that are generated afresh from a plan. Nothing is rewired in place.
import { conditions, loops, Polynomial } from "@reknit/analysis";
import { Builder } from "@reknit/ir-core";
import { ensurePreheader, foldConstants, numberValues, removeRedundantParams } from "@reknit/transform";
import { mostTrips } from "../model/nest.js";
import { Refusal } from "../refusal.js";
import type { Plan } from "../schedule/plan.js";
import { type LoopNode, loopsIn, nodesAround } from "../schedule/schedule.js";
import { when } from "../structured.js";
import { commit } from "../version/commit.js";
import { hoistArithmetic } from "../version/hoist.js";
import { boundsOf } from "./bounds.js";
import { keepInLocals } from "./locals.js";
import { LoopWriter } from "./loops.js";

/** Commits the nest's speculation, with the new loops as its fast version. */
export function generate(plan: Plan): void {
  const { model } = plan;
  const { iterations } = model.draft;
  for (const obligation of plan.obligations) iterations.speculation.oblige(obligation);
  for (const loop of loopsIn(plan.schedule))
    iterations.speculation.require(boundsOf(loop, nodesAround(plan.schedule, loop)).when);
  const exactLoop = roundCount(plan);
  if (exactLoop === undefined && model.statements.some(({ mayLeave }) => mayLeave)) throw new Refusal("early-exit");
  const deepest = model.dimensions.reduce((a, b) => (b.path.length > a.path.length ? b : a));
  const work = deepest.path
    .slice(-3)
    .reduce((product, each) => product.times(mostTrips(each) ?? 1), Polynomial.from(1));
  commit(iterations.speculation, iterations, { work, rewrite: () => rewrite(plan, exactLoop) });
}

/** A single loop runs only whole windows, since the original takes the rest. Gives its node if that can be arranged. */
function roundCount({ model, schedule }: Plan): LoopNode | undefined {
  const { count, dimensions, draft } = model;
  const { speculation } = draft.iterations;
  const definition = count && speculation.parameters.definitionOf(count);
  const [loop] = loopsIn(schedule);
  if (count === undefined || definition?.kind !== "least" || dimensions.length > 1 || loop === undefined)
    return undefined;
  const trips = dimensions[0].last.plus(1);
  const perCount = Number(trips.terms[0].coefficient);
  const multiple = loop.step / Math.min(loop.step, perCount & -perCount);
  if (!trips.equals(Polynomial.value(count).times(perCount)) || (loop.step & (loop.step - 1)) !== 0) return undefined;
  definition.multiple = multiple;
  for (const limit of definition.of)
    speculation.oblige({ kind: "size", condition: conditions.atLeast(limit, multiple) });
  return loop;
}

function rewrite(plan: Plan, exactLoop: LoopNode | undefined): void {
  const { model, schedule } = plan;
  const { root, iterations } = model.draft;
  const { fn, exits, fallback } = iterations.speculation;
  const [{ instruction: jump, block }] = root.entries;
  const after = root.exits.find(({ target }) => target !== model.draft.interrupt)?.target;
  const builder = new Builder(fn, block);
  builder.offset = model.offset;
  fn.remove(jump);
  const writer = new LoopWriter(plan, builder, exactLoop);
  const outside = { windows: new Map() };
  for (const part of schedule.kind === "sequence" ? schedule.parts : [schedule]) {
    const wasCounted = writer.count !== undefined;
    writer.write(part, outside);
    if (wasCounted || writer.count === undefined) continue;
    // What the code after the loop needs are the values of an iteration, and there may have been none.
    when(builder, writer.count, false, () => {
      exits.take(builder, fallback, [], false);
      builder.switchTo(builder.addBlock());
    });
  }
  for (const [value, scalar] of model.results) fn.replaceAllUses(value, writer.statements.read(scalar, outside));
  builder.br(after as NonNullable<typeof after>);
  builder.finish();

  removeRedundantParams(fn);
  foldConstants(fn);
  removeRedundantParams(fn);
  for (const loop of fn.get(loops).innermostFirst()) ensurePreheader(fn, loop);
  for (const loop of fn.get(loops).innermostFirst()) hoistArithmetic(fn, loop, loop.entries[0].instruction);
  numberValues(fn);
  for (const written of writer.innermost) keepInLocals(fn, written);
}
