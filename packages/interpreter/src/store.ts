import {
  type DefinedType,
  type FieldType,
  type Func,
  InputError,
  type Instruction,
  isRefType,
  Module,
  refType,
  type SubType,
  typeName,
  type ValueType,
} from "@reknit/ir-core";
import { i32, i64, setI32, setI64, slotWords, u32, u64 } from "./registers.js";
import type { Reference, RuntimeValue } from "./state.js";

/**
 * Watches a run, and must not start another. Instructions are the module's own where it holds IR, and otherwise those
 * of one lifted copy.
 */
export interface Observer {
  /** A function with a body is about to run. */
  enter?(fn: Func): void;
  /** A `br_if` or `br_table` took `instruction.edges[taken]`, or a select took `instruction.args[taken]`. */
  branch?(instruction: Instruction, taken: number, fn: Func): void;
}

const nullReference: Reference = { kind: "null" };

/** What linked instances share: one list of types, one numbering of references, and the limits of the current run. */
export class Store {
  /** Holds nothing but the types of every module so far, and so decides which are equivalent. */
  readonly registry = new Module();
  fuel = Number.POSITIVE_INFINITY;
  depth = 0;
  readonly #references: Reference[] = [nullReference];
  /** A host reference is keyed by its id, and an i31 by its digits. */
  readonly #numbers = new Map<Reference | number | string, number>();

  constructor(
    readonly maxCallDepth: number,
    readonly observer: Observer,
  ) {}

  /** Returns the store's version of each of a module's types. */
  addTypes({ types }: Module): readonly DefinedType[] {
    const base = this.registry.types.length;
    for (let start = 0; start < types.length; start += types[start].group.size) {
      this.registry.addTypeGroup(
        types.slice(start, start + types[start].group.size).map((type) => shiftDefinition(type, base)),
      );
    }
    return this.registry.types.slice(base);
  }

  isSubtypeDefinition(sub: DefinedType, sup: DefinedType): boolean {
    return sub.canonical === sup.canonical || this.registry.isSubtype(refType(sub.index), refType(sup.index));
  }

  numberOf(reference: Reference): number {
    if (reference.kind === "null") return 0;
    const key = reference.kind === "host" ? reference.id : reference.kind === "i31" ? `${reference.value}` : reference;
    const number = this.#numbers.get(key) ?? this.#references.push(reference) - 1;
    this.#numbers.set(key, number);
    return number;
  }

  reference(number: number): Reference {
    return this.#references[number];
  }

  read(at: number, type: ValueType): RuntimeValue {
    switch (type) {
      case "i32":
        return { kind: type, value: i32(at) };
      case "i64":
        return { kind: type, value: i64(at) };
      case "f32":
        return { kind: type, bits: u32(at) };
      case "f64":
        return { kind: type, bits: u64(at) };
      case "v128":
        return { kind: type, bits: u64(at) | (u64(at + 2) << 64n) };
      default:
        return this.reference(i32(at));
    }
  }

  write(at: number, value: RuntimeValue): void {
    if (value.kind === "i32") setI32(at, value.value);
    else if (value.kind === "i64") setI64(at, value.value);
    else if (value.kind === "f32") setI32(at, value.bits);
    else if (value.kind === "f64" || value.kind === "v128") {
      setI64(at, value.bits);
      setI64(at + 2, value.bits >> 64n);
    } else setI32(at, this.numberOf(value));
  }

  readAll(first: number, types: readonly ValueType[]): RuntimeValue[] {
    return types.map((type, index) => this.read(first + index * slotWords, type));
  }

  writeAll(first: number, values: readonly RuntimeValue[]): void {
    for (const [index, value] of values.entries()) this.write(first + index * slotWords, value);
  }

  /** Values from the host are the only ones that no verifier has seen. */
  check(values: readonly RuntimeValue[], types: readonly ValueType[]): readonly RuntimeValue[] {
    if (values.length === types.length && values.every((value, index) => this.fits(value, types[index]))) return values;
    throw new InputError(
      `expected (${types.map(typeName).join(", ")}) but got (${values.map(({ kind }) => kind).join(", ")})`,
    );
  }

  /** Whether a value has one of the store's types. Any object may stand as an `extern`. */
  fits(value: RuntimeValue, type: ValueType): boolean {
    if (!isRefType(type)) return value.kind === type;
    if (value.kind === "null") return type.nullable;
    if (value.kind === "function") return this.registry.isSubtype(refType(value.type.index, false), type);
    if (value.kind === "exception") return type.heap === "exn";
    if (value.kind === "host") return type.heap === "extern" || type.heap === "any";
    if (value.kind !== "i31" && value.kind !== "struct" && value.kind !== "array") return false;
    const heap = value.kind === "i31" ? "i31" : value.type.index;
    return type.heap === "extern" || this.registry.isSubtype(refType(heap, false), type);
  }
}

/** The same type in a list where the module's types start at `base`. */
export function shiftType<Type extends FieldType["type"]>(type: Type, base: number): Type {
  return isRefType(type) && typeof type.heap === "number" ? (refType(type.heap + base, type.nullable) as Type) : type;
}

function shiftDefinition(type: SubType, base: number): SubType {
  const common = { final: type.final, supertype: type.supertype === undefined ? undefined : type.supertype + base };
  const value = (each: ValueType): ValueType => shiftType(each, base);
  const field = (each: FieldType): FieldType => ({ ...each, type: shiftType(each.type, base) });
  switch (type.kind) {
    case "func":
      return { ...common, kind: type.kind, params: type.params.map(value), results: type.results.map(value) };
    case "struct":
      return { ...common, kind: type.kind, fields: type.fields.map(field) };
    case "array":
      return { ...common, kind: type.kind, element: field(type.element) };
  }
}
