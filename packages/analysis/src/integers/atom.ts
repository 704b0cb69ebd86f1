import { type MemoryHandle, operators, type Value } from "@reknit/ir-core";
import type { Loop } from "../loops.js";
import { Range } from "../ranges/range.js";
import { resultRange } from "../ranges/transfer.js";
import { floorDivide, type Interval, intervalOfWidth, larger, smaller } from "./interval.js";
import type { Polynomial } from "./polynomial.js";

/**
 * An integer that a polynomial does not look into. Atoms with the same `key` are the same integer. A `value`
 * is an i32 or i64, read as signed.
 */
export type Atom = { readonly key: string } & (
  | { readonly kind: "value"; readonly value: Value }
  /** How many back edges the loop has taken since it was last entered. */
  | { readonly kind: "iteration"; readonly loop: Loop }
  /** The memory's present size in bytes. */
  | { readonly kind: "memory-size"; readonly memory: MemoryHandle }
  /** The lowest `width` bits of another polynomial. */
  | { readonly kind: "bits"; readonly of: Polynomial; readonly width: number; readonly signed: boolean }
  /** Rounded down. A divisor below 1 counts as 1, and both parts fit in 64 bits. */
  | { readonly kind: "quotient"; readonly of: Polynomial; readonly divisor: Polynomial }
);

const I32 = intervalOfWidth(32, true);
const I64 = intervalOfWidth(64, true);
const ITERATIONS = intervalOfWidth(64, false);

/** What an atom can be, whatever the program has tested. */
export function rangeOfAtom(atom: Atom): Interval {
  switch (atom.kind) {
    case "value":
      return rangeOfValue(atom.value);
    case "iteration":
      return ITERATIONS;
    case "memory-size": {
      const { min, max, addressType, pageSize } = atom.memory;
      // No machine holds 2^62 bytes, and the limit lets the size of a 64-bit memory be read as signed.
      const limit = addressType === "i32" ? 1n << 32n : 1n << 62n;
      return { min: smaller(min * pageSize, limit), max: smaller((max ?? limit) * pageSize, limit) };
    }
    case "bits":
      return intervalOfWidth(atom.width, atom.signed);
    case "quotient":
      return rangeOfQuotient(atom.of.range(), atom.divisor.range());
  }
}

export function rangeOfQuotient(dividend: Interval, divisor: Interval): Interval {
  const [least, most] = [larger(divisor.min, 1n), larger(divisor.max, 1n)];
  return {
    min: floorDivide(dividend.min, dividend.min < 0n ? least : most),
    max: floorDivide(dividend.max, dividend.max < 0n ? most : least),
  };
}

/** By operator id: what its result can be, whatever its operands are. */
const rangesByOperator = Object.values(operators).map((op): Interval | undefined => {
  const isSmall = op.category === "comparison" || ["eqz", "clz", "ctz", "popcnt"].includes(op.operation);
  const range = resultRange(op, isSmall ? Range.i64 : undefined);
  return range && { min: BigInt(range.min), max: BigInt(range.max) };
});

function rangeOfValue({ instruction, type }: Value): Interval {
  return (instruction && rangesByOperator[instruction.op.id]) ?? (type === "i32" ? I32 : I64);
}
