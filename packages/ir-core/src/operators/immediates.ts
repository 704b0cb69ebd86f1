import type { DataHandle, ElementsHandle, Entity, MemoryHandle, TableHandle } from "../module/entities.js";
import type { FunctionType, HeapType, ValueType } from "../module/types.js";

/** A number or a vector. Integers are signed; floats and vectors are their bits, unsigned, with lane 0 lowest. */
export type Constant =
  | { readonly kind: "i32"; readonly value: number }
  | { readonly kind: "i64"; readonly value: bigint }
  | { readonly kind: "f32"; readonly bits: number }
  | { readonly kind: "f64"; readonly bits: bigint }
  | { readonly kind: "v128"; readonly bits: bigint };

/** Where a load, a store or an atomic goes. `offset` is added to the address without wrapping. */
export interface MemoryAccess {
  readonly kind: "access";
  readonly memory: MemoryHandle;
  readonly offset: bigint;
  /** The promised alignment in bytes: a power of two, at most `op.accessBytes`. */
  readonly align: number;
  /** Present exactly for the operators that load or store one lane. */
  readonly lane?: number;
}

export interface IndirectCall {
  readonly kind: "indirect";
  readonly type: FunctionType;
  readonly table: TableHandle;
  /** From a profile: the commonest indices, each with its share of the calls. Like `align`, it is only a hint. */
  readonly likely?: readonly (readonly [index: number, share: number])[];
}

/** The static operand of an instruction. A handle is its own immediate, as in `call` and `global.get`. */
export type Immediate =
  | { readonly kind: "none" }
  | Constant
  | MemoryAccess
  | Entity
  | { readonly kind: "lane"; readonly lane: number }
  | { readonly kind: "shuffle"; readonly lanes: readonly number[] }
  | IndirectCall
  | { readonly kind: "memory-copy"; readonly to: MemoryHandle; readonly from: MemoryHandle }
  | { readonly kind: "table-copy"; readonly to: TableHandle; readonly from: TableHandle }
  | { readonly kind: "memory-init"; readonly to: MemoryHandle; readonly from: DataHandle }
  | { readonly kind: "table-init"; readonly to: TableHandle; readonly from: ElementsHandle }
  | { readonly kind: "heap"; readonly heap: HeapType }
  | { readonly kind: "type"; readonly type: ValueType }
  /** For each index of a `br_table`, the position of the edge that it takes. The last is the default. */
  | { readonly kind: "cases"; readonly cases: readonly number[] };

export const noImmediate: Immediate = { kind: "none" };

/** Whether two immediates mean the same. Alignment is only a hint, but it counts. */
export function sameImmediate(a: Immediate, b: Immediate): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || "index" in a) return false;
  if (a.kind === "indirect" && b.kind === "indirect") return a.type === b.type && a.table === b.table;
  const left: Record<string, unknown> = { ...a };
  const right: Record<string, unknown> = { ...b };
  return Object.keys(left).every((key) => {
    const [x, y] = [left[key], right[key]];
    if (!Array.isArray(x) || !Array.isArray(y)) return x === y;
    return x.length === y.length && x.every((item, position) => item === y[position]);
  });
}

const scratch = new DataView(new ArrayBuffer(8));

/** The constant of this type nearest to a number. Integers wrap. */
export function constantOf(type: "i32" | "i64" | "f32" | "f64", value: number | bigint): Constant {
  switch (type) {
    case "i32":
      return { kind: type, value: typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value)) };
    case "i64":
      return { kind: type, value: BigInt.asIntN(64, BigInt(value)) };
    case "f32":
      scratch.setFloat32(0, Number(value));
      return { kind: type, bits: Number.isNaN(value) ? 0x7fc00000 : scratch.getUint32(0) };
    case "f64":
      scratch.setFloat64(0, Number(value));
      return { kind: type, bits: Number.isNaN(value) ? 0x7ff8000000000000n : scratch.getBigUint64(0) };
  }
}

/** The number that a float constant stands for. A NaN loses its bits. */
export function floatValue(constant: Constant & { readonly kind: "f32" | "f64" }): number {
  if (constant.kind === "f32") {
    scratch.setUint32(0, constant.bits);
    return scratch.getFloat32(0);
  }
  scratch.setBigUint64(0, constant.bits);
  return scratch.getFloat64(0);
}
