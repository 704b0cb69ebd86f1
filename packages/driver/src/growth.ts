// The module's growth budget. Functions are optimized on any thread without knowing of each other, so a request is
// granted if its gain for each byte is above the function's price. If the module comes out too large, prices rise
// where the worst grants are, and those functions are optimized again.
import { bodyBytes } from "@reknit/analysis";
import { InputError, type Module, overBudget, type Remark } from "@reknit/ir-core";

/** A small module is mostly its hot code, and a share of its size would not buy one copy. */
const GUESSED = { percent: 10, leastBytes: 16_384 };
/** A profile shows the hot code, which does not grow with the module as the rest does. */
const PROFILED = { percent: 10, leastBytes: 4096, plenty: 65_536, largePercent: 5 };
/** For section headers and the like. */
const OVERHEAD = 64;
/** With a profile, growing by a hundredth must save this many cycles for each hundred calls and branches. */
const LEAST_RETURN = 1;
const LEAST_SIZE = 65_536;

export interface Grant {
  readonly bytes: number;
  /** The gain for each byte. */
  readonly value: number;
  /** That of the change's remarks, if the request named its place. */
  readonly offset: number | undefined;
}

/** What optimizing one function did to the size. */
export interface Spending {
  readonly functionIndex: number;
  /** Negative for a saving. */
  readonly growth: number;
  readonly grants: readonly Grant[];
}

/** A run of the passes on one function. */
export interface Run {
  readonly remarks: readonly Remark[];
  readonly grants: readonly Grant[];
}

/** What a run at a higher price need not look at again: the places that were refused, and those that it outbids. */
export function standingRefusals({ remarks, grants }: Run, price: number): Remark[] {
  const offsetsOf = (some: readonly Grant[]): Set<number | undefined> => new Set(some.map(({ offset }) => offset));
  const [granted, kept] = [offsetsOf(grants), offsetsOf(grants.filter(({ value }) => value > price))];
  const placeOf = ({ offset, pass }: Remark): string => `${offset} ${pass}`;
  const changed = new Set(remarks.filter(({ kind, offset }) => kind === "applied" && kept.has(offset)).map(placeOf));
  return remarks.flatMap((remark): Remark[] => {
    if (remark.offset === undefined || changed.has(placeOf(remark))) return [];
    if (remark.kind === "missed") return [remark];
    return granted.has(remark.offset) ? [{ ...remark, kind: "missed", ...overBudget }] : [];
  });
}

/** For a figure of the whole module that bears on every function, so that a small edit seldom moves it. */
export function roughly(figure: number): number {
  return Number(figure.toPrecision(2));
}

function usualGrowth(size: number, isProfiled: boolean): number {
  const share = (percent: number): number => (size * percent) / 100;
  if (!isProfiled) return Math.max(share(GUESSED.percent), GUESSED.leastBytes);
  const { percent, leastBytes, plenty, largePercent } = PROFILED;
  return Math.max(leastBytes, Math.min(share(percent), plenty), share(largePercent));
}

export class GrowthBudget {
  /** What a request that rests on a profile must beat, however much is left. */
  readonly leastPrice: number;
  #left: number;
  /** A limit that the user gave also binds the changes for which no pass asked. */
  readonly #isStrict: boolean;

  /** `fileSize` is absent for a module that was not read from a binary. */
  constructor(module: Module, fileSize: number | undefined, percent: number | undefined) {
    if (percent !== undefined && !(typeof percent === "number" && percent >= 0)) {
      throw new InputError(`maxGrowth must be a percentage of at least 0, not ${String(percent)}`);
    }
    const size =
      fileSize === undefined
        ? module.functions.reduce((sum, handle) => sum + bodyBytes(handle), 0)
        : module.customSections.reduce((rest, { bytes }) => rest - bytes.length, fileSize);
    const allowed =
      percent === undefined ? usualGrowth(size, module.profileTotal !== undefined) : (size * percent) / 100;
    this.#left = allowed - OVERHEAD;
    this.#isStrict = percent !== undefined;
    this.leastPrice = roughly((LEAST_RETURN * (module.profileTotal ?? 0)) / Math.max(size, LEAST_SIZE));
  }

  /** Has functions optimized again at higher prices until all fit, or nothing is left to take back. Gives the last of each. */
  settle<Result extends Spending>(first: readonly Result[], redo: (first: Result, price: number) => Result): Result[] {
    let results = first.slice();
    for (let round = 0; ; round++) {
      const excess = results.reduce((sum, { growth }) => sum + growth, 0) - this.#left;
      // A cut that fell short will do so again, and a round can take seconds, so each asks for twice as much.
      const prices = takeBack(results, excess * 2 ** round);
      if (prices.size === 0) {
        this.#left = -excess;
        break;
      }
      results = results.map((result, at) =>
        prices.has(result) ? redo(first[at], prices.get(result) as number) : result,
      );
    }
    return results.map((result, at) => {
      if (!this.#isStrict || this.#left >= 0 || result.growth <= 0) return result;
      const plain = redo(first[at], Infinity);
      if (plain.growth >= result.growth) return result;
      this.#left += result.growth - plain.growth;
      return plain;
    });
  }
}

/** The prices that refuse the worst grants, up to this many bytes. */
function takeBack(results: readonly Spending[], bytes: number): Map<Spending, number> {
  const prices = new Map<Spending, number>();
  if (bytes <= 0) return prices;
  const grants = results.flatMap((result) => {
    // Where the passes asked for less than they took, a refusal frees more than it says.
    const scale = Math.max(1, result.growth / result.grants.reduce((sum, grant) => sum + grant.bytes, 0));
    return result.grants.map(({ bytes, value }) => ({ bytes: bytes * scale, value, result }));
  });
  grants.sort((a, b) => a.value - b.value || b.result.functionIndex - a.result.functionIndex);
  let freed = 0;
  for (const grant of grants) {
    if (freed >= bytes) break;
    prices.set(grant.result, grant.value);
    freed += grant.bytes;
  }
  return prices;
}
