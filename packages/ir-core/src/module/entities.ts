import type { Func } from "../graph/function.js";
import type { Callee, Immediate } from "../operators/immediates.js";
import type { Operator } from "../operators/table.js";
import type { AddressType, FunctionType, RefType, ValueType } from "./types.js";

export interface ImportName {
  readonly module: string;
  readonly name: string;
}

interface Handle {
  /**
   * The position in the module's list of its kind, which never changes. For what was read from a binary it is the
   * index there; a target moves later imports to the front when it encodes.
   */
  readonly index: number;
  /** The name for people, from the name section or the text form. It is untrusted text. */
  name: string | undefined;
}

interface Importable extends Handle {
  readonly import: ImportName | undefined;
}

export interface FunctionHandle extends Importable {
  readonly kind: "function";
  readonly type: FunctionType;
  /** Absent for an import. Read it with `module.lift`, and replace it with `module.setBody`. */
  readonly body: Func | EncodedBody | undefined;
}

export interface TableHandle extends Importable {
  readonly kind: "table";
  readonly type: RefType;
  readonly addressType: AddressType;
  readonly min: bigint;
  readonly max: bigint | undefined;
  init: ConstantExpression | undefined;
}

export interface MemoryHandle extends Importable {
  readonly kind: "memory";
  readonly addressType: AddressType;
  /** The bytes in a page: 65,536, or 1 with custom page sizes. */
  readonly pageSize: bigint;
  /** In pages, as `max` is. */
  readonly min: bigint;
  readonly max: bigint | undefined;
  readonly shared: boolean;
}

export const DEFAULT_PAGE_SIZE = 65536n;

/** The most pages that a memory of this kind may declare. Their count must fit in an address. */
export function mostPages({ addressType, pageSize }: Pick<MemoryHandle, "addressType" | "pageSize">): bigint {
  const addresses = addressType === "i32" ? 1n << 32n : 1n << 64n;
  return pageSize === 1n ? addresses - 1n : addresses / pageSize;
}

export interface GlobalHandle extends Importable {
  readonly kind: "global";
  readonly type: ValueType;
  readonly mutable: boolean;
  /** Absent for an import. */
  init: ConstantExpression | undefined;
}

export interface TagHandle extends Importable {
  readonly kind: "tag";
  /** Its parameters are the exception's payload. */
  readonly type: FunctionType;
}

export interface ElementsHandle extends Handle {
  readonly kind: "elements";
  readonly type: RefType;
  mode: "passive" | "declared" | { readonly table: TableHandle; readonly offset: ConstantExpression };
  items: readonly ConstantExpression[];
}

export interface DataHandle extends Handle {
  readonly kind: "data";
  mode: "passive" | { readonly memory: MemoryHandle; readonly offset: ConstantExpression };
  bytes: Uint8Array;
}

/** What a module can import and export. */
export type ExternalHandle = FunctionHandle | TableHandle | MemoryHandle | GlobalHandle | TagHandle;

export type Entity = ExternalHandle | ElementsHandle | DataHandle;

export interface Export {
  readonly name: string;
  readonly entity: ExternalHandle;
}

/** An operator of a constant expression. */
export interface ConstantStep {
  readonly op: Operator;
  readonly imm: Immediate;
}

/** Steps in stack order, without the final `end`. */
export type ConstantExpression = readonly ConstantStep[];

export interface CustomSection {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The id of the standard section that it follows, or 0 if it precedes them all. */
  readonly after: number;
}

/** Whether it holds debug information, says where that is, or names the build that it is for. */
export function isDebugSection({ name }: { readonly name: string }): boolean {
  return /^(\.debug_|sourceMappingURL$|external_debug_info$|build_id$)/.test(name);
}

/** An index in an encoded body, for a target that must renumber it. Positions count from the body's first byte. */
export interface IndexReference {
  readonly position: number;
  /** The bytes that the index takes. It is 0 for the implied first memory of a load or store. */
  readonly length: number;
  readonly entity: ExternalHandle;
}

/** What is known of a function's code without lifting it. Its IR never has more of any of these. */
export interface Outline {
  /** How deeply its loops nest; 0 if it has none. */
  readonly loopDepth: number;
  /** Its conditional branches, branch tables and selects. */
  readonly choiceCount: number;
  /** Its `unreachable`, `throw` and `throw_ref` operators, except those that plainly never run. */
  readonly stopCount: number;
  /** Its calls and tail calls, except those that plainly never run. */
  readonly calls: readonly CallSite[];
  /** Whether it may overwrite an entry of a table. */
  readonly writesTables: boolean;
  /** The `slotBytes` of its parameters, its locals, and its operands where they pile highest. */
  readonly frameBytes: number;
  /** The indices that its bytes name as the type of a block or a call, or as a heap type. */
  readonly namedTypes: readonly number[];
}

export interface CallSite {
  readonly callee: Callee;
  /** How many loops are around it. */
  readonly loopDepth: number;
  /** Whether `unreachable` comes next, as after a call that reports a failure. */
  readonly isDeadEnd: boolean;
}

/** A function's code as it came in a binary. */
export interface EncodedBody {
  readonly kind: "encoded";
  /** The locals and the code, without the size before them. */
  readonly bytes: Uint8Array;
  /** Where `bytes` start in the input. */
  readonly offset: number;
  /** Whether `bytes` may hold an operator that only one of the two encodings of exceptions has. */
  readonly usesExceptionEncoding: boolean;
  /** Absent if it cannot be lifted. */
  readonly outline?: Outline;
  /** What its IR has as `entryCount`. */
  readonly entryCount?: number;
  /** Builds fresh IR, or throws `UnsupportedError`. */
  lift(): Func;
  /** Every index of a function, table, memory, global or tag in `bytes`, in order. */
  references(): readonly IndexReference[];
}

/** A name for messages, with nothing in it that a terminal would act on. */
export function displayName(entity: Entity): string {
  return entity.name === undefined ? `${entity.kind} ${entity.index}` : printable(entity.name);
}

/** Escapes control characters and invisible formatting, so that text from a module stays text. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
