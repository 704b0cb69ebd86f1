// The direct vector code for each kind of term.
import type { NumberType } from "@reknit/ir-core";
import { add, and, bounded, complementOf, max, min, not, or, sub } from "./arithmetic.js";
import { type Code, type Step, shapeOf, suffix, times, type Vectors } from "./code.js";
import type { Candidates, Lowering } from "./lowering.js";
import { equal, less } from "./masks.js";
import { highHalf, zip } from "./permute.js";
import { bitLength, fits, isPowerOfTwo, magnitudeOf, power, signIn, union } from "./ranges.js";
import { differenceOf } from "./sums.js";
import { bitsOf, isConstant, type LaneTerm } from "./terms.js";

export function plainRules(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  const { code } = lowering;
  const [a, b] = term.args;
  const lanewise = (mnemonic: string): Vectors =>
    lowering.map(bits, term.args, (...args) => code.lanes(bits, mnemonic, ...args));
  const shifted = (mnemonic: string): Vectors =>
    lowering.map(bits, [a], (x) => code.lanes(bits, mnemonic, x, lowering.scalar(b)));
  switch (term.kind) {
    case "bounded":
      return [lowering.lanes(a, bits)];
    case "wrap":
      return [extended(lowering, a, term.bits, term.isSigned, bits)];
    case "add":
    case "sub":
      return [lanewise(term.kind)];
    case "mul":
      return [isConstant(b) && scaled(lowering, a, b.min, bits), bits > 8 && lanewise("mul")];
    case "and":
    case "or":
    case "xor": {
      const direct = lowering.map(bits, term.args, (x, y) => code.op(`v128.${term.kind as "and"}`, x, y));
      return term.kind === "and" ? [direct, cleared(lowering, a, b, bits), cleared(lowering, b, a, bits)] : [direct];
    }
    case "shl":
      return [b.max < bits && shifted("shl")];
    case "shr": {
      const isSigned = a.min < 0n;
      if (!fits(a, bits, isSigned)) return [];
      // A longer shift leaves only the sign, as the longest does.
      const count = lowering.scalar(min(b, BigInt(bits - 1)));
      if (b.max >= bits && !fits(a, bits, true)) return [];
      return [lowering.map(bits, [a], (x) => code.lanes(bits, `shr_${suffix(isSigned)}`, x, count))];
    }
    case "min":
    case "max": {
      const [kind, isSigned] = [term.kind, signIn(bits, a, b)];
      if (isSigned === undefined) return [];
      return [lowering.map(bits, term.args, (x, y) => extremumOf(code, bits, kind, isSigned, x, y))];
    }
    case "abs":
      return [fits(a, bits, true) && lanewise("abs")];
    case "popcnt":
      return [fits(a, bits, false) && lowering.map(bits, [a], (x) => countBits(code, x, bits))];
    case "lt":
      return [lessThan(lowering, a, b, bits), againstUniform(lowering, term, bits)];
    case "eq":
      return [magnitudeOf(differenceOf(a, b)) < power(bits) && lanewise("eq"), againstUniform(lowering, term, bits)];
    case "select":
      return selects(lowering, term, bits);
    case "vector":
      return [bits === term.to && converted(lowering, term)];
    case "scalar":
      return [bits === bitsOf(term.op.type) && laneByLane(lowering, term)];
    default:
      return [];
  }
}

function extended(lowering: Lowering, term: LaneTerm, kept: number, isSigned: boolean, bits: number): Vectors {
  const { code } = lowering;
  if (bits <= kept) return lowering.lanes(term, bits);
  return lowering.map(bits, [term], (x) =>
    isSigned
      ? code.shift(bits, "shr_s", code.shift(bits, "shl", x, bits - kept), bits - kept)
      : code.op("v128.and", x, code.splat(bits, power(kept) - 1n)),
  );
}

/** A multiple by one shift, or by one shift and an addition or subtraction. */
function scaled(lowering: Lowering, term: LaneTerm, by: bigint, bits: number): Vectors | undefined {
  const { code } = lowering;
  const factor = BigInt.asUintN(bits, by);
  if (factor === 0n) return lowering.repeat(bits, code.splat(bits, 0n));
  const rest = [0n, 1n, -1n].find((one) => isPowerOfTwo(factor - one) && factor - one < power(bits));
  if (rest === undefined) return undefined;
  const count = bitLength(factor - rest) - 1;
  return lowering.map(bits, [term], (x) => {
    const high = count === 1 ? code.lanes(bits, "add", x, x) : code.shift(bits, "shl", x, count);
    return rest === 0n ? high : code.lanes(bits, rest > 0n ? "add" : "sub", high, x);
  });
}

function cleared(lowering: Lowering, kept: LaneTerm, other: LaneTerm, bits: number): Vectors | undefined {
  const mask = complementOf(other);
  return mask && lowering.map(bits, [kept, mask], (x, y) => lowering.code.op("v128.andnot", x, y));
}

export function extremumOf(code: Code, bits: number, kind: "min" | "max", isSigned: boolean, a: Step, b: Step): Step {
  if (bits < 64) return code.lanes(bits, `${kind}_${suffix(isSigned)}`, a, b);
  const [x, y] = [a, b].map((side) => (isSigned ? side : code.op("v128.xor", side, code.splat(64, power(63)))));
  return code.op("v128.bitselect", a, b, kind === "min" ? code.op("i64x2.lt_s", x, y) : code.op("i64x2.lt_s", y, x));
}

function countBits(code: Code, vector: Step, bits: number): Step {
  let counts = code.op("i8x16.popcnt", vector);
  if (bits >= 16) counts = code.op("i16x8.extadd_pairwise_i8x16_u", counts);
  if (bits >= 32) counts = code.op("i32x4.extadd_pairwise_i16x8_s", counts);
  if (bits < 64) return counts;
  return code.shift(64, "shr_u", code.op("i32x4.add", counts, code.shift(64, "shl", counts, 32)), 32);
}

/** x86 compares only signed lanes, so both sides move into their range. */
function lessThan(lowering: Lowering, a: LaneTerm, b: LaneTerm, bits: number): Vectors | undefined {
  const range = union(a, b);
  if (range.max - range.min >= power(bits)) return undefined;
  const bias = fits(range, bits, true) ? 0n : -power(bits - 1) - (fits(range, bits, false) ? 0n : range.min);
  const sides = [a, b].map((side) => add(side.kind === "wrap" && side.bits >= bits ? side.args[0] : side, bias));
  return lowering.map(bits, sides, (x, y) => lowering.code.lanes(bits, "lt_s", x, y));
}

/** A uniform side that is too wide for the lanes is clamped to the other's range, outside the loop. */
function againstUniform(lowering: Lowering, term: LaneTerm, bits: number): Vectors | undefined {
  const [a, b] = term.args;
  const [uniform, other] = a.isUniform ? [a, b] : [b, a];
  if (!uniform.isUniform || other.isUniform || signIn(64, a, b) === undefined) return undefined;
  if (signIn(bits, other) === undefined || signIn(bits, a, b) !== undefined) return undefined;
  const clamped = bounded(min(max(uniform, other.min), other.max), other);
  if (term.kind === "eq") return lowering.lanes(and(equal(other, clamped), equal(uniform, clamped)), bits);
  const test = uniform === a ? or(less(clamped, b), less(a, b.min)) : or(less(a, clamped), less(a.max, b));
  return lowering.lanes(test, bits);
}

function selects(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  const [mask, a, b] = term.args;
  const through = (kind: "and" | "or", x: LaneTerm, y: LaneTerm): Vectors =>
    lowering.lanes(term.table.make({ kind }, [x, y]), bits);
  const isAll = (arm: LaneTerm, value: bigint): boolean => isConstant(arm) && BigInt.asIntN(bits, arm.min) === value;
  if (isAll(b, 0n)) return [through("and", mask, a)];
  if (isAll(a, 0n)) return [through("and", not(mask), b)];
  if (isAll(a, -1n)) return [through("or", mask, b)];
  // Where one arm adds to the other, only what it adds needs the mask.
  const adding = (sum: LaneTerm, base: LaneTerm, where: LaneTerm): Vectors | undefined => {
    const [x, y] = sum.args;
    const areConstants = isConstant(sum) && isConstant(base);
    const extra = areConstants ? sub(sum, base) : x === base ? y : y === base && sum.kind === "add" ? x : undefined;
    if (extra === undefined || (!areConstants && sum.kind !== "add" && sum.kind !== "sub")) return undefined;
    const part = term.table.make({ kind: "and" }, [where, extra]);
    return lowering.map(bits, [base, part], (...args) =>
      lowering.code.lanes(bits, areConstants ? "add" : sum.kind, ...args),
    );
  };
  const blend = lowering.map(bits, [a, b, mask], (...args) => lowering.code.op("v128.bitselect", ...args));
  return [blend, adding(a, b, mask), adding(b, a, not(mask))];
}

function converted(lowering: Lowering, { op, from, to, args }: LaneTerm & { kind: "vector" }): Vectors {
  const { code } = lowering;
  if (from === to) return lowering.map(to, args, (...operands) => code.step(op, operands));
  const source = lowering.lanes(args[0], from);
  return times(lowering.count(to), (index) => {
    if (from < to) return code.step(op, [index % 2 === 0 ? source[index / 2] : highHalf(code, source[index >> 1])]);
    const [low, high] = source.slice(2 * index, 2 * index + 2).map((vector) => code.step(op, [vector]));
    return high === undefined ? low : zip(code, 8, 0, low, high);
  });
}

/** One lane of a term, as a scalar of this type. */
export function laneOf(lowering: Lowering, term: LaneTerm, type: NumberType, lane: number): Step {
  const perVector = 128 / bitsOf(type);
  const at = term.isUniform ? 0 : lane;
  const vector = lowering.lanes(term, bitsOf(type))[Math.floor(at / perVector)];
  const isSplat = vector.op?.type === shapeOf(type) && vector.op.operation === "splat";
  return isSplat ? vector.args[0] : lowering.code.atLane(type, "extract_lane", at % perVector, vector);
}

function laneByLane(lowering: Lowering, { op, from, args }: LaneTerm & { kind: "scalar" }): Vectors {
  const { code, width } = lowering;
  const type = op.type as NumberType;
  const perVector = 128 / bitsOf(type);
  const vectors: Step[] = [];
  for (let lane = 0; lane < width; lane++) {
    const operands = args.map((arg) => laneOf(lowering, arg, from, lane));
    const [result, at] = [code.step(op, operands), lane % perVector];
    vectors.push(
      at === 0
        ? code.lanes(type, "splat", result)
        : code.atLane(type, "replace_lane", at, vectors.pop() as Step, result),
    );
  }
  return vectors;
}
