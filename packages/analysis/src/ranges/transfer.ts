// The range of an operator's result, from those of its operands.
import { type Edge, type Instruction, type Operator, operators } from "@reknit/ir-core";
import { Orderings } from "./orderings.js";
import { Range } from "./range.js";

type Transfer = (a: Range, b: Range) => Range;

const WORD = 2 ** 32;
const BOOLEAN = Range.i32.unsigned(0, 1);
const FALSE = Range.i32.unsigned(0, 0);
const TRUE = Range.i32.unsigned(1, 1);

const answer = (truth: boolean | undefined): Range => (truth === undefined ? BOOLEAN : truth ? TRUE : FALSE);
const lowBits = (count: number): number => (count >= 32 ? -1 : ~(-1 << count));
const trailingZeros = ({ zeros }: Range): number => (zeros === -1 ? 32 : 31 - Math.clz32(~zeros & (zeros + 1)));
const withBits = (range: Range, zeros: number, ones: number): Range =>
  range.narrow(-Infinity, Infinity, 0, Infinity, zeros, ones);

/** A result with these bounds in exact arithmetic. Each pair of them counts only if nothing in it wraps. */
function unwrapped(all: Range, min: number, max: number, least: number, most: number, clearBits: number): Range {
  const fitsSigned =
    min >= Math.max(all.min, -Number.MAX_SAFE_INTEGER) && max <= Math.min(all.max, Number.MAX_SAFE_INTEGER);
  const fitsUnsigned = least >= 0 && most <= Math.min(all.unsignedMax, Number.MAX_SAFE_INTEGER);
  if (!fitsSigned && !fitsUnsigned && clearBits === 0) return all;
  return all.narrow(
    fitsSigned ? min : -Infinity,
    fitsSigned ? max : Infinity,
    fitsUnsigned ? least : 0,
    fitsUnsigned ? most : Infinity,
    lowBits(clearBits),
    0,
  );
}

/** The least number of the form 2^n - 1 that is no less than this one. */
function filled(bound: number): number {
  if (bound === Infinity) return bound;
  return 2 ** (bound < WORD ? 32 - Math.clz32(bound) : 64 - Math.clz32(bound / WORD)) - 1;
}

/** The count of a shift, if it is known. */
function countOf({ bits, zeros, ones }: Range): number | undefined {
  return ((zeros | ones) & (bits - 1)) === bits - 1 ? ones & (bits - 1) : undefined;
}

function shiftedDown(a: Range, count: number): Range {
  const scale = 2 ** count;
  const most = a.unsignedMax === Infinity ? 2 ** (64 - count) - 1 : Math.floor(a.unsignedMax / scale);
  const isInWord = a.unsignedMax < WORD && count < 32;
  const [zeros, ones] = isInWord ? [a.zeros >>> count, a.ones >>> count] : [0, 0];
  return a.all.narrow(0, Infinity, Math.floor(a.unsignedMin / scale), most, zeros, ones);
}

function signExtended(a: Range, bits: number): Range {
  const half = 2 ** (bits - 1);
  return a.min >= -half && a.max < half ? a : a.all.signed(-half, half - 1);
}

const bitCount: Transfer = (a) => a.all.unsigned(0, a.bits);

/** By mnemonic. A division's is the range of its result if it does not trap. */
const transfers: Readonly<Record<string, Transfer | undefined>> = {
  add: (a, b) =>
    unwrapped(
      a.all,
      a.min + b.min,
      a.max + b.max,
      a.unsignedMin + b.unsignedMin,
      a.unsignedMax + b.unsignedMax,
      Math.min(trailingZeros(a), trailingZeros(b)),
    ),
  sub: (a, b) =>
    unwrapped(
      a.all,
      a.min - b.max,
      a.max - b.min,
      a.unsignedMin - b.unsignedMax,
      a.unsignedMax - b.unsignedMin,
      Math.min(trailingZeros(a), trailingZeros(b)),
    ),
  mul: (a, b) =>
    unwrapped(
      a.all,
      Math.min(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max),
      Math.max(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max),
      a.unsignedMin * b.unsignedMin,
      a.unsignedMax * b.unsignedMax,
      trailingZeros(a) + trailingZeros(b),
    ),
  div_u: (a, b) => a.all.unsigned(0, Math.ceil(a.unsignedMax / Math.max(1, b.unsignedMin))),
  div_s: (a, b) => (b.min > 0 ? a.all.signed(Math.min(a.min, 0), Math.max(a.max, 0)) : a.all),
  rem_u: (a, b) => a.all.unsigned(0, Math.min(a.unsignedMax, b.unsignedMax - 1)),
  rem_s: (a, b) => {
    const most = Math.max(-b.min, b.max) - 1;
    return a.all.signed(a.min >= 0 ? 0 : -most, most);
  },
  and: (a, b) => {
    const min = a.min >= 0 || b.min >= 0 ? 0 : -Infinity;
    return a.all.narrow(min, Infinity, 0, Math.min(a.unsignedMax, b.unsignedMax), a.zeros | b.zeros, a.ones & b.ones);
  },
  or: (a, b) => {
    const [least, most] = [Math.max(a.unsignedMin, b.unsignedMin), filled(Math.max(a.unsignedMax, b.unsignedMax))];
    return a.all.narrow(-Infinity, Infinity, least, most, a.zeros & b.zeros, a.ones | b.ones);
  },
  xor: (a, b) =>
    withBits(
      a.all.unsigned(0, filled(Math.max(a.unsignedMax, b.unsignedMax))),
      (a.zeros & b.zeros) | (a.ones & b.ones),
      (a.zeros & b.ones) | (a.ones & b.zeros),
    ),
  shl: (a, b) => {
    const count = countOf(b);
    if (count === undefined) return withBits(a.all, lowBits(trailingZeros(a)), 0);
    const scale = 2 ** count;
    const range = unwrapped(a.all, a.min * scale, a.max * scale, a.unsignedMin * scale, a.unsignedMax * scale, count);
    return count < 32 ? withBits(range, a.zeros << count, a.ones << count) : range;
  },
  shr_u: (a, b) => {
    const count = countOf(b);
    return count === undefined ? a.all.unsigned(0, a.unsignedMax) : count === 0 ? a : shiftedDown(a, count);
  },
  shr_s: (a, b) => {
    const count = countOf(b);
    if (count === undefined) return a.all.signed(Math.min(a.min, 0), Math.max(a.max, 0));
    const min = a.min === -Infinity ? -(2 ** (63 - count)) : Math.floor(a.min / 2 ** count);
    return a.all.signed(min, a.max === Infinity ? 2 ** (63 - count) - 1 : Math.floor(a.max / 2 ** count));
  },
  clz: bitCount,
  ctz: bitCount,
  popcnt: bitCount,
  eqz: ({ truth }) => answer(truth === undefined ? undefined : !truth),
  wrap_i64: (a) => withBits(unwrapped(Range.i32, a.min, a.max, a.unsignedMin, a.unsignedMax, 0), a.zeros, a.ones),
  extend_i32_s: (a) => Range.i64.narrow(a.min, a.max, a.unsignedMin, Infinity, a.zeros, a.ones),
  extend_i32_u: (a) => Range.i64.narrow(0, Infinity, a.unsignedMin, a.unsignedMax, a.zeros, a.ones),
  extend8_s: (a) => signExtended(a, 8),
  extend16_s: (a) => signExtended(a, 16),
  extend32_s: (a) => signExtended(a, 32),
};

function transferOf(op: Operator): Transfer | Range | undefined {
  if (op.category === "comparison") {
    if (op.isInteger) return (a, b) => answer(Orderings.decide(op, Orderings.between(a, b)));
    return op.isFloat ? BOOLEAN : undefined;
  }
  if (
    op.name === "ref.is_null" ||
    op.name === "ref.eq" ||
    (op.immediate === "cast" && op.pure) ||
    op.operation === "any_true" ||
    op.operation === "all_true"
  )
    return BOOLEAN;
  if (!op.isInteger) return undefined;
  if (op.category !== "load" || op.signedness === undefined) return transfers[op.mnemonic];
  const [all, count] = [op.type === "i32" ? Range.i32 : Range.i64, 2 ** (8 * op.accessBytes)];
  return op.signedness === "signed" ? all.signed(-count / 2, count / 2 - 1) : all.unsigned(0, count - 1);
}

const byOperator = Object.values(operators).map(transferOf);

/** The range of an operator's result, if anything is known of it. Operands that are not integers have no range. */
export function resultRange(op: Operator, first?: Range, second: Range | undefined = first): Range | undefined {
  const transfer = byOperator[op.id];
  if (typeof transfer !== "function") return transfer;
  return first === undefined || second === undefined ? undefined : transfer(first, second);
}

/** The edge that a `br_if` or a `br_table` takes for every operand in this range, if there is one. */
export function edgeFor({ imm, edges }: Instruction, range: Range): Edge | undefined {
  if (imm.kind !== "cases") return range.truth === undefined ? undefined : edges[range.truth ? 0 : 1];
  const last = imm.cases.length - 1;
  const first = Math.min(range.unsignedMin, last);
  for (let index = first; index <= Math.min(range.unsignedMax, last); index++) {
    if (imm.cases[index] !== imm.cases[first]) return undefined;
  }
  return edges[imm.cases[first]];
}
