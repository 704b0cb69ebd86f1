import type { DefinedType, FieldType, Module, SubType, ValueType } from "@reknit/ir-core";
import { type ByteReader, hex } from "../binary/byte-reader.js";
import { readValueType } from "../binary/types.js";
import { checkLimit } from "../limits.js";
import type { Reading } from "./reading.js";

const RECURSION_GROUP = 0x4e;
const FINAL_SUBTYPE = 0x4f;
const OPEN_SUBTYPE = 0x50;
const ARRAY = 0x5e;
const STRUCT = 0x5f;
const FUNCTION = 0x60;
const I16 = 0x77;
const I8 = 0x78;

export function readTypeSection(reader: ByteReader, reading: Reading): void {
  const { module } = reading;
  /** By type index: how many supertypes are above it. */
  const depths: number[] = [];
  for (let groups = reader.count("recursion groups"); groups > 0; groups--) {
    const first = module.types.length;
    const size = reader.accept(RECURSION_GROUP) ? reader.count("types", first) : 1;
    checkLimit("types", first + size, reader.position);
    const members: SubType[] = [];
    const offsets: number[] = [];
    while (members.length < size) {
      reading.enter(first + members.length);
      const offset = reader.position;
      const member = readSubType(reader, first + members.length, first + size);
      const depth = member.supertype === undefined ? 0 : depths[member.supertype] + 1;
      checkLimit("supertypes above a type", depth, offset);
      depths.push(depth);
      members.push(member);
      offsets.push(offset);
    }
    for (const type of module.addTypeGroup(members)) {
      reading.enter(type.index);
      const fault = supertypeFault(module, type);
      if (fault !== undefined) reader.fail(`type ${type.index} ${fault}`, offsets[type.index - first]);
    }
  }
}

function readSubType(reader: ByteReader, index: number, typeCount: number): SubType {
  const start = reader.position;
  const final = !reader.accept(OPEN_SUBTYPE);
  const supertypes = !final || reader.accept(FINAL_SUBTYPE) ? reader.vector(() => reader.u32()) : [];
  if (supertypes.length > 1) reader.fail(`type ${index} has more than one supertype`, start);
  const supertype = supertypes.at(0);
  if (supertype !== undefined && supertype >= index) {
    reader.fail(`type ${index} must come after its supertype ${supertype}`, start);
  }
  const value = (): ValueType => readValueType(reader, typeCount);
  const field = (): FieldType => ({
    type: reader.accept(I8) ? "i8" : reader.accept(I16) ? "i16" : value(),
    mutable: reader.flags("mutability", 1) === 1,
  });
  const form = reader.byte();
  switch (form) {
    case FUNCTION: {
      const params = reader.vector(value, "parameters");
      return { kind: "func", params, results: reader.vector(value, "results"), final, supertype };
    }
    case STRUCT:
      return { kind: "struct", fields: reader.vector(field, "fields in a struct"), final, supertype };
    case ARRAY:
      return { kind: "array", element: field(), final, supertype };
    default:
      reader.refuseProposal("type definition", form, reader.position - 1);
      return reader.fail(`malformed type definition ${hex(form)}`, reader.position - 1);
  }
}

function supertypeFault(module: Module, type: DefinedType): string | undefined {
  if (type.supertype === undefined) return undefined;
  const supertype = module.types[type.supertype];
  if (supertype.final) return `extends type ${supertype.index}, which is final`;
  return refines(module, type, supertype) ? undefined : `does not match its supertype ${supertype.index}`;
}

function refines(module: Module, sub: SubType, sup: SubType): boolean {
  // Packed types are strings as numbers are, and so match only themselves.
  const matches = (a: FieldType["type"], b: FieldType["type"]): boolean =>
    module.isSubtype(a as ValueType, b as ValueType);
  const allMatch = (a: readonly ValueType[], b: readonly ValueType[]): boolean =>
    a.length === b.length && a.every((type, index) => matches(type, b[index]));
  const fieldMatches = (a: FieldType | undefined, b: FieldType): boolean =>
    a?.mutable === b.mutable && matches(a.type, b.type) && (!a.mutable || matches(b.type, a.type));
  switch (sub.kind) {
    case "func":
      return sup.kind === "func" && allMatch(sup.params, sub.params) && allMatch(sub.results, sup.results);
    case "struct":
      return sup.kind === "struct" && sup.fields.every((field, index) => fieldMatches(sub.fields[index], field));
    case "array":
      return sup.kind === "array" && fieldMatches(sub.element, sup.element);
  }
}
