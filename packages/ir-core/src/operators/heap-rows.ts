import type { Immediate } from "./immediates.js";
import { COMMUTATIVE, type Row, row, type StateKind, type Traits, type TrapKind } from "./rows.js";

const HEAP: readonly StateKind[] = ["heap"];
const NULL: readonly TrapKind[] = ["null-reference"];
const INDEXED: readonly TrapKind[] = ["null-reference", "array-out-of-bounds"];

function gc(opcode: number, types: string, immediate: Immediate["kind"], traits?: Partial<Traits>): Row {
  return row(opcode, types, { immediate, feature: "gc", ...traits });
}

/** Each run makes an object that `ref.eq` tells from all others, so no two may merge and none may leave a loop. */
function allocation(opcode: number, types: string, immediate: Immediate["kind"], traits?: Partial<Traits>): Row {
  return gc(opcode, types, immediate, { writes: ["allocator"], callsRuntime: true, ...traits });
}

/**
 * The rows of GC and typed function references. `br_on_null`, `br_on_cast` and their opposites have none: each is a
 * test, a `br_if` and a cast on the side that learns something.
 */
export const heapRows = {
  // Calls
  call_ref: gc(0x14, "special", "reference", { ends: "when-caught", calls: true, traps: NULL }),
  return_call_ref: gc(0x15, "special", "reference", { ends: "always", calls: true, traps: NULL }),

  // References
  "ref.eq": gc(0xd3, "eqref eqref -> i32", "none", COMMUTATIVE),
  "ref.as_non_null": gc(0xd4, "special", "operand", { traps: NULL }),
  "ref.test": gc(0xfb014, "special", "cast"),
  "ref.test_null": gc(0xfb015, "special", "cast"),
  "ref.cast": gc(0xfb016, "special", "cast", { traps: ["cast-failure"] }),
  "ref.cast_null": gc(0xfb017, "special", "cast", { traps: ["cast-failure"] }),
  "any.convert_extern": gc(0xfb01a, "special", "operand"),
  "extern.convert_any": gc(0xfb01b, "special", "operand"),
  "ref.i31": gc(0xfb01c, "i32 -> i31", "none"),
  "i31.get_s": gc(0xfb01d, "i31ref -> i32", "none", { traps: NULL }),
  "i31.get_u": gc(0xfb01e, "i31ref -> i32", "none", { traps: NULL }),

  // Structs
  "struct.new": allocation(0xfb000, "special", "struct"),
  "struct.new_default": allocation(0xfb001, "-> new", "struct"),
  "struct.get": gc(0xfb002, "object -> element", "field", { reads: HEAP, traps: NULL }),
  "struct.get_s": gc(0xfb003, "object -> element", "field", { reads: HEAP, traps: NULL }),
  "struct.get_u": gc(0xfb004, "object -> element", "field", { reads: HEAP, traps: NULL }),
  "struct.set": gc(0xfb005, "object element ->", "field", { writes: HEAP, traps: NULL }),

  // Arrays
  "array.new": allocation(0xfb006, "element i32 -> new", "array", { traps: ["allocation-too-large"] }),
  "array.new_default": allocation(0xfb007, "i32 -> new", "array", { traps: ["allocation-too-large"] }),
  "array.new_fixed": allocation(0xfb008, "special", "array-fixed"),
  "array.new_data": allocation(0xfb009, "i32 i32 -> new", "array-data", {
    reads: ["data"],
    traps: ["memory-out-of-bounds", "allocation-too-large"],
  }),
  "array.new_elem": allocation(0xfb00a, "i32 i32 -> new", "array-elements", {
    reads: ["elements"],
    traps: ["table-out-of-bounds", "allocation-too-large"],
  }),
  "array.get": gc(0xfb00b, "object i32 -> element", "array", { reads: HEAP, traps: INDEXED }),
  "array.get_s": gc(0xfb00c, "object i32 -> element", "array", { reads: HEAP, traps: INDEXED }),
  "array.get_u": gc(0xfb00d, "object i32 -> element", "array", { reads: HEAP, traps: INDEXED }),
  "array.set": gc(0xfb00e, "object i32 element ->", "array", { writes: HEAP, traps: INDEXED }),
  "array.len": gc(0xfb00f, "arrayref -> i32", "none", { traps: NULL }),
  "array.fill": gc(0xfb010, "object i32 element i32 ->", "array", { writes: HEAP, traps: INDEXED, callsRuntime: true }),
  "array.copy": gc(0xfb011, "object i32 source i32 i32 ->", "array-copy", {
    reads: HEAP,
    writes: HEAP,
    traps: INDEXED,
    callsRuntime: true,
  }),
  "array.init_data": gc(0xfb012, "object i32 i32 i32 ->", "array-data", {
    reads: ["data"],
    writes: HEAP,
    traps: [...INDEXED, "memory-out-of-bounds"],
    callsRuntime: true,
  }),
  "array.init_elem": gc(0xfb013, "object i32 i32 i32 ->", "array-elements", {
    reads: ["elements"],
    writes: HEAP,
    traps: [...INDEXED, "table-out-of-bounds"],
    callsRuntime: true,
  }),
};
