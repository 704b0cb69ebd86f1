// Runs several iterations of one statement at once, in the lanes of vectors. This file is all that the rest of the
// package knows of how: it proves nothing about memory, and writes no loop.
import type { Interval } from "@reknit/analysis";
import type { Builder, Cursor, Func, Instruction, Value } from "@reknit/ir-core";
import type { Refusal } from "../../refusal.js";

/** How a parameter of the body differs from lane to lane. `range` bounds an integer, read as signed. */
export type LaneInput =
  | { readonly kind: "uniform"; readonly range?: Interval }
  /** The first lane's value plus the lane's number times a step. */
  | { readonly kind: "linear"; readonly range?: Interval }
  /** Another statement's `varying` output. */
  | { readonly kind: "varying" }
  /** What the iteration before gave as this result. */
  | { readonly kind: "carried"; readonly output: number }
  /** The first operand of one access in `accesses`, and of nothing else. */
  | { readonly kind: "address" };

export type LaneOutput =
  /** Wanted for each lane, as vectors of its own type in the order of the lanes. */
  | "varying"
  /** Wanted for the last lane only. */
  | "last"
  /** Wanted by a `carried` input, and once the loop has ended. */
  | "carried"
  /** An i32. If it is nonzero in any lane, nothing may be stored or accumulated, and the loop is left. */
  | "exit";

/** Lane `n` accesses `stream + offset + n * stride`. Accesses of one stream have one stride. */
export interface LaneAccess {
  readonly stream: string;
  readonly offset: bigint;
  /** Undefined if it is not a constant. */
  readonly stride: bigint | undefined;
  /** Whether it is in bounds in the lanes whose branches skip it. The others always are. */
  readonly isAlwaysInBounds: boolean;
}

export interface LaneProblem {
  /** It has no loop, and one `return`. Nothing in it traps on the way that an iteration takes. */
  readonly body: Func;
  readonly inputs: readonly LaneInput[];
  readonly outputs: readonly LaneOutput[];
  /** A load or store that is not here computes its address in the body, as a table lookup does. */
  readonly accesses: ReadonlyMap<Instruction, LaneAccess>;
  /** How many lanes to run: 2, 4, 8 or 16. */
  readonly width: number;
}

/** Where one run of the vector code goes. */
export interface LaneSite {
  readonly builder: Builder;
  /**
   * One scalar for a `uniform` input, the first lane's value and the step for a `linear` one, vectors for a `varying`
   * one, and the accumulators for a `carried` one.
   */
  input(index: number): readonly Value[];
  /**
   * Gives `write` the operand and the offset that reach `bytes` past where `lane` makes this access, and returns what it
   * wrote. The caller keeps that in bounds.
   */
  access(
    access: Instruction,
    lane: number,
    bytes: bigint,
    write: (base: Value, offset: bigint) => Instruction,
  ): Instruction;
  /** Leaves the loop if this i32 is nonzero. */
  leaveIf(test: Value): void;
}

export interface LaneEstimate {
  /** The estimated cycles of one run, and of as many scalar iterations. */
  readonly cycles: number;
  readonly scalarCycles: number;
  /** Set if a part of the body runs lane after lane: why. */
  readonly obstacle: Refusal | undefined;
  /** What it makes use of, as remark codes. */
  readonly uses: readonly string[];
}

export interface LanePlan extends LaneEstimate {
  /**
   * Accesses run in the order of their ranks, each for all lanes. Loads of one rank may be one instruction; stores of one
   * rank too, and they never overlap unless they store to the very same bytes, in which case the last one wins. A
   * rank's store may also write back, unchanged, the bytes between its own and those that it overreaches. Ranks may
   * reverse two accesses of one lane: of different streams, or of one stream if no path through the body has both.
   */
  rankOf(access: Instruction): number;
  /** How many bytes below the lowest lane's, and above the highest lane's, must be in bounds too. */
  overreachOf(access: Instruction): readonly [bigint, bigint];
  /** The accumulators that stand for a carried value, and the value that they stand for. */
  spread(cursor: Cursor, output: number, scalar: Value): Value[];
  gather(cursor: Cursor, output: number, accumulators: readonly Value[]): Value;
  /** Gives each output: vectors, one scalar, the new accumulators, or nothing for an exit. */
  write(site: LaneSite): Value[][];
}
