// Chooses where each loop's index starts. In `for j: for i from j`, iterations count from 0 and the outer loop seems to
// walk down the diagonal. With the index `i` that the programmer wrote, it walks along a row, and is worth moving in.
import { type Loop, Polynomial, type Span } from "@reknit/analysis";
import type { Iterations } from "../iterations/iterations.js";
import type { AccessPattern } from "../iterations/patterns.js";
import { Refusal } from "../refusal.js";
import type { Dimension } from "./nest.js";

/** What a row is taken to be away from the next. */
const FAR = 4000;

export class Indices {
  readonly dimensions: Dimension[] = [];

  constructor(iterations: Iterations, patterns: readonly AccessPattern[]) {
    const addressOf = ({ address, rowBase }: AccessPattern): Polynomial => {
      const loop = rowBase && iterations.rows.loopOf(rowBase);
      return this.shifted(loop === undefined ? address : address.plus(Polynomial.iteration(loop).times(FAR)));
    };
    const pending = [iterations.speculation.root];
    for (let loop = pending.pop(); loop !== undefined; loop = pending.pop()) {
      const count = iterations.countOf(loop);
      if (count instanceof Refusal) throw count;
      const outer = loop.parent === undefined ? [] : this.dimensionOf(loop.parent).path;
      const inside = patterns.filter(({ instruction }) => loop.contains(instruction.block)).map(addressOf);
      const last = this.shifted(count.span.last);
      let first = Polynomial.zero;
      for (const around of outer) {
        const shift = bestShift(inside, around, count.span, last);
        // No index may be negative, since polynomials take that for granted.
        if (shift > 0) first = first.plus(Polynomial.iteration(around.loop));
        if (shift < 0) first = first.plus(around.last.minus(Polynomial.iteration(around.loop)));
      }
      const [path, constraints]: [Dimension[], Polynomial[]] = [[...outer], []];
      const dimension = { loop, first, last: last.plus(first), path, constraints };
      path.push(dimension);
      this.dimensions.push(dimension);
      constraints.push(...count.constraints.map((each) => this.shifted(each)));
      pending.push(...loop.children.toReversed());
    }
  }

  dimensionOf({ header }: Loop): Dimension {
    return this.dimensions.find(({ loop }) => loop.header === header) as Dimension;
  }

  /** For a polynomial in terms of indices from 0. */
  shifted(polynomial: Polynomial): Polynomial {
    return polynomial.substitute((atom) => {
      const first = atom.kind === "iteration" ? this.dimensionOf(atom.loop)?.first : undefined;
      return first === undefined || first.equals(0) ? undefined : Polynomial.product(1n, [atom]).minus(first);
    });
  }

  shiftedSpan({ loop, first, last }: Span): Span {
    const start = this.dimensionOf(loop).first;
    return { loop, first: this.shifted(first).plus(start), last: this.shifted(last).plus(start) };
  }
}

function bestShift(addresses: readonly Polynomial[], outer: Span, inner: Span, last: Polynomial): number {
  const stride = (polynomial: Polynomial, { loop }: Span): number =>
    Number(polynomial.atIteration(loop, 1).minus(polynomial.atIteration(loop, 0)).evaluate());
  const lengths = (shift: number): number[] =>
    addresses.map((address) => Math.log2(1 + Math.abs(stride(address, outer) - shift * stride(address, inner))));
  const total = (shift: number): number => lengths(shift).reduce((a, b) => a + b, 0);
  if (stride(last, outer) === 0) return 0;
  const options = [1, -1].filter((shift) => total(shift) < total(0) - 2 && Math.abs(stride(last, outer) + shift) <= 1);
  return options.sort((a, b) => total(a) - total(b))[0] ?? 0;
}
