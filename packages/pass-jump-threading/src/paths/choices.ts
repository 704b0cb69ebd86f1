// An argument that is one of a few constants, chosen by a select or a comparison. A branch in its place knows which:
//
//   br next(select(3, 5, c))     =>     br_if c, next(3), next(5)
import type { Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { splitEdge } from "@reknit/transform";
import { edgeFrequency, sum } from "../cost.js";
import type { Path, Tracer } from "./trace.js";

/** A tree of tests with a path at each leaf. */
export interface Choice {
  /** The argument that it decides, and the select or the comparison that gives it. */
  readonly index: number;
  readonly source: Instruction;
  /** If the condition is nonzero, and if it is zero. */
  readonly ways: readonly [Choice | Path, Choice | Path];
}

const MAX_LEVELS = 3;

const isSelect = ({ op }: Instruction): boolean => op.category === "select";
const conditionOf = (source: Instruction): Value => (isSelect(source) ? source.args[2] : source.results[0]);

/** It must serve nothing else, or the branch would come on top of it. */
function sourceOf({ instruction, useCount, type }: Value): Instruction | undefined {
  if (instruction === undefined || useCount > 1 || (type !== "i32" && type !== "i64")) return undefined;
  const { op, args } = instruction;
  if (op.name === "i64.extend_i32_u") {
    const inner = sourceOf(args[0]);
    return inner === undefined || isSelect(inner) ? undefined : inner;
  }
  const isComparison = op.operation === "eqz" || op.category === "comparison";
  return isSelect(instruction) || isComparison ? instruction : undefined;
}

export function findChoice(tracer: Tracer, edge: Edge): Choice | undefined {
  const { knowledge, expressions } = tracer;
  const split = (index: number, value: Value, level: number): Choice | undefined => {
    const source = sourceOf(value);
    if (source === undefined || level > MAX_LEVELS) return undefined;
    const follow = (side: 0 | 1): Choice | Path | undefined => {
      const { mark } = knowledge;
      knowledge.assume(expressions.of(conditionOf(source)), side === 0);
      const way = tracer.trace(edge) ?? (isSelect(source) ? split(index, source.args[side], level + 1) : undefined);
      knowledge.forgetSince(mark);
      return way;
    };
    const first = follow(0);
    const second = first && follow(1);
    return first && second && { index, source, ways: [first, second] };
  };
  for (const [index, arg] of edge.args.entries()) {
    const choice = arg.block === edge.block ? split(index, arg, 1) : undefined;
    if (choice !== undefined) return choice;
  }
  return undefined;
}

export function pathsOf(way: Choice | Path): Path[] {
  return "ways" in way ? way.ways.flatMap(pathsOf) : [way];
}

/** Turns each choice into branches. Their edges are left for the next search to thread. */
export function unfoldChoices(fn: Func, choices: readonly { edge: Edge; choice: Choice }[]): void {
  const frequencyOf = fn.entryCount === undefined ? undefined : edgeFrequency(fn);
  const counts = choices.map(({ edge }) => frequencyOf?.(edge));
  for (const [at, { edge, choice }] of choices.entries()) unfold(fn, edge, choice, counts[at]);
}

function unfold(fn: Func, edge: Edge, { index, source, ways }: Choice, count: number | undefined): void {
  const jump = splitEdge(fn, edge).terminator;
  const [{ target, args }] = jump.edges;
  const cursor = fn.before(jump);
  cursor.offset = source.offset;
  const successor = (side: 0 | 1): { target: typeof target; args: Value[] } => {
    const truth = (): Value => (args[index].type === "i64" ? cursor.i64(1 - side) : cursor.i32(1 - side));
    return { target, args: args.with(index, isSelect(source) ? source.args[side] : truth()) };
  };
  const branch = cursor.brIf(conditionOf(source), successor(0), successor(1));
  fn.remove(jump);
  let { weights } = source;
  if (count !== undefined) {
    const first = Math.round(weights && sum(weights) > 0 ? (count * weights[0]) / sum(weights) : count / 2);
    weights = [first, Math.max(0, Math.round(count) - first)];
  }
  fn.setWeights(branch, weights);
  for (const [side, way] of ways.entries()) {
    if ("ways" in way) unfold(fn, branch.edges[side], way, count === undefined ? undefined : weights?.[side]);
  }
}
