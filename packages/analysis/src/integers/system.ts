// Decides systems of inequalities by Fourier-Motzkin elimination on rows of numbers. Each product of atoms is a
// variable of its own, and a row that outgrows exact arithmetic is dropped. Both can only add solutions.
import { floorDivide } from "./interval.js";
import type { Polynomial } from "./polynomial.js";

const MAX_ROWS = 200;
/** A sum of two products of these is still exact. */
const MAX_COEFFICIENT = 2 ** 26;

/** `coefficients · variables + constant >= 0`. */
interface Row {
  readonly coefficients: number[];
  constant: bigint;
}

export class System {
  /** Set once a row says that a negative number is at least zero. */
  isEmpty = false;
  readonly #columns = new Map<string, number>();
  /** By a hash of the coefficients. Of two parallel rows, only the tighter is kept. */
  #rows = new Map<number, Row>();

  /** Each polynomial is at least zero. */
  constructor(inequalities: readonly Polynomial[]) {
    const columns = this.#columns;
    for (const { terms } of inequalities) {
      for (const { key } of terms) if (key !== "" && !columns.has(key)) columns.set(key, columns.size);
    }
    for (const { terms, constantTerm } of inequalities) {
      const coefficients = new Array<number>(columns.size).fill(0);
      for (const term of terms) {
        if (term.key !== "") coefficients[columns.get(term.key) as number] = Number(term.coefficient);
      }
      if (coefficients.every(Number.isSafeInteger)) this.#add(coefficients, constantTerm);
    }
  }

  /** Eliminates every variable but the term with the key `kept`, as far as the budget goes. */
  project(kept?: string): this {
    const keptColumn = kept === undefined ? undefined : this.#columns.get(kept);
    while (!this.isEmpty && this.#rows.size <= MAX_ROWS) {
      const column = this.#cheapestColumn(keptColumn);
      if (column < 0) break;
      this.#eliminate(column);
    }
    return this;
  }

  /** The constant of the row that has nothing but this term, with this sign. */
  constantBeside(key: string, sign: 1 | -1): bigint | undefined {
    const column = this.#columns.get(key);
    const isAlone = ({ coefficients }: Row): boolean =>
      coefficients.every((coefficient, at) => coefficient === (at === column ? sign : 0));
    return [...this.#rows.values()].find(isAlone)?.constant;
  }

  #add(coefficients: number[], given: bigint): void {
    let factor = 0;
    for (let at = 0; at < coefficients.length && factor !== 1; at++) factor = gcd(factor, Math.abs(coefficients[at]));
    if (factor === 0) {
      this.isEmpty ||= given < 0n;
      return;
    }
    // Over the integers, dividing out the common factor rounds the constant down.
    const constant = factor === 1 ? given : floorDivide(given, BigInt(factor));
    let hash = 0;
    for (let at = 0; at < coefficients.length; at++) {
      coefficients[at] /= factor;
      if (Math.abs(coefficients[at]) > MAX_COEFFICIENT) return;
      hash = (Math.imul(hash, 0x01000193) + coefficients[at]) & 0x3fffffff;
    }
    for (let other = this.#rows.get(hash); other !== undefined; other = this.#rows.get(++hash)) {
      if (!other.coefficients.every((coefficient, at) => coefficient === coefficients[at])) continue;
      if (constant < other.constant) other.constant = constant;
      return;
    }
    this.#rows.set(hash, { coefficients, constant });
  }

  #eliminate(column: number): void {
    const [below, above]: Row[][] = [[], []];
    for (const [hash, row] of this.#rows) {
      if (row.coefficients[column] === 0) continue;
      (row.coefficients[column] > 0 ? below : above).push(row);
      this.#rows.delete(hash);
    }
    for (const low of below) {
      for (const high of above) {
        const [a, b] = [-high.coefficients[column], low.coefficients[column]];
        const sum = low.coefficients.map((coefficient, at) => a * coefficient + b * high.coefficients[at]);
        const constant =
          a === 1 && b === 1 ? low.constant + high.constant : BigInt(a) * low.constant + BigInt(b) * high.constant;
        this.#add(sum, constant);
      }
    }
  }

  /** The one that adds the fewest rows. Those with unit coefficients go first, since that loses no rounding. */
  #cheapestColumn(kept: number | undefined): number {
    const rows = [...this.#rows.values()];
    let [best, least] = [-1, Infinity];
    for (let column = 0; column < this.#columns.size && least > 0; column++) {
      let [below, above, penalty] = [0, 0, 1];
      for (const { coefficients } of rows) {
        const coefficient = coefficients[column];
        if (coefficient > 0) below++;
        else if (coefficient < 0) above++;
        if (coefficient > 1 || coefficient < -1) penalty = 8;
      }
      if (column === kept || below + above === 0 || below * above * penalty >= least) continue;
      [best, least] = [column, below * above * penalty];
    }
    return best;
  }
}

function gcd(a: number, b: number): number {
  let [x, y] = [a, b];
  while (y !== 0) {
    const rest = x % y;
    x = y;
    y = rest;
  }
  return x;
}
