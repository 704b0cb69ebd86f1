// What the branches taken so far say about expressions, and which way that sends another branch.
import type { Edge, Instruction } from "@reknit/ir-core";
import { ordersOf } from "./comparisons.js";
import { compute, type Expression, MAX_DEPTH } from "./expressions.js";
import {
  ANY_ORDER,
  complement,
  EQUAL,
  everything,
  includes,
  intersect,
  mirror,
  type Orders,
  type Range,
  rangeFrom,
  satisfying,
} from "./ranges.js";

const ZERO: Range = { low: 0n, count: 1n };
const ONE: Range = { low: 1n, count: 1n };
const BOOLEAN: Range = { low: 0n, count: 2n };
/** A wider range of indices is not checked case by case. */
const MAX_CASES = 64n;

const nonzero = ({ width }: Expression): Range => complement(ZERO, width);
const isNamed = ({ op, width }: Expression, name: string): boolean => op?.name === `i${width}.${name}`;
const isEqz = ({ op }: Expression): boolean => op?.name === "i32.eqz" || op?.name === "i64.eqz";

/** What the expression adds to its first operand, if that is all it does. */
function offsetOf(expression: Expression): bigint | undefined {
  const constant = expression.args[1]?.constant;
  if (constant === undefined) return undefined;
  return isNamed(expression, "add") ? constant : isNamed(expression, "sub") ? -constant : undefined;
}

/** Facts are added and withdrawn as on a stack. */
export class Knowledge {
  private readonly ranges = new Map<Expression, Range | undefined>();
  private readonly orders = new Map<string, Orders>();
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
    this.narrow(condition, isNonzero ? nonzero(condition) : ZERO, depth);
  }

  /** The edge that a `br_if` or a `br_table` must take with this operand. */
  decide({ imm, edges }: Instruction, operand: Expression): Edge | undefined {
    if (imm.kind !== "cases") {
      const isNonzero = this.truthOf(operand, MAX_DEPTH);
      return isNonzero === undefined ? undefined : edges[isNonzero ? 0 : 1];
    }
    const { low, count } = this.rangeOf(operand, MAX_DEPTH);
    const last = imm.cases.length - 1;
    const caseAt = (index: bigint): number => imm.cases[Math.min(Number(BigInt.asUintN(32, index)), last)];
    if (low >= last && low + count <= 2n ** 32n) return edges[imm.cases[last]];
    if (count > MAX_CASES) return undefined;
    for (let step = 1n; step < count; step++) if (caseAt(low + step) !== caseAt(low)) return undefined;
    return edges[caseAt(low)];
  }

  /** For each edge of a table, a range with all the indices that take it. */
  private indicesOf(table: Instruction): Range[] {
    let ranges = this.indexRanges.get(table);
    if (ranges === undefined) {
      const cases = table.imm.kind === "cases" ? table.imm.cases : [];
      const firsts: number[] = [];
      const ends: number[] = [];
      for (const [index, edge] of cases.entries()) {
        firsts[edge] ??= index;
        ends[edge] = index === cases.length - 1 ? 2 ** 32 : index + 1;
      }
      ranges = table.edges.map(({ index }) => ({
        low: BigInt(firsts[index] ?? 0),
        count: BigInt((ends[index] ?? 0) - (firsts[index] ?? 0)),
      }));
      this.indexRanges.set(table, ranges);
    }
    return ranges;
  }

  private narrow(expression: Expression, range: Range, depth: number): void {
    if (expression.constant !== undefined) return;
    const { op, args, width } = expression;
    const old = this.ranges.get(expression);
    this.ranges.set(expression, old === undefined ? range : intersect(old, range, width));
    this.undo.push(() => this.ranges.set(expression, old));
    if (op === undefined || depth === 0) return;
    const offset = offsetOf(expression);
    if (offset !== undefined) this.narrow(args[0], rangeFrom(range.low - offset, range.count, width), depth - 1);
    const isNonzero = truthIn(range, expression);
    if (isNonzero === undefined) return;
    const orders = ordersOf(op);
    if (orders !== undefined) this.relate(args[0], args[1], isNonzero ? orders : ANY_ORDER ^ orders, depth - 1);
    else if (isEqz(expression)) this.assume(args[0], !isNonzero, depth - 1);
    else if (op.name === "i64.extend_i32_u" || isNamed(expression, isNonzero ? "and" : "or")) {
      for (const arg of args) this.assume(arg, isNonzero, depth - 1);
    }
  }

  private relate(a: Expression, b: Expression, orders: Orders, depth: number): void {
    if (b.constant !== undefined) this.narrow(a, satisfying(orders, b.constant, a.width), depth);
    else if (a.constant !== undefined) this.narrow(b, satisfying(mirror(orders), a.constant, a.width), depth);
    else if (a.id > b.id) this.restrict(b, a, mirror(orders));
    else this.restrict(a, b, orders);
  }

  private restrict(a: Expression, b: Expression, orders: Orders): void {
    const key = `${a.id} ${b.id}`;
    const old = this.orders.get(key) ?? ANY_ORDER;
    this.orders.set(key, old & orders);
    this.undo.push(() => this.orders.set(key, old));
  }

  private ordersBetween(a: Expression, b: Expression): Orders {
    if (a === b) return EQUAL;
    return a.id > b.id ? mirror(this.ordersBetween(b, a)) : (this.orders.get(`${a.id} ${b.id}`) ?? ANY_ORDER);
  }

  private truthOf(expression: Expression, depth: number): boolean | undefined {
    return truthIn(this.rangeOf(expression, depth), expression);
  }

  private rangeOf(expression: Expression, depth: number): Range {
    const { constant, width } = expression;
    if (constant !== undefined) return { low: constant, count: 1n };
    const assumed = this.ranges.get(expression);
    if (assumed?.count === 1n) return assumed;
    const derived = depth > 0 ? this.derive(expression, depth - 1) : undefined;
    if (assumed === undefined || derived === undefined) return assumed ?? derived ?? everything(width);
    return intersect(assumed, derived, width);
  }

  /** The range that follows from those of the operands. */
  private derive(expression: Expression, depth: number): Range | undefined {
    const { op, args, width } = expression;
    if (op === undefined) return undefined;
    if (op.name === "select") {
      const isNonzero = this.truthOf(args[2], depth);
      if (isNonzero !== undefined) return this.rangeOf(args[isNonzero ? 0 : 1], depth);
      return args[0].constant && args[1].constant ? nonzero(expression) : undefined;
    }
    const ranges = args.map((arg) => this.rangeOf(arg, depth));
    if (ranges.every(({ count }) => count === 1n)) {
      const result = compute(
        op,
        args,
        ranges.map(({ low }) => low),
      );
      if (result !== undefined) return { low: result, count: 1n };
    }
    const [first, second] = ranges;
    const orders = ordersOf(op);
    if (orders !== undefined) return fromTruth(this.compare(args, first, second, orders));
    if (isEqz(expression)) return truthIn(first, args[0]) ? ZERO : BOOLEAN;
    const offset = offsetOf(expression);
    if (offset !== undefined) return rangeFrom(first.low + offset, first.count, width);
    if (op.name === "i64.extend_i32_u") return first.low + first.count <= 2n ** 32n ? first : everything(32);
    if (op.name === "i32.wrap_i64") return first.count < 2n ** 32n ? rangeFrom(first.low, first.count, 32) : undefined;
    if (isNamed(expression, "or")) {
      return ranges.some((range) => truthIn(range, expression)) ? nonzero(expression) : undefined;
    }
    if (!isNamed(expression, "and")) return undefined;
    // The result is no greater than either operand.
    return ranges.reduce(
      (all, { low, count }) => intersect(all, { low: 0n, count: low + count }, width),
      everything(width),
    );
  }

  private compare([a, b]: readonly Expression[], first: Range, second: Range, orders: Orders): boolean | undefined {
    const possible = this.ordersBetween(a, b);
    if ((possible & orders) === 0) return false;
    if ((possible & ~orders) === 0) return true;
    if (second.count === 1n) return isWithin(first, satisfying(orders, second.low, a.width), a);
    return first.count === 1n ? isWithin(second, satisfying(mirror(orders), first.low, a.width), a) : undefined;
  }
}

/** True if all of `range` lies in `wanted`, and false if none does. */
function isWithin(range: Range, wanted: Range, { width }: Expression): boolean | undefined {
  if (includes(wanted, range, width)) return true;
  return includes(complement(wanted, width), range, width) ? false : undefined;
}

function truthIn(range: Range, expression: Expression): boolean | undefined {
  return isWithin(range, nonzero(expression), expression);
}

function fromTruth(truth: boolean | undefined): Range {
  return truth === undefined ? BOOLEAN : truth ? ONE : ZERO;
}
