// The body of a rolled loop, as data: the control flow of one copy, and an expression for each operand.
import type { Block, Edge, Immediate, Instruction, MemoryAccess, Operator, Value, ValueType } from "@reknit/ir-core";
import type { Term } from "../words/term.js";
import type { Terms } from "../words/terms.js";
import { dominatesIn, type Shape } from "./shape.js";

export type Carried = { readonly kind: "carried"; readonly type: ValueType; readonly init: Term; next?: Expression };
export type Load = {
  readonly kind: "load";
  readonly type: ValueType;
  readonly op: Operator;
  readonly imm: MemoryAccess;
  readonly args: readonly Expression[];
  readonly position: number;
};
/** A parameter of the join at `position`, with an argument for each of its sources. */
export type Param = {
  readonly kind: "param";
  readonly type: ValueType;
  readonly position: number;
  readonly args: Expression[];
  /** For an inner loop: which parameter it was in the first copies. */
  readonly hints: readonly (number | undefined)[];
};

/** A value in one iteration. An `induction` is `base + step * iteration`; a `carried` value is `next` of the iteration before. */
export type Expression =
  | { readonly kind: "invariant"; readonly type: ValueType; readonly term: Term }
  | { readonly kind: "induction"; readonly type: ValueType; readonly base: Term; readonly step: Term }
  | {
      readonly kind: "pure";
      readonly type: ValueType;
      readonly op: Operator;
      readonly imm: Immediate;
      readonly args: readonly Expression[];
    }
  | { readonly kind: "result"; readonly type: ValueType; readonly position: number; readonly index: number }
  | Carried
  | Load
  | Param;

export interface Anchor {
  readonly imm: Immediate;
  readonly args: readonly Expression[];
  /** By link: the arguments for a side exit, and none for the others. */
  readonly exits: readonly (readonly Expression[])[];
}

export interface Template {
  readonly shape: Shape;
  readonly anchors: readonly Anchor[];
  /** All expressions. Each comes after its operands, but for parameters and carried values. */
  readonly expressions: readonly Expression[];
  /** For each expression, the earliest point that has it: twice a position, plus one for after its anchor. */
  readonly points: ReadonlyMap<Expression, number>;
}

/** A value that later code needs. */
export interface Output {
  readonly type: ValueType;
  /** In the last iteration. */
  readonly expression: Expression;
  /** If the guard skips the loop. */
  readonly whenSkipped: Term | undefined;
}

/** Where control goes after the last iteration. */
export type Continuation =
  | { readonly kind: "resume"; readonly at: Instruction }
  | { readonly kind: "jump"; readonly to: Block }
  | { readonly kind: "return" };

/** How the original code's values are replaced. */
export interface Outputs {
  /** The arguments of a continuation that jumps or returns. */
  readonly passed: readonly Output[];
  readonly replaced: ReadonlyMap<Value, Output>;
  /** Values that do not depend on the loop, and so serve side exits too. */
  readonly hoisted: ReadonlyMap<Value, Term>;
  /** Pure instructions after the code that go with it. */
  readonly absorbed: readonly Instruction[];
}

/** Everything that building the loop takes. */
export interface LoopPlan extends Outputs {
  readonly terms: Terms;
  readonly template: Template;
  /** What the template's anchors and loads stand for, if the module tracks origins. */
  readonly originals: ReadonlyMap<Anchor | Expression, ReadonlySet<Instruction>>;
  /** The loop goes before this instruction, or on this edge. */
  readonly entry: Instruction | Edge;
  /** Loads before `entry` that the loop repeats, and which can go if nothing uses them. */
  readonly repeatedLoads: ReadonlySet<Instruction>;
  /** The iterations, where 0 stands for 2 to the width. Absent if only side exits end the loop. */
  readonly count: Term | undefined;
  /** The loop is skipped unless this is nonzero. */
  readonly guard: Term | undefined;
  readonly continuation: Continuation | undefined;
}

/** Code that has been proved to do what one loop does. It holds until the function is edited. */
export interface Repeat {
  readonly kind: "repeat";
  /** Where the code begins in the input. */
  readonly offset: number | undefined;
  /** How many copies stand in a row, or in the unrolled loop. */
  readonly copies: number;
  /** How many loops and straight-line remainders become one loop; 0 for straight-line code. */
  readonly pieces: number;
  /** What is notable about it, for remarks. */
  readonly traits: ReadonlySet<RepeatTrait>;
  /** The instructions that the loop replaces. */
  readonly instructions: readonly Instruction[];
  /** @internal For `rollUp` alone. */
  readonly plan: LoopPlan;
}

export type RepeatTrait =
  | "branches"
  | "inner-loop"
  | "side-exit"
  | "recurrence"
  | "split-accumulators"
  | "table"
  | "clamped-base"
  | "live-out"
  | "simd"
  | "unknown-count";

/** No template is nested deeper, so whatever writes one out may recurse. */
const MAX_DEPTH = 128;

const operandsOf = (expression: Expression): readonly Expression[] =>
  expression.kind === "pure" || expression.kind === "load" ? expression.args : [];

/** `iteration` is an i64. */
export function inductionAt(terms: Terms, { base, step }: { base: Term; step: Term }, iteration: Term): Term {
  return terms.add(base, terms.multiply(step, terms.convert(iteration, base.type)));
}

/** What flows into a parameter or a carried value. */
function inflowOf(expression: Expression): readonly Expression[] {
  if (expression.kind === "carried") return expression.next === undefined ? [] : [expression.next];
  return expression.kind === "param" ? expression.args : [];
}

/** All that the roots need, each after its operands. */
export function reachableFrom(roots: readonly Expression[]): Expression[] {
  const order = new Set<Expression>();
  const waiting = [...roots];
  for (const root of waiting) {
    const stack = [root];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const missing = operandsOf(top).find((operand) => !order.has(operand));
      if (missing !== undefined) stack.push(missing);
      else if (stack.pop() && !order.has(top)) {
        order.add(top);
        for (const inflow of inflowOf(top)) waiting.push(inflow);
      }
    }
  }
  return [...order];
}

export function reaches(shape: Shape, from: number, to: number): boolean {
  return from <= to && dominatesIn(shape, from >> 1, to >> 1);
}

/** Undefined unless each expression is complete, and is there wherever it is used. `atEnd` are needed at the copy's end. */
export function assemble(
  shape: Shape,
  anchors: readonly Anchor[],
  loads: readonly Expression[],
  atEnd: readonly Expression[],
): Template | undefined {
  const roots = anchors.flatMap(({ args, exits }) => [...args, ...exits.flat()]);
  const expressions = reachableFrom([...roots, ...atEnd, ...loads]);
  const points = new Map<Expression, number>();
  const depths = new Map<Expression, number>();
  const areAt = (list: readonly Expression[], point: number): boolean =>
    list.every((expression) => reaches(shape, points.get(expression) as number, point));
  for (const expression of expressions) {
    const operands = operandsOf(expression);
    let point = Math.max(0, ...operands.map((operand) => points.get(operand) as number));
    if ("position" in expression) point = 2 * expression.position + Number(expression.kind === "result");
    const depth = 1 + Math.max(0, ...operands.map((operand) => depths.get(operand) as number));
    if (depth > MAX_DEPTH || !areAt(operands, point)) return undefined;
    depths.set(expression, depth);
    points.set(expression, point);
  }
  const end = 2 * shape.segments.length;
  const isFed = (expression: Expression): boolean => {
    if (expression.kind === "carried") return expression.next !== undefined && areAt([expression.next], end);
    if (expression.kind !== "param") return true;
    const { args, position } = expression;
    return shape.sources[position].every((source, i) => i < args.length && areAt([args[i]], 2 * source.position + 1));
  };
  const isPlaced = ({ args, exits }: Anchor, position: number): boolean =>
    areAt(args, 2 * position) && areAt(exits.flat(), 2 * position + 1);
  const isSound = expressions.every(isFed) && anchors.every(isPlaced) && areAt(atEnd, end);
  return isSound ? { shape, anchors, expressions, points } : undefined;
}
