// What instances are made of. Types here are the store's, so that those of different modules can be compared.
import type {
  AddressType,
  Constant,
  DefinedType,
  FunctionType,
  MemoryHandle,
  RefType,
  TableHandle,
  ValueType,
} from "@reknit/ir-core";
import type { Code } from "./code.js";
import type { Store } from "./store.js";

const maxBytes = 2 ** 32;
const maxElements = 100_000_000;

/** A function of some instance, or of the host. */
export interface FunctionInstance {
  readonly kind: "function";
  readonly type: FunctionType;
  /** Prepared on the first call. @internal */
  code: Code | undefined;
  /** @internal */
  prepare(): Code;
}

/** An exception tag. Tags differ by identity, not by type. */
export interface TagInstance {
  readonly kind: "tag";
  readonly type: FunctionType;
}

/** A thrown exception. */
export interface Exception {
  readonly kind: "exception";
  readonly tag: TagInstance;
  readonly payload: readonly RuntimeValue[];
}

/** A struct or an array. */
export interface HeapObject {
  readonly kind: "struct" | "array";
  readonly type: DefinedType;
  /** A slot for each field, or the elements as a data segment would hold them. @internal */
  readonly bytes: Uint8Array;
  /** How many fields or elements it has. */
  readonly length: number;
}

/** What a reference can be. The host tells its own apart by `id`. */
export type Reference =
  | { readonly kind: "null" }
  | { readonly kind: "host"; readonly id: number }
  | { readonly kind: "i31"; readonly value: number }
  | FunctionInstance
  | Exception
  | HeapObject;

/** A value as it goes in or out of the interpreter. */
export type RuntimeValue = Constant | Reference;

/** A global. Read and write it through the `Interpreter`. */
export interface GlobalInstance {
  readonly kind: "global";
  readonly type: ValueType;
  readonly mutable: boolean;
  /** @internal */
  readonly slot: Int32Array;
}

/** A linear memory, of 4 GiB at most. */
export class MemoryInstance {
  readonly kind = "memory";
  readonly addressType: AddressType;
  readonly max: bigint | undefined;
  readonly shared: boolean;
  readonly pageSize: number;
  /** The live contents. Growing replaces this array. */
  bytes = new Uint8Array();
  /** @internal */
  view = new DataView(this.bytes.buffer);
  /** @internal */
  byteLength = 0;

  /** @internal */
  constructor({ addressType, max, shared, pageSize }: MemoryHandle) {
    this.pageSize = Number(pageSize);
    this.addressType = addressType;
    this.max = max;
    this.shared = shared;
  }

  /** Returns the old size in pages, or -1. @internal */
  grow(pages: number): number {
    const old = this.byteLength;
    const limit = Math.min(Number(this.max ?? maxBytes - 1) * this.pageSize, maxBytes);
    const length = old + pages * this.pageSize;
    if (length > limit) return -1;
    // Room to spare keeps growing a page at a time from being quadratic.
    if (length > this.view.byteLength) {
      const larger = new Uint8Array(allocate(Math.min(Math.max(length, 2 * old), limit)));
      larger.set(this.bytes);
      this.view = new DataView(larger.buffer);
    }
    this.bytes = new Uint8Array(this.view.buffer, 0, length);
    this.byteLength = length;
    return old / this.pageSize;
  }
}

/** A table. Read its elements through the `Interpreter`. */
export class TableInstance {
  readonly kind = "table";
  readonly addressType: AddressType;
  readonly max: bigint | undefined;
  readonly type: RefType;
  /** @internal */
  elements = new Int32Array();

  /** @internal */
  constructor({ addressType, max }: TableHandle, type: RefType) {
    this.addressType = addressType;
    this.max = max;
    this.type = type;
  }

  get size(): number {
    return this.elements.length;
  }

  /** Returns the old size, or -1. @internal */
  grow(count: number, element: number): number {
    const old = this.size;
    if (old + count > Math.min(Number(this.max ?? maxElements), maxElements)) return -1;
    let { buffer } = this.elements;
    if (4 * (old + count) > buffer.byteLength) {
      buffer = new ArrayBuffer(4 * Math.max(old + count, 2 * old));
      new Int32Array(buffer).set(this.elements);
    }
    this.elements = new Int32Array(buffer, 0, old + count).fill(element, old);
    return old;
  }
}

/** What an instance can import and export. */
export type External = FunctionInstance | TableInstance | MemoryInstance | GlobalInstance | TagInstance;

/** Each list is indexed as the module's is. */
export interface ModuleInstance {
  readonly store: Store;
  /** The store's version of each of the module's types. */
  readonly types: readonly DefinedType[];
  readonly functions: FunctionInstance[];
  readonly tables: TableInstance[];
  readonly memories: MemoryInstance[];
  readonly globals: GlobalInstance[];
  readonly tags: TagInstance[];
  readonly elements: Int32Array[];
  readonly data: Uint8Array[];
}

/** V8 collects all garbage for each huge buffer that is not shared, which takes longer than most runs. */
function allocate(length: number): ArrayBuffer {
  const Huge = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  return (length < 2 ** 31 ? new ArrayBuffer(length) : new Huge(length)) as ArrayBuffer;
}
