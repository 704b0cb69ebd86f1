import type {
  ExternalHandle,
  FunctionHandle,
  GlobalHandle,
  ImportName,
  MemoryHandle,
  Module,
  TableHandle,
} from "@reknit/ir-core";
import type { ByteWriter } from "../binary/byte-writer.js";
import { externalKinds, type IndexSpace } from "../binary/index-space.js";
import { writeValueType } from "../binary/write-type.js";
import type { Code } from "./code.js";
import { declarationOf, writeData, writeElements, writeExpression } from "./segments.js";
import { type TypeSection, writeField } from "./type-section.js";

export const SectionId = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  start: 8,
  elements: 9,
  code: 10,
  data: 11,
  dataCount: 12,
  tag: 13,
} as const;

const TABLE_WITH_INIT = [0x40, 0x00];
const EXCEPTION_ATTRIBUTE = 0x00;

/** A module, and all that was worked out about it for writing. */
export interface Layout {
  readonly module: Module;
  readonly indices: IndexSpace;
  readonly types: TypeSection;
  readonly code: readonly Code[];
  /** Functions that need one more element segment to declare them. */
  readonly undeclared: readonly FunctionHandle[];
  readonly hasDataCount: boolean;
}

interface Section {
  readonly id: number;
  readonly isNeeded: boolean;
  write(): void;
}

/** The standard sections, in the order that they take in a file. */
export function standardSections(writer: ByteWriter, layout: Layout): Section[] {
  const { module, indices, types, code, undeclared } = layout;
  const { start } = module;
  const list = <Item>(id: number, items: readonly Item[], write: (item: Item) => void): Section => ({
    id,
    isNeeded: items.length > 0,
    write: () => writer.vector(items, write),
  });
  const definitions = (kind: ExternalHandle["kind"]): Section => {
    const defined = module.entitiesOf(kind).filter((entity) => entity.import === undefined);
    return list(SectionId[kind], defined, (entity) => writeDefinition(writer, indices, entity));
  };
  const elements = undeclared.length === 0 ? module.elements : [...module.elements, declarationOf(undeclared)];
  return [
    { id: SectionId.type, isNeeded: !types.isEmpty, write: () => types.write(writer) },
    list(SectionId.import, module.imports, (entity) => writeImport(writer, entity)),
    definitions("function"),
    definitions("table"),
    definitions("memory"),
    definitions("tag"),
    definitions("global"),
    list(SectionId.export, module.exports, ({ name, entity }) => {
      writer.name(name);
      writer.byte(externalKinds.indexOf(entity.kind));
      writer.u32(indices.of(entity));
    }),
    { id: SectionId.start, isNeeded: start !== undefined, write: () => start && writer.u32(indices.of(start)) },
    list(SectionId.elements, elements, (segment) => writeElements(writer, indices, segment)),
    { id: SectionId.dataCount, isNeeded: layout.hasDataCount, write: () => writer.u32(module.data.length) },
    list(SectionId.code, code, ({ bytes }) => writer.blob(bytes)),
    list(SectionId.data, module.data, (segment) => writeData(writer, indices, segment)),
  ];
}

function writeImport(writer: ByteWriter, entity: ExternalHandle): void {
  const { module, name } = entity.import as ImportName;
  writer.name(module);
  writer.name(name);
  writer.byte(externalKinds.indexOf(entity.kind));
  writeExternalType(writer, entity);
}

function writeDefinition(writer: ByteWriter, indices: IndexSpace, entity: ExternalHandle): void {
  const { init } = entity as Partial<TableHandle | GlobalHandle>;
  if (entity.kind === "table" && init !== undefined) writer.bytes(TABLE_WITH_INIT);
  writeExternalType(writer, entity);
  if (init !== undefined) writeExpression(writer, indices, init);
}

function writeExternalType(writer: ByteWriter, entity: ExternalHandle): void {
  switch (entity.kind) {
    case "function":
      writer.u32(entity.type.index);
      break;
    case "table":
      writeValueType(writer, entity.type);
      writeLimits(writer, entity);
      break;
    case "memory":
      writeLimits(writer, entity);
      break;
    case "global":
      writeField(writer, entity);
      break;
    case "tag":
      writer.byte(EXCEPTION_ATTRIBUTE);
      writer.u32(entity.type.index);
      break;
  }
}

function writeLimits(writer: ByteWriter, entity: TableHandle | MemoryHandle): void {
  const isShared = entity.kind === "memory" && entity.shared;
  const hasBytePages = entity.kind === "memory" && entity.pageSize === 1n;
  const is64 = entity.addressType === "i64";
  writer.byte((entity.max === undefined ? 0 : 1) | (isShared ? 2 : 0) | (is64 ? 4 : 0) | (hasBytePages ? 8 : 0));
  writer.u64(entity.min);
  if (entity.max !== undefined) writer.u64(entity.max);
  // The logarithm of the page size.
  if (hasBytePages) writer.u32(0);
}
