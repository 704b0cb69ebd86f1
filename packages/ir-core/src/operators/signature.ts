import type { MemoryHandle, TableHandle } from "../module/entities.js";
import { type DefinedType, type RefType, refType, type Signature, unpacked, type ValueType } from "../module/types.js";
import { type Cast, fieldOf, type HeapImmediate, type Immediate } from "./immediates.js";
import type { Operator } from "./table.js";

/** By operator id, for 32-bit and 64-bit addresses. Tables and copies vary too much to be worth keeping. */
const known: Record<"i32" | "i64", (Signature | undefined)[]> = { i32: [], i64: [] };

/**
 * The operand and result types of an operator with this immediate. It is undefined for the three that take their
 * types from where they stand: `select`, `ref.is_null` and `return`.
 */
export function signatureOf(op: Operator, imm: Immediate): Signature | undefined {
  if (op.types === "special") return specialSignature(op, imm);
  switch (imm.kind) {
    case "table":
      return expandAddressed(op, imm, imm);
    case "memory-copy":
    case "table-copy":
      return expandAddressed(op, imm.to, imm.from);
    case "memory-init":
    case "table-init":
      return expandAddressed(op, imm.to, imm.to);
    case "array-copy":
      return expand(op, { object: refType(imm.type.index), source: refType(imm.source.index) });
    case "struct":
    case "field":
    case "array":
    case "array-data":
    case "array-elements":
      return heapSignature(op, imm);
    default: {
      const memory = imm.kind === "access" ? imm.memory : imm.kind === "memory" ? imm : undefined;
      const cache = memory?.addressType === "i64" ? known.i64 : known.i32;
      cache[op.id] ??= expandAddressed(op, memory, memory);
      return cache[op.id];
    }
  }
}

type Addressed = MemoryHandle | TableHandle | undefined;

function expandAddressed(op: Operator, to: Addressed, from: Addressed): Signature {
  return expand(op, {
    address: to?.addressType,
    source: from?.addressType,
    length: to?.addressType === from?.addressType ? to?.addressType : "i32",
    element: to?.kind === "table" ? to.type : undefined,
  });
}

/** By the type of struct or array, then by field and operator. */
const knownOfType = new WeakMap<DefinedType, Map<number, Signature>>();

function heapSignature(op: Operator, imm: HeapImmediate): Signature {
  const { type } = imm;
  const cache = knownOfType.get(type) ?? new Map<number, Signature>();
  const key = (imm.kind === "field" ? imm.field << 12 : 0) | op.id;
  let signature = cache.get(key);
  if (signature === undefined) {
    const field = fieldOf(imm);
    const element = field && unpacked(field);
    signature = expand(op, { object: refType(type.index), new: refType(type.index, false), element });
    knownOfType.set(type, cache.set(key, signature));
  }
  return signature;
}

/** The type that a `ref.test` or a `ref.cast` asks for. */
export function castType(op: Operator, { heap }: Cast): RefType {
  return refType(heap, op.name === "ref.test_null" || op.name === "ref.cast_null");
}

type Variables = Readonly<Record<string, ValueType | undefined>>;

const fixedTypes: Variables = {
  exnref: refType("exn"),
  eqref: refType("eq"),
  arrayref: refType("array"),
  i31ref: refType("i31"),
  i31: refType("i31", false),
  // Literals compare by identity, which the words cut out of a row would not, in all code that handles types.
  ...{ i32: "i32", i64: "i64", f32: "f32", f64: "f64", v128: "v128" },
};

function expand(op: Operator, variables: Variables): Signature {
  const [params, results] = op.types
    .split("->")
    .map((side) => (side.match(/\w+/g) ?? []).map((word) => (variables[word] ?? fixedTypes[word]) as ValueType));
  return { params, results };
}

function specialSignature(op: Operator, imm: Immediate): Signature | undefined {
  switch (imm.kind) {
    case "function":
      if (op.name === "ref.func") return { params: [], results: [refType(imm.type.index, false)] };
      return op.ends === "always" ? { params: imm.type.params, results: [] } : imm.type;
    case "indirect":
      return {
        params: [...imm.type.params, imm.table.addressType],
        results: op.ends === "always" ? [] : imm.type.results,
      };
    case "reference":
      return {
        params: [...imm.type.params, refType(imm.type.index)],
        results: op.ends === "always" ? [] : imm.type.results,
      };
    case "struct":
      return { params: imm.type.fields.map(unpacked), results: [refType(imm.type.index, false)] };
    case "array-fixed":
      return {
        params: new Array(imm.length).fill(unpacked(imm.type.element)),
        results: [refType(imm.type.index, false)],
      };
    case "cast":
      return { params: [refType(imm.top)], results: [op.pure ? "i32" : castType(op, imm)] };
    case "operand": {
      if (op.name === "ref.as_non_null") return { params: [imm.type], results: [refType(imm.type.heap, false)] };
      const [from, to] = op.name === "any.convert_extern" ? (["extern", "any"] as const) : (["any", "extern"] as const);
      return { params: [refType(from, imm.type.nullable)], results: [refType(to, imm.type.nullable)] };
    }
    case "tag":
      return imm.type;
    case "global":
      return op.name === "global.get" ? { params: [], results: [imm.type] } : { params: [imm.type], results: [] };
    case "heap":
      return { params: [], results: [refType(imm.heap)] };
    case "type":
      return { params: [imm.type, imm.type, "i32"], results: [imm.type] };
    default:
      return undefined;
  }
}
