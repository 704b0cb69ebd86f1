// A function as the run loop wants it: values are positions in a frame, and operators are kernels.
import type { Func, Instruction } from "@reknit/ir-core";
import type { Kernel } from "./registers.js";
import type { Exception, FunctionInstance, TagInstance } from "./state.js";

export interface Code {
  readonly entry: Segment;
  /** Absent for a host function. */
  readonly fn: Func | undefined;
  /** The parameters come first. Arguments and results pass through the slots just beyond, where a callee's frame starts. */
  frameWords: number;
  /** The most words that pass there at once. */
  transferWords: number;
}

export interface Step {
  readonly run: Kernel;
  readonly d: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** How a segment ends. Each reads its operands from `Segment.args`. */
export type Exit =
  | { readonly kind: "unreachable" | "jump" | "return" }
  | { readonly kind: "branch"; readonly instruction: Instruction }
  | { readonly kind: "switch"; readonly instruction: Instruction; readonly cases: readonly number[] }
  | { readonly kind: "call" | "tail-call"; readonly callee: (frame: number) => FunctionInstance }
  | { readonly kind: "throw"; readonly exception: (frame: number) => Exception }
  /** Leaves its results beyond the frame, or returns an exception. */
  | { readonly kind: "host"; readonly run: (frame: number) => Exception | undefined };

/** A straight run of steps: a block, or its part up to a call. */
export interface Segment {
  readonly steps: Step[];
  exit: Exit;
  args: readonly number[];
  /** As the instruction's edges. A call without handlers has one too, to the rest of its block. */
  jumps: readonly Jump[];
}

export interface Jump {
  readonly target: Segment;
  /** Where a call's results or an exception's payload go. */
  readonly outputs: readonly number[];
  /** Where a handler puts the exception itself, if it is used. */
  readonly exception: number | undefined;
  readonly isHandler: boolean;
  readonly tag: TagInstance | undefined;
  readonly from: readonly number[];
  readonly to: readonly number[];
  /** Whether an argument is also a parameter, so that all must be read before any is written. */
  readonly overlaps: boolean;
}

export function emptySegment(): Segment {
  return { steps: [], exit: { kind: "unreachable" }, args: [], jumps: [] };
}
