// A sum over the lanes does not care which lane holds what, so neighbours can be added as they are widened.
import { isNegation } from "./arithmetic.js";
import { foldTree, suffix, type Vectors } from "./code.js";
import { shortFactorsOf, unbounded } from "./idioms.js";
import type { Lowering } from "./lowering.js";
import { widen } from "./permute.js";
import { fits, hull, signIn } from "./ranges.js";
import type { LaneTerm } from "./terms.js";

/** How many additions deep a term is taken apart. */
const MAX_SPLITS = 4;

/** One vector whose lanes of `bits` add up to what the term's lanes do. */
export function partialSums(lowering: Lowering, given: LaneTerm, bits: number, splits = MAX_SPLITS): Vectors {
  const { code, width } = lowering;
  const term = unbounded(given);
  const total = (vectors: Vectors, lanes = bits): Vectors => [
    foldTree(vectors, (a, b) => code.lanes(lanes, "add", a, b)),
  ];
  const pairs = (vectors: Vectors, from: number, isSigned: boolean): Vectors =>
    vectors.map((vector) => code.lanes(2 * from, `extadd_pairwise_i${from}x${128 / from}_${suffix(isSigned)}`, vector));
  const candidates = [total(lowering.lanes(given, bits))];

  const factors = width >= 8 ? shortFactorsOf(term) : undefined;
  const dots = factors && lowering.map(16, factors, (a, b) => code.op("i32x4.dot_i16x8_s", a, b));
  const inPairs = signIn(32, hull(2n * given.min, 2n * given.max));
  if (dots !== undefined && bits === 32) candidates.push(total(dots));
  if (dots !== undefined && bits === 64 && inPairs !== undefined) {
    candidates.push(total(widen(code, dots, 32, 2 * dots.length, inPairs)));
  }
  if (bits === 32 && width >= 8) {
    const [inBytes, inShorts] = [signIn(8, given), signIn(16, given)];
    if (inShorts !== undefined) candidates.push(total(pairs(lowering.lanes(given, 16), 16, inShorts)));
    if (inBytes !== undefined && width === 16)
      candidates.push(pairs(pairs(lowering.lanes(given, 8), 8, inBytes), 16, true));
  }
  if (bits === 64 && width >= 4 && fits(hull(given.min * BigInt(width), given.max * BigInt(width)), 32, true)) {
    candidates.push(total(widen(code, partialSums(lowering, given, 32, 0), 32, 2, given.min < 0n)));
  }
  if (splits > 0 && (term.kind === "add" || term.kind === "sub") && !isNegation(term)) {
    const [a, b] = term.args.map((arg) => partialSums(lowering, arg, bits, splits - 1)[0]);
    candidates.push([code.lanes(bits, term.kind, a, b)]);
  }
  return lowering.cheapest(candidates) as Vectors;
}
