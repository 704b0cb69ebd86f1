// Notes where each stretch of a function's bytes comes from. What lowering adds (scopes, reads of locals, constants)
// goes with the instruction after it, and a `local.set` with the one whose result it takes.
import type { Instruction, OffsetMap, Origins } from "@reknit/ir-core";

export class OffsetRecorder {
  readonly #positions: number[] = [];
  readonly #offsets: (number | undefined)[] = [];

  constructor(
    private readonly origins: Origins,
    /** Where the bytes start that belong to nothing yet. */
    private unclaimed: number,
  ) {}

  wrote({ op, args, offset }: Instruction, end: number): void {
    // Only what can show in a stack trace must not borrow a neighbour's line.
    const isFiller = op.pure && (args.length === 0 || offset === undefined);
    if (!isFiller) this.claim(offset, end);
  }

  claim(offset: number | undefined, end: number): void {
    if (end <= this.unclaimed) return;
    if (this.#offsets.length === 0 || this.#offsets.at(-1) !== offset) {
      this.#positions.push(this.unclaimed);
      this.#offsets.push(offset);
    }
    this.unclaimed = end;
  }

  /** Moves the end of the last stretch, if it is at `from`. */
  extend(from: number, to: number): void {
    if (this.unclaimed === from && this.#offsets.length > 0) this.unclaimed = to;
  }

  finish(): OffsetMap & { readonly kind: "lowered" } {
    const origins = this.#offsets.map((offset) => this.origins.resolve(offset));
    return { kind: "lowered", positions: this.#positions, origins };
  }
}
