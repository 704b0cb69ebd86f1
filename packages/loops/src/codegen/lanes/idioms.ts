// WebAssembly's operators that do the work of several terms. Each rule says when the ranges make one exact.
import { max, min, mul, sub } from "./arithmetic.js";
import { foldTree, type Step, suffix, times, type Vectors } from "./code.js";
import type { Reads } from "./loads.js";
import type { Candidates, Lowering, Rule } from "./lowering.js";
import { narrow, zip } from "./permute.js";
import { extremumOf } from "./plain-rules.js";
import { capacity, fits, hull, larger, signIn, smaller } from "./ranges.js";
import { EXACTLY, sumOf } from "./sums.js";
import { isConstant, isLimit, type LaneTerm } from "./terms.js";

export const unbounded = (term: LaneTerm): LaneTerm => (term.kind === "bounded" ? unbounded(term.args[0]) : term);

const apply = (lowering: Lowering, bits: number, mnemonic: string, ...args: LaneTerm[]): Vectors =>
  lowering.map(bits, args, (...operands) => lowering.code.lanes(bits, mnemonic, ...operands));

/** A term limited to what a lane of 8 or 16 bits holds. */
function saturated(lowering: Lowering, given: LaneTerm, bits: number, isSigned: boolean): Vectors | undefined {
  const term = unbounded(given);
  const [a, b] = term.args;
  const sat = (kind: string, x: LaneTerm, y: LaneTerm): Vectors | false =>
    fits(x, bits, isSigned) &&
    fits(y, bits, isSigned) &&
    apply(lowering, bits, `${kind}_sat_${suffix(isSigned)}`, x, y);
  const wide = fits(given, 2 * bits, true)
    ? lowering.lanes(given, 2 * bits)
    : bits === 8 && saturated(lowering, given, 16, true);
  return lowering.cheapest([
    (term.kind === "add" || term.kind === "sub") && sat(term.kind, a, b),
    term.kind === "add" && isConstant(b) && sat("sub", a, sub(0n, b)),
    bits === 16 && isSigned && roundedProduct(lowering, term),
    wide && narrow(lowering.code, wide, 2 * bits, isSigned),
  ]);
}

/** `(x * y + 0x4000) >> 15`, saturated. */
function roundedProduct(lowering: Lowering, term: LaneTerm): Vectors | undefined {
  if (term.kind !== "shr" || !isConstant(term.args[1], 15n)) return undefined;
  const [sum] = term.args;
  if (sum.kind !== "add" || !isConstant(sum.args[1], 0x4000n)) return undefined;
  const factors = shortFactorsOf(sum.args[0]);
  return factors && apply(lowering, 16, "q15mulr_sat_s", ...factors);
}

/** The factors of a product of signed 16-bit numbers. */
export function shortFactorsOf(term: LaneTerm): readonly LaneTerm[] | undefined {
  const { kind, args } = unbounded(term);
  return kind === "mul" && args.every((arg) => fits(arg, 16, true)) ? args : undefined;
}

/** A clamp between constants, by saturation and whatever limits are tighter than that. */
function clamp(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  if (bits > 16 || !isLimit(term)) return [bits === 16 && fits(term, 16, true) && roundedProduct(lowering, term)];
  const { code } = lowering;
  let inner = term;
  while (isLimit(inner)) [inner] = inner.args;
  return [false, true].map((isSigned) => {
    const lane = capacity(bits, isSigned);
    const vectors = fits(term, bits, isSigned) ? saturated(lowering, inner, bits, isSigned) : undefined;
    return vectors?.map((vector) => {
      const limit = (kind: "min" | "max", x: Step, bound: bigint): Step =>
        extremumOf(code, bits, kind, isSigned, x, code.splat(bits, bound));
      const raised = term.min > larger(inner.min, lane.min) ? limit("max", vector, term.min) : vector;
      return term.max < smaller(inner.max, lane.max) ? limit("min", raised, term.max) : raised;
    });
  });
}

/** `(x + y + 1) >> 1`, and `(x + y) >> 1`, which is one less where the sum is odd. */
function average(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  if (term.kind !== "shr" || bits > 16 || !isConstant(term.args[1], 1n)) return [];
  const { code } = lowering;
  const { constant, factors } = sumOf(term.args[0], EXACTLY);
  const isPair = factors.size === 2 && [...factors].every(([x, factor]) => factor === 1n && fits(x, bits, false));
  if (!isPair || (constant !== 0n && constant !== 1n)) return [];
  const vectors = lowering.map(bits, [...factors.keys()], (x, y) => {
    const rounded = code.lanes(bits, "avgr_u", x, y);
    const isOdd = code.op("v128.and", code.op("v128.xor", x, y), code.splat(bits, 1n));
    return constant === 1n ? rounded : code.lanes(bits, "sub", rounded, isOdd);
  });
  return [vectors];
}

/** `|x - y|` in lanes that hold `x` and `y`, but not their difference. */
function distance(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  const [inner] = term.args;
  const isOffset = term.kind === "abs" && inner.kind === "add" && isConstant(inner.args[1]);
  if (!isOffset && (term.kind !== "abs" || inner.kind !== "sub")) return [];
  const [x, y] = [inner.args[0], isOffset ? sub(0n, inner.args[1]) : inner.args[1]];
  return [signIn(bits, x, y) !== undefined && apply(lowering, bits, "sub", max(x, y), min(x, y))];
}

/** A product of factors that half as many bits hold. */
function widenedProduct(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  const half = bits / 2;
  const isSigned = term.kind === "mul" && bits > 8 ? signIn(half, ...term.args) : undefined;
  if (isSigned === undefined) return [];
  const [x, y] = term.args.map((arg) => lowering.lanes(arg, half));
  const extended = times(lowering.count(bits), (index) => {
    const mnemonic = `extmul_${index % 2 === 0 ? "low" : "high"}_i${half}x${128 / half}_${suffix(isSigned)}`;
    return lowering.code.lanes(bits, mnemonic, x[index >> 1], y[index >> 1]);
  });
  // The high half of a natural factor is zero, so the other product of the pair adds nothing.
  const isDot = bits === 32 && isSigned && term.args.some((arg) => arg.min >= 0n);
  return [isDot && apply(lowering, 32, "dot_i16x8_s", ...term.args), extended];
}

/** More terms in a sum than this are paired within its parts. */
const MAX_ADDENDS = 16;

/** A sum of short products, two at a time by `dot`. */
function pairedProducts(reads: Reads, lowering: Lowering, term: LaneTerm, bits: number): Candidates {
  if (bits !== 32 || (term.kind !== "add" && term.kind !== "sub")) return [];
  const { code } = lowering;
  const { constant, factors } = sumOf(term, 32);
  if (factors.size > MAX_ADDENDS) return [];
  const products: (readonly LaneTerm[])[] = [];
  const others = constant === 0n ? [] : [term.table.constant(constant)];
  for (const [addend, factor] of factors) {
    const isShort = fits(addend, 16, true) && fits(hull(factor), 16, true);
    const pair = (factor === 1n && shortFactorsOf(addend)) || (isShort && [addend, term.table.constant(factor)]);
    if (pair) products.push(pair[0].isUniform ? pair.toReversed() : pair);
    else others.push(mul(addend, factor));
  }
  if (products.length < 2) return [];
  if (products.length % 2 === 1) others.push(mul(...(products.pop() as [LaneTerm, LaneTerm])));
  const together = (x: LaneTerm, y: LaneTerm): Vectors => {
    const [low, high] = [lowering.lanes(x, 16), lowering.lanes(y, 16)];
    const zipped = times(lowering.count(32), (index) => zip(code, 2, index & 1, low[index >> 1], high[index >> 1]));
    const isSplat = x.isUniform && y.isUniform;
    return isSplat ? lowering.repeat(32, zipped[0]) : (lowering.cheapest([zipped, reads.pair(x, y)]) as Vectors);
  };
  const parts = times(products.length / 2, (pair) => {
    const [x, y] = [0, 1].map((side) => together(products[2 * pair][side], products[2 * pair + 1][side]));
    return x.map((vector, index) => code.op("i32x4.dot_i16x8_s", vector, y[index]));
  });
  const addends = [...parts, ...others.map((other) => lowering.lanes(other, 32))];
  const sum = (index: number): Step =>
    foldTree(
      addends.map((vectors) => vectors[index]),
      (x, y) => code.op("i32x4.add", x, y),
    );
  return [times(lowering.count(32), sum)];
}

export function idioms(reads: Reads): Rule[] {
  return [clamp, average, distance, widenedProduct, (...args) => pairedProducts(reads, ...args)];
}
