// Code that counts and indexes in 64 bits, as Go does for any memory and every compiler does for a 64-bit one.
import type { Value, Variable } from "@reknit/ir-core";
import type { MemoryWrite } from "../../case/case.js";
import { type Checking, checkBounds } from "./arrays.js";
import type { Code, Int32 } from "./code.js";
import type { Element } from "./elements.js";
import type { Iteration, LoopRange, LoopShape } from "./loops.js";
import type { Place, Site } from "./statements.js";

/** A slice is a pointer, a length and a capacity, each an `i64`. */
export const SLICE_BYTES = 24;

export function widen(code: Code, term: Int32): Value {
  return typeof term === "number" ? code.i64(term) : code.apply("i64.extend_i32_s", term);
}

/**
 * A rolled loop whose index is an `i64`. `high` is added to the upper half of both bounds, which leaves the wrapped
 * index as it was.
 */
export function wideLoop(
  code: Code,
  { form, exit, isDescending, movesPointers }: LoopShape,
  { from, to, step = 1, streams }: LoopRange,
  body: (at: Iteration) => void,
  high: Int32 = 0,
): Variable {
  const [start, end] = [from, to].map((bound) =>
    high === 0
      ? widen(code, bound)
      : code.apply("i64.add", widen(code, bound), code.apply("i64.shl", widen(code, high), code.i64(32))),
  );
  const counter = code.local(isDescending ? code.apply("i64.sub", end, code.i64(1)) : start, "i");
  const goesOn = (): Value => {
    const test = isDescending
      ? code.apply("i64.ge_s", code.get(counter), start)
      : code.apply(exit === "unsigned" ? "i64.lt_u" : "i64.lt_s", code.get(counter), end);
    // Go keeps a condition in an `i64` too.
    return movesPointers ? test : code.apply("i32.wrap_i64", code.apply("i64.extend_i32_u", test));
  };
  const trip = (): void => {
    const wideIndex = code.get(counter);
    const term = code.apply("i32.wrap_i64", wideIndex);
    const at = streams.map(({ start, stride }) => ({ ...start, term: code.add(start.term, code.mul(term, stride)) }));
    body({ index: { term, offset: 0 }, wideIndex, streams: at, copy: 0 });
    code.set(counter, code.apply(isDescending ? "i64.sub" : "i64.add", wideIndex, widen(code, step)));
  };
  if (form === "guarded") code.when(goesOn(), () => code.doWhile(trip, goesOn));
  else code.whileLoop(goesOn, trip);
  return counter;
}

/** An element at an `i64` address, which is wrapped for a 32-bit memory. */
export function widePlace(code: Code, element: Element, address: (site: Site) => Value, offset = 0): Place {
  return {
    type: element.type,
    address: (site) => ({ term: code.apply("i32.wrap_i64", address(site)), offset }),
    load: (site) => code.load(element.load, code.pointer(address(site)), { offset }),
    store: (site, value) => void code.store(element.store, code.pointer(address(site)), value, { offset }),
  };
}

/** The address of an element of the slice at `slice`, after its bounds check. */
export function sliceAddress(code: Code, checking: Checking, slice: Int32, index: Value, bytes: number): Value {
  const [data, length] = [0, 8].map((offset) => code.load("i64.load", code.pointer(slice), { offset }));
  checkBounds(code, checking, index, length);
  const shift = Math.log2(bytes);
  const scaled = Number.isInteger(shift)
    ? code.apply("i64.shl", index, code.i64(shift))
    : code.apply("i64.mul", index, code.i64(bytes));
  return code.apply("i64.add", data, scaled);
}

/** `high` has the upper halves of the pointer and the length. */
export function sliceWords(data: number, length: number, high = [0, 0]): MemoryWrite["words"] {
  return [data, high[0], length, high[1], length, high[1]];
}
