// The parts of a function, as passes see them. All are read-only: edits go through `Func`.
import type { TagHandle } from "../module/entities.js";
import type { ValueType } from "../module/types.js";
import type { Immediate } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";

/** What has operands. */
export type User = Instruction | Edge;

/** One operand slot: `user.args[index]`. */
export interface Use {
  readonly user: User;
  readonly index: number;
}

export interface Value {
  /** Below `fn.valueIdBound`. Ids survive edits, so facts about values can live in arrays. */
  readonly id: number;
  readonly type: ValueType;
  /** The instruction that it is a result of, the block that it is a parameter of, or the edge that it is an output of. */
  readonly definition: Instruction | Block | Edge;
  /** Its position among those results, parameters or outputs. */
  readonly index: number;
  /** `definition`, if that is an instruction. */
  readonly instruction: Instruction | undefined;
  /** The block where it is defined; for an edge's output, the block that the edge leaves. */
  readonly block: Block;
  readonly useCount: number;
  /** A hint for the text form. */
  name: string | undefined;
  /** A copy of the use list, safe to iterate while editing. */
  uses(): Use[];
}

/** The number that an `i32.const` or an `i64.const` gives, read as signed. Undefined for any other value. */
export function integerOf(value: Value | undefined): bigint | undefined {
  const imm = value?.instruction?.imm;
  return imm?.kind === "i32" || imm?.kind === "i64" ? BigInt(imm.value) : undefined;
}

export interface Instruction {
  readonly kind: "instruction";
  /** Below `fn.instructionIdBound`. */
  readonly id: number;
  readonly op: Operator;
  readonly imm: Immediate;
  readonly args: readonly Value[];
  /** Empty for a call that has handlers: its results are the outputs of its first edge. */
  readonly results: readonly Value[];
  /**
   * `br` has one. `br_if` has the edge for a nonzero condition, then the edge for zero. `br_table` has those that its
   * cases name. A call that can be caught has its return edge and then its handlers, and a throw its handlers alone.
   * Handlers are tried in order, and what none takes goes to the caller.
   */
  readonly edges: readonly Edge[];
  readonly block: Block;
  readonly previous: Instruction | undefined;
  readonly next: Instruction | undefined;
  /** A number, a vector, `ref.null` or `ref.func`: it gives the same wherever it is repeated. */
  readonly isConstant: boolean;
  readonly isTerminator: boolean;
  readonly isRemoved: boolean;
  /**
   * The byte offset in the input of the operator that it comes from. Where there is debug information, it also stands
   * for the calls that the code was inlined through: hand it on whole, and read it with `module.origins.pointOf`.
   */
  readonly offset: number | undefined;
  /**
   * How often each edge is taken, or for a select its first and its second operand. They are counts if
   * `fn.entryCount` is known, and otherwise only ratios. All may be zero.
   */
  readonly weights: readonly number[] | undefined;
  /** Marks a `br_if` that a pass added to choose between its fast version (first edge) and the original code. */
  readonly isGuard: boolean;
}

export interface Edge {
  readonly kind: "edge";
  /** The terminator that it belongs to. */
  readonly instruction: Instruction;
  /** Its position in `instruction.edges`. */
  readonly index: number;
  /** The block that it leaves. */
  readonly block: Block;
  readonly target: Block;
  /** One for each parameter of `target`. */
  readonly args: readonly Value[];
  /**
   * Values that exist only as `args` of this edge: a call's results on its return edge, and on a handler edge the
   * tag's payload followed by the exception itself.
   */
  readonly outputs: readonly Value[];
  readonly isHandler: boolean;
  /** What a handler catches. A handler without a tag catches everything. */
  readonly tag: TagHandle | undefined;
}

export interface Block {
  readonly kind: "block";
  /** Below `fn.blockIdBound`. */
  readonly id: number;
  readonly params: readonly Value[];
  readonly first: Instruction | undefined;
  readonly last: Instruction | undefined;
  /** The last instruction. Throws while the block is unfinished. */
  readonly terminator: Instruction;
  /** The edges that enter it, in no particular order. The list changes with the graph: copy it before editing. */
  readonly incoming: readonly Edge[];
  /** The terminator's edges. */
  readonly outgoing: readonly Edge[];
  /** The first input offset among its instructions. */
  readonly offset: number | undefined;
  readonly isRemoved: boolean;
  /** A hint for the text form. */
  name: string | undefined;
  /** A copy of the instruction list, terminator included, safe to iterate while editing. */
  instructions(): Instruction[];
}

/** An edge to be made: just its target, or its target with arguments and, for a handler, the tag to catch. */
export type Successor =
  | Block
  | {
      readonly target: Block;
      /** A function here receives the new edge's outputs. */
      readonly args?: readonly Value[] | ((outputs: readonly Value[]) => readonly Value[]);
      readonly tag?: TagHandle;
    };
