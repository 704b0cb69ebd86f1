// Checks in loops that ranges of bytes are apart, where a test for each pair would be too much code or cannot be written.
import { Polynomial } from "@reknit/analysis";
import type { Builder, MemoryHandle, Value } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { binary, doWhile, when, whileDo } from "../structured.js";
import { rowExpander } from "./evaluate.js";
import type { Parameters, Rows } from "./parameters.js";
import type { Bytes } from "./speculation.js";

/** So many runs are compared whatever they cost. */
const FREE_RUNS = 4;

/** Ranges of one 32-bit memory. Their starts are below 2^32, and their lengths from 1 to 2^31 - 1. */
export interface RangeSet {
  readonly memory: MemoryHandle;
  readonly written: readonly Bytes[];
  readonly read: readonly Bytes[];
}

/** Whether all are in bounds, and each written one is apart from every other. The code is linear in their number. */
export function writeRangeSetCheck(builder: Builder, { memory, written, read }: RangeSet): Value {
  const expander = new Expander(builder);
  const ranges = [...written, ...read].map(({ start, end }) => ({
    start: expander.expand(start, "i32"),
    length: expander.expand(end.minus(start), "i32"),
  }));
  const size = expander.expand(Polynomial.memorySize(memory), "i64");
  const [, allHold] = doWhile(builder, [builder.i32(0), builder.i32(1)], ([turn, held]) => {
    const pick = (values: readonly Value[]): Value =>
      values.reduce((rest, value, index) =>
        value === values[0] && rest === value
          ? rest
          : builder.op("select", [value, rest, binary(builder, "eq", turn, index)]),
      );
    const [start, length] = [pick(ranges.map((each) => each.start)), pick(ranges.map((each) => each.length))];
    // Another range overlaps this one if its start lies in a window, which is the same for all of one length.
    const windows = new Map<Value, [low: Value, width: Value]>();
    for (const own of new Set(ranges.slice(0, written.length).map((each) => each.length))) {
      const reach = binary(builder, "sub", own, 1);
      windows.set(own, [binary(builder, "sub", start, reach), binary(builder, "add", reach, length)]);
    }
    const overlaps = ranges.slice(0, written.length).reduce((count, other) => {
      const [low, width] = windows.get(other.length) as [Value, Value];
      return binary(builder, "add", count, binary(builder, "lt_u", binary(builder, "sub", other.start, low), width));
    }, builder.i32(0));
    const meetsOnlyItself = binary(builder, "eq", overlaps, binary(builder, "lt_u", turn, written.length));
    const end = builder.op("i64.extend_i32_u", [binary(builder, "add", start, length)]);
    const holds = [binary(builder, "ge_s", start, 0), binary(builder, "le_u", end, size), meetsOnlyItself];
    const next = binary(builder, "add", turn, 1);
    return {
      next: [next, holds.reduce((a, b) => binary(builder, "and", a, b), held)],
      goesOn: binary(builder, "lt_u", next, ranges.length),
    };
  });
  return allHold;
}

/**
 * Whether each written row is apart from each row of `other`, or from its own fellows. All are in bounds, and some are written. The written
 * rows are cut into runs that ascend in memory, and each other row is looked up in each run by bisection. Allocators
 * leave few runs. It gives up once the runs promise to cost more than `work`.
 */
export function writeRowsCheck(
  builder: Builder,
  parameters: Parameters,
  written: Bytes,
  other: Bytes,
  work: Polynomial,
): Value {
  const op = (mnemonic: string, a: Value, b: Value | number): Value => binary(builder, mnemonic, a, b);
  const own = sequenceOf(builder, parameters, written);
  const others = other === written ? own : sequenceOf(builder, parameters, other);
  const workPerRow = new Expander(builder).expand(work.dividedBy(countOf(written)), "i64");
  const wide = (value: Value): Value => builder.op("i64.extend_i32_s", [value]);
  const [zero, one] = [builder.i32(0), builder.i32(1)];

  const [reached, , allApart] = doWhile(builder, [zero, builder.i32(-FREE_RUNS), one], ([first, runs, apartSoFar]) => {
    const lastPosition = op("sub", own.count, 1);
    const ascendsAfter = ([position]: readonly Value[]): Value => {
      const hasNext = op("lt_s", position, lastPosition);
      return op("and", hasNext, op("lt_u", own.at(position).last, own.at(op("add", position, hasNext)).first));
    };
    const [last] = whileDo(builder, [first], ascendsAfter, ([position]) => [op("add", position, 1)]);
    const end = op("add", last, 1);
    const isLeft = ([position, held]: readonly Value[]): Value => op("and", held, op("lt_s", position, others.count));
    const [, apart] = whileDo(builder, [others === own ? end : zero, apartSoFar], isLeft, ([position]) => {
      const row = others.at(position);
      const [nearest] = whileDo(
        builder,
        [first, op("sub", end, first)],
        ([, length]) => op("gt_u", length, 1),
        ([base, length]) => {
          const half = op("shr_u", length, 1);
          const middle = op("add", base, half);
          const isBelow = op("lt_u", own.at(op("sub", middle, 1)).last, row.first);
          return [builder.op("select", [middle, base, isBelow]), op("sub", length, half)];
        },
      );
      const found = own.at(nearest);
      const isApart = op("or", op("lt_u", found.last, row.first), op("lt_u", row.last, found.first));
      return [op("add", position, 1), isApart];
    });
    const isAffordable = op("le_s", op("mul", wide(runs), wide(others.count)), op("mul", wide(end), workPerRow));
    return {
      next: [end, op("add", runs, 1), apart],
      goesOn: op("and", op("and", apart, isAffordable), op("lt_s", end, own.count)),
    };
  });
  return op("and", allApart, op("eq", reached, own.count));
}

function countOf({ rows }: Bytes): Polynomial {
  const { first, last } = rows as Rows;
  return last.minus(first).plus(1);
}

interface Sequence {
  readonly count: Value;
  /** The first and the last byte of the row at a position from 0. */
  at(position: Value): { readonly first: Value; readonly last: Value };
}

/** The rows in the order in which they seem to ascend. */
function sequenceOf(builder: Builder, parameters: Parameters, bytes: Bytes): Sequence {
  const { rows, start, end, memory } = bytes;
  const expander = new Expander(builder);
  const [low, high] = [(rows as Rows).first, (rows as Rows).last].map((bound) => expander.expand(bound, "i32"));
  const reach = expander.expand(end.minus(start).minus(1), memory.addressType);
  const count = expander.expand(countOf(bytes), "i32");
  const startOf = (index: Value): Value =>
    rowExpander(builder, parameters, () => index).expand(start, memory.addressType);
  // A table filled with copies of one row often ends in the original, so the last says nothing.
  const middle = binary(builder, "add", low, binary(builder, "shr_u", count, 1));
  const order = builder.variable("i32");
  builder.set(order, builder.i32(0));
  when(builder, binary(builder, "lt_s", low, high), true, () =>
    builder.set(order, binary(builder, "lt_u", startOf(middle), startOf(low))),
  );
  const descends = builder.get(order);
  // Complementing a position counts down from one past the last index.
  const flip = binary(builder, "sub", builder.i32(0), descends);
  const origin = builder.op("select", [binary(builder, "add", high, 1), low, descends]);
  return {
    count,
    at(position) {
      const first = startOf(binary(builder, "add", origin, binary(builder, "xor", position, flip)));
      return { first, last: binary(builder, "add", first, reach) };
    },
  };
}
