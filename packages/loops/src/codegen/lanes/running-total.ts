// A sum that the body looks at on its way, as in a box blur or a delta decoder. Each lane adds up the lanes before it:
//
//   s += a[i];      =>      v = a[i..i+3];  v += v << 1 lane;  v += v << 2 lanes;
//   b[i] = s;               b[i..i+3] = s = v + splat(last lane of s);
import { add, mul, sub, wrap } from "./arithmetic.js";
import { type Step, times, type Vectors } from "./code.js";
import type { Lowering } from "./lowering.js";
import { select } from "./masks.js";
import { type Byte, permute } from "./permute.js";
import { sumOf } from "./sums.js";
import { type LaneTerm, termsUnder } from "./terms.js";

export interface RunningTotal {
  /** A term of kind `total`. */
  readonly total: LaneTerm;
  /** The body's own term for it, and how many of their low bits agree. */
  readonly sum: LaneTerm;
  readonly bits: number;
  /** What the next iteration gets, as far as it looks, and without what this one got. */
  readonly passedOn: LaneTerm;
}

/**
 * Undefined unless `next` is `carried` plus something that does not depend on it: in the low `demanded` bits, which are
 * all that the body reads of it, or in fewer that `next` is cut to.
 */
export function runningTotalOf(
  carried: LaneTerm,
  next: LaneTerm,
  output: number,
  demanded: number,
): RunningTotal | undefined {
  const cut = next.kind === "wrap" && next.bits < demanded ? next : undefined;
  const [sum, bits] = cut === undefined ? [next, demanded] : [cut.args[0], cut.bits];
  const added = addedTo(carried, sum, bits);
  if (added === undefined) return undefined;
  const range = { min: carried.min, max: carried.max };
  const total = next.table.varying({ kind: "total", output, range }, [added], `${output}`);
  return { total, sum, bits, passedOn: cut === undefined ? total : wrap(total, bits, cut.isSigned) };
}

/** A term with the low `bits` of `term - carried`, and without `carried`. */
function addedTo(carried: LaneTerm, term: LaneTerm, bits: number): LaneTerm | undefined {
  const known = new Map<LaneTerm, LaneTerm | undefined>([[carried, term.table.constant(0n)]]);
  const isFree = (part: LaneTerm): boolean => !termsUnder([part]).has(carried);
  const inChoice = ({ args: [mask, ...arms] }: LaneTerm): LaneTerm | undefined => {
    const [ifTrue, ifFalse] = arms.map(inSum);
    return ifTrue && ifFalse && isFree(mask) ? select(mask, ifTrue, ifFalse) : undefined;
  };
  const inSum = (whole: LaneTerm): LaneTerm | undefined => {
    const { constant, factors } = sumOf(whole, bits);
    const [own, ...others] = [...factors.keys()].filter((part) => !isFree(part));
    if (own === undefined || others.length > 0 || factors.get(own) !== 1n) return undefined;
    if (!known.has(own)) known.set(own, own.kind === "select" ? inChoice(own) : undefined);
    let added = known.get(own);
    for (const [part, factor] of factors) {
      if (added !== undefined && part !== own)
        added = factor < 0n ? sub(added, mul(part, -factor)) : add(added, mul(part, factor));
    }
    return added && add(added, constant);
  };
  return inSum(term);
}

/** The lanes of a `total`. `last` is the last vector that the run before gave. */
export function addUp(lowering: Lowering, total: LaneTerm, bits: number, last: Step): Vectors {
  const { code, width } = lowering;
  const [size, filled] = [bits / 8, Math.min(16, (width * bits) / 8)];
  let before = last;
  return lowering.lanes(total.args[0], bits).map((added) => {
    let sums = added;
    for (let bytes = size; bytes < filled; bytes *= 2) {
      const lower = times(filled, (at): Byte => (at < bytes ? "zero" : [sums, at - bytes]));
      sums = code.lanes(bits, "add", sums, permute(code, lower));
    }
    const lastLane = times(filled, (at): Byte => [before, filled - size + (at % size)]);
    before = code.lanes(bits, "add", sums, permute(code, lastLane));
    return before;
  });
}
