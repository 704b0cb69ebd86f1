// Reads units into trees of entries (DIEs). An entry's attributes stay encoded until they are asked for.
import { hex, Reader } from "../bytes.js";
import { At, Form, forms } from "./constants.js";

export interface Attribute {
  readonly name: number;
  readonly form: number;
  /** A number as it was encoded, or for a block its length. */
  readonly value: number;
  /** Where its bytes lie in its unit's section. Absent if it is new. */
  readonly start?: number;
  readonly end?: number;
  /** For a new reference, and a new string. */
  readonly target?: Entry;
  readonly text?: string;
}

interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly specs: readonly Attribute[];
}

export class Entry {
  children: Entry[] | undefined = undefined;
  /** Where it was written in the output's section. */
  newOffset = -1;
  /** The function of the input that it is or lies in, if that has code. */
  functionIndex: number | undefined = undefined;

  constructor(
    readonly unit: Unit,
    readonly parent: Entry | undefined,
    readonly tag: number,
    /** The forms of the attributes that are encoded at `position`; or without that, the attributes of a new entry. */
    readonly specs: readonly Attribute[],
    readonly position?: number,
  ) {
    if (parent === undefined) return;
    if (parent.children === undefined) parent.children = [this];
    else parent.children.push(this);
  }

  /** Makes a new last child. */
  add(tag: number, attributes: readonly Attribute[]): Entry {
    return new Entry(this.unit, this, tag, attributes);
  }

  attributes(): readonly Attribute[] {
    if (this.position === undefined) return this.specs;
    const reader = this.unit.readerAt(this.position);
    return this.specs.map((spec) => readAttribute(reader, spec, this.unit.addressSize));
  }

  get(name: number): Attribute | undefined {
    const { specs, position, unit } = this;
    let index = 0;
    while (index < specs.length && specs[index].name !== name) index++;
    if (index === specs.length) return undefined;
    if (position === undefined) return specs[index];
    const reader = unit.readerAt(position);
    for (let at = 0; at < index; at++) skipAttribute(reader, specs[at], unit.addressSize);
    return readAttribute(reader, specs[index], unit.addressSize);
  }

  fail(reason: string): never {
    return this.unit.readerAt(this.position ?? this.unit.offset).fail(reason);
  }
}

export function readAttribute(reader: Reader, spec: Attribute, addressSize: number): Attribute {
  const form = spec.form === Form.indirect ? reader.unsigned() : spec.form;
  const start = reader.position;
  const { encoding } = forms[form] ?? reader.fail(`form ${hex(form)} is not supported`);
  let { value } = spec;
  if (typeof encoding === "number") value = encoding === 0 ? value : reader.fixed(encoding);
  else if (encoding === "address") value = reader.fixed(addressSize);
  else if (encoding === "leb") value = reader.unsigned();
  else if (encoding === "string") reader.skipString();
  else {
    value = encoding.block === "leb" ? reader.unsigned() : reader.fixed(encoding.block);
    reader.skip(value);
  }
  return { name: spec.name, form, value, start, end: reader.position };
}

export function skipAttribute(reader: Reader, spec: Attribute, addressSize: number): void {
  const size = forms[spec.form]?.encoding;
  if (typeof size === "number") reader.skip(size);
  else readAttribute(reader, spec, addressSize);
}

/** The entries of one section, in order and by offset. With millions of them, a `Map` would take most of the time. */
export class EntryIndex {
  readonly all: Entry[] = [];
  readonly #numbers: Uint32Array;

  constructor(sectionLength: number) {
    this.#numbers = new Uint32Array(sectionLength);
  }

  add(offset: number, entry: Entry): void {
    this.#numbers[offset] = this.all.push(entry);
  }

  at(offset: number): Entry | undefined {
    const number = this.#numbers[offset];
    return number > 0 ? this.all[number - 1] : undefined;
  }
}

const NO_BYTES = new Uint8Array();

/** The DWARF sections of a file, by name. */
export class Sections {
  readonly #abbreviations = new Map<number, Map<number, Abbreviation>>();

  constructor(readonly byName: ReadonlyMap<string, Uint8Array>) {}

  reader(name: string, position = 0): Reader {
    return new Reader(name, this.byName.get(name) ?? NO_BYTES, position);
  }

  /** The value of a string attribute that was read with `from`. */
  string({ form, value, start }: Attribute, from: Reader): string {
    if (form === Form.string) return new Reader(from.section, from.bytes, start).string();
    if (form !== Form.strp && form !== Form.lineStrp) from.fail(`form ${hex(form)} is no string`, start);
    return this.reader(form === Form.strp ? ".debug_str" : ".debug_line_str", value).string();
  }

  abbreviationsAt(offset: number): ReadonlyMap<number, Abbreviation> {
    let table = this.#abbreviations.get(offset);
    if (table !== undefined) return table;
    table = new Map();
    const reader = this.reader(".debug_abbrev", offset);
    for (let code = reader.unsigned(); code !== 0; code = reader.unsigned()) {
      const specs: Attribute[] = [];
      table.set(code, { tag: reader.unsigned(), hasChildren: reader.byte() !== 0, specs });
      for (;;) {
        const [name, form] = [reader.unsigned(), reader.unsigned()];
        if (name === 0 && form === 0) break;
        // A constant that a number cannot hold would be written back rounded.
        const value = form === Form.implicitConst ? reader.signed() : 0;
        if (!Number.isSafeInteger(value)) reader.fail("an implicit constant is too large");
        specs.push({ name, form, value });
      }
    }
    this.#abbreviations.set(offset, table);
    return table;
  }
}

const UnitType = { compile: 1, type: 2, partial: 3 } as const;
const SPLIT = "split DWARF (-gsplit-dwarf) is not supported";

export class Unit {
  readonly offset: number;
  readonly version: number;
  readonly type: number;
  readonly addressSize: number;
  /** For a type unit: its signature, and the offset of the type in it. */
  readonly described: { readonly signature: Uint8Array; readonly offset: number } | undefined;
  /** It has its children after `readEntries`. */
  readonly root: Entry;
  readonly #reader: Reader;
  readonly #abbreviations: ReadonlyMap<number, Abbreviation>;
  readonly #bases = new Map<number, number | undefined>();
  readonly #rootHasChildren: boolean;

  constructor(
    readonly sections: Sections,
    section: Reader,
  ) {
    this.offset = section.position;
    const reader = section.contribution();
    this.#reader = reader;
    this.version = reader.fixed(2);
    if (this.version !== 4 && this.version !== 5) {
      reader.fail(`DWARF version ${this.version} is not supported, only 4 and 5`, this.offset);
    }
    const isNew = this.version === 5;
    this.type = isNew ? reader.byte() : section.section === ".debug_types" ? UnitType.type : UnitType.compile;
    if (this.type > UnitType.partial) reader.fail(SPLIT, this.offset);
    const [first, second] = [reader.fixed(isNew ? 1 : 4), reader.fixed(isNew ? 4 : 1)];
    this.addressSize = isNew ? first : second;
    if (this.addressSize !== 4 && this.addressSize !== 8) {
      reader.fail(`an address cannot have ${this.addressSize} bytes`, this.offset);
    }
    this.#abbreviations = sections.abbreviationsAt(isNew ? second : first);
    this.described = this.type === UnitType.type ? { signature: reader.take(8), offset: reader.fixed(4) } : undefined;
    const abbreviation = this.#abbreviation(reader.unsigned());
    this.#rootHasChildren = abbreviation.hasChildren;
    this.root = this.#readEntry(undefined, abbreviation);
    if (this.root.get(At.dwoName) ?? this.root.get(At.gnuDwoName)) reader.fail(SPLIT, this.offset);
  }

  get section(): string {
    return this.#reader.section;
  }

  get bytes(): Uint8Array {
    return this.#reader.bytes;
  }

  readerAt(position: number, end = this.#reader.end): Reader {
    return new Reader(this.section, this.bytes, position, end);
  }

  /** Reads the root's descendants, and enters each entry by its offset in the section. Call it once. */
  readEntries(index: EntryIndex): void {
    const reader = this.#reader;
    index.add(this.offset + 4 + (this.version === 5 ? 8 : 7) + (this.described ? 12 : 0), this.root);
    for (let parent = this.#rootHasChildren ? this.root : undefined; parent !== undefined && !reader.atEnd; ) {
      const offset = reader.position;
      const code = reader.unsigned();
      if (code === 0) {
        parent = parent.parent;
        continue;
      }
      const abbreviation = this.#abbreviation(code);
      const entry = this.#readEntry(parent, abbreviation);
      index.add(offset, entry);
      if (abbreviation.hasChildren) parent = entry;
    }
    while (!reader.atEnd) if (reader.byte() !== 0) reader.fail("entries follow the end of their unit's tree");
  }

  /** The value of one of the root's attributes that say where the unit's part of another section starts. */
  base(name: number): number {
    if (!this.#bases.has(name)) this.#bases.set(name, this.root.get(name)?.value);
    return this.#bases.get(name) ?? this.root.fail(`the unit lacks attribute ${hex(name)}, which its indices need`);
  }

  addressAt(index: number): number {
    return this.sections
      .reader(".debug_addr", this.base(At.addrBase) + index * this.addressSize)
      .fixed(this.addressSize);
  }

  address({ form, value }: Attribute): number {
    return forms[form].kind === "address-index" ? this.addressAt(value) : value;
  }

  string(attribute: Attribute): string {
    const { sections } = this;
    if (forms[attribute.form].kind !== "string-index") return sections.string(attribute, this.#reader);
    const offset = sections.reader(".debug_str_offsets", this.base(At.strOffsetsBase) + 4 * attribute.value).fixed(4);
    return sections.reader(".debug_str", offset).string();
  }

  #abbreviation(code: number): Abbreviation {
    return this.#abbreviations.get(code) ?? this.#reader.fail(`abbreviation ${code} is not defined`);
  }

  #readEntry(parent: Entry | undefined, { tag, specs }: Abbreviation): Entry {
    const entry = new Entry(this, parent, tag, specs, this.#reader.position);
    for (const spec of specs) skipAttribute(this.#reader, spec, this.addressSize);
    return entry;
  }
}

export function readUnits(sections: Sections): Unit[] {
  const units: Unit[] = [];
  for (const name of [".debug_info", ".debug_types"]) {
    for (const reader = sections.reader(name); !reader.atEnd; ) units.push(new Unit(sections, reader));
  }
  return units;
}

/** An entry and its descendants, each before its children. Those that `enters` refuses are left out with theirs. */
export function preorder(root: Entry, enters: (entry: Entry) => boolean = () => true): Entry[] {
  const order: Entry[] = [];
  for (const pending = [root]; pending.length > 0; ) {
    const entry = pending.pop() as Entry;
    order.push(entry);
    const { children = [] } = entry;
    for (let at = children.length - 1; at >= 0; at--) if (enters(children[at])) pending.push(children[at]);
  }
  return order;
}
