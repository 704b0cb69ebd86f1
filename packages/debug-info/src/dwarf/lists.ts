// Range lists and location lists, which differ only in that each range of the second has an expression.
import { hex, type Reader, Writer } from "../bytes.js";
import type { Range } from "../code-map.js";
import { At, Form, forms } from "./constants.js";
import type { Attribute, Entry, Unit } from "./units.js";

export type ListKind = "ranges" | "locations";

export interface ListItem extends Range {
  readonly expression?: Reader;
}

const sectionNames = { ranges: [".debug_ranges", ".debug_rnglists"], locations: [".debug_loc", ".debug_loclists"] };
export const listSections: readonly string[] = Object.values(sectionNames).flat();

/** By their codes in version 5. */
const rangeEntries = ["end", "baseIndex", "indices", "indexLength", "offsets", "base", "addresses", "length"] as const;
const entryKinds: Record<ListKind, readonly string[]> = {
  ranges: rangeEntries,
  locations: [...rangeEntries.slice(0, 5), "default", ...rangeEntries.slice(5)],
};

/** The code that an entry covers. Undefined if it does not say. */
export function rangesOf(entry: Entry): Range[] | undefined {
  const { unit } = entry;
  const list = entry.get(At.ranges);
  if (list !== undefined) return readList(unit, list, "ranges");
  const high = entry.get(At.highPc);
  const low = high && entry.get(At.lowPc);
  if (low === undefined || high === undefined) return undefined;
  const start = unit.address(low);
  return [{ start, end: forms[high.form].kind === "other" ? start + high.value : unit.address(high) }];
}

const baseAddresses = new WeakMap<Unit, number>();

/** Dead code's addresses are left as they are, past the end of any code. */
export function readList(unit: Unit, { form, value }: Attribute, kind: ListKind): ListItem[] {
  const reader = unit.sections.reader(sectionNames[kind][unit.version - 4], value);
  if (form === Form.rnglistx || form === Form.loclistx) {
    const table = unit.base(kind === "ranges" ? At.rnglistsBase : At.loclistsBase);
    reader.position = table + 4 * value;
    reader.position = table + reader.fixed(4);
  }
  if (!baseAddresses.has(unit)) {
    const low = unit.root.get(At.lowPc);
    baseAddresses.set(unit, low === undefined ? 0 : unit.address(low));
  }
  let base = baseAddresses.get(unit) as number;
  const items: ListItem[] = [];
  const address = (): number => reader.fixed(unit.addressSize);
  const indexed = (): number => unit.addressAt(reader.unsigned());
  const add = (start: number, end: number): void => {
    const length = kind === "ranges" ? undefined : unit.version === 4 ? reader.fixed(2) : reader.unsigned();
    items.push({ start, end, expression: length === undefined ? undefined : reader.part(length) });
  };
  while (unit.version === 4) {
    const isBase = reader.bytes
      .subarray(reader.position, reader.position + unit.addressSize)
      .every((byte) => byte === 0xff);
    const [start, end] = [address(), address()];
    if (start === 0 && end === 0) return items;
    if (isBase) base = end;
    else add(base + start, base + end);
  }
  for (;;) {
    const code = reader.byte();
    const entry = entryKinds[kind][code] ?? reader.fail(`a list has an entry of kind ${hex(code)}`);
    if (entry === "end") return items;
    if (entry === "base") base = address();
    else if (entry === "baseIndex") base = indexed();
    else if (entry === "indices") add(indexed(), indexed());
    else if (entry === "offsets") add(base + reader.unsigned(), base + reader.unsigned());
    else if (entry === "addresses") add(address(), address());
    else if (entry === "default") add(0, 0);
    else {
      const start = entry === "length" ? address() : indexed();
      add(start, start + reader.unsigned());
    }
  }
}

/** Writes the lists of units whose base address is 0. */
export class ListWriter {
  readonly sections = new Map<string, Writer>();
  /** By section: where the length of the open table of version 5 is, and whose table that is. */
  readonly #tables = new Map<Writer, { readonly unit: Unit; readonly start: number }>();

  /** Gives the list's offset. `writeExpression` must write as many bytes as the expression has. */
  write(
    unit: Unit,
    kind: ListKind,
    items: readonly ListItem[],
    writeExpression?: (writer: Writer, expression: Reader) => void,
  ): number {
    const name = sectionNames[kind][unit.version - 4];
    const writer = this.sections.get(name) ?? new Writer();
    this.sections.set(name, writer);
    const isOld = unit.version === 4;
    if (!isOld && this.#tables.get(writer)?.unit !== unit) {
      this.#tables.set(writer, { unit, start: writer.length });
      writer.bytes(Uint8Array.of(0, 0, 0, 0, 5, 0, unit.addressSize, 0, 0, 0, 0, 0));
    }
    const offset = writer.length;
    for (const { start, end, expression } of items) {
      if (!isOld) writer.byte(entryKinds[kind].indexOf("offsets"));
      for (const address of [start, end]) {
        if (isOld) writer.fixed(address, unit.addressSize);
        else writer.unsigned(address);
      }
      if (expression === undefined) continue;
      if (isOld) writer.fixed(expression.end - expression.position, 2);
      else writer.unsigned(expression.end - expression.position);
      writeExpression?.(writer, expression);
    }
    writer.fixed(0, isOld ? 2 * unit.addressSize : 1);
    const table = this.#tables.get(writer);
    if (table !== undefined) writer.setFixed(table.start, writer.length - table.start - 4, 4);
    return offset;
  }
}
