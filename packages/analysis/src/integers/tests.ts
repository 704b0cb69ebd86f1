// Reads the tests that branches make as conditions on exact integers.
import type { Edge, Operator, Value } from "@reknit/ir-core";
import { widthOf } from "./arithmetic.js";
import { type Condition, conditions } from "./condition.js";
import { Polynomial } from "./polynomial.js";

/** `left` and `right` are wrapped results, compared as `width`-bit integers. */
export interface Comparison {
  readonly relation: "eq" | "ne" | "lt" | "le";
  readonly left: Polynomial;
  readonly right: Polynomial;
  readonly width: number;
  readonly signed: boolean;
}

export type Describe = (value: Value) => Polynomial;

const MAX_DEPTH = 6;

/** What it means for an integer to be nonzero, or with `holds` false to be zero, as one comparison. */
export function comparisonOf(test: Value, holds: boolean, describe: Describe): Comparison {
  const { value, isTrue } = withoutNegations(test, holds);
  const signOf = signTestedBy(value);
  if (signOf !== undefined) {
    const [left, right] = isTrue ? [describe(signOf), Polynomial.zero] : [Polynomial.zero, describe(signOf)];
    return { relation: isTrue ? "lt" : "le", left, right, width: 32, signed: true };
  }
  const wide = overflowTestedBy(value);
  if (wide !== undefined) {
    const [result, limit] = [describe(wide), Polynomial.from(2n ** 32n)];
    const [left, right] = isTrue ? [limit, result] : [result, limit];
    return { relation: isTrue ? "le" : "lt", left, right, width: 64, signed: false };
  }
  const { instruction } = value;
  if (instruction?.op.category !== "comparison" || !instruction.op.isInteger) {
    const relation = isTrue ? "ne" : "eq";
    return { relation, left: describe(value), right: Polynomial.zero, width: widthOf(value), signed: true };
  }
  const op = isTrue ? instruction.op : (instruction.op.negated as Operator);
  const isGreater = op.operation === "gt" || op.operation === "ge";
  const relation = (isGreater ? (op.swapped as Operator) : op).operation as Comparison["relation"];
  const [a, b] = isGreater ? instruction.args.toReversed() : instruction.args;
  return { relation, left: describe(a), right: describe(b), width: widthOf(a), signed: op.signedness !== "unsigned" };
}

/** `x >>> 31` is how `x < 0` is written as a flag. */
function signTestedBy({ instruction }: Value): Value | undefined {
  const shift = instruction?.op.name === "i32.shr_u" ? instruction.args[1].instruction?.imm : undefined;
  return shift?.kind === "i32" && shift.value === 31 ? instruction?.args[0] : undefined;
}

/** Checked arithmetic works in 64 bits, and asks whether the upper half has anything in it. */
function overflowTestedBy(value: Value): Value | undefined {
  const { instruction } = value.instruction?.op.name === "i32.wrap_i64" ? value.instruction.args[0] : value;
  const shift = instruction?.op.name === "i64.shr_u" ? instruction.args[1].instruction?.imm : undefined;
  return shift?.kind === "i64" && shift.value === 32n ? instruction?.args[0] : undefined;
}

function withoutNegations(test: Value, holds: boolean): { value: Value; isTrue: boolean } {
  let [value, isTrue] = [test, holds];
  for (let depth = 0; depth < MAX_DEPTH && value.instruction !== undefined; depth++) {
    const { op, args } = value.instruction;
    const isOnFlag = constantOf(args[1]) === 1 && isFlag(args[0], MAX_DEPTH);
    const isNegation = op.name === "i32.xor" || op.name === "i32.ne";
    if ((op.name === "i32.and" || op.name === "i32.eq") && isOnFlag) value = args[0];
    else if (op.name === "i32.eqz" || op.name === "i64.eqz" || (isNegation && isOnFlag))
      [value, isTrue] = [args[0], !isTrue];
    else break;
  }
  return { value, isTrue };
}

function isFlag(value: Value, depth: number): boolean {
  const name = value.instruction?.op.name;
  if (name === "i32.and" || name === "i32.or" || name === "i32.xor") {
    return depth > 0 && value.instruction?.args.every((arg) => isFlag(arg, depth - 1)) === true;
  }
  if (signTestedBy(value) !== undefined || constantOf(value) === 1) return true;
  const { min, max } = Polynomial.value(value).range();
  return min === 0n && max === 1n;
}

/** Exactly when an integer is nonzero, or with `holds` false zero. */
export function conditionOf(test: Value, holds: boolean, describe: Describe, depth: number = MAX_DEPTH): Condition {
  const { value, isTrue } = withoutNegations(test, holds);
  const name = value.instruction?.op.name;
  if (depth > 0 && (name === "i32.and" || name === "i32.or") && isFlag(value, depth)) {
    const parts = (value.instruction?.args ?? []).map((arg) => conditionOf(arg, isTrue, describe, depth - 1));
    return (name === "i32.and") === isTrue ? conditions.all(parts) : conditions.any(parts);
  }
  const [masked, mask] = value.instruction?.args ?? [];
  const lowBit = name === "i32.and" && constantOf(mask) === 1 ? lowBitOf(masked, describe, depth) : undefined;
  if (lowBit !== undefined) return isTrue ? lowBit : conditions.not(lowBit);
  const { relation, left, right, width, signed } = comparisonOf(value, isTrue, describe);
  if (relation === "lt" || relation === "le") {
    return conditions.atLeast(right.bits(width, signed), left.bits(width, signed).plus(relation === "lt" ? 1 : 0));
  }
  const equal = conditions.equal(left.bits(width, true), right.bits(width, true));
  return relation === "eq" ? equal : conditions.not(equal);
}

/** When a value is odd, if it is made of flags. Compilers negate one with `xor -1`, and mask the result only at the end. */
function lowBitOf(value: Value, describe: Describe, depth: number): Condition | undefined {
  if (depth <= 0) return undefined;
  if (isFlag(value, depth)) return conditionOf(value, true, describe, depth - 1);
  const { op, args = [] } = value.instruction ?? {};
  if (op?.name === "i32.xor" && constantOf(args[1]) === -1) {
    const operand = lowBitOf(args[0], describe, depth - 1);
    return operand && conditions.not(operand);
  }
  if (op?.name !== "i32.and" && op?.name !== "i32.or") return undefined;
  const [a, b] = args.map((arg) => lowBitOf(arg, describe, depth - 1));
  return a && b && (op.name === "i32.and" ? conditions.all([a, b]) : conditions.any([a, b]));
}

function constantOf(value: Value | undefined): number | undefined {
  const imm = value?.instruction?.imm;
  return imm?.kind === "i32" ? imm.value : undefined;
}

/** What is known when an edge is taken. */
export function conditionOnEdge(edge: Edge, describe: Describe): Condition {
  const { op, args } = edge.instruction;
  return op.name === "br_if" ? conditionOf(args[0], edge.index === 0, describe) : conditions.always;
}
