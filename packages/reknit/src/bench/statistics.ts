// Judges two sets of times by the sign test, which assumes nothing of how they are distributed: an interrupted run counts
// as one round lost, however long it took.

/** How often the interval may miss the true median. */
const RISK = 0.01;
/** The fewest rounds that give an interval at that risk. */
export const LEAST_ROUNDS = 8;
/** Where the code happens to lie in memory can change its time by this much, in every round alike. */
export const LEAST_CHANGE = 0.02;

/** The first's time over the second's, so above 1 if the second is faster. */
export interface Speedup {
  /** The median of the rounds' ratios. */
  readonly ratio: number;
  /** The median's confidence interval, or with too few rounds the range of the ratios. */
  readonly low: number;
  readonly high: number;
  readonly verdict: "faster" | "slower" | "within the spread" | "too small" | "too few rounds";
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes each side's times by round. */
export function speedupOf(first: readonly number[], second: readonly number[]): Speedup {
  const ratios = first.map((time, round) => time / second[round]).sort((a, b) => a - b);
  const outliers = outliersAllowed(ratios.length);
  const [ratio, low, high] = [median(ratios), ratios[outliers], ratios[ratios.length - 1 - outliers]];
  const judge = (): Speedup["verdict"] => {
    if (ratios.length < LEAST_ROUNDS) return "too few rounds";
    if (low <= 1 && high >= 1) return "within the spread";
    if (Math.max(ratio, 1 / ratio) < 1 + LEAST_CHANGE) return "too small";
    return ratio > 1 ? "faster" : "slower";
  };
  return { ratio, low, high, verdict: judge() };
}

/** How many rounds at each end lie outside the interval. Each falls on either side of the median as a coin does. */
function outliersAllowed(rounds: number): number {
  let [logChance, tail] = [-rounds * Math.LN2, 0];
  for (let count = 0; ; count++) {
    tail += Math.exp(logChance);
    if (2 * tail > RISK) return Math.max(0, count - 1);
    logChance += Math.log((rounds - count) / (count + 1));
  }
}
