import { type Condition, conditions, induction, type Loop, loops } from "@reknit/analysis";
import type { Block, Cursor, Func } from "@reknit/ir-core";
import { emitGuard, versionRegion } from "@reknit/transform";
import { countInstructions } from "../budget.js";

const EXPECTED: readonly [number, number] = [9999, 1];

/** A loop that has a copy to fall back on, and so may be specialized for whatever is required before it. */
export class FastLoop {
  readonly header: Block;
  /** The instructions that run before the loop on its behalf. */
  readonly #prologue: Block[];
  readonly #fallback: Block;

  constructor(
    readonly fn: Func,
    loop: Loop,
  ) {
    const options = { fast: "original", weights: EXPECTED } as const;
    const { fastEntry, fallbackEntry } = versionRegion(fn, loop, (cursor) => cursor.i32(1), options);
    this.header = loop.header;
    this.#prologue = [fastEntry];
    this.#fallback = fallbackEntry;
  }

  /** The loop as it is now. */
  get loop(): Loop {
    return this.fn.get(loops).loopOf(this.header) as Loop;
  }

  /** Whether edits have left a loop at all. */
  get exists(): boolean {
    return this.fn.get(loops).loopOf(this.header)?.header === this.header;
  }

  get preheader(): Block {
    return this.#prologue[this.#prologue.length - 1];
  }

  get prologueSize(): number {
    return countInstructions(this.#prologue);
  }

  /** Inserts after all that has been required so far. */
  cursor(): Cursor {
    const cursor = this.fn.before(this.preheader.terminator);
    cursor.offset = this.header.offset;
    return cursor;
  }

  /** Falls back unless the condition holds. False if it never can. */
  require(condition: Condition): boolean {
    const { fn, preheader } = this;
    const facts = fn.get(induction).factsAt(preheader);
    if (facts.reduce(condition) === conditions.never) return false;
    const holds = emitGuard(this.cursor(), condition, { facts });
    const next = fn.splitBefore(preheader.terminator);
    const jump = preheader.terminator;
    fn.markGuard(this.cursor().brIf(holds, next, this.#fallback, EXPECTED));
    fn.remove(jump);
    this.#prologue.push(next);
    return true;
  }
}
