/** Until then the engine is warming up, and the pace says little. */
const WARM_UP_MILLISECONDS = 1500;

/** Estimates how long a run has left. */
export class Pace {
  readonly #started = Date.now();
  #warm: { time: number; share: number } | undefined;

  /** `share` runs from 0 to 1. Gives undefined during the warm-up, and then 0 until the pace is known. */
  millisecondsLeft(share: number): number | undefined {
    const time = Date.now();
    if (time - this.#started < WARM_UP_MILLISECONDS) return undefined;
    this.#warm ??= { time, share };
    const elapsed = time - this.#warm.time;
    return elapsed > WARM_UP_MILLISECONDS ? (elapsed * (1 - share)) / (share - this.#warm.share) : 0;
  }
}
