// What `Module`'s methods take for a new table, memory, global or segment, and how plain values become what its handle
// holds. A value of the wrong form is refused here, at the call that gave it. The verifier checks the rest.
import { InvariantError } from "../errors.js";
import { type Constant, constantOf } from "../operators/immediates.js";
import { operators } from "../operators/table.js";
import {
  type ConstantExpression,
  type DataHandle,
  displayName,
  type ElementsHandle,
  type Entity,
  type FunctionHandle,
  type GlobalHandle,
  type ImportName,
  type MemoryHandle,
  printable,
  type TableHandle,
} from "./entities.js";
import { type AddressType, isRefType, type RefType, refType, typeName, type ValueType } from "./types.js";

/** A number, a null or function reference, the value of an immutable global, or any other constant expression. */
export type Initializer = number | bigint | null | FunctionHandle | GlobalHandle | ConstantExpression;

type Offset = Exclude<Initializer, null | FunctionHandle>;

interface Limits {
  readonly name?: string;
  readonly import?: ImportName;
  readonly addressType?: AddressType;
  readonly min: number | bigint;
  readonly max?: number | bigint;
}

export interface MemoryFields extends Limits {
  readonly pageSize?: number | bigint;
  readonly shared?: boolean;
}

export interface TableFields extends Limits {
  readonly type: RefType;
  readonly init?: Exclude<Initializer, number | bigint>;
}

export interface GlobalFields {
  readonly name?: string;
  readonly import?: ImportName;
  readonly type: ValueType;
  readonly mutable?: boolean;
  readonly init?: Initializer;
}

export interface ElementsFields {
  readonly name?: string;
  readonly type: RefType;
  readonly mode: "passive" | "declared" | { readonly table: TableHandle; readonly offset: Offset };
  readonly items: readonly Exclude<Initializer, number | bigint>[];
}

export interface DataFields {
  readonly name?: string;
  readonly mode: "passive" | { readonly memory: MemoryHandle; readonly offset: Offset };
  readonly bytes: Uint8Array;
}

type Identity = Pick<Entity, "kind" | "index" | "name">;

const plainTypes: readonly unknown[] = ["i32", "i64", "f32", "f64", "v128"];

/** Reads the fields of one new entity. */
export class FieldReader {
  constructor(private readonly owner: Identity) {}

  limits({ addressType = "i32", min, max }: Limits): Pick<MemoryHandle, "addressType" | "min" | "max"> {
    if (addressType !== "i32" && addressType !== "i64") this.#refuse("addressType", '"i32" or "i64"', addressType);
    return { addressType, min: this.size("min", min), max: max === undefined ? max : this.size("max", max) };
  }

  size(field: string, value: number | bigint): bigint {
    return this.#integer(field, value) ?? this.#refuse(field, "an integer", value);
  }

  valueType(type: ValueType): ValueType {
    if (plainTypes.includes(type) || isMadeByRefType(type)) return type;
    return this.#refuse("type", '"i32", "i64", "f32", "f64", "v128" or what refType() returns', type);
  }

  refType(type: RefType): RefType {
    return isMadeByRefType(type) ? type : this.#refuse("type", 'a reference type, such as refType("func")', type);
  }

  init(value: Initializer | undefined, type: ValueType): ConstantExpression | undefined {
    return value === undefined ? value : this.#expression("init", value, type);
  }

  items(items: ElementsFields["items"], type: RefType): ConstantExpression[] {
    if (!Array.isArray(items)) this.#refuse("items", "an array", items);
    return Array.from(items, (item, position) => this.#expression(`items[${position}]`, item, type));
  }

  elementsMode(mode: ElementsFields["mode"]): ElementsHandle["mode"] {
    if (mode === "passive" || mode === "declared") return mode;
    if (mode?.table?.kind !== "table") this.#refuse("mode", '"passive", "declared" or { table, offset }', mode);
    return { table: mode.table, offset: this.#expression("offset", mode.offset, mode.table.addressType, true) };
  }

  dataMode(mode: DataFields["mode"]): DataHandle["mode"] {
    if (mode === "passive") return mode;
    if (mode?.memory?.kind !== "memory") this.#refuse("mode", '"passive" or { memory, offset }', mode);
    return { memory: mode.memory, offset: this.#expression("offset", mode.offset, mode.memory.addressType, true) };
  }

  bytes(bytes: Uint8Array): Uint8Array {
    // `instanceof` would refuse one from another realm, such as a test runner's.
    return bytes?.[Symbol.toStringTag] === "Uint8Array" ? bytes : this.#refuse("bytes", "a Uint8Array", bytes);
  }

  #expression(field: string, value: Initializer, type: ValueType, isUnsigned = false): ConstantExpression {
    if (isExpression(value)) return value;
    if (typeof value === "object" && value?.kind === "global") return [{ op: operators["global.get"], imm: value }];
    if (isRefType(type)) {
      if (value === null) return [{ op: operators["ref.null"], imm: { kind: "heap", heap: type.heap } }];
      if (typeof value === "object" && value.kind === "function") return [{ op: operators["ref.func"], imm: value }];
      return this.#refuse(field, `null, a function, a global or a constant expression (${typeName(type)})`, value);
    }
    const imm =
      type === "f32" || type === "f64" ? this.#float(field, value, type) : this.#bits(field, value, type, isUnsigned);
    return [{ op: operators[`${type}.const`], imm }];
  }

  #float(field: string, value: unknown, type: "f32" | "f64"): Constant {
    if (typeof value !== "number") this.#refuse(field, "a number", value);
    if (type === "f32" && Number.isFinite(value) && !Number.isFinite(Math.fround(value))) {
      this.#refuse(field, "within the range of f32", value);
    }
    return constantOf(type, value);
  }

  /** As in the text form, an integer may be given signed or unsigned. */
  #bits(field: string, value: unknown, type: "i32" | "i64" | "v128", isUnsigned: boolean): Constant {
    const width = Number(type.slice(1));
    const most = (1n << BigInt(width)) - 1n;
    const least = isUnsigned ? 0n : ~(most >> 1n);
    const integer = this.#integer(field, value);
    if (integer === undefined || integer < least || integer > most) {
      this.#refuse(field, `an integer from ${least} to ${most}`, value);
    }
    return type === "v128" ? { kind: type, bits: BigInt.asUintN(width, integer) } : constantOf(type, integer);
  }

  #integer(field: string, value: unknown): bigint | undefined {
    if (typeof value === "bigint") return value;
    if (typeof value !== "number" || !Number.isInteger(value)) return undefined;
    return Number.isSafeInteger(value)
      ? BigInt(value)
      : this.#refuse(field, "a bigint to be exact at this size", value);
  }

  #refuse(field: string, wanted: string, value: unknown): never {
    const { kind, name } = this.owner;
    const owner = `${name === undefined ? "" : `${kind} `}${displayName(this.owner as Entity)}`;
    throw new InvariantError(`${owner}: ${field} must be ${wanted}, but it is ${describe(value)}`);
  }
}

export function isExpression(value: unknown): value is ConstantExpression {
  return Array.isArray(value) && value.every((step) => step?.op?.name !== undefined && step.imm?.kind !== undefined);
}

function isMadeByRefType(type: ValueType): boolean {
  return typeof type === "object" && type?.heap !== undefined && type === refType(type.heap, type.nullable);
}

function describe(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "string") return `"${printable(value.slice(0, 40))}"`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a JavaScript function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  if ("kind" in value && "index" in value) return `a handle of kind "${value.kind}"`;
  if (Symbol.toStringTag in value) return `of type ${value[Symbol.toStringTag]}`;
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{ ${given.map(([key]) => printable(key)).join(", ")} }`;
}
