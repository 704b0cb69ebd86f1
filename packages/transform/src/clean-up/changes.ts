import type { Instruction } from "@reknit/ir-core";

/** The kinds of change that a clean-up reports. */
export type CleanUpChange =
  "constant" | "algebra" | "branch" | "repeat" | "offset" | "load" | "carried" | "store" | "invariant";

/** Hears of each change, with the instruction that is about to go, change or move. */
export type ChangeListener = (change: CleanUpChange, instruction: Instruction) => void;
