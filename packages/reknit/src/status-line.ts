import { printable } from "@reknit/ir-core";

const REDRAW_MILLISECONDS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Shows progress on standard error: one line that a terminal rewrites, or a line now and then in a log. */
export class StatusLine {
  #shownAt = Date.now();
  #isDrawn = false;

  constructor(private readonly logMilliseconds = Infinity) {}

  /** `text` is asked for only when a line is due. */
  show(text: () => string): void {
    const { isTTY, columns } = process.stderr;
    if (Date.now() - this.#shownAt < (isTTY ? REDRAW_MILLISECONDS : this.logMilliseconds)) return;
    this.#shownAt = Date.now();
    this.#isDrawn = isTTY;
    const line = printable(text());
    process.stderr.write(isTTY ? CLEAR_LINE + line.slice(0, (columns || 80) - 1) : `${line}\n`);
  }

  /** Writes a line that stays. */
  say(line: string): void {
    this.clear();
    process.stderr.write(`${printable(line)}\n`);
  }

  clear(): void {
    if (this.#isDrawn) process.stderr.write(CLEAR_LINE);
    this.#isDrawn = false;
  }
}
