// Writes units, with one table of abbreviations for all. Entries move, so a reference forward is filled in at the end.
import { type Reader, Writer } from "../bytes.js";
import { Form, forms } from "./constants.js";
import type { Dwarf } from "./dwarf.js";
import { type EntryOperand, scanExpression } from "./expressions.js";
import { type Attribute, type Entry, skipAttribute, type Unit } from "./units.js";

interface Reference extends Omit<EntryOperand, "offset"> {
  readonly writer: Writer;
  readonly target: Entry;
}

export interface UpdatedEntry {
  /** Absent if they are the input's, and `isCopyable` accepts each. */
  readonly attributes?: readonly Attribute[];
  readonly children: readonly Entry[];
}

/** The abbreviations that start with the same numbers. */
interface Prefix {
  readonly next: Map<number, Prefix>;
  code?: number;
}

/** Whether an attribute's bytes can be copied, but for a reference that is overwritten in place. */
export function isCopyable({ form }: Attribute): boolean {
  const kind = forms[form]?.kind;
  return form === Form.ref4 || kind === "other" || kind === "string-index";
}

export class EntryWriter {
  readonly #abbreviations = new Writer();
  readonly #sections = new Map([[".debug_abbrev", this.#abbreviations]]);
  readonly #codes: Prefix = { next: new Map() };
  #codeCount = 0;
  /** By the input's abbreviation: the codes for copies without children and with. */
  readonly #copyCodes = new Map<readonly Attribute[], [number, number]>();
  readonly #references: Reference[] = [];
  readonly #unitOffsets = new Map<Unit, number>();

  constructor(private readonly dwarf: Dwarf) {}

  /** `update` is asked about each entry before its children. */
  writeUnit(unit: Unit, update: (entry: Entry) => UpdatedEntry): void {
    const writer = this.#sections.get(unit.section) ?? new Writer();
    this.#sections.set(unit.section, writer);
    this.#unitOffsets.set(unit, writer.length);
    writer.sized(() => {
      writer.fixed(unit.version, 2);
      if (unit.version === 5) writer.bytes(Uint8Array.of(unit.type, unit.addressSize, 0, 0, 0, 0));
      else writer.bytes(Uint8Array.of(0, 0, 0, 0, unit.addressSize));
      if (unit.described !== undefined) {
        writer.bytes(unit.described.signature);
        this.#refer(writer, "unit", this.dwarf.entryAt(unit.root, unit.described.offset, true));
      }
      // Undefined ends a list of children.
      for (const pending: (Entry | undefined)[] = [unit.root]; pending.length > 0; ) {
        const entry = pending.pop();
        if (entry === undefined) {
          writer.byte(0);
          continue;
        }
        const { attributes, children } = update(entry);
        entry.newOffset = writer.length;
        if (attributes === undefined) this.#copyEntry(writer, entry, children.length > 0);
        else this.#writeEntry(writer, entry, attributes, children.length > 0);
        if (children.length > 0) pending.push(undefined);
        for (let at = children.length - 1; at >= 0; at--) pending.push(children[at]);
      }
    });
  }

  /** Copies an expression of an entry, into any section. */
  writeExpression(writer: Writer, entry: Entry, expression: Reader): void {
    for (const { position, size, kind, offset } of scanExpression(expression, entry.unit.addressSize)?.operands ?? []) {
      const target = this.dwarf.entryAt(entry, offset, kind !== "section");
      this.#references.push({ writer, position: writer.length + position, size, kind, target });
    }
    writer.bytes(expression.bytes, expression.position, expression.end);
  }

  finish(): ReadonlyMap<string, Writer> {
    this.#abbreviations.byte(0);
    for (const { writer, position, size, kind, target } of this.#references) {
      const offset = this.#offsetOf(target, kind);
      if (target.newOffset < 0) target.fail("a call site that is gone is still referred to");
      if (offset >= 2 ** (size * (kind === "leb" ? 7 : 8)))
        target.fail("an expression has no room for this entry's new offset");
      if (kind === "leb") writer.setPadded(position, offset, size);
      else writer.setFixed(position, offset, size);
    }
    return this.#sections;
  }

  #copyEntry(writer: Writer, entry: Entry, hasChildren: boolean): void {
    const { unit, specs, tag, position = 0 } = entry;
    let codes = this.#copyCodes.get(specs);
    if (codes === undefined) {
      codes = [0, 0];
      this.#copyCodes.set(specs, codes);
    }
    codes[Number(hasChildren)] ||= this.#codeOf(tag, hasChildren, specs);
    writer.unsigned(codes[Number(hasChildren)]);
    const reader = unit.readerAt(position);
    let copied = position;
    for (const spec of specs) {
      if (spec.form === Form.ref4) {
        writer.bytes(unit.bytes, copied, reader.position);
        this.#refer(writer, "unit", this.dwarf.entryAt(entry, reader.fixed(4), true));
        copied = reader.position;
      } else skipAttribute(reader, spec, unit.addressSize);
    }
    writer.bytes(unit.bytes, copied, reader.position);
  }

  #writeEntry(writer: Writer, entry: Entry, given: readonly Attribute[], hasChildren: boolean): void {
    const { unit } = entry;
    const attributes = given.map((attribute): Attribute => {
      if (forms[attribute.form].kind !== "reference") return attribute;
      const target = this.dwarf.follow(entry, attribute);
      return { name: attribute.name, form: target.unit === unit ? Form.ref4 : Form.refAddr, value: 0, target };
    });
    writer.unsigned(this.#codeOf(entry.tag, hasChildren, attributes));
    for (const { form, value, start, end = 0, target, text } of attributes) {
      if (target !== undefined) this.#refer(writer, form === Form.ref4 ? "unit" : "section", target);
      else if (form === Form.exprloc) {
        writer.unsigned(value);
        this.writeExpression(writer, entry, unit.readerAt(end - value, end));
      } else if (start !== undefined) writer.bytes(unit.bytes, start, end);
      else if (text !== undefined) writer.string(text);
      else if (form === Form.udata) writer.unsigned(value);
      else writer.fixed(value, form === Form.addr ? unit.addressSize : 4);
    }
  }

  #refer(writer: Writer, kind: Reference["kind"], target: Entry): void {
    const isWritten = target.newOffset >= 0;
    if (!isWritten) this.#references.push({ writer, position: writer.length, size: 4, kind, target });
    writer.fixed(isWritten ? this.#offsetOf(target, kind) : 0, 4);
  }

  #offsetOf({ newOffset, unit }: Entry, kind: Reference["kind"]): number {
    return newOffset - (kind === "section" ? 0 : (this.#unitOffsets.get(unit) as number));
  }

  #codeOf(tag: number, hasChildren: boolean, attributes: readonly Attribute[]): number {
    let prefix = step(this.#codes, 2 * tag + Number(hasChildren));
    for (const { name, form, value } of attributes) {
      prefix = step(prefix, 256 * name + form);
      if (form === Form.implicitConst) prefix = step(prefix, value);
    }
    if (prefix.code !== undefined) return prefix.code;
    const writer = this.#abbreviations;
    prefix.code = ++this.#codeCount;
    for (const number of [prefix.code, tag, Number(hasChildren)]) writer.unsigned(number);
    for (const { name, form, value } of attributes) {
      writer.unsigned(name);
      writer.unsigned(form);
      if (form === Form.implicitConst) writer.signed(value);
    }
    writer.fixed(0, 2);
    return prefix.code;
  }
}

function step({ next }: Prefix, key: number): Prefix {
  let prefix = next.get(key);
  if (prefix === undefined) {
    prefix = { next: new Map() };
    next.set(key, prefix);
  }
  return prefix;
}
