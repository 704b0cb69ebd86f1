// Spells some arithmetic as the programmer did, where the compiler's way would hide it from a later stage.
import type { Constant, Func, Instruction, OperatorName, Value } from "@reknit/ir-core";
import { instructionsOf } from "../operations.js";
import { binary } from "../structured.js";
import type { Speculation } from "../version/speculation.js";

const SIGN_BITS = { f32: 1n << 31n, f64: 1n << 63n } as const;

export function restoreIdioms({ fn, root }: Speculation): void {
  for (const instruction of instructionsOf(root)) {
    const plainer = asSubtraction(fn, instruction) ?? asMagnitude(fn, instruction) ?? asComparison(fn, instruction);
    if (plainer === undefined) continue;
    fn.replaceAllUses(instruction.results[0], plainer);
    fn.remove(instruction);
  }
}

/**
 * LLVM turns `x - y * 0.5` into `x + y * -0.5` in some copies of an unrolled body and not in others. The two round
 * alike, so one spelling serves for both, and the copies match again.
 */
function asSubtraction(fn: Func, sum: Instruction): Value | undefined {
  if (sum.op.name !== "f32.add" && sum.op.name !== "f64.add") return undefined;
  for (const [side, { instruction: product, type, useCount }] of sum.args.entries()) {
    const factor = product?.op.name === `${type}.mul` && useCount === 1 ? negated(product.args[1]) : undefined;
    if (product === undefined || factor === undefined) continue;
    fn.setArg(product, 1, fn.before(product).constant(factor));
    return fn.before(sum).op(`${type}.sub` as OperatorName, [sum.args[1 - side], product.results[0]]);
  }
  return undefined;
}

/** For a negative float constant. */
function negated({ instruction }: Value): Constant | undefined {
  const imm = instruction?.imm;
  if (imm?.kind !== "f32" && imm?.kind !== "f64") return undefined;
  const bits = BigInt(imm.bits) - SIGN_BITS[imm.kind];
  if (bits < 0n) return undefined;
  return imm.kind === "f32" ? { kind: "f32", bits: Number(bits) } : { kind: "f64", bits };
}

/** `(x ^ sign) - sign` is `x < 0 ? -x : x`, as in an index that is mirrored at the border, and a choice has bounds. */
function asMagnitude(fn: Func, difference: Instruction): Value | undefined {
  if (difference.op.name !== "i32.sub") return undefined;
  const [{ instruction: flipped }, sign] = difference.args;
  if (flipped?.op.name !== "i32.xor" || sign.instruction?.op.name !== "i32.shr_s") return undefined;
  const [value, count] = sign.instruction.args;
  const shift = count.instruction?.imm;
  if (shift?.kind !== "i32" || shift.value !== 31 || !flipped.args.includes(value) || !flipped.args.includes(sign))
    return undefined;
  const cursor = fn.before(difference);
  const zero = cursor.i32(0);
  return cursor.op("select", [cursor.op("i32.sub", [zero, value]), value, cursor.op("i32.lt_s", [value, zero])]);
}

/** A saturating subtraction asks whether `a - b` came out above `a`, which it does just when `b` is. */
function asComparison(fn: Func, test: Instruction): Value | undefined {
  const { op, args } = test;
  const [difference, minuend] = op.mnemonic === "gt_u" ? args : op.mnemonic === "lt_u" ? args.toReversed() : [];
  const subtraction = op.isInteger ? difference?.instruction : undefined;
  if (subtraction?.op.operation !== "sub" || subtraction.args[0] !== minuend) return undefined;
  return binary(fn.before(test), "lt_u", minuend, subtraction.args[1]);
}
