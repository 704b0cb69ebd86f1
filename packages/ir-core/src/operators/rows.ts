import type { Immediate } from "./immediates.js";

export type TrapKind =
  | "unreachable"
  | "memory-out-of-bounds"
  | "table-out-of-bounds"
  | "divide-by-zero"
  | "integer-overflow"
  | "invalid-conversion"
  | "null-call"
  | "signature-mismatch"
  | "null-reference"
  | "array-out-of-bounds"
  | "cast-failure"
  | "allocation-too-large"
  | "unaligned-atomic"
  | "wait-on-unshared"
  | "stack-overflow";

/**
 * A kind of state. The instruction's immediate says whose: with a `to` and a `from`, it reads one and writes the other.
 * The `heap` is what structs and arrays hold, and the `allocator` is what gives each a new identity.
 */
export type StateKind = "memory" | "memory-size" | "table" | "global" | "data" | "elements" | "heap" | "allocator";

/** A WebAssembly feature, named as in the `target_features` section. */
export type Feature =
  | "mvp"
  | "sign-ext"
  | "nontrapping-fptoint"
  | "bulk-memory"
  | "reference-types"
  | "simd128"
  | "relaxed-simd"
  | "atomics"
  | "tail-call"
  | "multivalue"
  | "multimemory"
  | "memory64"
  | "exception-handling"
  | "gc"
  | "wide-arithmetic";

/** What the table says of an operator besides its name, encoding and types. */
export interface Traits {
  readonly immediate: Immediate["kind"];
  /** Whether it ends its block. A call does so when it has handlers. */
  readonly ends: "never" | "always" | "when-caught";
  readonly reads: readonly StateKind[];
  readonly writes: readonly StateKind[];
  readonly traps: readonly TrapKind[];
  /** It also does whatever its callee does. */
  readonly calls: boolean;
  /** Engines compile it as a call into their runtime, so no register outlasts it. */
  readonly callsRuntime: boolean;
  readonly throws: boolean;
  /** It orders all accesses to shared memories. */
  readonly atomic: boolean;
  /** Its two operands may be swapped. */
  readonly commutative: boolean;
  /** Exactly associative, which no float operator is. */
  readonly associative: boolean;
  /** The width of a load, a store or an atomic; 0 for the rest. */
  readonly accessBytes: number;
  /** How many lanes its lane immediate chooses among; 0 if it has none. */
  readonly laneCount: number;
  readonly feature: Feature;
}

export interface Row extends Partial<Traits> {
  /** One byte, or a prefix byte followed by three hex digits of sub-opcode. */
  readonly opcode: number;
  /**
   * `params -> results`. From the immediate come `address`, `element`, and for a copy `source` (the other address
   * type) and `length` (the narrower of the two); for a struct or an array, `object` and the non-null `new`. `special` types are worked out in signature.ts.
   */
  readonly types: string;
}

export const COMMUTATIVE: Partial<Traits> = { commutative: true };
export const ASSOCIATIVE: Partial<Traits> = { commutative: true, associative: true };
export const DIVIDES: Partial<Traits> = { traps: ["divide-by-zero"] };
export const SIGNED_DIVIDES: Partial<Traits> = { traps: ["divide-by-zero", "integer-overflow"] };
export const TRUNCATES: Partial<Traits> = { traps: ["invalid-conversion", "integer-overflow"] };

const ATOMIC_TRAPS: readonly TrapKind[] = ["unaligned-atomic", "memory-out-of-bounds"];

export function row(opcode: number, types: string, traits?: Partial<Traits>): Row {
  return { opcode, types, ...traits };
}

export function load(opcode: number, type: string, accessBytes: number): Row {
  return { ...access(opcode, `address -> ${type}`, accessBytes), reads: ["memory"] };
}

export function store(opcode: number, type: string, accessBytes: number): Row {
  return { ...access(opcode, `address ${type} ->`, accessBytes), writes: ["memory"] };
}

export function loadLane(opcode: number, accessBytes: number): Row {
  return { ...load(opcode, "v128", accessBytes), types: "address v128 -> v128", laneCount: 16 / accessBytes };
}

export function storeLane(opcode: number, accessBytes: number): Row {
  return { ...store(opcode, "v128", accessBytes), laneCount: 16 / accessBytes };
}

export function lane(opcode: number, types: string, laneCount: number): Row {
  return { opcode, types, immediate: "lane", laneCount };
}

export function relaxed(opcode: number, types: string): Row {
  return { opcode, types, feature: "relaxed-simd" };
}

export function atomicLoad(opcode: number, type: string, accessBytes: number): Row {
  return { ...load(opcode, type, accessBytes), atomic: true, traps: ATOMIC_TRAPS };
}

export function atomicStore(opcode: number, type: string, accessBytes: number): Row {
  return { ...store(opcode, type, accessBytes), atomic: true, traps: ATOMIC_TRAPS };
}

export function atomic(opcode: number, types: string, accessBytes: number, moreTraps: readonly TrapKind[] = []): Row {
  const traps = [...ATOMIC_TRAPS, ...moreTraps];
  return { ...access(opcode, types, accessBytes), reads: ["memory"], writes: ["memory"], atomic: true, traps };
}

function access(opcode: number, types: string, accessBytes: number): Row {
  return { opcode, types, immediate: "access", accessBytes, traps: ["memory-out-of-bounds"] };
}
