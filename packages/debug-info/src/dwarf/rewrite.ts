// Brings DWARF up to date. In a copied function every address moves with its code. In a lowered one, lines and scopes
// come from the offset map, and whatever describes its locals goes.
import { hex, type Reader, Writer } from "../bytes.js";
import type { CodeMap, Range } from "../code-map.js";
import { At, Form, forms, locationAttributes, Tag } from "./constants.js";
import type { Dwarf } from "./dwarf.js";
import { EntryWriter, isCopyable, type UpdatedEntry } from "./entry-writer.js";
import { scanExpression } from "./expressions.js";
import { Frames } from "./frames.js";
import type { LineTable, Sequence } from "./line-table.js";
import { type ListItem, ListWriter, listSections, rangesOf, readList } from "./lists.js";
import type { Attribute, Entry, Unit } from "./units.js";

const named = (names: string): string[] => names.split(" ").map((name) => `.debug_${name}`);
/** These hold nothing that moves. The addresses of code are taken out of the entries' use of .debug_addr. */
const keptSections = named("str line_str str_offsets addr macinfo gdb_scripts");
/** These only index the rest, and debuggers do without them. */
const indexSections = named("aranges names pubnames pubtypes gnu_pubnames gnu_pubtypes");
const knownSections = new Set([
  ...keptSections,
  ...indexSections,
  ...listSections,
  ...named("info types abbrev line macro"),
]);

export const isKnownSection = (name: string): boolean => knownSections.has(name);

const obsoleteAttributes: ReadonlySet<number> = new Set([At.sibling, At.rnglistsBase, At.loclistsBase, At.gnuPubnames]);
const loweredAttributes: ReadonlySet<number> = new Set([
  At.frameBase,
  At.startScope,
  At.entryPc,
  At.callAllCalls,
  At.gnuAllCallSites,
]);
const codeAttributes: ReadonlySet<number> = new Set([
  ...obsoleteAttributes,
  ...loweredAttributes,
  ...[At.lowPc, At.highPc, At.ranges, At.stmtList],
]);
const baseAttributes: ReadonlySet<number> = new Set([
  At.strOffsetsBase,
  At.addrBase,
  At.macroInfo,
  At.macros,
  At.gnuMacros,
]);
const isCallSite = ({ tag }: Entry): boolean => tag === Tag.callSite || tag === Tag.gnuCallSite;
/** The address of dead code. */
const TOMBSTONE = -1;
const NONE: readonly Entry[] = [];

export interface Changes {
  readonly map: CodeMap;
  /** By function of the input. */
  readonly names: readonly string[];
  readonly globalsMoved: boolean;
}

/** The new sections by name. It adds to `dwarf`'s entries and files, so call it once. */
export function rewriteDwarf(dwarf: Dwarf, changes: Changes): Map<string, Uint8Array> {
  return new Rewriter(dwarf, changes).run();
}

class Rewriter {
  readonly #map: CodeMap;
  readonly #frames: Frames;
  readonly #entries: EntryWriter;
  readonly #lists = new ListWriter();
  readonly #tableOffsets = new Map<number, number>();
  readonly #unitCode = new Map<Unit, Set<number>>();
  /** By abbreviation: whether its entries say nothing of code, as most do. */
  readonly #isPlain = new Map<readonly Attribute[], boolean>();

  constructor(
    private readonly dwarf: Dwarf,
    private readonly changes: Changes,
  ) {
    this.#map = changes.map;
    this.#frames = new Frames(dwarf, changes.map, changes.names);
    this.#entries = new EntryWriter(dwarf);
  }

  run(): Map<string, Uint8Array> {
    const { dwarf } = this;
    const lines = this.#writeLines();
    for (const [index, unit] of this.#frames.describingUnits) {
      this.#unitCode.set(unit, (this.#unitCode.get(unit) ?? new Set<number>()).add(index));
    }
    for (const unit of dwarf.units) this.#entries.writeUnit(unit, (entry) => this.#updateEntry(entry));
    const written = [
      ...this.#entries.finish(),
      ...this.#lists.sections,
      [".debug_line", lines] as const,
      [".debug_macro", this.#writeMacros()] as const,
    ];
    return new Map([
      ...[...dwarf.sections.byName].filter(([name]) => keptSections.includes(name)),
      ...written.filter(([, { length }]) => length > 0).map(([name, writer]) => [name, writer.finish()] as const),
    ]);
  }

  #writeLines(): Writer {
    const map = this.#map;
    const sequences = new Map<LineTable, Sequence[]>([...this.dwarf.tables.values()].map((table) => [table, []]));
    for (const index of map.output.ranges.keys()) {
      if (map.isLowered(index)) {
        const described = this.#frames.describe(index);
        if (described !== undefined) sequences.get(described.table)?.push(described.sequence);
        continue;
      }
      for (const { table, rows, end } of this.dwarf.lines[index]) {
        const moved = rows.map((row) => ({ ...row, address: map.translate(index, row.address) }));
        sequences.get(table)?.push({ rows: moved, end: map.translate(index, end) });
      }
    }
    const writer = new Writer();
    for (const [offset, table] of this.dwarf.tables) {
      this.#tableOffsets.set(offset, writer.length);
      table.write(writer, sequences.get(table) ?? []);
    }
    return writer;
  }

  /** The header of a unit's macros may hold the offset of its line table. */
  #writeMacros(): Writer {
    const { sections, units } = this.dwarf;
    const writer = new Writer();
    writer.bytes(sections.reader(".debug_macro").bytes);
    for (const { root } of units) {
      const macros = root.get(At.macros) ?? root.get(At.gnuMacros);
      const header = macros && sections.reader(".debug_macro", macros.value + 2);
      if (header === undefined || (header.byte() & 2) === 0) continue;
      const { position } = header;
      writer.setFixed(
        position,
        this.#tableOffsets.get(header.fixed(4)) ?? header.fail("macros name no unit's line table"),
        4,
      );
    }
    return writer;
  }

  #updateEntry(entry: Entry): UpdatedEntry {
    const { parent, unit, functionIndex: index, children: all = NONE } = entry;
    const isLowered = index !== undefined && this.#map.isLowered(index);
    const children = isLowered && all.some(isCallSite) ? all.filter((child) => !isCallSite(child)) : all;
    if (this.#staysAsItIs(entry)) return { attributes: undefined, children };
    const ranges = parent === undefined ? this.#unitRanges(unit) : this.#newRanges(entry, index);
    const attributes: Attribute[] = [];
    for (const attribute of entry.attributes()) {
      const { name } = attribute;
      if (obsoleteAttributes.has(name) || (isLowered && loweredAttributes.has(name))) continue;
      if (ranges !== undefined && (name === At.lowPc || name === At.highPc || name === At.ranges)) continue;
      const updated = this.#update(entry, attribute, index);
      if (updated !== undefined) attributes.push(updated);
    }
    if (ranges !== undefined) attributes.push(...this.#rangeAttributes(entry, ranges));
    return { attributes, children };
  }

  #staysAsItIs({ specs, position, tag }: Entry): boolean {
    if (position === undefined) return false;
    let isPlain = this.#isPlain.get(specs);
    if (isPlain === undefined) {
      const mayGainRanges = tag === Tag.lexicalBlock || tag === Tag.inlinedSubroutine;
      isPlain = !mayGainRanges && specs.every((spec) => isCopyable(spec) && !codeAttributes.has(spec.name));
      this.#isPlain.set(specs, isPlain);
    }
    return isPlain;
  }

  /** Undefined for a unit that says nothing of code, and has gained none. */
  #unitRanges(unit: Unit): Range[] | undefined {
    const [old, lowered] = [rangesOf(unit.root), this.#unitCode.get(unit) ?? new Set<number>()];
    if (old === undefined && unit.root.get(At.lowPc) === undefined) return undefined;
    const copied = this.#move(old ?? [], (index) => !this.#map.isLowered(index));
    return [...copied, ...[...lowered].map((index) => this.#map.output.ranges[index])].sort(
      (a, b) => a.start - b.start,
    );
  }

  #newRanges(entry: Entry, index: number | undefined): readonly Range[] | undefined {
    const fresh = this.#frames.ranges.get(entry);
    const old = fresh ?? rangesOf(entry);
    if (fresh !== undefined || old === undefined) return fresh;
    return this.#move(old, (each) => each === index && !this.#map.isLowered(index));
  }

  /** The parts of some ranges that lie in the functions that `accepts` says were copied, at their new addresses. */
  #move(items: readonly ListItem[], accepts: (index: number) => boolean): ListItem[] {
    const map = this.#map;
    const moved: ListItem[] = [];
    for (const item of items) {
      for (const { index, start, end } of map.input.split(item)) {
        if (!accepts(index)) continue;
        moved.push({ start: map.translate(index, start), end: map.translate(index, end), expression: item.expression });
      }
    }
    return moved;
  }

  #rangeAttributes({ unit, parent, tag }: Entry, ranges: readonly Range[]): Attribute[] {
    const low = (value: number): Attribute => ({ name: At.lowPc, form: Form.addr, value });
    const high = (value: number): Attribute => ({ name: At.highPc, form: Form.data4, value });
    if (parent !== undefined && ranges.length === 1)
      return [low(ranges[0].start), high(ranges[0].end - ranges[0].start)];
    if (tag === Tag.subprogram && ranges.length === 0) return [low(TOMBSTONE), high(0)];
    const list = { name: At.ranges, form: Form.secOffset, value: this.#lists.write(unit, "ranges", ranges) };
    return parent === undefined ? [low(0), list] : [list];
  }

  /** Undefined for an attribute that no longer holds. */
  #update(entry: Entry, attribute: Attribute, index: number | undefined): Attribute | undefined {
    const { unit } = entry;
    const { name, form, value, end = 0 } = attribute;
    const { kind } = forms[form];
    const isCopied = index !== undefined && !this.#map.isLowered(index);
    const holds = (expression: Reader | undefined): boolean => {
      const found = expression && scanExpression(expression, unit.addressSize);
      if (found === undefined || (found.usesGlobals && this.changes.globalsMoved)) return false;
      return index === undefined || isCopied || !(found.usesFrame || found.usesGlobals);
    };
    if (kind === "expression") return holds(unit.readerAt(end - value, end)) ? attribute : undefined;
    if (kind === "address" || kind === "address-index") {
      const address = unit.address(attribute);
      if (!isCopied || (this.#map.input.at(address) !== index && this.#map.input.at(address - 1) !== index))
        return undefined;
      return { name, form: Form.addr, value: this.#map.translate(index, address) };
    }
    if (name === At.stmtList) return { name, form: Form.secOffset, value: this.#tableOffsets.get(value) as number };
    if (kind !== "list" || baseAttributes.has(name)) return attribute;
    if (name === At.startScope) return undefined;
    if (!locationAttributes.has(name)) entry.fail(`attribute ${hex(name)} points into a section that is not known`);
    if (!isCopied) return undefined;
    const items = this.#move(readList(unit, attribute, "locations"), (each) => each === index).filter(
      ({ expression }) => holds(expression),
    );
    const offset = this.#lists.write(unit, "locations", items, (writer, expression) =>
      this.#entries.writeExpression(writer, entry, expression),
    );
    return { name, form: Form.secOffset, value: offset };
  }
}
