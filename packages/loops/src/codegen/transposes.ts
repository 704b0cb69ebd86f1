// Lanes that lie in different rows are loaded one by one. Where copies do that for neighbouring columns, each row is
// loaded whole instead, and the square is transposed:
//
//   [a0 b0] [a1 b1], in four loads     =>     a = [a0 a1], b = [b0 b1];  zip the low halves, zip the high halves

import { type Func, type MemoryAccess, operators, type Value } from "@reknit/ir-core";
import { binary } from "../structured.js";
import { zipLanes } from "./lanes/permute.js";
import type { Touch } from "./statements.js";

/** The loads that fill a vector, by lane. */
type Gather = readonly Touch[];

const keyOf = (gather: Gather, shift: number): string =>
  gather.map(({ stream, offset }) => `${stream} ${offset + BigInt(shift)}`).join();

/** `touches` are loads of places that a trip does not change, each of which dominates the next. */
export function transposeGathers(fn: Func, touches: readonly Touch[]): void {
  const byResult = new Map(touches.map((touch) => [touch.access.results[0], touch]));
  const gathers = touches.map((touch) => gatherEndingIn(touch, byResult)).filter(({ length }) => length > 0);
  const pending = new Map(gathers.map((gather) => [keyOf(gather, 0), gather]));
  for (const lowest of gathers.toSorted(([a], [b]) => Number(a.offset - b.offset))) {
    const keys = lowest.map((_, column) => keyOf(lowest, (16 * column) / lowest.length));
    const columns = keys.flatMap((key) => (pending.has(key) ? [pending.get(key) as Gather] : []));
    if (columns.length < keys.length) continue;
    for (const key of keys) pending.delete(key);
    transpose(fn, columns, gathers.find((each) => columns.includes(each)) as Gather);
  }
}

/** Empty unless the load is of the last lane, and others have filled the rest in order. */
function gatherEndingIn(last: Touch, byResult: ReadonlyMap<Value, Touch>): Gather {
  const { op } = last.access;
  const gather: Touch[] = [];
  for (let touch: Touch | undefined = last, lane = 16 / op.accessBytes - 1; lane >= 0; lane--) {
    if (touch?.access.op !== op || (touch.access.imm as MemoryAccess).lane !== lane) return [];
    gather.unshift(touch);
    touch = byResult.get(touch.access.args[1]);
  }
  return gather;
}

function transpose(fn: Func, columns: readonly Gather[], earliest: Gather): void {
  const count = columns.length;
  const cursor = fn.before(earliest[count - 1].access);
  let vectors = earliest.map(({ access: { args, imm }, offset }, row) => {
    const ahead = (imm as MemoryAccess).offset + columns[0][row].offset - offset;
    const base = ahead < 0n ? binary(cursor, "add", args[0], ahead) : args[0];
    return cursor.op("v128.load", [base], {
      ...(imm as MemoryAccess),
      lane: undefined,
      offset: ahead < 0n ? 0n : ahead,
    });
  });
  // Each round moves one bit of the row's number into the lane's.
  for (let round = 1; round < count; round *= 2) {
    const rows = vectors;
    vectors = rows.map((_, at) =>
      cursor.op(operators["i8x16.shuffle"], [rows[at >> 1], rows[(at + count) >> 1]], {
        kind: "shuffle",
        lanes: zipLanes(16 / count, at & 1),
      }),
    );
  }
  for (const [column, gather] of columns.entries()) {
    fn.replaceAllUses(gather[count - 1].access.results[0], vectors[column]);
    for (const { access } of gather.toReversed()) if (access.results[0].useCount === 0) fn.remove(access);
  }
}
