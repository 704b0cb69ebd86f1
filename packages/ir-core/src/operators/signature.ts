import type { MemoryHandle, TableHandle } from "../module/entities.js";
import { refType, type Signature, type ValueType } from "../module/types.js";
import type { Immediate } from "./immediates.js";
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
      return expand(op, imm, imm);
    case "memory-copy":
    case "table-copy":
      return expand(op, imm.to, imm.from);
    case "memory-init":
    case "table-init":
      return expand(op, imm.to, imm.to);
    default: {
      const memory = imm.kind === "access" ? imm.memory : imm.kind === "memory" ? imm : undefined;
      const cache = memory?.addressType === "i64" ? known.i64 : known.i32;
      cache[op.id] ??= expand(op, memory, memory);
      return cache[op.id];
    }
  }
}

type Addressed = MemoryHandle | TableHandle | undefined;

function expand(op: Operator, to: Addressed, from: Addressed): Signature {
  const variables: Record<string, ValueType | undefined> = {
    address: to?.addressType,
    source: from?.addressType,
    length: to?.addressType === from?.addressType ? to?.addressType : "i32",
    element: to?.kind === "table" ? to.type : undefined,
    exnref: refType("exn"),
    // Literals compare by identity, which the words cut out of a row would not, in all code that handles types.
    ...{ i32: "i32", i64: "i64", f32: "f32", f64: "f64", v128: "v128" },
  };
  const [params, results] = op.types
    .split("->")
    .map((side) => (side.match(/\w+/g) ?? []).map((word) => variables[word] as ValueType));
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
