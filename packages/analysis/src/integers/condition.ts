import type { MemoryHandle } from "@reknit/ir-core";
import { type Operand, Polynomial } from "./polynomial.js";

/** A statement about exact integers. Make one with `conditions`, which folds what is plain. */
export type Condition =
  | { readonly kind: "nonnegative" | "zero" | "nonzero"; readonly of: Polynomial }
  | { readonly kind: "all"; readonly parts: readonly Condition[] }
  | { readonly kind: "any"; readonly parts: readonly Condition[] };

/** The bytes from `start` up to, but not including, `end`. */
export interface ByteRange {
  readonly memory: MemoryHandle;
  readonly start: Polynomial;
  readonly end: Polynomial;
}

const always: Condition = { kind: "all", parts: [] };
const never: Condition = { kind: "any", parts: [] };

function test(kind: "nonnegative" | "zero" | "nonzero", of: Polynomial): Condition {
  const { min, max } = of.range();
  if (kind === "nonnegative") return min >= 0n ? always : max < 0n ? never : { kind, of };
  if (min > 0n || max < 0n) return kind === "zero" ? never : always;
  if (min === max) return kind === "zero" ? always : never;
  return { kind, of };
}

function keyOf(condition: Condition): string {
  return `${condition.kind}(${"of" in condition ? condition.of.key : condition.parts.map(keyOf).join()})`;
}

function join(kind: "all" | "any", whole: readonly Condition[]): Condition {
  const neutral = kind === "all" ? always : never;
  const given = whole.filter((part) => part !== neutral);
  if (given.length < 2) return given[0] ?? neutral;
  const parts = new Map<string, Condition>();
  for (const part of given.flatMap((each) => ("parts" in each && each.kind === kind ? each.parts : [each]))) {
    if ("parts" in part && part.parts.length === 0) return part;
    if (part.kind !== "nonnegative") {
      parts.set(keyOf(part), part);
      continue;
    }
    // Of two bounds on one polynomial, only the tighter or the looser matters.
    const { key } = part.of.minus(part.of.constantTerm);
    const other = parts.get(key) as typeof part | undefined;
    if (other === undefined || part.of.constantTerm < other.of.constantTerm === (kind === "all")) parts.set(key, part);
  }
  const list = [...parts.values()];
  if (list.length === 0) return neutral;
  return list.length === 1 ? list[0] : { kind, parts: list };
}

const all = (parts: readonly Condition[]): Condition => join("all", parts);
const any = (parts: readonly Condition[]): Condition => join("any", parts);
const atLeast = (a: Operand, b: Operand): Condition => test("nonnegative", Polynomial.from(a).minus(b));
const between = (a: Operand, min: Operand, max: Operand): Condition => all([atLeast(a, min), atLeast(max, a)]);

function not(condition: Condition): Condition {
  switch (condition.kind) {
    case "nonnegative":
      return atLeast(-1, condition.of);
    case "zero":
      return test("nonzero", condition.of);
    case "nonzero":
      return test("zero", condition.of);
    case "all":
      return any(condition.parts.map(not));
    case "any":
      return all(condition.parts.map(not));
  }
}

function map(condition: Condition, change: (polynomial: Polynomial) => Polynomial): Condition {
  if ("of" in condition) return test(condition.kind, change(condition.of));
  return join(
    condition.kind,
    condition.parts.map((part) => map(part, change)),
  );
}

function polynomialsIn(condition: Condition): Polynomial[] {
  return "of" in condition ? [condition.of] : condition.parts.flatMap(polynomialsIn);
}

/** Makes and takes apart conditions. One that folds is `conditions.always` or `conditions.never` itself. */
export const conditions = {
  always,
  never,
  all,
  any,
  not,
  /** `a >= b`. */
  atLeast,
  /** `min <= a <= max`. With the limits of a type, it says that `a` does not wrap. */
  between,
  equal: (a: Operand, b: Operand): Condition => test("zero", Polynomial.from(a).minus(b)),
  /** No access to the range can trap. */
  inBounds: ({ memory, start, end }: ByteRange): Condition =>
    all([atLeast(start, 0), atLeast(Polynomial.memorySize(memory), end)]),
  /** The ranges share no byte. Two imported memories may be one, so only other pairs are apart for nothing. */
  apart: (a: ByteRange, b: ByteRange): Condition =>
    mayShareBytes(a.memory, b.memory) ? any([atLeast(a.start, b.end), atLeast(b.start, a.end)]) : always,
  /** The same condition about other polynomials. */
  map,
  polynomialsIn,
} as const;

export function mayShareBytes(a: MemoryHandle, b: MemoryHandle): boolean {
  return a === b || (a.import !== undefined && b.import !== undefined && a.addressType === b.addressType);
}
