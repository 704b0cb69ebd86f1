import {
  type AbstractHeapType,
  type DefinedType,
  type FieldType,
  type HeapType,
  isRefType,
  type SubType,
  type ValueType,
} from "./types.js";

const parents: Partial<Record<AbstractHeapType, AbstractHeapType>> = {
  i31: "eq",
  struct: "eq",
  array: "eq",
  eq: "any",
};
const topOfBottom: Partial<Record<HeapType, AbstractHeapType>> = {
  nofunc: "func",
  noextern: "extern",
  noexn: "exn",
  none: "any",
};

function parentOf(types: readonly DefinedType[], heap: HeapType): HeapType | undefined {
  return typeof heap === "number" ? (types[heap].supertype ?? types[heap].kind) : parents[heap];
}

/** The widest type of the hierarchy that a heap type is in. */
export function topOf(types: readonly DefinedType[], heap: HeapType): AbstractHeapType {
  const abstract = typeof heap === "number" ? types[heap].kind : heap;
  return topOfBottom[abstract] ?? (parents[abstract] === undefined ? abstract : "any");
}

function isHeapSubtype(types: readonly DefinedType[], sub: HeapType, sup: HeapType): boolean {
  const canonical = (heap: HeapType): HeapType => (typeof heap === "number" ? types[heap].canonical : heap);
  const reaches = (from: HeapType, to: HeapType): boolean => {
    for (let heap: HeapType | undefined = from; heap !== undefined; heap = parentOf(types, heap)) {
      if (canonical(heap) === canonical(to)) return true;
    }
    return false;
  };
  const top = topOfBottom[sub];
  return reaches(sub, sup) || (top !== undefined && reaches(sup, top));
}

export function isSubtype(types: readonly DefinedType[], sub: ValueType, sup: ValueType): boolean {
  if (sub === sup) return true;
  if (!isRefType(sub) || !isRefType(sup) || (sub.nullable && !sup.nullable)) return false;
  return isHeapSubtype(types, sub.heap, sup.heap);
}

/** A string that is equal for two recursion groups exactly when they are equivalent. */
export function groupKey(earlier: readonly DefinedType[], group: readonly SubType[]): string {
  const index = (at: number): string => (at < earlier.length ? `#${earlier[at].canonical}` : `+${at - earlier.length}`);
  const value = (type: FieldType["type"]): string => {
    if (!isRefType(type)) return type;
    return `${typeof type.heap === "number" ? index(type.heap) : type.heap}${type.nullable ? "?" : "!"}`;
  };
  const field = ({ type, mutable }: FieldType): string => `${mutable ? "mut " : ""}${value(type)}`;
  const shape = (type: SubType): string => {
    switch (type.kind) {
      case "func":
        return `${type.params.map(value)}>${type.results.map(value)}`;
      case "struct":
        return `{${type.fields.map(field)}}`;
      case "array":
        return `[${field(type.element)}]`;
    }
  };
  return group
    .map((type) => `${type.final} ${type.supertype === undefined ? "" : index(type.supertype)} ${shape(type)}`)
    .join(";");
}
