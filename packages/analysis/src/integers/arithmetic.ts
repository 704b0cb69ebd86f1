// What each integer operator does to the polynomials of its operands.
import type { Instruction, Value } from "@reknit/ir-core";
import { trailingZeros } from "./interval.js";
import { Polynomial } from "./polynomial.js";

type Rule = (a: Polynomial, b: Polynomial, width: number) => Polynomial | undefined;

/** A mask with more separate runs of ones than this is data, not arithmetic. */
const MAX_MASK_RUNS = 2;

export function widthOf(value: Value): number {
  return value.type === "i64" ? 64 : 32;
}

/** `x & mask` as a sum over the mask's runs of ones. */
function masked(x: Polynomial, mask: bigint, width: number): Polynomial | undefined {
  let result = Polynomial.zero;
  let rest = BigInt.asUintN(width, mask);
  for (let runs = 0; rest !== 0n; runs++) {
    if (runs === MAX_MASK_RUNS) return undefined;
    const from = trailingZeros(rest);
    const to = trailingZeros(rest + (1n << BigInt(from)));
    result = result.plus(x.bits(to, false)).minus(from === 0 ? 0 : x.bits(from, false));
    rest = (rest >> BigInt(to)) << BigInt(to);
  }
  return result;
}

/** Whether `low` fits in the bits that are clear at the bottom of `high`. */
function fitsBelow(low: Polynomial, high: Polynomial): boolean {
  const { min, max } = low.range();
  return min >= 0n && max < 2n ** 64n && high.bits(max.toString(2).length, false).equals(0);
}

function and(a: Polynomial, b: Polynomial, width: number): Polynomial | undefined {
  if (fitsBelow(a, b) || fitsBelow(b, a)) return Polynomial.zero;
  if (b.constant !== undefined) return masked(a, b.constant, width);
  return a.constant === undefined ? undefined : masked(b, a.constant, width);
}

/** `or` counts the common bits once less than addition does, and `xor` twice less. */
function sumWithout(common: number): Rule {
  return (a, b, width) => and(a, b, width)?.times(-common).plus(a).plus(b);
}

function shift(apply: (a: Polynomial, factor: bigint, width: number) => Polynomial): Rule {
  return (a, { constant }, width) =>
    constant === undefined ? undefined : apply(a, 1n << (constant & BigInt(width - 1)), width);
}

function division(signed: boolean, wantsRemainder: boolean): Rule {
  return (a, { constant }, width) => {
    const dividend = a.bits(width, signed);
    if (constant === undefined || constant <= 0n || constant >> BigInt(width - 1) !== 0n) return undefined;
    if (dividend.range().min < 0n) return undefined;
    const quotient = dividend.dividedBy(constant);
    return wantsRemainder ? dividend.minus(quotient.times(constant)) : quotient;
  };
}

const rules: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    add: (a, b) => a.plus(b),
    sub: (a, b) => a.minus(b),
    mul: (a, b) => a.times(b),
    and,
    or: sumWithout(1),
    xor: sumWithout(2),
    shl: shift((a, factor) => a.times(factor)),
    shr_u: shift((a, factor, width) => a.bits(width, false).dividedBy(factor)),
    shr_s: shift((a, factor, width) => a.bits(width, true).dividedBy(factor)),
    div_u: division(false, false),
    div_s: division(true, false),
    rem_u: division(false, true),
    rem_s: division(true, true),
    extend8_s: (a) => a.bits(8, true),
    extend16_s: (a) => a.bits(16, true),
    extend32_s: (a) => a.bits(32, true),
    extend_i32_s: (a) => a.bits(32, true),
    extend_i32_u: (a) => a.bits(32, false),
    wrap_i64: (a) => a,
  }).flatMap(([name, rule]) => [`i32.${name}`, `i64.${name}`].map((full) => [full, rule] as const)),
);

export function isArithmetic({ op }: Instruction): boolean {
  return rules.has(op.name) || op.immediate === "i32" || op.immediate === "i64";
}

/** The result of an instruction for which `isArithmetic` holds, if a polynomial can express it. */
export function applyArithmetic(
  { op, imm, results }: Instruction,
  args: readonly Polynomial[],
): Polynomial | undefined {
  const width = widthOf(results[0]);
  if (imm.kind === "i32" || imm.kind === "i64") return Polynomial.from(imm.value).wrapped(width);
  return rules.get(op.name)?.(args[0], args[1], width)?.wrapped(width);
}
