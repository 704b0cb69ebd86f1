// Picks a nest's blocking, if it beats what interchange and the vectorizer would make of the nest alone.
import type { Reason } from "@reknit/ir-core";
import {
  type Checked,
  type Dimension,
  type LoopNode,
  type Nest,
  pathsOf,
  Refusal,
  type Schedule,
  vectorize,
} from "@reknit/loops";
import { type Blocking, tileOf, widthOf } from "./blocking.js";
import { fitToCaches } from "./caches.js";
import { type Choice, check } from "./judge.js";
import { type Kernel, kernelsOf } from "./kernels.js";
import type { Context } from "./options.js";
import { reason } from "./reasons.js";
import { RegisterSearch } from "./registers.js";

/** Blocks must be estimated to save at least a third of the time, since the model does not know that the input is unrolled. */
const MAX_COST_RATIO = 2 / 3;

export function chooseBlocking(nest: Nest, context: Context): Schedule | Reason | undefined {
  const kernels = kernelsOf(nest, context);
  const { force } = context.options;
  if (kernels.length === 0 || context.goal === "size") return undefined;
  const start = check({ order: nest.dimensions, sides: new Map(), tiles: new Map(), band: new Set() }, context);
  if (start instanceof Refusal) return start;
  let choice = start;
  let obstacle: Reason | undefined;
  for (const kernel of kernels) {
    const search = new RegisterSearch(kernel, choice.blocking, context);
    choice = search.run(force ? Infinity : choice.price) ?? choice;
    obstacle ??= search.obstacle;
  }
  for (const kernel of choice === start ? [] : kernels) choice = fitToCaches(kernel, choice, context);
  if (!kernels.some((kernel) => isBlocked(kernel, choice.blocking))) return obstacle ?? reason("not-profitable");

  if (!force) {
    const rival = withoutBlocks(kernels, context) ?? start.checked;
    const { cycles, bytes } = choice.checked;
    if (cycles > MAX_COST_RATIO * rival.cycles) return obstacle ?? reason("not-profitable");
    if (!context.affords(Math.max(1, bytes - rival.bytes), (rival.cycles - cycles) / kernels[0].iterations))
      return new Refusal("growth-budget");
  }
  context.startOver();
  if (!force) context.runOnlyIf(context.whenItPays(choice.schedule));
  report(nest, kernels, choice, context);
  return choice.schedule;
}

function orderOf({ dimensions }: Kernel, { order }: Blocking): Dimension[] {
  return order.filter((each) => dimensions.includes(each));
}

/** Whether it has more than another order and an innermost loop that is unrolled or in lanes. */
function isBlocked(kernel: Kernel, blocking: Blocking): boolean {
  const order = orderOf(kernel, blocking);
  return order.some((each) => blocking.tiles.has(each) || (each !== order.at(-1) && widthOf(blocking, each) > 1));
}

/** The order so far, with lanes in its innermost loops where they gain. */
function withoutBlocks(kernels: readonly Kernel[], context: Context): Checked | undefined {
  let { schedule } = context;
  let best = context.check(schedule);
  if (best instanceof Refusal) return undefined;
  for (const { statements, lanes } of context.fn.module.allows("simd128") ? kernels : []) {
    const path = pathsOf(schedule).get(statements[0]) as readonly LoopNode[];
    const loop = path.findLast(({ index, mode }) => index === path.at(-1)?.index && mode === "serial") as LoopNode;
    const candidate = vectorize(schedule, loop, Math.max(2, lanes));
    const checked = context.check(candidate);
    if (!(checked instanceof Refusal) && checked.cycles < best.cycles) [schedule, best] = [candidate, checked];
  }
  return best;
}

function report(
  { dimensions }: Nest,
  kernels: readonly Kernel[],
  { blocking, schedule }: Choice,
  context: Context,
): void {
  const { sides, tiles } = blocking;
  const reasons: Reason[] = [];
  for (const kernel of kernels) {
    const order = orderOf(kernel, blocking);
    const listed = (sizeOf: (dimension: Dimension) => number): string =>
      order.flatMap((each) => (sizeOf(each) > 1 ? [`${sizeOf(each)} of loop ${each.path.length}`] : [])).join(" by ");
    const block = listed((each) => widthOf(blocking, each));
    const tile = listed((each) => (tiles.has(each) ? tileOf(blocking, each) : 1));
    if (block !== "")
      reasons.push({ code: "jammed", message: `iterations run in blocks: ${block}, where 1 is the outermost` });
    if (tile !== "")
      reasons.push({ code: "tiled", message: `iterations run in cache tiles: ${tile}, where 1 is the outermost` });
    const inLanes = order.find((each) => (sides.get(each)?.lanes ?? 1) > 1);
    if (inLanes !== undefined) reasons.push(reason(inLanes === order.at(-1) ? "inner-lanes" : "outer-lanes"));
  }
  if (blocking.order.some((each, at) => each !== dimensions[at])) reasons.push(reason("reordered"));
  if ([...sides.values()].some(({ skew }) => skew > 0)) reasons.push(reason("skewed"));
  else if ([...pathsOf(schedule).values()].flat().some(({ part }) => part !== undefined))
    reasons.push(reason("ragged-edges"));
  for (const each of new Map(reasons.map((own) => [own.message, own])).values()) context.applied(each);
}
