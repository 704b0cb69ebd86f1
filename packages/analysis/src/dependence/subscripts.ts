// Recovers array subscripts from two flat addresses. If the difference of the addresses is `unit * subscript + rest`
// and `rest` stays below `unit`, the accesses can meet only where `subscript` is zero. That `rest` stays so small is
// the condition that a row does not run into the next, which is left for a guard to check.
import { type Condition, conditions } from "../integers/condition.js";
import { divide } from "../integers/exit-count.js";
import { floorDivide, gcd, magnitude } from "../integers/interval.js";
import { Polynomial } from "../integers/polynomial.js";
import { likelySign, sweep } from "../integers/sweep.js";
import { type Access, stridesOf } from "./access.js";

/** `first - second`, where each side names the iterations of its own access. Invariant terms are all in `first`. */
export interface Difference {
  readonly first: Polynomial;
  readonly second: Polynomial;
}

/** The accesses meet only where every subscript is zero and `rest` is less than an access's width from zero. */
export interface Subscripts {
  readonly subscripts: readonly Difference[];
  readonly rest: Difference;
  readonly when: Condition;
}

/** Constant strides belong to different dimensions if they differ by this factor. */
const DIMENSION_RATIO = 8n;

export function recoverSubscripts(a: Access, b: Access): Subscripts {
  const fixed = b.spans.reduce((address, { loop }) => address.atIteration(loop, 0), b.address);
  let rest: Difference = { first: a.address.minus(fixed), second: b.address.minus(fixed) };
  const subscripts: Difference[] = [];
  const needs: Condition[] = [];
  while (subscripts.length < a.spans.length + b.spans.length) {
    const split = splitLargest(rest, a, b);
    if (split === undefined) break;
    subscripts.push(split.subscript);
    needs.push(split.when);
    rest = split.rest;
  }
  return { subscripts, rest, when: conditions.all(needs) };
}

/** The least and the greatest distance from a byte of `b` to a byte of `a`, for addresses that differ by `rest`. */
export function reachOf(
  rest: Difference,
  a: Access,
  b: Access,
): { low: Polynomial; high: Polynomial; when: Condition } | undefined {
  const bounds = [sweep.least, sweep.greatest].flatMap((bound) => [
    bound(rest.first, a.spans),
    bound(rest.second, b.spans),
  ]);
  const [firstLow, secondLow, firstHigh, secondHigh] = bounds;
  if (!firstLow || !secondLow || !firstHigh || !secondHigh) return undefined;
  return {
    low: firstLow.value.minus(secondHigh.value).minus(b.bytes - 1n),
    high: firstHigh.value.minus(secondLow.value).plus(a.bytes - 1n),
    when: conditions.all([firstLow.when, secondLow.when, firstHigh.when, secondHigh.when]),
  };
}

interface Split {
  readonly subscript: Difference;
  readonly rest: Difference;
  readonly when: Condition;
}

function splitLargest(whole: Difference, a: Access, b: Access): Split | undefined {
  const strides = [...stridesOf({ ...a, address: whole.first }), ...stridesOf({ ...b, address: whole.second })];
  const division = divideBySymbolic(whole, strides) ?? divideByConstant(whole, strides);
  if (division === undefined) return undefined;
  const { unit, quotient } = division;
  const rest = {
    first: whole.first.minus(quotient.first.times(unit)),
    second: whole.second.minus(quotient.second.times(unit)),
  };
  const reach = reachOf(rest, a, b);
  if (reach === undefined) return undefined;

  // The end of one row is also just before the start of the next: take the reading that fits at typical sizes.
  const [low, high, size] = [reach.low.evaluate(), reach.high.evaluate(), unit.evaluate()];
  const fits = (rows: bigint): boolean => low - rows * size > -size && high - rows * size < size;
  const rows = [0n, 1n, -1n].find(fits) ?? 0n;
  const shift = unit.times(rows);
  const stays = [
    conditions.atLeast(unit, reach.high.minus(shift).plus(1)),
    conditions.atLeast(reach.low.minus(shift).plus(unit), 1),
  ];
  const when = conditions.all([reach.when, ...stays]);
  if (when === conditions.never) return undefined;
  return {
    subscript: { ...quotient, first: quotient.first.plus(rows) },
    rest: { ...rest, first: rest.first.minus(shift) },
    when,
  };
}

interface Division {
  readonly unit: Polynomial;
  readonly quotient: Difference;
}

const degreeOf = ({ terms }: Polynomial): number => Math.max(0, ...terms.map((term) => term.factors.length));
const contentOf = ({ terms }: Polynomial): bigint => terms.reduce((all, term) => gcd(all, term.coefficient), 0n);

function mapCoefficients({ terms }: Polynomial, change: (coefficient: bigint) => bigint): Polynomial {
  return Polynomial.sum(terms.map((term) => ({ ...term, coefficient: change(term.coefficient) })));
}

function divideBySymbolic(whole: Difference, strides: readonly Polynomial[]): Division | undefined {
  const degree = Math.max(0, ...strides.map(degreeOf));
  if (degree === 0) return undefined;
  // A diagonal's stride is a row and a little more, so the plainest of the largest strides is the row.
  const [row] = strides
    .filter((stride) => degreeOf(stride) === degree)
    .map((stride) =>
      mapCoefficients(stride, (coefficient) => (coefficient / contentOf(stride)) * BigInt(likelySign(stride))),
    )
    .sort((x, y) => x.terms.length - y.terms.length || Number(magnitude(x.constantTerm) - magnitude(y.constantTerm)));
  const [first, second] = [whole.first, whole.second].map((side) => divide(side, row).quotient);
  const scale = gcd(contentOf(first), contentOf(second));
  if (scale === 0n) return undefined;
  const scaled = (side: Polynomial): Polynomial => mapCoefficients(side, (coefficient) => coefficient / scale);
  return { unit: row.times(scale), quotient: { first: scaled(first), second: scaled(second) } };
}

function divideByConstant(whole: Difference, strides: readonly Polynomial[]): Division | undefined {
  const sizes = strides.map((stride) => magnitude(stride.constantTerm)).filter((size) => size > 0n);
  sizes.sort((x, y) => Number(y - x));
  const row = sizes.findLast((size) => size * DIMENSION_RATIO > sizes[0]);
  if (row === undefined || row === sizes.at(-1)) return undefined;
  const rounded = (side: Polynomial): Polynomial =>
    mapCoefficients(side, (coefficient) => floorDivide(2n * coefficient + row, 2n * row));
  return { unit: Polynomial.from(row), quotient: { first: rounded(whole.first), second: rounded(whole.second) } };
}
