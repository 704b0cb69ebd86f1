import type {
  DataHandle,
  ElementsHandle,
  Entity,
  FunctionHandle,
  MemoryHandle,
  TableHandle,
} from "../module/entities.js";
import type {
  AbstractHeapType,
  ArrayType,
  FieldType,
  FunctionType,
  HeapType,
  RefType,
  StructType,
  ValueType,
} from "../module/types.js";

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

/** What a call names: a function, a table and a type, or the type of a function reference. */
export type Callee = FunctionHandle | IndirectCall | { readonly kind: "reference"; readonly type: FunctionType };

export interface FieldAccess {
  readonly kind: "field";
  readonly type: StructType;
  readonly field: number;
}

/** The immediates that name a type of struct or array. */
export type HeapImmediate =
  | { readonly kind: "struct"; readonly type: StructType }
  | FieldAccess
  | { readonly kind: "array"; readonly type: ArrayType }
  | { readonly kind: "array-fixed"; readonly type: ArrayType; readonly length: number }
  | { readonly kind: "array-data"; readonly type: ArrayType; readonly segment: DataHandle }
  | { readonly kind: "array-elements"; readonly type: ArrayType; readonly segment: ElementsHandle }
  | { readonly kind: "array-copy"; readonly type: ArrayType; readonly source: ArrayType };

/** What `ref.test` and `ref.cast` ask for. `module.castTo` makes one. */
export interface Cast {
  readonly kind: "cast";
  readonly heap: HeapType;
  /** The widest type of its hierarchy, which is the operand's. */
  readonly top: AbstractHeapType;
}

/** The static operand of an instruction. A handle is its own immediate, as in `call` and `global.get`. */
export type Immediate =
  | { readonly kind: "none" }
  | Constant
  | MemoryAccess
  | Entity
  | { readonly kind: "lane"; readonly lane: number }
  | { readonly kind: "shuffle"; readonly lanes: readonly number[] }
  | Callee
  | HeapImmediate
  | Cast
  /**
   * The operand's type, where the result's follows from it. A binary leaves it out. Here it keeps the result's type the
   * same when the operand is replaced by one of a subtype.
   */
  | { readonly kind: "operand"; readonly type: RefType }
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

/** The field of a struct, or the element of an array, that an immediate names. */
export function fieldOf(imm: Immediate): FieldType | undefined {
  switch (imm.kind) {
    case "field":
      return imm.type.fields[imm.field];
    case "array":
    case "array-fixed":
    case "array-data":
    case "array-elements":
    case "array-copy":
      return imm.type.element;
    default:
      return undefined;
  }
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
