// One table of .debug_line: its files, and the program that gives its rows.
import { bytesOf, decodeText, type Reader, Writer } from "../bytes.js";
import { At, Form } from "./constants.js";
import { type Attribute, readAttribute, type Unit } from "./units.js";

export interface Row {
  readonly address: number;
  readonly file: number;
  /** 0 for code that has none. */
  readonly line: number;
  readonly column: number;
  readonly flags: number;
  readonly discriminator: number;
}

export const Flag = { statement: 1, basicBlock: 2, prologueEnd: 4, epilogueBegin: 8 } as const;

export interface Sequence {
  readonly rows: readonly Row[];
  readonly end: number;
}

interface File {
  readonly name: string;
  readonly directory: number;
  readonly md5?: Uint8Array;
  readonly source?: string;
}

const Op = {
  extended: 0,
  copy: 1,
  advancePc: 2,
  advanceLine: 3,
  setFile: 4,
  setColumn: 5,
  negateStmt: 6,
  setBasicBlock: 7,
  constAddPc: 8,
  fixedAdvancePc: 9,
  setPrologueEnd: 10,
  setEpilogueBegin: 11,
} as const;
const Extended = { endSequence: 1, setAddress: 2, defineFile: 3, setDiscriminator: 4 } as const;
const Content = { path: 1, directory: 2, md5: 5, source: 0x2001 } as const;
const flagOps = [
  [Flag.basicBlock, Op.setBasicBlock],
  [Flag.prologueEnd, Op.setPrologueEnd],
  [Flag.epilogueBegin, Op.setEpilogueBegin],
] as const;

/** What the written programs use. */
const [LINE_BASE, LINE_RANGE, OPCODE_BASE] = [-5, 14, 13];
const OPERAND_COUNTS = Uint8Array.of(0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1);

export const isAbsolute = (path: string): boolean => /^([/\\]|[A-Za-z]:[/\\])/.test(path);
const join = (base: string, path: string): string =>
  base === "" || isAbsolute(path) ? path : `${base.replace(/\/$/, "")}/${path}`;

export class LineTable {
  readonly sequences: Sequence[] = [];
  readonly #version: number;
  /** By index. The first is the compilation's own, and before version 5 the first file does not exist. */
  readonly #directories: string[] = [];
  readonly #files: File[] = [];
  readonly #adopted = new Map<File, number>();
  readonly #names: (string | undefined)[] = [];
  #byPath: Map<string, number> | undefined;

  constructor(
    readonly unit: Unit,
    section: Reader,
  ) {
    const reader = section.contribution();
    this.#version = reader.fixed(2);
    if (this.#version < 2 || this.#version > 5) reader.fail(`a line table has version ${this.#version}`);
    if (this.#version === 5) reader.skip(2);
    const header = reader.part(reader.fixed(4));
    const step = header.byte();
    if (this.#version >= 4) header.skip(1);
    const [isStatement, lineBase, lineRange] = [header.byte() !== 0, (header.byte() << 24) >> 24, header.byte()];
    if (lineRange === 0) header.fail("a line table's line range is 0");
    const operandCounts = header.take(Math.max(0, header.byte() - 1));
    if (this.#version === 5) {
      for (const { name } of this.#readEntries(header)) this.#directories.push(name);
      for (const file of this.#readEntries(header)) this.#files.push(file);
    } else {
      const directory = unit.root.get(At.compDir);
      this.#directories.push(directory === undefined ? "" : unit.string(directory));
      for (let name = header.string(); name !== ""; name = header.string()) this.#directories.push(name);
      this.#files.push({ name: "", directory: 0 });
      for (let name = header.string(); name !== ""; name = header.string()) this.#readOldFile(name, header);
    }
    while (!reader.atEnd) this.#readSequence(reader, { step, isStatement, lineBase, lineRange, operandCounts });
  }

  /** As the compiler was given it, which may be relative to where that ran. */
  #pathOf(index: number): string | undefined {
    const file = this.#files[index];
    if (!file?.name) return undefined;
    return join(file.directory === 0 ? "" : (this.#directories[file.directory] ?? ""), file.name);
  }

  /** This table's index for a file of another table, which it gains if need be. */
  adopt(from: LineTable, index: number): number | undefined {
    const file = from.#files[index];
    if (!file?.name) return undefined;
    if (from === this) return index;
    if (!this.#adopted.has(file)) {
      const [own, base] = [this.#directories[0], from.#directories[0] ?? ""];
      const relative = from.#directories[file.directory] ?? "";
      const path = file.directory === 0 || base === own ? relative : join(base, relative);
      // Units split one path into folder and name at different places, and a table must not have it twice.
      const whole = join(own ?? "", join(path, file.name));
      this.#byPath ??= new Map(this.#files.map((_, at) => [join(own ?? "", this.#pathOf(at) ?? ""), at]));
      if (!this.#byPath.has(whole)) {
        let directory = path === "" ? 0 : this.#directories.indexOf(path);
        if (directory < 0) directory = this.#directories.push(path) - 1;
        this.#byPath.set(whole, this.#files.push({ ...file, directory }) - 1);
      }
      this.#adopted.set(file, this.#byPath.get(whole) as number);
    }
    return this.#adopted.get(file);
  }

  /** A file's path, as text. */
  nameOf(index: number): string | undefined {
    const path = this.#names[index] === undefined ? this.#pathOf(index) : undefined;
    if (path !== undefined) this.#names[index] = decodeText(bytesOf(path));
    return this.#names[index];
  }

  write(writer: Writer, sequences: readonly Sequence[]): void {
    writer.sized(() => {
      writer.fixed(Math.max(4, this.#version), 2);
      if (this.#version === 5) writer.fixed(this.unit.addressSize, 2);
      writer.sized(() => {
        writer.bytes(Uint8Array.of(1, 1, 1, LINE_BASE, LINE_RANGE, OPCODE_BASE, ...OPERAND_COUNTS));
        if (this.#version === 5) this.#writeFiles(writer);
        else this.#writeOldFiles(writer);
      });
      for (const sequence of sequences) writeSequence(writer, sequence, this.unit.addressSize);
    });
  }

  #readOldFile(name: string, reader: Reader): void {
    this.#files.push({ name, directory: reader.unsigned() });
    reader.unsigned();
    reader.unsigned();
  }

  #readEntries(reader: Reader): File[] {
    const specs = Array.from(
      { length: reader.byte() },
      (): Attribute => ({ name: reader.unsigned(), form: reader.unsigned(), value: 0 }),
    );
    const count = reader.unsigned();
    if (count > reader.end - reader.position) reader.fail(`${count} files cannot fit in a line table's header`);
    return Array.from({ length: count }, () => {
      const fields = specs.map((spec) => readAttribute(reader, spec, this.unit.addressSize));
      const [path, directory, md5, source] = Object.values(Content).map((code) =>
        fields.find(({ name }) => name === code),
      );
      return {
        name: this.unit.sections.string(path ?? reader.fail("a file has no path"), reader),
        directory: directory?.value ?? 0,
        md5: md5?.form === Form.data16 ? reader.bytes.subarray(md5.start, md5.end) : undefined,
        source: source && this.unit.sections.string(source, reader),
      };
    });
  }

  #readSequence(reader: Reader, { step, isStatement, lineBase, lineRange, operandCounts }: Encoding): void {
    const rows: Row[] = [];
    let [address, file, line, column, discriminator] = [0, 1, 1, 0, 0];
    let flags: number = isStatement ? Flag.statement : 0;
    const addRow = (): void => {
      rows.push({ address, file, line: line >>> 0, column, flags, discriminator });
      flags &= Flag.statement;
      discriminator = 0;
    };
    for (;;) {
      const op = reader.byte();
      const special = op - operandCounts.length - 1;
      if (special >= 0) {
        address += step * Math.floor(special / lineRange);
        line += lineBase + (special % lineRange);
        addRow();
      } else if (op === Op.extended) {
        const operands = reader.part(reader.unsigned());
        const kind = operands.byte();
        if (kind === Extended.endSequence) break;
        if (kind === Extended.setAddress) address = operands.fixed(Math.min(8, operands.end - operands.position));
        else if (kind === Extended.setDiscriminator) discriminator = operands.unsigned();
        else if (kind === Extended.defineFile) this.#readOldFile(operands.string(), operands);
      } else if (op === Op.copy) addRow();
      else if (op === Op.advancePc) address += step * reader.unsigned();
      else if (op === Op.advanceLine) line += reader.signed();
      else if (op === Op.setFile) file = reader.unsigned();
      else if (op === Op.setColumn) column = reader.unsigned();
      else if (op === Op.negateStmt) flags ^= Flag.statement;
      else if (op === Op.constAddPc) address += step * Math.floor((254 - operandCounts.length) / lineRange);
      else if (op === Op.fixedAdvancePc) address += reader.fixed(2);
      else {
        flags |= flagOps.find(([, code]) => code === op)?.[0] ?? 0;
        for (let left = operandCounts[op - 1]; left > 0; left--) reader.unsigned();
      }
    }
    // Binaryen leaves rows out of order.
    if (rows.length > 0) this.sequences.push({ rows: rows.sort((a, b) => a.address - b.address), end: address });
  }

  #writeOldFiles(writer: Writer): void {
    for (const directory of this.#directories.slice(1)) writer.string(directory);
    writer.byte(0);
    for (const { name, directory } of this.#files.slice(1)) {
      writer.string(name);
      for (const field of [directory, 0, 0]) writer.unsigned(field);
    }
    writer.byte(0);
  }

  #writeFiles(writer: Writer): void {
    writer.bytes(Uint8Array.of(1, Content.path, Form.string));
    writer.unsigned(this.#directories.length);
    for (const directory of this.#directories) writer.string(directory);
    const hasMd5 = this.#files.every(({ md5 }) => md5 !== undefined);
    const hasSource = this.#files.some(({ source }) => source !== undefined);
    const format: number[] = [Content.path, Form.string, Content.directory, Form.udata];
    if (hasMd5) format.push(Content.md5, Form.data16);
    if (hasSource) format.push(Content.source, Form.string);
    for (const number of [format.length / 2, ...format, this.#files.length]) writer.unsigned(number);
    for (const { name, directory, md5, source = "" } of this.#files) {
      writer.string(name);
      writer.unsigned(directory);
      if (hasMd5) writer.bytes(md5 as Uint8Array);
      if (hasSource) writer.string(source);
    }
  }
}

/** How a table's program is encoded. */
interface Encoding {
  readonly step: number;
  readonly isStatement: boolean;
  readonly lineBase: number;
  readonly lineRange: number;
  readonly operandCounts: Uint8Array;
}

function writeSequence(writer: Writer, { rows, end }: Sequence, addressSize: number): void {
  const operation = (op: number, operand: number): void => {
    writer.byte(op);
    writer.unsigned(operand);
  };
  operation(Op.extended, 1 + addressSize);
  writer.byte(Extended.setAddress);
  writer.fixed(rows[0].address, addressSize);
  let last: Row = { address: rows[0].address, file: 1, line: 1, column: 0, flags: Flag.statement, discriminator: 0 };
  for (const row of rows) {
    if (row.file !== last.file) operation(Op.setFile, row.file);
    if (row.column !== last.column) operation(Op.setColumn, row.column);
    if ((row.flags ^ last.flags) & Flag.statement) writer.byte(Op.negateStmt);
    if (row.flags > Flag.statement) for (const [flag, op] of flagOps) if (row.flags & flag) writer.byte(op);
    if (row.discriminator !== 0) {
      const operands = new Writer();
      operands.byte(Extended.setDiscriminator);
      operands.unsigned(row.discriminator);
      writer.byte(Op.extended);
      writer.blob(operands.finish());
    }
    const [bytes, lines] = [row.address - last.address, row.line - last.line];
    const isNear = lines >= LINE_BASE && lines < LINE_BASE + LINE_RANGE;
    if (!isNear) {
      writer.byte(Op.advanceLine);
      writer.signed(lines);
    }
    const special = OPCODE_BASE + (isNear ? lines : 0) - LINE_BASE;
    const fits = special + LINE_RANGE * bytes <= 0xff;
    if (!fits) operation(Op.advancePc, bytes);
    writer.byte(special + (fits ? LINE_RANGE * bytes : 0));
    last = row;
  }
  operation(Op.advancePc, end - last.address);
  operation(Op.extended, 1);
  writer.byte(Extended.endSequence);
}
