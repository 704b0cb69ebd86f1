import { type FieldType, type Module, type Signature, type SubType, typeName } from "@reknit/ir-core";
import type { ByteWriter } from "../binary/byte-writer.js";
import { writeValueType } from "../binary/write-type.js";

const codes = { rec: 0x4e, open: 0x50, final: 0x4f, func: 0x60, struct: 0x5f, array: 0x5e } as const;

const blank: SubType = { kind: "func", params: [], results: [], final: true, supertype: undefined };

/** The module's types, followed by those that only the blocks of lowered functions need. */
export class TypeSection {
  readonly #added = new Map<string, { readonly index: number; readonly signature: Signature }>();

  /** The types in `blanked` are written as `() -> ()`, which keeps the indices of the others. */
  constructor(
    private readonly module: Module,
    private readonly blanked: ReadonlySet<number>,
  ) {}

  get isEmpty(): boolean {
    return this.module.types.length + this.#added.size === 0;
  }

  /** The index of a plain function type, which is appended if it is new. */
  indexOf(signature: Signature): number {
    const declared = this.module.findFunctionType(signature);
    if (declared !== undefined && !this.blanked.has(declared.index)) return declared.index;
    const key = `${signature.params.map(typeName)}>${signature.results.map(typeName)}`;
    const entry = this.#added.get(key) ?? { index: this.module.types.length + this.#added.size, signature };
    this.#added.set(key, entry);
    return entry.index;
  }

  write(writer: ByteWriter): void {
    const { types } = this.module;
    writer.u32(types.filter((type) => type.index === type.group.start).length + this.#added.size);
    for (const type of types) {
      if (type.index === type.group.start && type.group.size > 1) {
        writer.byte(codes.rec);
        writer.u32(type.group.size);
      }
      writeSubType(writer, this.blanked.has(type.index) ? blank : type);
    }
    for (const { signature } of this.#added.values()) {
      writer.byte(codes.func);
      writeSignature(writer, signature);
    }
  }
}

function writeSubType(writer: ByteWriter, type: SubType): void {
  if (!type.final || type.supertype !== undefined) {
    writer.byte(type.final ? codes.final : codes.open);
    writer.vector(type.supertype === undefined ? [] : [type.supertype], (index) => writer.u32(index));
  }
  writer.byte(codes[type.kind]);
  if (type.kind === "func") writeSignature(writer, type);
  else if (type.kind === "struct") writer.vector(type.fields, (field) => writeField(writer, field));
  else writeField(writer, type.element);
}

function writeSignature(writer: ByteWriter, { params, results }: Signature): void {
  for (const types of [params, results]) writer.vector(types, (type) => writeValueType(writer, type));
}

/** A global's type is written the same way. */
export function writeField(writer: ByteWriter, { type, mutable }: FieldType): void {
  writeValueType(writer, type);
  writer.byte(mutable ? 1 : 0);
}
