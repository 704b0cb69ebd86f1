// The term for each scalar operator. It is right in the bits that are demanded, given operands that are.
import { type Instruction, type NumberType, operators } from "@reknit/ir-core";
import { abs, add, and, bounded, mul, not, or, shl, shr, sub, wrap, xor } from "./arithmetic.js";
import { choose } from "./choices.js";
import { divide } from "./division.js";
import { copySign, floatOperation, scalarTerm, toFloat, truncate, vectorTerm } from "./floats.js";
import { equal, less, maskOfFlag } from "./masks.js";
import { bitLength, hull, isMask, signIn } from "./ranges.js";
import { refusal } from "./reasons.js";
import { areCongruent } from "./sums.js";
import { bitsOf, isConstant, type LaneTerm, type Terms } from "./terms.js";

const comparisons: Readonly<Record<string, (a: LaneTerm, b: LaneTerm) => LaneTerm>> = {
  eq: equal,
  ne: (a, b) => not(equal(a, b)),
  lt: less,
  gt: (a, b) => less(b, a),
  le: (a, b) => not(less(b, a)),
  ge: (a, b) => not(less(a, b)),
};

const bitwise = { and, or, xor };

export function translate(
  table: Terms,
  instruction: Instruction,
  args: readonly LaneTerm[],
  demanded: number,
): LaneTerm {
  const { op, imm } = instruction;
  if (imm.kind === "i32" || imm.kind === "i64") return table.constant(BigInt(imm.value));
  if (imm.kind === "f32" || imm.kind === "f64")
    return table.constant(BigInt.asIntN(bitsOf(imm.kind), BigInt(imm.bits)));
  const isNumeric = (op.isInteger || op.isFloat) && imm.kind === "none";
  const term = !isNumeric
    ? undefined
    : op.category === "conversion"
      ? conversion(instruction, args[0], demanded)
      : op.isFloat
        ? float(instruction, args)
        : integer(instruction, args, demanded);
  if (term === undefined) throw refusal("no-vector-form", instruction);
  return term;
}

function float({ op }: Instruction, args: readonly LaneTerm[]): LaneTerm | undefined {
  if (op.operation === "copysign") return copySign(args[0], args[1], bitsOf(op.type));
  if (op.lanewise === undefined) return undefined;
  return op.category === "comparison" ? sub(0n, floatOperation(op, args)) : floatOperation(op, args);
}

function conversion({ op, args }: Instruction, a: LaneTerm, demanded: number): LaneTerm {
  const type = args[0].type as NumberType;
  const [from, to, isSigned] = [bitsOf(type), bitsOf(op.type), op.signedness === "signed"];
  const isFromFloat = type === "f32" || type === "f64";
  if (op.signedness === undefined) {
    if (!isFromFloat || !op.isFloat) return a;
    return vectorTerm(operators[to === 64 ? "f64x2.promote_low_f32x4" : "f32x4.demote_f64x2_zero"], [a], from, to);
  }
  if (isFromFloat) return truncate(op, a, from);
  if (op.isFloat) return toFloat(wrap(a, from, isSigned), to) ?? scalarTerm(op, [a], type);
  const kept = op.operation === "extend8" ? 8 : op.operation === "extend16" ? 16 : 32;
  return demanded <= kept && kept === 32 ? a : wrap(a, kept, isSigned);
}

function integer({ op }: Instruction, args: readonly LaneTerm[], demanded: number): LaneTerm | undefined {
  const [a, b] = args;
  const type = op.type as NumberType;
  const [bits, isSigned] = [bitsOf(type), op.signedness !== "unsigned"];
  if (op.category === "comparison") {
    return sub(0n, comparisons[op.operation](wrap(a, bits, isSigned), wrap(b, bits, isSigned)));
  }
  switch (op.operation) {
    case "eqz":
      return sub(0n, equal(wrap(a, bits, true), 0n));
    case "add":
      return add(a, b);
    case "sub":
      return magnitude(a, b, "xor", demanded) ?? sub(a, b);
    case "mul":
      return masked(maskOfFlag(a), b, demanded) ?? masked(maskOfFlag(b), a, demanded) ?? mul(a, b);
    case "and":
    case "or":
    case "xor":
      return logic(op.operation, a, b, demanded);
    case "div":
    case "rem":
      return divide(op, a, b);
    case "popcnt":
      return a.table.make({ kind: "popcnt" }, [wrap(a, bits, false)]);
    case "clz":
    case "ctz":
      return bounded(scalarTerm(op, args, type), hull(0n, BigInt(bits)));
    case "shl":
    case "shr":
    case "rotl":
    case "rotr": {
      if (!b.isUniform) return scalarTerm(op, args, type);
      const [count, rest] = [b, sub(0n, b)].map((term) => wrap(term, bitLength(BigInt(bits - 1)), false));
      if (op.operation === "shl") return shl(a, count);
      if (op.operation === "shr") return shiftDown(a, count, bits, isSigned, demanded);
      const [up, down] = op.operation === "rotl" ? [count, rest] : [rest, count];
      return or(shl(a, up), shr(wrap(a, bits, false), down));
    }
    default:
      return undefined;
  }
}

function masked(mask: LaneTerm | undefined, term: LaneTerm, demanded: number): LaneTerm | undefined {
  return mask && isMask(mask) ? choose(mask, term, term.table.constant(0n), demanded) : undefined;
}

function logic(kind: keyof typeof bitwise, a: LaneTerm, b: LaneTerm, demanded: number): LaneTerm {
  const [left, right] = [maskOfFlag(a), maskOfFlag(b)];
  if (left !== undefined && right !== undefined) return sub(0n, bitwise[kind](left, right));
  if (isMask(a) === isMask(b) || (isMask(a) ? isConstant(a) : isConstant(b))) return bitwise[kind](a, b);
  const [mask, other] = isMask(a) ? [a, b] : [b, a];
  if (kind === "xor") return magnitude(other, mask, "add", demanded) ?? xor(a, b);
  const [ifTrue, ifFalse] = kind === "and" ? [other, a.table.constant(0n)] : [a.table.constant(-1n), other];
  return choose(mask, ifTrue, ifFalse, demanded);
}

/** With `sign` the mask of `x < 0`, both `(x ^ sign) - sign` and `(x + sign) ^ sign` are the magnitude of `x`. */
function magnitude(inner: LaneTerm, sign: LaneTerm, kind: "xor" | "add", demanded: number): LaneTerm | undefined {
  if (sign.kind !== "lt" || !isConstant(sign.args[1], 0n) || inner.kind !== kind) return undefined;
  const [x] = sign.args;
  const index = inner.args.indexOf(sign);
  return index >= 0 && areCongruent(inner.args[1 - index], x, demanded) ? abs(x) : undefined;
}

function shiftDown(a: LaneTerm, count: LaneTerm, bits: number, isSigned: boolean, demanded: number): LaneTerm {
  const exact = wrap(a, bits, isSigned);
  if (!isConstant(count)) return shr(exact, count);
  const by = Number(count.min);
  // A shift up and down again extends the low bits.
  if (a.kind === "mul" && isConstant(a.args[1], 1n << count.min)) return wrap(a.args[0], bits - by, isSigned);
  if (isMask(shr(exact, count))) return less(exact, 0n);
  if (by === bits - 1) return sub(0n, less(wrap(a, bits, true), 0n));
  const enough = [8, 16, 32, 64].find((width) => width >= by + demanded && width <= bits);
  const isNarrowed = enough !== undefined && (enough === 64 ? exact.min < 0n : signIn(enough, exact) === undefined);
  return shr(isNarrowed ? wrap(a, enough, false) : exact, count);
}
