// The sections that declare, import and export functions, tables, memories, globals and tags.
import {
  type AddressType,
  DEFAULT_PAGE_SIZE,
  type ExternalHandle,
  type FunctionHandle,
  type ImportName,
  mostPages,
  printable,
  typeName,
} from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { readFunctionType, readRefType, readValueType } from "../binary/types.js";
import { checkLimit } from "../limits.js";
import { readConstantExpression } from "../validate/constant-expression.js";
import type { Reading } from "./reading.js";

/** In the order of their codes in imports and exports. `read` takes a definition, or with a name an import. */
const externalKinds = [
  { kind: "function", limit: "functions", read: readFunction },
  { kind: "table", limit: "tables", read: readTable },
  { kind: "memory", limit: "memories", read: readMemory },
  { kind: "global", limit: "globals", read: readGlobal },
  { kind: "tag", limit: "tags", read: readTag },
] as const;

const HAS_MAXIMUM = 1;
const SHARED = 2;
const ADDRESS_64 = 4;
const HAS_PAGE_SIZE = 8;
const TABLE_WITH_INITIALIZER = 0x40;

const maxTableSize = { i32: (1n << 32n) - 1n, i64: (1n << 64n) - 1n };

export function readImportSection(reader: ByteReader, reading: Reading): void {
  for (let entry = 0, count = reader.count("imports"); entry < count; entry++) {
    reading.enter(entry);
    const start = reader.position;
    const name = { module: reader.name(), name: reader.name() };
    if (name.name === "") reader.refuseProposal("compact import kind", reader.peek(), reader.position);
    const { limit, read } = externalKinds[reader.flags("import kind", externalKinds.length - 1, "import kind")];
    checkLimit(limit, read(reader, reading, name).index + 1, start);
  }
}

/** The reader of the section that defines entities of one kind. */
export function definitionSection(kind: ExternalHandle["kind"]): (reader: ByteReader, reading: Reading) => void {
  const { limit, read } = externalKinds.find((entry) => entry.kind === kind) as (typeof externalKinds)[number];
  return (reader, reading) => {
    const imported = reading.module.entitiesOf(kind).length;
    for (let entry = 0, count = reader.count(limit, imported); entry < count; entry++) {
      reading.enter(entry);
      read(reader, reading);
    }
    if (kind === "function") reading.definedFunctions = reading.module.functions.slice(imported);
  };
}

export function readExportSection(reader: ByteReader, reading: Reading): void {
  const { module, validator } = reading;
  const names = new Set<string>();
  for (let left = reader.count("exports"); left > 0; left--) {
    reading.enter(names.size);
    const start = reader.position;
    const name = reader.name();
    if (names.has(name)) reader.fail(`duplicate export name "${printable(name)}"`, start);
    names.add(name);
    const { kind } = externalKinds[reader.flags("export kind", externalKinds.length - 1)];
    const entity = reader.itemOf(module.entitiesOf(kind), kind);
    if (entity.kind === "function") validator.declaredFunctions.add(entity);
    module.addExport(name, entity);
  }
}

export function readStartSection(reader: ByteReader, { module }: Reading): void {
  const start = reader.position;
  module.start = reader.itemOf(module.functions, "function");
  const { params, results } = module.start.type;
  if (params.length + results.length > 0) reader.fail("the start function may have no parameters or results", start);
}

function readFunction(reader: ByteReader, { module }: Reading, name?: ImportName): FunctionHandle {
  return module.addFunction({ type: readFunctionType(reader, module), import: name });
}

function readTable(reader: ByteReader, { module, validator }: Reading, name?: ImportName): ExternalHandle {
  const start = reader.position;
  const hasInitializer = name === undefined && reader.accept(TABLE_WITH_INITIALIZER);
  if (hasInitializer) reader.flags("table flags", 0);
  const type = readRefType(reader, module.types.length);
  const { addressType, min, max } = readSize(reader, "table");
  if (name === undefined && !hasInitializer && !type.nullable) {
    reader.fail(`type mismatch: a table of ${typeName(type)} needs an initializer`, start);
  }
  const init = hasInitializer ? readConstantExpression(reader, validator, type) : undefined;
  return module.addTable({ type, addressType, min, max, init, import: name });
}

function readMemory(reader: ByteReader, { module }: Reading, name?: ImportName): ExternalHandle {
  return module.addMemory({ ...readSize(reader, "memory"), import: name });
}

function readGlobal(reader: ByteReader, { module, validator }: Reading, name?: ImportName): ExternalHandle {
  const type = readValueType(reader, module.types.length);
  const mutable = reader.flags("mutability", 1, "global mutability") === 1;
  const init = name === undefined ? readConstantExpression(reader, validator, type) : undefined;
  return module.addGlobal({ type, mutable, init, import: name });
}

function readTag(reader: ByteReader, { module }: Reading, name?: ImportName): ExternalHandle {
  const start = reader.position;
  reader.flags("tag attribute", 0);
  const type = readFunctionType(reader, module);
  reader.refuseProposal("tag result count", type.results.length, start, "a tag's type may have no results without it");
  return module.addTag({ type, import: name });
}

interface Size {
  readonly addressType: AddressType;
  readonly min: bigint;
  readonly max: bigint | undefined;
  readonly shared: boolean;
  readonly pageSize: bigint;
}

function readSize(reader: ByteReader, kind: "table" | "memory"): Size {
  const start = reader.position;
  if (kind === "table") reader.refuseProposal("table limits flags", reader.peek(), start);
  const flags = reader.flags(
    "limits flags",
    HAS_MAXIMUM | SHARED | ADDRESS_64 | (kind === "memory" ? HAS_PAGE_SIZE : 0),
  );
  const shared = (flags & SHARED) !== 0;
  const addressType = flags & ADDRESS_64 ? "i64" : "i32";
  const min = reader.u64();
  const max = flags & HAS_MAXIMUM ? reader.u64() : undefined;
  const pageSize = flags & HAS_PAGE_SIZE ? readPageSize(reader) : DEFAULT_PAGE_SIZE;
  const bound = kind === "memory" ? mostPages({ addressType, pageSize }) : maxTableSize[addressType];
  if (max !== undefined && min > max) reader.fail(`a ${kind}'s minimum size ${min} is above its maximum ${max}`, start);
  if ((max ?? min) > bound) {
    reader.fail(`a ${kind}'s size may be at most ${bound}, not ${max ?? min}`, start);
  }
  if (shared && max === undefined) reader.fail("a shared memory must have a maximum size", start);
  return { addressType, min, max, shared, pageSize };
}

function readPageSize(reader: ByteReader): bigint {
  const start = reader.position;
  const exponent = reader.u32();
  if (exponent !== 0 && exponent !== 16) reader.fail(`a page's size must be 1 or 65536, not 2^${exponent}`, start);
  return 1n << BigInt(exponent);
}
