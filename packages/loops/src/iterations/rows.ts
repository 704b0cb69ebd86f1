// Arrays of rows. A value that is loaded for each index of one loop, such as a row's pointer or length, becomes a
// parameter with a value for each row, and the guard looks at every row once.
import {
  type Atom,
  type Condition,
  conditions,
  type Loop,
  Polynomial,
  type Span,
  sweep,
  widthOf,
} from "@reknit/analysis";
import type { Block, MemoryAccess, Value } from "@reknit/ir-core";
import { isDivision, isPlainLoad } from "../operations.js";
import type { Operand, Rows } from "../version/parameters.js";
import { withRangeOf } from "../version/speculation.js";
import type { Iterations } from "./iterations.js";
import { type Count, type Scope, variesIn } from "./scope.js";

/** A table of objects that point at buffers takes three loads. */
const MAX_DEPTH = 5;

export interface RowView {
  /** Undefined if the values are the same in every iteration, as those of one fixed row are. */
  readonly loop?: Loop;
  readonly index: Polynomial;
  /** The same polynomial with parameters in place of the loaded values. */
  read(polynomial: Polynomial): Polynomial;
}

export class RowReader {
  /** The loop of each `Rows`. */
  readonly loops = new Map<Rows, Loop>();
  /** The values that the guard finds for every index of their loop, each in terms of parameters. */
  readonly covered = new Map<Value, Polynomial>();

  constructor(private readonly iterations: Iterations) {}

  /** The loop whose index picks the rows that a polynomial names. */
  loopOf(polynomial: Polynomial): Loop {
    return this.loops.get(this.iterations.speculation.parameters.rowsOf([polynomial])[0]) as Loop;
  }

  /** A condition on rows that implies this one in every iteration; `never` if there is none. */
  always(condition: Condition, scope: Scope): Condition {
    const view = this.view(conditions.polynomialsIn(condition), scope);
    if (view === undefined) return conditions.never;
    const atRow = (polynomial: Polynomial): Polynomial =>
      view.loop ? view.read(polynomial).atIteration(view.loop, view.index) : view.read(polynomial);
    const others = scope.spans.flatMap(({ loop, first, last }) =>
      loop === view.loop ? [] : [{ loop, first: atRow(first), last: atRow(last) }],
    );
    return sweep.always(conditions.map(condition, atRow), others);
  }

  /** Undefined unless the values in these polynomials that change follow from the index of one loop at most. */
  view(polynomials: readonly Polynomial[], scope: Scope): RowView | undefined {
    const { speculation, options } = this.iterations;
    // Looking at each row must take little time beside the loops themselves.
    if (!options.isExact || speculation.root.children.length === 0) return undefined;
    const indices = new Set<Block>();
    const follows = (leaf: Atom, depth: number): boolean => {
      if (leaf.kind === "iteration" && depth > 0) indices.add(leaf.loop.header);
      if (leaf.kind !== "value") return true;
      if (!variesIn(scope, Polynomial.value(leaf.value)))
        return speculation.parameters.areKnown([Polynomial.value(leaf.value)]);
      if (leaf.value.instruction === undefined) indices.add(leaf.value.block);
      const operands = depth < MAX_DEPTH ? this.#operandsOf(leaf.value) : undefined;
      return operands?.every(({ leaves }) => leaves.every((each) => follows(each, depth + 1))) ?? false;
    };
    if (!polynomials.every(({ leaves }) => leaves.every((leaf) => follows(leaf, 0))) || indices.size > 1)
      return undefined;
    if (indices.size === 0)
      return { index: Polynomial.zero, read: (each) => this.#read(each, scope, undefined, Polynomial.zero, true) };
    const depth = scope.spans.findIndex(({ loop }) => indices.has(loop.header));
    return depth < 0 ? undefined : this.#viewOf(scope, scope.spans.slice(0, depth + 1));
  }

  #viewOf(scope: Scope, spans: readonly Span[]): RowView | undefined {
    const { iterations } = this;
    const { speculation } = iterations;
    const { loop } = spans[spans.length - 1];
    const [low, high] = [sweep.least, sweep.greatest].map((bound) => bound(Polynomial.iteration(loop), spans));
    if (low === undefined || high === undefined) return undefined;
    const rows = speculation.rows(`${loop.header.id}`, low.value, high.value);
    speculation.require(conditions.all([low.when, high.when]));
    speculation.used.add("rows");
    this.loops.set(rows, loop);
    const isWhole = spans.every((span) => {
      const count = iterations.countOf(span.loop);
      return "span" in count && count.span.first.equals(span.first) && count.span.last.equals(span.last);
    });
    const index = Polynomial.value(rows.index);
    return { loop, index, read: (each) => this.#read(each, scope, loop, index, isWhole) };
  }

  /** What a value is computed from. For a loop's parameter: what it is next, and what it starts as. */
  #operandsOf({ instruction, block, index, type }: Value): Polynomial[] | undefined {
    const { iterations } = this;
    const isInteger = (each: Value["type"]): boolean => each === "i32" || each === "i64";
    if (instruction === undefined) {
      const loop = iterations.forest.loopOf(block);
      const count = loop?.header === block && isInteger(type) ? iterations.countOf(loop) : undefined;
      if (loop === undefined || !(count as Count | undefined)?.origin?.equals(0)) return undefined;
      const [next, start] = [loop.backEdges[0], loop.entries[0]].map((edge) =>
        iterations.polynomialOf(edge.args[index], edge.block),
      );
      return start.variesIn(iterations.speculation.root) ? undefined : [next, start];
    }
    const isLoad = isPlainLoad(instruction) && !(instruction.imm as MemoryAccess).memory.shared;
    if (
      (!isLoad && !instruction.op.pure && !isDivision(instruction)) ||
      !instruction.args.every((arg) => isInteger(arg.type))
    )
      return undefined;
    return instruction.args.map((arg) =>
      iterations.scopeOf(block).facts.simplify(iterations.polynomialOf(arg, block)).wrapped(widthOf(arg.type)),
    );
  }

  /** The values as they are where the loop's index is `index`. With `covers`, that is their own iteration. */
  #read(polynomial: Polynomial, scope: Scope, loop: Loop | undefined, index: Polynomial, covers: boolean): Polynomial {
    const { speculation } = this.iterations;
    const at = (each: Polynomial, other: Polynomial, isOwn: boolean): Polynomial => {
      const read = this.#read(each, scope, loop, other, isOwn);
      return loop === undefined ? read : read.atIteration(loop, other);
    };
    return polynomial.substitute((atom) => {
      if (atom.kind !== "value" || !variesIn(scope, Polynomial.value(atom.value))) return undefined;
      const { value } = atom;
      const { instruction, type } = value;
      const polynomials = this.#operandsOf(value) as Polynomial[];
      let result: Polynomial;
      if (instruction === undefined) {
        // A compiler passes the last row's pointer on. The first must be what an iteration before all would have loaded.
        const [next, start] = polynomials;
        result = at(next, index.minus(1), false).bits(widthOf(type), true);
        speculation.require(
          conditions.equal(
            at(next, Polynomial.from(-1), false).bits(widthOf(type), true),
            start.bits(widthOf(type), true),
          ),
        );
      } else {
        const operands = polynomials.map(
          (each, position): Operand => ({
            type: instruction.args[position].type as "i32" | "i64",
            polynomial: at(each, index, covers),
          }),
        );
        result = withRangeOf(value, speculation.precompute(instruction, type, operands));
      }
      if (covers && (instruction === undefined || isPlainLoad(instruction))) this.covered.set(value, result);
      return result;
    });
  }
}
