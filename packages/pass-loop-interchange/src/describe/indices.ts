// Chooses where each loop's index starts. In `for j: for i from j`, iterations count from 0 and the outer loop seems to
// walk down the diagonal. With the index `i` that the programmer wrote, it walks along a row, and is worth moving in.
import { Polynomial } from "@reknit/analysis";
import type { Level, Statement } from "./nest.js";

/** An address in terms of iterations. */
export interface Walk {
  readonly statement: Statement;
  readonly address: Polynomial;
}

/** Sets each level's `first` and `last`, and returns what turns a polynomial in iterations into one in indices. */
export function chooseIndices(
  levels: readonly Level[],
  walks: readonly Walk[],
  lastIterationOf: (level: Level) => Polynomial,
): (polynomial: Polynomial) => Polynomial {
  const shifted: Level[] = [];
  const toIndices = (polynomial: Polynomial): Polynomial =>
    shifted.length === 0
      ? polynomial
      : polynomial.substitute((atom) => {
          const level =
            atom.kind === "iteration" ? shifted.find(({ loop }) => loop.header === atom.loop.header) : undefined;
          return level && Polynomial.iteration(level.loop).minus(level.first);
        });
  for (const level of levels) {
    const inside = walks
      .filter(({ statement }) => statement.levels.includes(level))
      .map(({ address }) => toIndices(address));
    const last = toIndices(lastIterationOf(level));
    for (const outer of level.path.slice(0, -1)) {
      const shift = bestShift(inside, outer, level, last);
      // No index may be negative, since polynomials take that for granted.
      if (shift > 0) level.first = level.first.plus(Polynomial.iteration(outer.loop));
      if (shift < 0) level.first = level.first.plus(outer.last.minus(Polynomial.iteration(outer.loop)));
    }
    level.last = last.plus(level.first);
    if (!level.first.equals(0)) shifted.push(level);
  }
  return toIndices;
}

function bestShift(addresses: readonly Polynomial[], outer: Level, inner: Level, last: Polynomial): number {
  const stride = (polynomial: Polynomial, { loop }: Level): number =>
    Number(polynomial.atIteration(loop, 1).minus(polynomial.atIteration(loop, 0)).evaluate());
  const lengths = (shift: number): number[] =>
    addresses.map((address) => Math.log2(1 + Math.abs(stride(address, outer) - shift * stride(address, inner))));
  const total = (shift: number): number => lengths(shift).reduce((a, b) => a + b, 0);
  if (stride(last, outer) === 0) return 0;
  const options = [1, -1].filter((shift) => total(shift) < total(0) - 2 && Math.abs(stride(last, outer) + shift) <= 1);
  return options.sort((a, b) => total(a) - total(b))[0] ?? 0;
}
