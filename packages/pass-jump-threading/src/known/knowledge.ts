// What the branches taken so far say about expressions, and which way that sends another branch.
import { edgeFor, type IntegerConstant, Orderings, Range, resultRange } from "@reknit/analysis";
import { constantOf, type Edge, type Instruction, operators } from "@reknit/ir-core";
import { compute, type Expression, MAX_DEPTH } from "./expressions.js";

const FALSE = Range.i32.unsigned(0, 0);
const TRUE = Range.i32.unsigned(1, 1);

/** Facts are added and withdrawn as on a stack. */
export class Knowledge {
  private readonly ranges = new Map<Expression, Range | undefined>();
  private readonly orderings = new Map<number, number>();
  private readonly undo: (() => void)[] = [];
  private readonly indexRanges = new Map<Instruction, Range[]>();

  get mark(): number {
    return this.undo.length;
  }

  forgetSince(mark: number): void {
    while (this.undo.length > mark) this.undo.pop()?.();
  }

  /** Notes that a `br_if` or a `br_table` with this operand took this edge. */
  assumeTaken({ instruction, index }: Edge, operand: Expression): void {
    if (instruction.op.name === "br_if") this.assume(operand, index === 0);
    else this.narrow(operand, this.indicesOf(instruction)[index], MAX_DEPTH);
  }

  assume(condition: Expression, isNonzero: boolean, depth = MAX_DEPTH): void {
    const { all } = condition.range;
    this.narrow(condition, isNonzero ? all.unsigned(1, Infinity) : all.unsigned(0, 0), depth);
  }

  /** The edge that a `br_if` or a `br_table` must take with this operand. */
  decide(branch: Instruction, operand: Expression): Edge | undefined {
    return edgeFor(branch, this.rangeOf(operand, MAX_DEPTH));
  }

  /** For each edge of a table, a range with all the indices that take it. */
  private indicesOf(table: Instruction): Range[] {
    let ranges = this.indexRanges.get(table);
    if (ranges === undefined) {
      const cases = table.imm.kind === "cases" ? table.imm.cases : [];
      const firsts: number[] = [];
      const lasts: number[] = [];
      for (const [index, edge] of cases.entries()) {
        firsts[edge] ??= index;
        lasts[edge] = index === cases.length - 1 ? Infinity : index;
      }
      ranges = table.edges.map(({ index }) => Range.i32.unsigned(firsts[index] ?? 0, lasts[index] ?? 0));
      this.indexRanges.set(table, ranges);
    }
    return ranges;
  }

  private narrow(expression: Expression, range: Range, depth: number): void {
    if (expression.constant !== undefined) return;
    const old = this.ranges.get(expression);
    const narrowed = (old ?? expression.range).intersect(range);
    this.ranges.set(expression, narrowed);
    this.undo.push(() => this.ranges.set(expression, old));
    const { op, args } = expression;
    if (op === undefined || depth === 0) return;
    const { operation } = op;
    if ((operation === "add" || operation === "sub") && args[1].constant !== undefined) {
      const inverse = operators[`${args[1].constant.kind}.${operation === "add" ? "sub" : "add"}`];
      this.narrow(args[0], resultRange(inverse, narrowed, args[1].range) as Range, depth - 1);
    }
    const { truth } = narrowed;
    if (truth === undefined) return;
    if (op.category === "comparison") this.relate(args, truth ? Orderings.of(op) : ~Orderings.of(op), depth - 1);
    else if (operation === "eqz") this.assume(args[0], !truth, depth - 1);
    else if (operation === "extend_i32" || operation === (truth ? "and" : "or")) {
      for (const arg of args) this.assume(arg, truth, depth - 1);
    }
  }

  private relate([a, b]: readonly Expression[], taught: number, depth: number): void {
    const possible = taught & this.orderingsOf(a, b);
    const [first, second] = [this.assumedRange(a), this.assumedRange(b)];
    this.narrow(a, Orderings.constrain(first, possible, second), depth);
    this.narrow(b, Orderings.constrain(second, Orderings.swap(possible), first), depth);
    const key = pairKey(a, b);
    const old = this.orderings.get(key) ?? Orderings.any;
    this.orderings.set(key, a.id > b.id ? possible : Orderings.swap(possible));
    this.undo.push(() => this.orderings.set(key, old));
  }

  private orderingsOf(a: Expression, b: Expression): number {
    if (a === b) return Orderings.equal;
    const known = this.orderings.get(pairKey(a, b)) ?? Orderings.any;
    return a.id > b.id ? known : Orderings.swap(known);
  }

  private assumedRange(expression: Expression): Range {
    return this.ranges.get(expression) ?? expression.range;
  }

  private rangeOf(expression: Expression, depth: number): Range {
    const assumed = this.assumedRange(expression);
    if (assumed.only !== undefined || depth === 0) return assumed;
    const derived = this.derive(expression, depth - 1);
    return derived === undefined ? assumed : assumed.intersect(derived);
  }

  /** The range that follows from those of the operands. */
  private derive({ op, args }: Expression, depth: number): Range | undefined {
    if (op === undefined) return undefined;
    if (op.category === "select") {
      const { truth } = this.rangeOf(args[2], depth);
      if (truth !== undefined) return this.rangeOf(args[truth ? 0 : 1], depth);
      return this.assumedRange(args[0]).union(this.assumedRange(args[1]));
    }
    const first = this.rangeOf(args[0], depth);
    const second = args.length > 1 ? this.rangeOf(args[1], depth) : first;
    if (op.category === "comparison") {
      const answer = Orderings.decide(op, Orderings.between(first, second) & this.orderingsOf(args[0], args[1]));
      return answer === undefined ? undefined : answer ? TRUE : FALSE;
    }
    if (first.only === undefined || second.only === undefined) return resultRange(op, first, second);
    const result = compute(op, onlyMember(first), onlyMember(second));
    return result && Range.of(result);
  }
}

/** One number for each unordered pair. */
function pairKey(a: Expression, b: Expression): number {
  const larger = Math.max(a.id, b.id);
  return (larger * (larger + 1)) / 2 + Math.min(a.id, b.id);
}

function onlyMember({ bits, min }: Range): IntegerConstant {
  return constantOf(`i${bits}`, min) as IntegerConstant;
}
