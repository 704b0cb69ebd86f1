export type NumberType = "i32" | "i64" | "f32" | "f64";

/** The type of a memory's or a table's addresses. */
export type AddressType = "i32" | "i64";

export const abstractHeapTypes = [
  "func",
  "nofunc",
  "extern",
  "noextern",
  "exn",
  "noexn",
  "any",
  "eq",
  "i31",
  "struct",
  "array",
  "none",
] as const;

export type AbstractHeapType = (typeof abstractHeapTypes)[number];

/** What a reference points to. A number is an index into `module.types`, which is never renumbered. */
export type HeapType = AbstractHeapType | number;

/** Made only by `refType`, so that equal types are `===`. */
export interface RefType {
  readonly nullable: boolean;
  readonly heap: HeapType;
}

export type ValueType = NumberType | "v128" | RefType;

export interface Signature {
  readonly params: readonly ValueType[];
  readonly results: readonly ValueType[];
}

export interface FieldType {
  readonly type: ValueType | "i8" | "i16";
  readonly mutable: boolean;
}

export type CompositeType =
  | ({ readonly kind: "func" } & Signature)
  | { readonly kind: "struct"; readonly fields: readonly FieldType[] }
  | { readonly kind: "array"; readonly element: FieldType };

/** One entry of the type section, as it is declared. */
export type SubType = CompositeType & { readonly final: boolean; readonly supertype: number | undefined };

/** An entry of `module.types`. */
export type DefinedType = SubType & {
  readonly index: number;
  /** The recursion group that holds this type: its first index and its size. */
  readonly group: { readonly start: number; readonly size: number };
  /** The index of the first type equivalent to this one. */
  readonly canonical: number;
};

export type FunctionType = DefinedType & { readonly kind: "func" };
export type StructType = DefinedType & { readonly kind: "struct" };
export type ArrayType = DefinedType & { readonly kind: "array" };

const nullableTypes = new Map<HeapType, RefType>();
const nonNullTypes = new Map<HeapType, RefType>();

/** The one object that stands for this reference type. */
export function refType(heap: HeapType, nullable = true): RefType {
  const known = nullable ? nullableTypes : nonNullTypes;
  let type = known.get(heap);
  if (type === undefined) {
    type = Object.freeze({ nullable, heap });
    known.set(heap, type);
  }
  return type;
}

export function isRefType(type: FieldType["type"]): type is RefType {
  return typeof type !== "string";
}

/** The type of the values that go into a field and come out of it. */
export function unpacked({ type }: FieldType): ValueType {
  return type === "i8" || type === "i16" ? "i32" : type;
}

/** What a value takes in the stack frame of a 64-bit machine. */
export function slotBytes(type: ValueType): number {
  return type === "i32" || type === "f32" ? 4 : type === "v128" ? 16 : 8;
}

/** A type as the text form spells it. */
export function typeName(type: FieldType["type"]): string {
  if (!isRefType(type)) return type;
  if (type.nullable && typeof type.heap === "string") return `${type.heap}ref`;
  return `(ref ${type.nullable ? "null " : ""}${type.heap})`;
}
