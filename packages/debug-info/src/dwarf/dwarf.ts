// The input's DWARF, indexed by function.
import { hex } from "../bytes.js";
import { type Bodies, countUpTo } from "../code-map.js";
import { At, Form, Tag } from "./constants.js";
import { LineTable, type Row } from "./line-table.js";
import { rangesOf } from "./lists.js";
import { type Attribute, type Entry, EntryIndex, preorder, readUnits, type Sections, type Unit } from "./units.js";

/** The part of a sequence that lies in one function. */
export interface Lines {
  readonly table: LineTable;
  readonly rows: readonly Row[];
  readonly end: number;
}

/** A row, and the table that its file is in. */
export interface Line {
  readonly table: LineTable;
  readonly row: Row;
}

const addressOf = ({ address }: Row): number => address;

export class Dwarf {
  readonly units: readonly Unit[];
  /** By offset. Units may share one. */
  readonly tables = new Map<number, LineTable>();
  /** By function, in order of address. */
  readonly lines: Lines[][];
  /** By function. */
  readonly subprograms: (Entry | undefined)[] = [];
  readonly #entries = new Map<string, EntryIndex>();
  readonly #scopes = new Map<number, readonly Entry[]>();

  constructor(
    readonly sections: Sections,
    readonly bodies: Bodies,
  ) {
    this.units = readUnits(sections);
    this.lines = bodies.ranges.map(() => []);
    if (this.units.length === 0) sections.reader(".debug_info").fail("there is no unit");
    // A table belongs to the unit that has code, not to the type units beside that.
    for (const unit of this.units.toSorted((a, b) => Number(!!a.described) - Number(!!b.described))) {
      const offset = unit.root.get(At.stmtList)?.value;
      if (offset === undefined || this.tables.has(offset)) continue;
      const table = new LineTable(unit, sections.reader(".debug_line", offset));
      this.tables.set(offset, table);
      this.#index(table);
    }
    for (const lines of this.lines) lines.sort((a, b) => a.rows[0].address - b.rows[0].address);
    this.#readEntries();
  }

  #readEntries(): void {
    for (const unit of this.units) {
      const entries = this.#entries.get(unit.section) ?? new EntryIndex(unit.bytes.length);
      this.#entries.set(unit.section, entries);
      unit.readEntries(entries);
    }
    this.#entries.get(".debug_info")?.all.forEach((entry) => {
      const isSubprogram = entry.tag === Tag.subprogram;
      const index = isSubprogram ? this.#functionOf(entry) : entry.parent?.functionIndex;
      entry.functionIndex = index;
      if (isSubprogram && index !== undefined) this.subprograms[index] ??= entry;
    });
  }

  /** The function that a subprogram is for. Undefined if it is abstract, or its code is dead. */
  #functionOf(subprogram: Entry): number | undefined {
    const [range] = rangesOf(subprogram) ?? [];
    const index = range !== undefined && range.end > range.start ? this.bodies.at(range.start) : undefined;
    if (index !== undefined && range.end > this.bodies.ranges[index].end) {
      const reason = `a function at ${hex(range.start)} ends at ${hex(range.end)}, past the end of its code`;
      subprogram.fail(`${reason}, as when another tool has changed the code`);
    }
    return index;
  }

  tableOf(unit: Unit): LineTable | undefined {
    return this.tables.get(unit.root.get(At.stmtList)?.value ?? -1);
  }

  entryAt(from: Entry, offset: number, isInUnit: boolean): Entry {
    const { unit } = from;
    const target = this.#entries
      .get(isInUnit ? unit.section : ".debug_info")
      ?.at(offset + (isInUnit ? unit.offset : 0));
    return target && (!isInUnit || target.unit === unit)
      ? target
      : from.fail(`no entry is at ${hex(offset)}, where a reference leads`);
  }

  follow(from: Entry, { form, value, target }: Attribute): Entry {
    return target ?? this.entryAt(from, value, form !== Form.refAddr);
  }

  lineAt(index: number, address: number): Line | undefined {
    const all = this.lines[index];
    const lines = all[countUpTo(all, address, ({ rows }) => rows[0].address) - 1];
    if (lines === undefined || address >= lines.end) return undefined;
    return { table: lines.table, row: lines.rows[countUpTo(lines.rows, address, addressOf) - 1] };
  }

  /** As `lineAt`, but code without a line of its own, as the top of a loop often is, gets the next. */
  nextLine(index: number, address: number): Line | undefined {
    for (const { table, rows, end } of this.lines[index]) {
      const from = end > address ? Math.max(0, countUpTo(rows, address, addressOf) - 1) : rows.length;
      for (let at = from; at < rows.length; at++) if (rows[at].line !== 0) return { table, row: rows[at] };
    }
    return undefined;
  }

  /** The innermost block, inlined call or subprogram at an address of the input. */
  scopeAt(index: number, address: number): Entry | undefined {
    const subprogram = this.subprograms[index];
    if (subprogram === undefined) return undefined;
    const body = this.bodies.ranges[index];
    let scopes = this.#scopes.get(index);
    if (scopes === undefined) {
      const byByte = new Array<Entry>(body.end - body.start).fill(subprogram);
      const isScope = ({ tag }: Entry): boolean => tag === Tag.lexicalBlock || tag === Tag.inlinedSubroutine;
      for (const scope of preorder(subprogram, isScope).slice(1)) {
        for (const { start, end } of rangesOf(scope) ?? []) {
          // Binaryen leaves ranges that end at 2^32, which would take in the rest of the function.
          if (start >= body.start && start < end && end <= body.end)
            byByte.fill(scope, start - body.start, end - body.start);
        }
      }
      scopes = byByte;
      this.#scopes.set(index, scopes);
    }
    return scopes[address - body.start] ?? subprogram;
  }

  #index(table: LineTable): void {
    for (const { rows, end } of table.sequences) {
      for (const part of this.bodies.split({ start: rows[0].address, end })) {
        const inside = rows.slice(countUpTo(rows, part.start - 1, addressOf), countUpTo(rows, part.end - 1, addressOf));
        if (inside[0]?.address !== part.start) {
          inside.unshift({ ...rows[countUpTo(rows, part.start, addressOf) - 1], address: part.start });
        }
        this.lines[part.index].push({ table, rows: inside, end: part.end });
      }
    }
  }
}
