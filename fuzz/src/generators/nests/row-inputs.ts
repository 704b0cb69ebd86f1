// What memory holds for an array of rows. Its table, its rows' headers and its rows share one block, in that order.
import type { MemoryWrite } from "../../case/case.js";
import { PAGE } from "../../case/memory.js";
import type { Random } from "../../random.js";
import { sliceWords } from "../toolkit/wide.js";
import { ENTRY_BYTES, type RowTable } from "./rows.js";

export interface RowsShape {
  readonly table: RowTable;
  readonly rows: number;
  readonly columns: number;
  /** The bytes of an element. */
  readonly unit: number;
}

export interface Row {
  data: number;
  length: number;
}

const HEADER_BYTES = 8;
const MAX_GAP = 16;

const tableBytes = ({ table, rows }: RowsShape): number => ENTRY_BYTES[table.entry] * rows;
const headBytes = (shape: RowsShape): number => (tableBytes(shape) + HEADER_BYTES * shape.rows + 15) & -16;

/** With room for one more row, which can then meet the table and no other row. */
export function blockBytes(shape: RowsShape): number {
  return headBytes(shape) + (shape.rows + 1) * (shape.columns * shape.unit + MAX_GAP);
}

/** Rows that are apart and long enough, in any order of addresses. They end where the block does. */
export function drawRows(random: Random, shape: RowsShape, block: number): Row[] {
  const { rows, columns, unit } = shape;
  const gap = random.pick([0, MAX_GAP, unit]);
  const ascending = Array.from({ length: rows }, (_, row) => ({
    data: block + blockBytes(shape) + gap - (rows - row) * (columns * unit + gap),
    length: columns + (gap > 0 && row % 3 === 1 ? 1 : 0),
  }));
  const order = random.pick(["ascending", "shuffled", "descending", "shuffled", "shuffled"]);
  if (order === "shuffled") return random.shuffled(ascending);
  return order === "ascending" ? ascending : ascending.reverse();
}

/** Spoils one row, or all, in a way that a guard must see. `others` are addresses of other arrays and their rows. */
export function spoilRows(
  random: Random,
  shape: RowsShape,
  block: number,
  rows: Row[],
  others: readonly number[],
): void {
  const { columns, unit } = shape;
  const [row, other = row] = random.shuffled(rows);
  const [bytes, slip] = [columns * unit, random.pick([unit, 1, 0, 2 * unit])];
  const everyRow = (step: number): void => {
    const start = block + headBytes(shape);
    for (const [index, each] of rows.entries()) each.data = start + index * step;
  };
  const move = (data: number): void => {
    row.data = data;
  };
  // All the rows below move along, so that just two neighbours meet.
  const closeUp = (overlap: number): void => {
    const below = rows.filter(({ data }) => data < row.data);
    const distance = row.data - Math.max(...below.map(({ data }) => data)) - bytes + overlap;
    for (const each of below) each.data += distance;
  };
  const resize = (length: number): void => {
    row.length = length;
  };
  random.weighted<() => void>([
    [3, () => move(other.data)],
    [1, () => move(other.data + bytes - slip)],
    [1, () => move(other.data - bytes + slip)],
    [6, () => closeUp(random.pick([1, slip]))],
    [2, () => move(other.data + slip)],
    [2, () => everyRow(random.pick([0, unit, bytes - unit, bytes - 1]))],
    [4, () => resize(random.pick([columns - 1, columns - 1, 0, 1, columns - 2]))],
    [1, () => resize(random.pick([1 << 28, -1]))],
    [3, () => move(block + random.pick([0, 4, tableBytes(shape) - slip, slip - bytes, tableBytes(shape)]))],
    [2, () => move(block + random.int(0, tableBytes(shape) - 1))],
    [3, () => move(random.pick(others) + random.pick([0, 0, unit, -unit]))],
    [2, () => move(PAGE - bytes + slip)],
    [1, () => move(random.pick([-slip, 0, 64 - slip]))],
  ])();
}

export function writeRows(shape: RowsShape, block: number, rows: readonly Row[]): MemoryWrite {
  const { table, unit } = shape;
  const entries = rows.flatMap(({ data, length }, row) => {
    const end = (data + length * unit) | 0;
    return {
      pointer: [data],
      range: [data, end, end],
      vec: [length, data, length],
      object: [block + tableBytes(shape) + HEADER_BYTES * row],
      slice: sliceWords(data, length),
    }[table.entry];
  });
  const headers = table.entry === "object" ? rows.flatMap(({ data, length }) => [data, (length * unit) | 0]) : [];
  return { address: block, words: [...entries, ...headers] };
}
