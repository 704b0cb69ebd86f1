// The parts of an original loop, and one iteration of it run on symbols.
import type { Edge, Value } from "@reknit/ir-core";
import type { SearchBudget } from "../budget.js";
import type { Loop } from "../loops.js";
import type { Term } from "../words/term.js";
import { isInteger } from "../words/term.js";
import { BETWEEN, type Copy, type Execution, type Node, type Step } from "./execution.js";
import type { Recurrence } from "./generalize.js";
import { isAvailable, Rank } from "./ranks.js";
import { isPlainLoad, isPure, type Segment, type Segmentation } from "./segments.js";
import { EMPTY_SHAPE, followsOnly, matchShape, type Shape, shapeBetween, shapeOfPair } from "./shape.js";

const MAX_COPIES = 256;
/** In segments. Each is tried as the start of the second copy. */
const MAX_COPY_LENGTH = 160;
const MAX_PARAMS = 96;
const MAX_GUESSES = 3;
const MAX_STEP_DEPTH = 72;
/** So that the longest way down from the latch leads to a recurrence. */
const RECURRENCE_HEIGHT = 1000;

export interface LoopBody {
  readonly loop: Loop;
  readonly header: Segment;
  /** The copies run from `first` up to `stop`. */
  readonly first: Segment;
  readonly stop: Segment;
  /** The branch that counts iterations: the header, or else `stop`. Absent if every test is part of a copy. */
  readonly test: { readonly segment: Segment; readonly exit: number; readonly isAtTop: boolean } | undefined;
}

/** A way to see a loop's body as copies. */
export interface Split {
  readonly shape: Shape;
  readonly copies: number;
}

/** The ways to tell the loop's own test from its copies: at the bottom, at the top, and not at all. */
export function bodiesOf(code: Segmentation, loop: Loop): LoopBody[] {
  const header = code.around(loop.header.first as NonNullable<typeof loop.header.first>);
  const bodies: LoopBody[] = [];
  if (loop.header.params.length > MAX_PARAMS) return [];
  const exitOf = (segment: Segment): number =>
    segment.anchor.op.name === "br_if"
      ? code.linksOf(segment).findIndex(({ target }) => !loop.contains(target.start.block))
      : -1;
  if (loop.backEdges.length === 1) {
    const [back] = loop.backEdges;
    const leadsBack = (edge: Edge): boolean =>
      code.linksOf(code.around(edge.instruction)).some(({ arrival }) => arrival === back);
    const latch = loop.exits.find((edge) => edge.instruction.op.name === "br_if" && leadsBack(edge));
    const last = code.around((latch ?? back).instruction);
    if (latch !== undefined)
      bodies.push({
        loop,
        header,
        first: header,
        stop: last,
        test: { segment: last, exit: exitOf(last), isAtTop: false },
      });
    else if (exitOf(header) >= 0 && header.body.every(isPure)) {
      const exit = exitOf(header);
      const isReached = last.anchor.op.name === "br" && (last.join !== undefined || last.body.some(isPlainLoad));
      const first = code.linksOf(header)[1 - exit].target;
      // The first copy must have no other way in, and the header itself has one.
      if (first.join === undefined)
        bodies.push({
          loop,
          header,
          first,
          stop: isReached ? last : header,
          test: { segment: header, exit, isAtTop: true },
        });
    }
  }
  return [...bodies, { loop, header, first: header, stop: header, test: undefined }];
}

const hasNoAnchors = ({ first, stop, test }: LoopBody): boolean => first === stop && test !== undefined;

/** The whole body as one copy. */
export function wholeOf(code: Segmentation, body: LoopBody): Split | undefined {
  const { loop, first, stop } = body;
  const shape = hasNoAnchors(body)
    ? EMPTY_SHAPE
    : shapeBetween(code, first, stop, ({ start }) => !loop.contains(start.block));
  return shape && { shape, copies: 1 };
}

/** Guesses at two copies or more, the most first. */
export function splitsOf(code: Segmentation, body: LoopBody, budget: SearchBudget): Split[] {
  const { loop, first, stop } = body;
  if (hasNoAnchors(body)) {
    const loads = stop.body.filter(isPlainLoad).length || 8;
    const counts = Array.from({ length: Math.min(loads, MAX_COPIES) - 1 }, (_, index) => index + 2).reverse();
    return counts
      .filter((copies) => loads % copies === 0)
      .slice(0, 2 * MAX_GUESSES)
      .map((copies) => ({ shape: EMPTY_SHAPE, copies }));
  }
  const splits: Split[] = [];
  const seen = new Set([first]);
  for (const segment of seen) {
    budget.spend(1);
    if (splits.length === MAX_GUESSES || seen.size > MAX_COPY_LENGTH) break;
    const shape =
      segment !== first && segment.token === first.token ? shapeOfPair(code, first, segment, budget) : undefined;
    const copies = shape && copiesIn(code, body, shape, budget)?.length;
    if (shape !== undefined && copies !== undefined) splits.push({ shape, copies });
    for (const { target } of code.linksOf(segment))
      if (target !== stop && loop.contains(target.start.block)) seen.add(target);
  }
  return splits;
}

/** The segments of each copy, if the body is nothing but copies of this shape. A shape without anchors gives none. */
export function copiesIn(
  code: Segmentation,
  body: LoopBody,
  shape: Shape,
  budget: SearchBudget,
): Segment[][] | undefined {
  if (hasNoAnchors(body) || shape.segments.length === 0)
    return hasNoAnchors(body) && shape.segments.length === 0 ? [] : undefined;
  const copies: Segment[][] = [];
  const entries = body.loop.entries.length;
  for (let at = body.first; copies.length < MAX_COPIES; ) {
    const segments = matchShape(code, shape, at, budget);
    if (segments === undefined) return undefined;
    copies.push(segments);
    at = segments[shape.segments.length];
    if (at === body.header) {
      const isWhole =
        at === body.stop && (at.join?.incoming.length ?? 0) - entries === shape.sources[shape.segments.length].length;
      return isWhole ? copies : undefined;
    }
    if (!followsOnly(shape, at) || !body.loop.contains(at.start.block)) return undefined;
    if (at === body.stop) return copies;
  }
  return undefined;
}

export interface Iteration {
  /** How many came before it, as an i64. */
  readonly number: Term;
  readonly recurrences: readonly Recurrence[];
  readonly copies: readonly Copy[];
  readonly test: Step | undefined;
  /** The segment after the copies, if it is not the header. */
  readonly last: Step | undefined;
}

/** Runs any one iteration of a loop that is entered with these arguments. */
export function runIteration(
  execution: Execution,
  body: LoopBody,
  shape: Shape,
  segments: readonly Segment[][],
  args: readonly Node[],
): Iteration {
  const { machine } = execution;
  const { terms } = machine;
  const { loop, header, stop, test } = body;
  const number = terms.leaf("i64", Rank.inner);
  const steps = loop.header.params.map((param) => stepOf(execution, loop, param));
  const params = loop.header.params.map((value, index) => {
    const step = steps[index];
    const term = step && terms.add(args[index].term, terms.multiply(step, terms.convert(number, value.type)));
    return machine.node(term ?? terms.leaf(value.type, Rank.inner), "opaque", {
      value,
      height: step ? 0 : RECURRENCE_HEIGHT,
    });
  });
  execution.enter(loop.header, params);
  execution.state = { ...execution.state, memory: { id: machine.nextId() } };
  const top = test?.isAtTop ? execution.step(header, BETWEEN) : undefined;
  let passed = top?.links[1 - (test?.exit ?? 0)] ?? params;
  const copies = segments.map((found) => {
    execution.enter(found[0].join, passed);
    const copy = execution.copy(shape, found);
    passed = copy.endParams;
    return copy;
  });
  let last: Step | undefined;
  if (stop !== header || (test !== undefined && !test.isAtTop)) {
    execution.enter(stop.join, passed);
    last = execution.step(stop, BETWEEN);
    passed = last.links[test?.isAtTop ? 0 : 1 - (test?.exit ?? 0)];
  }
  const recurrences = params.flatMap((node, index) =>
    steps[index] ? [] : [{ node, init: args[index].term, latch: passed[index] }],
  );
  return { number, recurrences, copies, test: top ?? last, last };
}

/** What a header parameter gains in each iteration, if that is always the same. */
function stepOf(execution: Execution, loop: Loop, param: Value): Term | undefined {
  if (!isInteger(param.type)) return undefined;
  const { terms } = execution.machine;
  const start = terms.leaf(param.type, Rank.inner);
  const known = new Map<Value, Term | undefined>([[param, start]]);
  const termOf = (value: Value, depth: number): Term | undefined => {
    if (known.has(value)) return known.get(value);
    if (loop.isInvariant(value)) return execution.get(value).term;
    const { instruction, block } = value;
    let term: Term | undefined;
    if (depth > 0 && value.definition === block && block.incoming.length === 1)
      term = termOf(block.incoming[0].args[value.index], depth - 1);
    else if (depth > 0 && instruction?.op.pure) {
      const args = instruction.args.map((arg) => termOf(arg, depth - 1));
      if (!args.includes(undefined)) term = terms.apply(instruction.op, instruction.imm, args as Term[], value.type);
    }
    known.set(value, term);
    return term;
  };
  const [next, ...others] = loop.backEdges.map((edge) => termOf(edge.args[param.index], MAX_STEP_DEPTH));
  const step = next && others.every((other) => other === next) ? terms.subtract(next, start) : undefined;
  return step !== undefined && isAvailable(step) ? step : undefined;
}
