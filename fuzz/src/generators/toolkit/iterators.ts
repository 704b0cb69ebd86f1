// The loops that Rust's iterator chains leave, walking down the rows of a flat array. None has an index of its own.
import type { Value, Variable } from "@reknit/ir-core";
import type { Code, Int32, Linear } from "./code.js";
import type { Iteration, Stream } from "./loops.js";

export const iteratorKinds = [
  "chunks-exact",
  "chunks",
  "counted-chunks",
  "to-end",
  "step-by",
  "range-step-by",
  "skip-step-by",
  "windows",
  "zip",
  "pointer-count",
] as const;

export type IteratorKind = (typeof iteratorKinds)[number];

export interface RowWalk {
  /** The elements of the whole array, of a row, and before the first one that is visited. */
  readonly length: Int32;
  readonly width: Int32;
  readonly column: Int32;
  readonly streams: readonly Stream[];
  /** Each stream's value at the array's first element. */
  readonly origins: readonly Linear[];
  /** For each stream that moves by a row, how far one element moves it. */
  readonly units: readonly (number | undefined)[];
}

interface Protocol {
  goesOn(): Value;
  /** Starts a trip. Gives the elements that it will move on by, if that is not always `width`. */
  take(): Value | undefined;
}

/** `cursor` is a stream that moves by rows, and `end` is its value just past the array. */
type Start = (code: Code, walk: RowWalk, cursor: { pointer: Variable; end: Int32; unit: number }) => Protocol;

function countdown(code: Code, count: Int32, by: Int32, goesOn: (left: Value) => Value): Protocol {
  const left = code.local(count, "left");
  return {
    goesOn: () => goesOn(code.get(left)),
    take: () => void code.set(left, code.apply("i32.sub", code.get(left), by)),
  };
}

const protocols: Record<IteratorKind, Start> = {
  "chunks-exact": (code, { length, width }) => {
    const whole = code.sub(length, code.apply("i32.rem_u", length, width));
    return countdown(code, whole, width, (left) => code.apply("i32.ge_u", left, width));
  },
  // The last chunk may be short, and then lacks some columns.
  chunks: (code, { length, width, column }) => {
    code.trapIf(code.apply("i32.eqz", width));
    const left = code.local(length, "left");
    return {
      goesOn: () => code.get(left),
      take: () => {
        const size = code.prefer("i32.lt_u", code.get(left), width);
        code.trapIf(code.apply("i32.ge_u", column, size));
        code.set(left, code.apply("i32.sub", code.get(left), size));
        return size;
      },
    };
  },
  // Zipped with another iterator, they are counted beforehand.
  "counted-chunks": (code, walk, cursor) => {
    const { length, width } = walk;
    const chunks = protocols.chunks(code, walk, cursor);
    const count = countdown(
      code,
      code.apply("i32.div_u", code.add(length, code.sub(width, 1)), width),
      1,
      (left) => left,
    );
    return { goesOn: count.goesOn, take: () => count.take() ?? chunks.take() };
  },
  // In these four the trips depend on the column, unless the last row is whole.
  "to-end": (code, _, { pointer, end }) => ({
    goesOn: () => code.apply("i32.lt_u", code.get(pointer), end),
    take: () => undefined,
  }),
  "step-by": (code, { width }, { pointer, end, unit }) => {
    code.trapIf(code.apply("i32.eqz", width));
    const goesOn = code.local(code.apply("i32.lt_u", code.get(pointer), end), "more");
    return {
      goesOn: () => code.get(goesOn),
      take: () => {
        const left = code.apply("i32.shr_u", code.sub(end, code.add(code.get(pointer), unit)), Math.log2(unit));
        code.set(goesOn, code.apply("i32.gt_u", left, code.sub(width, 1)));
        return undefined;
      },
    };
  },
  "range-step-by": (code, { length, width, column }) => {
    const span = code.apply("select", code.sub(length, column), 0, code.apply("i32.gt_u", length, column));
    const whole = code.apply("i32.div_u", span, width);
    const count = code.add(whole, code.apply("i32.ne", code.sub(span, code.mul(whole, width)), 0));
    return countdown(code, count, 1, (left) => left);
  },
  "skip-step-by": (code, { length, width, column }) => {
    code.trapIf(code.apply("i32.ge_u", column, length));
    const further = code.apply("i32.div_u", code.sub(code.sub(length, column), 1), width);
    return countdown(code, code.add(further, 1), 1, (left) => left);
  },
  windows: (code, { length, width }) =>
    countdown(code, code.apply("i32.div_u", length, width), 1, (left) => code.apply("i32.ge_u", left, 2)),
  // Two iterators, each with its own end.
  zip: (code, { length, width }) => {
    const rows = countdown(code, length, width, (left) => code.apply("i32.ge_u", left, width));
    const others = countdown(code, code.mul(width, 4), 4, (left) => code.apply("i32.ne", left, 0));
    return {
      goesOn: () => code.apply("i32.and", rows.goesOn(), others.goesOn()),
      take: () => rows.take() ?? others.take(),
    };
  },
  // The bytes of a table of 12-byte rows, counted down.
  "pointer-count": (code, { length, width }) =>
    countdown(code, code.mul(code.apply("i32.div_u", length, width), 12), 12, (left) => left),
};

/** Writes the loop, and returns the variable that counts its trips, as `enumerate` would. */
export function iteratorLoop(code: Code, kind: IteratorKind, walk: RowWalk, body: (at: Iteration) => void): Variable {
  const { length, width, column, streams, origins, units } = walk;
  const index = code.local(0, "i");
  const pointers = streams.map(({ start }) => code.local(start.term, "p"));
  const leader = units.findIndex((unit) => unit !== undefined);
  const unit = units[leader] ?? 1;
  const pointer = pointers[leader] ?? code.local(column, "at");
  const end = code.add(origins[leader]?.term ?? 0, code.mul(length, unit));
  const { goesOn, take } = protocols[kind](code, walk, { pointer, end, unit });
  const advance = (variable: Variable, by: Int32): void =>
    code.set(variable, code.value(code.add(code.get(variable), by)));
  const trip = (): void => {
    const size = take();
    const at = streams.map(({ start }, position) => ({ ...start, term: code.get(pointers[position]) }));
    body({ index: { term: code.get(index), offset: 0 }, streams: at, copy: 0 });
    for (const [position, { stride }] of streams.entries()) {
      const own = units[position];
      advance(pointers[position], size && own ? code.mul(size, own) : stride);
    }
    if (leader < 0) advance(pointer, width);
    advance(index, 1);
  };
  code.when(goesOn(), () => code.doWhile(trip, goesOn));
  return index;
}
