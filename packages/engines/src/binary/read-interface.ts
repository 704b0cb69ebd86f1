import type { ExportEntry, ExternType, ImportEntry, Limits, ModuleInterface, Signature } from "../api.js";
import { EngineError } from "../errors.js";
import type { ValueType } from "../values.js";
import { externKinds, valueTypeCodes } from "./codes.js";

// Engines judge Reknit's decoder, so they must not lean on it. This reader sees only modules that an engine accepted.

/** Reads the imports and exports of a valid module. */
export function readInterface(bytes: Uint8Array): ModuleInterface {
  return new InterfaceReader(bytes).read();
}

const typesByCode = new Map<number, ValueType>([
  ...Object.entries(valueTypeCodes).map(([type, code]): [number, ValueType] => [code, type as ValueType]),
  [0x72, "externref"], // noextern
  [0x73, "funcref"], // nofunc
  [0x74, "exnref"], // noexn
]);
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** A type index stands for a reference to that type, which may be defined later. */
type RawType = ValueType | number;

class InterfaceReader {
  readonly #bytes: Uint8Array;
  #at = 8;
  /** Undefined for a struct or an array. */
  readonly #types: ({ params: RawType[]; results: RawType[] } | undefined)[] = [];
  readonly #spaces: ExternType[][] = externKinds.map(() => []);

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  read(): ModuleInterface {
    let imports: ImportEntry[] = [];
    while (this.#at < this.#bytes.length) {
      const id = this.#byte();
      const end = this.#index() + this.#at;
      const definedKind = [3, 4, 5, 6, 13].indexOf(id);
      if (id === 1) this.#vector(() => this.#typeGroup());
      else if (id === 2) imports = this.#vector(() => this.#import());
      else if (id === 7) return { imports, exports: this.#vector(() => this.#export()) };
      else if (definedKind >= 0) this.#vector(() => this.#definition(definedKind));
      this.#at = end;
    }
    return { imports, exports: [] };
  }

  #import(): ImportEntry {
    return { module: this.#name(), name: this.#name(), ...this.#declare(this.#byte()) };
  }

  #export(): ExportEntry {
    return { name: this.#name(), ...this.#spaces[this.#byte()][this.#index()] };
  }

  #definition(kind: number): void {
    const tableWithInitializer = externKinds[kind] === "table" && this.#take(0x40) && this.#take(0);
    this.#declare(kind);
    if (tableWithInitializer || externKinds[kind] === "global") this.#skipConstant();
  }

  #declare(kind: number): ExternType {
    const type = this.#externType(externKinds[kind]);
    this.#spaces[kind].push(type);
    return type;
  }

  #externType(kind: ExternType["kind"]): ExternType {
    switch (kind) {
      case "function":
        return { kind, signature: this.#signature() };
      case "table":
        return { kind, element: this.#resolve(this.#rawType()), limits: this.#limits() };
      case "memory":
        return { kind, limits: this.#limits() };
      case "global":
        return { kind, type: this.#resolve(this.#rawType()), mutable: this.#byte() === 1 };
      case "tag":
        this.#byte();
        return { kind, signature: this.#signature() };
    }
  }

  #typeGroup(): void {
    if (this.#take(0x4e)) this.#vector(() => this.#subtype());
    else this.#subtype();
  }

  #subtype(): void {
    if (this.#take(0x50) || this.#take(0x4f)) this.#vector(() => this.#index());
    const types = (): RawType[] => this.#vector(() => this.#rawType());
    const field = (): unknown => [this.#rawType(), this.#byte()];
    const form = this.#byte();
    if (form === 0x5f) this.#vector(field);
    else if (form === 0x5e) field();
    this.#types.push(form === 0x60 ? { params: types(), results: types() } : undefined);
  }

  #signature(): Signature {
    const { params = [], results = [] } = this.#types[this.#index()] ?? {};
    return { params: params.map((type) => this.#resolve(type)), results: results.map((type) => this.#resolve(type)) };
  }

  #rawType(): RawType {
    const hasHeapType = this.#take(0x63) || this.#take(0x64);
    const isAbstract = (this.#bytes[this.#at] & 0xc0) === 0x40;
    return hasHeapType && !isAbstract ? this.#index() : (typesByCode.get(this.#byte()) ?? "anyref");
  }

  #resolve(type: RawType): ValueType {
    if (typeof type === "string") return type;
    return this.#types[type] ? "funcref" : "anyref";
  }

  #limits(): Limits {
    const flags = this.#byte();
    const min = this.#bigIndex();
    return { min, max: flags & 1 ? this.#bigIndex() : undefined, shared: (flags & 2) !== 0, is64: (flags & 4) !== 0 };
  }

  #skipConstant(): void {
    for (let opcode = this.#byte(); opcode !== 0x0b; opcode = this.#byte()) {
      if (opcode === 0x43) this.#at += 4;
      else if (opcode === 0x44) this.#at += 8;
      else if (opcode === 0xfd) this.#at = this.#index() === 12 ? this.#at + 16 : this.#at;
      else if (opcode === 0xfb) this.#skipGcImmediates(this.#index());
      else if ([0x23, 0x41, 0x42, 0xd0, 0xd2].includes(opcode)) this.#index();
    }
  }

  #skipGcImmediates(opcode: number): void {
    const arrayNewFixed = 8;
    if (opcode <= arrayNewFixed) this.#index();
    if (opcode === arrayNewFixed) this.#index();
  }

  #vector<Item>(item: () => Item): Item[] {
    return Array.from({ length: this.#index() }, item);
  }

  #name(): string {
    const length = this.#index();
    this.#at += length;
    return utf8.decode(this.#bytes.subarray(this.#at - length, this.#at));
  }

  #bigIndex(): bigint {
    for (let value = 0n, shift = 0n; ; shift += 7n) {
      const byte = this.#byte();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  #index(): number {
    return this.#bytes[this.#at] < 0x80 ? this.#byte() : Number(this.#bigIndex());
  }

  #take(byte: number): boolean {
    const matches = this.#bytes[this.#at] === byte;
    if (matches) this.#at++;
    return matches;
  }

  #byte(): number {
    if (this.#at >= this.#bytes.length) throw new EngineError("compile", "the module uses an unknown extension");
    return this.#bytes[this.#at++];
  }
}
