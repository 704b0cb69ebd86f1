import {
  type ConstantExpression,
  type DataHandle,
  type ElementsHandle,
  operators,
  type RefType,
  refType,
  typeName,
} from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { readRefType } from "../binary/types.js";
import { checkLimit } from "../limits.js";
import { readConstantExpression } from "../validate/constant-expression.js";
import type { Reading } from "./reading.js";

const INACTIVE = 1;
/** An active segment names its table or memory. An inactive element segment is only a declaration. */
const EXPLICIT = 2;
const EXPRESSIONS = 4;

export function readElementSection(reader: ByteReader, reading: Reading): void {
  const { module, validator } = reading;
  const readFunction = (): ConstantExpression => {
    const imm = reader.itemOf(module.functions, "function");
    validator.declaredFunctions.add(imm);
    return [{ op: operators["ref.func"], imm }];
  };
  for (let left = reader.count("element segments"); left > 0; left--) {
    reading.enter(module.elements.length);
    const start = reader.position;
    const flags = reader.u32();
    if (flags > (INACTIVE | EXPLICIT | EXPRESSIONS)) reader.fail(`malformed element segment kind ${flags}`, start);
    const mode = readElementMode(reader, reading, flags);
    const type = readElementType(reader, reading, flags);
    if (typeof mode !== "string" && !module.isSubtype(type, mode.table.type)) {
      reader.fail(`type mismatch: a table of ${typeName(mode.table.type)} cannot hold ${typeName(type)}`, start);
    }
    const readExpression = (): ConstantExpression => readConstantExpression(reader, validator, type);
    const items = reader.vector(flags & EXPRESSIONS ? readExpression : readFunction, "items in an element segment");
    module.addElements({ type, mode, items });
  }
}

function readElementMode(reader: ByteReader, { module, validator }: Reading, flags: number): ElementsHandle["mode"] {
  if (flags & INACTIVE) return flags & EXPLICIT ? "declared" : "passive";
  const table = readDestination(reader, module.tables, "table", flags);
  return { table, offset: readConstantExpression(reader, validator, table.addressType) };
}

function readElementType(reader: ByteReader, { module }: Reading, flags: number): RefType {
  const isStated = (flags & (INACTIVE | EXPLICIT)) !== 0;
  if (flags & EXPRESSIONS) return isStated ? readRefType(reader, module.types.length) : refType("func");
  if (isStated) reader.flags("element kind", 0);
  return refType("func", false);
}

export function readDataCountSection(reader: ByteReader, reading: Reading): void {
  const start = reader.position;
  reading.dataCount = reader.u32();
  checkLimit("data segments", reading.dataCount, start);
}

export function readDataSection(reader: ByteReader, reading: Reading): void {
  const { module, validator } = reading;
  for (let left = reader.count("data segments"); left > 0; left--) {
    reading.enter(module.data.length);
    const start = reader.position;
    const flags = reader.u32();
    if (flags > EXPLICIT) reader.fail(`malformed data segment kind ${flags}`, start);
    let mode: DataHandle["mode"] = "passive";
    if (flags !== INACTIVE) {
      const memory = readDestination(reader, module.memories, "memory", flags);
      mode = { memory, offset: readConstantExpression(reader, validator, memory.addressType) };
    }
    module.addData({ mode, bytes: reader.take(reader.u32()) });
  }
}

function readDestination<Handle>(reader: ByteReader, list: readonly Handle[], kind: string, flags: number): Handle {
  return flags & EXPLICIT ? reader.itemOf(list, kind) : (list[0] ?? reader.fail(`unknown ${kind} 0`));
}
