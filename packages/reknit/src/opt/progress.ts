/** Until then the engine is warming up, and the pace says little. Nor does a run this short need a display. */
const QUIET_MILLISECONDS = 1500;
const REDRAW_MILLISECONDS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Follows how far a run has got, and shows that on one line of standard error. */
export class Progress {
  /** At the pace since the warm-up; 0 while that is unknown. */
  millisecondsLeft = 0;
  private readonly started = Date.now();
  private warm: { time: number; share: number } | undefined;
  private updated = 0;

  constructor(private readonly isShown: boolean) {}

  /** `share` runs from 0 to 1. */
  update(share: number): void {
    const time = Date.now();
    if (time - this.started < QUIET_MILLISECONDS || time - this.updated < REDRAW_MILLISECONDS) return;
    this.updated = time;
    this.warm ??= { time, share };
    const elapsed = time - this.warm.time;
    if (elapsed > QUIET_MILLISECONDS) this.millisecondsLeft = (elapsed * (1 - share)) / (share - this.warm.share);
    if (this.isShown) process.stderr.write(`${CLEAR_LINE}optimizing: ${Math.floor(share * 100)}%`);
  }

  clear(): void {
    if (this.isShown && this.updated > 0) process.stderr.write(CLEAR_LINE);
  }
}
