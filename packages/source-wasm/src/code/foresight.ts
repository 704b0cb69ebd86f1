import type { TagHandle } from "@reknit/ir-core";

/** How a legacy `try` ends, which its bytes tell only after its body. */
export interface TryEnding {
  /** One for each `catch`, and `undefined` for a `catch_all`. */
  readonly tags: (TagHandle | undefined)[];
  /** The label of its `delegate`. */
  delegate: number | undefined;
}

/** What lets the lifter work in one pass: facts about a module's operators, keyed by their offsets in the input. */
export class Foresight {
  /** The loops that no branch repeats. */
  readonly straightLoops = new Set<number>();
  readonly tryEndings = new Map<number, TryEnding>();
  /** The bodies with an operator that only one encoding of exceptions has. */
  readonly bodiesWithExceptions = new Set<number>();
  /** Whether a hinted branch's condition is likely to be true. */
  branchHints: ReadonlyMap<number, boolean> = new Map();
}
