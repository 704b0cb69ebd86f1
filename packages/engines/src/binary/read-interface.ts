import type { ExportEntry, ExternType, ImportEntry, Limits, ModuleInterface, Signature } from "../api.js";
import type { ValueType } from "../values.js";
import { externKinds, sectionIds, valueTypeCodes } from "./codes.js";
import { skipConstant } from "./instructions.js";
import { Reader, unknownExtension } from "./reader.js";

/** What the sections up to the exports say. */
export interface Declarations extends ModuleInterface {
  readonly typeCount: number;
  readonly counts: Readonly<Record<"function" | "global", number>>;
  /** A memory is visible if it is imported or exported. */
  readonly memories: readonly (Limits & { readonly isVisible: boolean })[];
  /** The functions that the initializers of tables and globals name. */
  readonly inConstants: readonly number[];
}

/** Reads the imports and exports of a valid module. */
export function readInterface(bytes: Uint8Array): ModuleInterface {
  return new InterfaceReader(bytes, 8).read();
}

export function readDeclarations(bytes: Uint8Array): Declarations {
  return new InterfaceReader(bytes, 8).declarations();
}

const typesByCode = new Map<number, ValueType>([
  ...Object.entries(valueTypeCodes).map(([type, code]): [number, ValueType] => [code, type as ValueType]),
  [0x72, "externref"], // noextern
  [0x73, "funcref"], // nofunc
  [0x74, "exnref"], // noexn
]);

/** A type index stands for a reference to that type, which may be defined later. */
type RawType = ValueType | number;

class InterfaceReader extends Reader {
  /** Undefined for a struct or an array. */
  readonly #types: ({ params: RawType[]; results: RawType[] } | undefined)[] = [];
  readonly #spaces: ExternType[][] = externKinds.map(() => []);
  readonly #inConstants: number[] = [];

  declarations(): Declarations {
    const { imports, exports } = this.read();
    const [functions, , memories, globals] = this.#spaces;
    const visible = new Set([...imports, ...exports].map((entry) => "limits" in entry && entry.limits));
    return {
      imports,
      exports,
      typeCount: this.#types.length,
      counts: { function: functions.length, global: globals.length },
      memories: memories
        .filter((type) => type.kind === "memory")
        .map(({ limits }) => ({ ...limits, isVisible: visible.has(limits) })),
      inConstants: this.#inConstants,
    };
  }

  read(): ModuleInterface {
    let imports: ImportEntry[] = [];
    while (!this.isDone) {
      const id = this.byte();
      const end = this.index() + this.at;
      const definedKind = externKinds.findIndex((kind) => sectionIds[kind] === id);
      if (id === sectionIds.type) this.vector(() => this.#typeGroup());
      else if (id === sectionIds.import) imports = this.vector(() => this.#import());
      else if (id === sectionIds.export) return { imports, exports: this.vector(() => this.#export()) };
      else if (definedKind >= 0) this.vector(() => this.#definition(definedKind));
      this.at = end;
    }
    return { imports, exports: [] };
  }

  #import(): ImportEntry {
    return { module: this.name(), name: this.name(), ...this.#declare(this.byte()) };
  }

  #export(): ExportEntry {
    return { name: this.name(), ...this.#spaces[this.byte()][this.index()] };
  }

  #definition(kind: number): void {
    const tableWithInitializer = externKinds[kind] === "table" && this.take(0x40) && this.take(0);
    this.#declare(kind);
    if (tableWithInitializer || externKinds[kind] === "global")
      skipConstant(this, (index) => this.#inConstants.push(index));
  }

  #declare(kind: number): ExternType {
    if (kind >= externKinds.length) throw unknownExtension();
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
        return { kind, type: this.#resolve(this.#rawType()), mutable: this.byte() === 1 };
      case "tag":
        this.byte();
        return { kind, signature: this.#signature() };
    }
  }

  #typeGroup(): void {
    if (this.take(0x4e)) this.vector(() => this.#subtype());
    else this.#subtype();
  }

  #subtype(): void {
    if (this.take(0x50) || this.take(0x4f)) this.vector(() => this.index());
    const types = (): RawType[] => this.vector(() => this.#rawType());
    const field = (): unknown => [this.#rawType(), this.byte()];
    const form = this.byte();
    if (form === 0x5f) this.vector(field);
    else if (form === 0x5e) field();
    this.#types.push(form === 0x60 ? { params: types(), results: types() } : undefined);
  }

  #signature(): Signature {
    const { params = [], results = [] } = this.#types[this.index()] ?? {};
    return { params: params.map((type) => this.#resolve(type)), results: results.map((type) => this.#resolve(type)) };
  }

  #rawType(): RawType {
    const hasHeapType = this.take(0x63) || this.take(0x64);
    const isAbstract = (this.bytes[this.at] & 0xc0) === 0x40;
    return hasHeapType && !isAbstract ? this.index() : (typesByCode.get(this.byte()) ?? "anyref");
  }

  #resolve(type: RawType): ValueType {
    if (typeof type === "string") return type;
    return this.#types[type] ? "funcref" : "anyref";
  }

  #limits(): Limits {
    const flags = this.byte();
    const min = this.bigIndex();
    const limits = {
      min,
      max: flags & 1 ? this.bigIndex() : undefined,
      shared: (flags & 2) !== 0,
      is64: (flags & 4) !== 0,
    };
    return flags & 8 && this.index() === 0 ? { ...limits, hasBytePages: true } : limits;
  }
}
