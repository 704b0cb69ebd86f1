// Arrays of rows: `T**`, `vector<vector<T>>`, `Vec<Vec<T>>`, AssemblyScript's `T[][]` and Go's `[][]T`.
import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { type Checking, checkBounds, checkedPlace, rawPlace } from "../toolkit/arrays.js";
import type { Code, Int32, Linear } from "../toolkit/code.js";
import { type Element, WORD } from "../toolkit/elements.js";
import type { Place, Site, StatementWriter } from "../toolkit/statements.js";
import { SLICE_BYTES, sliceAddress, widePlace } from "../toolkit/wide.js";
import { type Size, termOf } from "./sizes.js";

/** An entry is a pointer; begin, end and capacity; capacity, pointer and length; a header's address; or a slice. */
export const ENTRY_BYTES = { pointer: 4, range: 12, vec: 12, object: 4, slice: SLICE_BYTES } as const;

export interface RowTable {
  readonly entry: keyof typeof ENTRY_BYTES;
  /** Whether the argument is the address of the table's pointer and length, and not of the table. */
  readonly hasHeader: boolean;
}

/** A loop's index plus a constant, or the constant alone. */
export interface Coordinate {
  readonly level: number | undefined;
  readonly shift: number;
}

export interface RowElement {
  readonly array: number;
  readonly row: Coordinate;
  readonly column: Coordinate;
}

interface Rows {
  readonly table: RowTable;
  readonly element: Element;
  readonly base: Int32;
  readonly checking: Checking | undefined;
}

export function drawRowTable(random: Random, isChecked: boolean, wide: string | undefined): RowTable {
  if (wide) return { entry: "slice", hasHeader: true };
  const entry = isChecked ? random.pick(["vec", "object", "vec", "range"]) : random.pick(["pointer", "range"]);
  return { entry, hasHeader: entry === "object" || random.chance(0.4) };
}

/** `stream` is the one that walks the table's entries, if the loops have one. */
export function rowPlace(code: Code, rows: Rows, { row, column }: RowElement, stream?: number): Place {
  const { table, element, base, checking } = rows;
  const indexOf = ({ level, shift }: Coordinate, { indices }: Site): Linear =>
    level === undefined ? { term: 0, offset: shift } : { ...indices[level], offset: indices[level].offset + shift };
  if (checking && table.entry === "slice") {
    const wideOf = ({ level, shift }: Coordinate, { wideIndices = [] }: Site): Value => {
      if (level === undefined) return code.i64(shift);
      return shift === 0 ? wideIndices[level] : code.apply("i64.add", wideIndices[level], code.i64(shift));
    };
    return widePlace(code, element, (site) => {
      const slice = sliceAddress(code, checking, base, wideOf(row, site), SLICE_BYTES);
      return sliceAddress(code, checking, slice, wideOf(column, site), element.bytes);
    });
  }
  if (checking && table.entry === "object") {
    const headers = checkedPlace(code, checking, WORD, base, (site) => indexOf(row, site));
    const inRow = (site: Site): Place =>
      checkedPlace(code, checking, element, headers.load(site), (site) => indexOf(column, site));
    return {
      type: element.type,
      address: (site) => inRow(site).address(site),
      load: (site) => inRow(site).load(site),
      store: (site, value) => inRow(site).store(site, value),
    };
  }
  const entryBytes = ENTRY_BYTES[table.entry];
  const scaled = (start: Int32, { term, offset }: Linear, bytes: number): Linear => ({
    term: code.add(start, code.mul(term, bytes)),
    offset: offset * bytes,
  });
  const word = ({ term, offset }: Linear, at: number): Value => code.read("i32.load", { term, offset: offset + at });
  const entryOf = (site: Site): Linear => {
    if (stream !== undefined) {
      const { term, offset } = site.streams[stream];
      return { term, offset: offset + row.shift * entryBytes };
    }
    if (!table.hasHeader) return scaled(base, indexOf(row, site), entryBytes);
    const header = { term: base, offset: 0 };
    if (checking) checkBounds(code, checking, code.sum(indexOf(row, site)), word(header, 4));
    return scaled(word(header, 0), indexOf(row, site), entryBytes);
  };
  return rawPlace(code, element, (site) => {
    const entry = entryOf(site);
    const data = word(entry, table.entry === "vec" ? 4 : 0);
    if (checking) {
      const length =
        table.entry === "vec"
          ? word(entry, 8)
          : code.apply("i32.shr_s", code.sub(word(entry, 4), data), Math.log2(element.bytes));
      checkBounds(code, checking, code.sum(indexOf(column, site)), length);
    }
    return scaled(data, indexOf(column, site), element.bytes);
  });
}

/** A near miss: the nest exchanges a word of two entries of a table, changes one, or writes back what is there. */
export function planTableWrite(
  random: Random,
  code: Code,
  arrays: readonly { readonly base: Size; readonly table?: RowTable }[],
): StatementWriter {
  const { base, table } = arrays.find((array) => array.table) ?? {};
  if (base === undefined || table === undefined) return () => {};
  const bytes = ENTRY_BYTES[table.entry];
  const field = 4 * random.int(0, Math.min(2, bytes / 4 - 1));
  const [kind, isRare] = [random.pick(["exchange", "rewrite", "nudge"]), random.chance(0.5)];
  const write = (): void => {
    const argument = termOf(code, base);
    const term = table.hasHeader ? code.read("i32.load", { term: argument, offset: 0 }) : argument;
    const [first, second] = [field, field + bytes].map((offset) => ({ term, offset }));
    const [one, other] = [first, second].map((entry) => code.read("i32.load", entry));
    if (kind === "exchange") code.write("i32.store", first, other);
    code.write("i32.store", second, { exchange: one, rewrite: other, nudge: code.add(other, -1) }[kind]);
  };
  return ({ indices }) => {
    if (isRare) code.when(code.apply("i32.eq", code.sum(indices[0]), code.mul(termOf(code, "k"), 2)), write);
    else write();
  };
}
