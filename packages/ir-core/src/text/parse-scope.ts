import type { Entity, ExternalHandle } from "../module/entities.js";
import type { Module } from "../module/module.js";
import {
  abstractHeapTypes,
  type DefinedType,
  type FunctionType,
  type HeapType,
  isRefType,
  type RefType,
  refType,
  type Signature,
  type ValueType,
} from "../module/types.js";
import type { Line } from "./line.js";

const wordTypes = new Map<string, ValueType>([
  ...(["i32", "i64", "f32", "f64", "v128"] as const).map((type) => [type, type] as const),
  ...abstractHeapTypes.map((heap) => [`${heap}ref`, refType(heap)] as const),
]);

const externalKinds = new Map<string, ExternalHandle["kind"]>([
  ["func", "function"],
  ["table", "table"],
  ["memory", "memory"],
  ["global", "global"],
  ["tag", "tag"],
]);

/** Reads what refers to the module: types, signatures and the names of entities. */
export class ParseScope {
  /** The end of the last recursion group, whose members may name each other before they are added. */
  groupEnd = 0;
  readonly #labels = new Map<string, Entity>();

  constructor(readonly module: Module) {}

  /** Reads `$name` or `$index name="…"`, and has `create` read the rest of a declaration. */
  declare<E extends Entity>(line: Line, kind: E["kind"], create: (name: string | undefined) => E): E {
    const { start, token } = line;
    const label = readLabel(line);
    if (typeof label === "number") {
      const { length } = this.module.entitiesOf(kind);
      if (label !== length) line.fail(`this is ${kind} ${length}, so it cannot be called ${token}`, start);
      return create(line.attribute("name", () => line.string()));
    }
    if (this.#labels.has(`${kind} ${label}`)) line.fail(`${kind} ${token} is declared twice`, start);
    const entity = create(label);
    this.#labels.set(`${kind} ${label}`, entity);
    return entity;
  }

  entity<Kind extends Entity["kind"]>(line: Line, kind: Kind): Entity & { readonly kind: Kind } {
    const { start, token } = line;
    const label = readLabel(line);
    const entity =
      typeof label === "number" ? this.module.entitiesOf(kind)[label] : this.#labels.get(`${kind} ${label}`);
    return (entity as (Entity & { readonly kind: Kind }) | undefined) ?? line.fail(`unknown ${kind} ${token}`, start);
  }

  /** An entity after the word for its kind, as in `func $f`. */
  external(line: Line): ExternalHandle {
    return this.entity(
      line,
      line.read("func, table, memory, global or tag", (token) => externalKinds.get(token)),
    );
  }

  heapType(line: Line): HeapType {
    const abstract = abstractHeapTypes.find((heap) => line.eat(heap));
    return abstract ?? this.#typeIndex(line);
  }

  valueType(line: Line): ValueType {
    if (!line.eat("(")) return line.read("a type", (token) => wordTypes.get(token));
    line.expect("ref");
    const nullable = line.eat("null");
    const type = refType(this.heapType(line), nullable);
    line.expect(")");
    return type;
  }

  refType(line: Line): RefType {
    const { start } = line;
    const type = this.valueType(line);
    return isRefType(type) ? type : line.fail(`expected a reference type but found ${type}`, start);
  }

  /** `(i32, f64) -> i32`. With `onName`, a parameter may be written `%name: i32`. */
  signature(line: Line, onName?: (index: number) => void): Signature {
    let index = 0;
    const params = line.list("()", () => {
      if (onName !== undefined && line.token[0] === "%") {
        onName(index);
        line.take();
        line.expect(":");
      }
      index++;
      return this.valueType(line);
    });
    if (!line.eat("->")) return { params, results: [] };
    const isList = line.token === "(" && !/^\(\s*ref\s/.test(line.text.slice(line.start));
    return { params, results: isList ? line.list("()", () => this.valueType(line)) : [this.valueType(line)] };
  }

  /** A signature, `type=N`, or both. */
  functionType(line: Line, onName?: (index: number) => void): FunctionType {
    const signature = line.token === "type" ? undefined : this.signature(line, onName);
    const { start } = line;
    const index = line.attribute("type", () => this.#typeIndex(line));
    if (index === undefined) return this.module.functionType(signature as Signature);
    const type = this.module.types[index];
    const same = (a: readonly ValueType[], b: readonly ValueType[]): boolean =>
      a.length === b.length && a.every((item, position) => item === b[position]);
    if (type.kind !== "func") return line.fail(`type ${index} is not a function type`, start);
    if (signature === undefined || (same(type.params, signature.params) && same(type.results, signature.results))) {
      return type;
    }
    return line.fail(`type ${index} has another signature`, start);
  }

  /** `attribute=N`, which must name a type of this kind. */
  definedType<Kind extends DefinedType["kind"]>(
    line: Line,
    attribute: string,
    kind: Kind,
  ): DefinedType & { kind: Kind } {
    const { start } = line;
    const index = line.attribute(attribute, () => this.#typeIndex(line)) ?? line.failExpecting(`\`${attribute}=\``);
    const type = this.module.types[index];
    if (type.kind !== kind) line.fail(`type ${index} is not of kind ${kind}`, start);
    return type as DefinedType & { kind: Kind };
  }

  #typeIndex(line: Line): number {
    return line.index("a declared type", Math.max(this.groupEnd, this.module.types.length));
  }
}

function readLabel(line: Line): string | number {
  if (line.token.startsWith('$"')) {
    line.seek(line.start + 1);
    return line.string();
  }
  const label = line.read("a name that starts with $", (token) => (token[0] === "$" ? token.slice(1) : undefined));
  return /^\d+$/.test(label) ? Number(label) : label;
}
