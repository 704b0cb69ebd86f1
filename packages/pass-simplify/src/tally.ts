// Counts a function's changes, and estimates the share of its work that they save.
import { blockFrequency } from "@reknit/analysis";
import type { Block, Func, Instruction } from "@reknit/ir-core";
import type { CleanUpChange } from "@reknit/transform";

/** In instructions. An engine would have made some of these changes itself, and those count for less. */
const savings: Readonly<Record<CleanUpChange, number>> = {
  constant: 1,
  algebra: 1,
  branch: 4,
  repeat: 0,
  offset: 1,
  load: 2,
  carried: 2,
  store: 2,
  invariant: 2,
};

export class Tally {
  /** By kind: how many there were, and the offset of the first. */
  readonly changes = new Map<CleanUpChange, { count: number; readonly offset: number | undefined }>();
  /** By block id. */
  readonly #frequencies: Float64Array;
  /** Instructions as they are written, and as often as they run. */
  readonly #total = { written: 0, run: 0 };
  readonly #saved = { written: 0, run: 0 };

  constructor(fn: Func) {
    const frequency = fn.get(blockFrequency);
    this.#frequencies = new Float64Array(fn.blockIdBound);
    for (const block of fn.blocks()) {
      const length = lengthOf(block);
      this.#frequencies[block.id] = frequency.of(block);
      this.#total.written += length;
      this.#total.run += length * this.#frequencies[block.id];
    }
  }

  /** Of the function's work or of its code, whichever is more. */
  get percentSaved(): number {
    return 100 * Math.max(this.#saved.written / this.#total.written, this.#saved.run / (this.#total.run || 1));
  }

  add(change: CleanUpChange, { block, offset }: Instruction): void {
    const entry = this.changes.get(change) ?? { count: 0, offset };
    entry.count++;
    this.changes.set(change, entry);
    this.#saved.written += savings[change];
    this.#saved.run += savings[change] * (this.#frequencies[block.id] ?? 0);
  }
}

function lengthOf(block: Block): number {
  let length = 0;
  for (let at = block.first; at !== undefined; at = at.next) if (at.op.category !== "constant") length++;
  return length;
}
