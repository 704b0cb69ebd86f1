import { isRefType, type Value, type ValueType, type Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import type { DataType } from "../toolkit/scaffold.js";

const integers = [0, 1, -1, 2, 7, 8, 31, 32, 33, 63, 64, 127, 128, 255, 0x7fff, 0x8000, 0x7fffffff, -0x80000000];
const wides = [1n << 31n, 1n << 32n, 1n << 63n, (1n << 63n) - 1n, (1n << 53n) + 1n, (1n << 32n) - 1n];
const floats = [0, 1, -0, -1, 0.5, 1.5, 2.5, -0.9, 0.1, 1e-40, 5e-324, 3e38, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64];
const specials = [Infinity, -Infinity, Number.NaN, -(2 ** 31), -(2 ** 31) - 1, -(2 ** 63)];

const loads = { i32: "i32.load", i64: "i64.load", f32: "f32.load", f64: "f64.load", v128: "v128.load" } as const;
const stores = { i32: "i32.store", i64: "i64.store", f32: "f32.store", f64: "f64.store", v128: "v128.store" } as const;

/** The values that code can use where it stands. It prefers unused ones, which a back end keeps on the stack. */
export class Pool {
  #values: Value[];
  readonly #variables = new Map<ValueType, Variable>();
  #slots = 0;

  constructor(private readonly code: Code) {
    this.#values = [...code.params];
  }

  add(values: readonly Value[]): void {
    this.#values.push(...values);
  }

  take(random: Random, type: ValueType): Value {
    const fitting = this.#values.filter((value) => this.code.fn.module.isSubtype(value.type, type)).reverse();
    const unused = fitting.filter((value) => value.useCount === 0);
    const source = random.weighted([
      [3, "constant"],
      [unused.length && 12, "unused"],
      [fitting.length && 3, "any"],
      [1.5, "variable"],
      [isRefType(type) ? 0 : 3, "memory"],
    ]);
    if (source === "unused" || source === "any") return random.pick(source === "any" ? fitting : unused);
    if (source === "variable") return this.code.get(this.#variable(type));
    if (source === "constant") return this.#constant(random, type);
    return this.code.read(loads[type as DataType], { term: 4 * random.int(0, 7), offset: 0 });
  }

  /** An `i32` from 0 to `mask`, except rarely. */
  small(random: Random, mask: number): Value {
    const { code } = this;
    if (!random.chance(0.5)) return code.i32(random.int(0, 63) & mask);
    return random.chance(0.02) ? this.take(random, "i32") : code.apply("i32.and", this.take(random, "i32"), mask);
  }

  assign(random: Random, type: ValueType): void {
    this.code.set(this.#variable(type), this.take(random, type));
  }

  /** Runs `write`, whose values do not outlive it. Those that it left unused are stored, so that they matter. */
  scoped(write: () => void): void {
    const outer = this.#values.length;
    write();
    for (const value of this.#values.splice(outer)) if (value.useCount === 0 && this.code.isOpen) this.#keep(value);
  }

  keepVariables(): void {
    for (const variable of this.#variables.values()) this.#keep(this.code.get(variable));
  }

  #keep(value: Value): void {
    const { code } = this;
    const data = isRefType(value.type) ? code.op("ref.is_null", [value]) : value;
    code.write(stores[data.type as DataType], { term: 256 + 16 * this.#slots++, offset: 0 }, data);
  }

  #variable(type: ValueType): Variable {
    const variable = this.#variables.get(type) ?? this.code.variable(type);
    this.#variables.set(type, variable);
    return variable;
  }

  #constant(random: Random, type: ValueType): Value {
    const { code } = this;
    if (isRefType(type)) return code.zero(type);
    const integer = (): number => (random.chance(0.2) ? random.word() : random.pick(integers));
    const float = (): number => random.pick(random.chance(0.2) ? specials : floats);
    switch (type) {
      case "i32":
        return code.i32(integer());
      case "i64":
        return code.i64(random.chance(0.3) ? random.pick(wides) : integer());
      case "f32":
      case "f64":
        return code[type](float());
      case "v128": {
        const lanes = random.pick(["i32", "f32", "f64"]);
        if (lanes !== "i32") return code.apply(lanes === "f32" ? "f32x4.splat" : "f64x2.splat", code[lanes](float()));
        const bits = [0, 1, 2, 3].reduce((all) => (all << 32n) | BigInt(integer() >>> 0), 0n);
        return bits === 0n ? convert(code, code.i32(0), type) : code.constant({ kind: type, bits });
      }
    }
  }
}
