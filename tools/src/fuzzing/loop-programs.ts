// Random loop nests as source code, so that real compilers decide how they are rotated, unrolled and checked.
import type { Dialect, Element, Kernel } from "./dialects.js";

/** Gives an integer below the bound. */
export type Below = (bound: number) => number;

export const KERNEL_NAME = /kernel\d+$/;

const ELEMENTS: readonly Element[] = ["i32", "i32", "u8", "u8", "i16", "i64", "f32", "f32", "f64"];

export function writeLoopProgram(dialect: Dialect, below: Below, count: number): string {
  const names = Array.from({ length: count }, (_, index) => `kernel${index}`);
  const functions = names.map((name) => new KernelWriter(dialect, below, name).write());
  return `${[dialect.prelude, ...functions, dialect.keep?.(names) ?? ""].join("\n\n")}\n`;
}

class KernelWriter {
  readonly #kernel: Kernel;
  readonly #depth: number;
  /** Of the loops around the statement that is being written, outermost first. */
  readonly #indices: string[] = [];

  constructor(
    private readonly dialect: Dialect,
    private readonly below: Below,
    name: string,
  ) {
    const element = this.#pick(ELEMENTS);
    const number = element === "u8" || element === "i16" ? "i32" : element;
    this.#depth = this.#pick([1, 1, 1, 2, 2, 2, 3]);
    this.#kernel = { name, element, number, hasRows: this.#depth > 1 && below(4) === 0, style: below(6) };
  }

  write(): string {
    return this.dialect.define(this.#kernel, this.#loop());
  }

  #pick<const Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  #loop(): string {
    const [indices, outer] = [this.#indices, this.#indices.at(-1)];
    const index = "ijl"[indices.length];
    const usual = "nmk"[indices.length];
    const from = this.#pick(["0", "0", "0", "0", "0", "1", outer ?? "0"]);
    const fixed = this.#pick(["3", "4", "8", "16"]);
    const to = this.#pick([usual, usual, usual, usual, "n", `${usual} - 1`, fixed, outer ? `${outer} + 1` : usual]);
    const header = this.dialect.loop({ index, from, to, step: this.#pick([1, 1, 1, 1, 1, 1, -1, 2]) });
    indices.push(index);
    const around = (): string[] => (this.below(5) === 0 ? [this.#statement(false)] : []);
    const body =
      indices.length < this.#depth
        ? [...around(), this.#loop(), ...around()]
        : Array.from({ length: this.#pick([1, 1, 1, 2, 3]) }, (_, position) => this.#statement(position > 0));
    indices.pop();
    return `${header} {\n${body.join("\n")}\n}`;
  }

  #statement(mayLeave: boolean): string {
    const kind = this.#pick(["store", "store", "store", "update", "update", "fold", "fold", "if", "leave"]);
    const { element } = this.#kernel;
    if (kind === "fold") return `s = ${this.#combine("s", this.#value(1))};`;
    if (kind === "if") {
      const [test, arm] = [this.#test(), this.#statement(false)];
      return `if (${test}) {\n${arm}\n}${this.below(2) ? ` else {\n${this.#statement(false)}\n}` : ""}`;
    }
    if (kind === "leave" && mayLeave) return `if (${this.#test()}) {\n${this.#pick(["break", "return s"])};\n}`;
    const place = this.#place(this.#pick(["a", "a", "a", "c"]));
    const value = kind === "update" ? this.#combine(this.#number(place), this.#value(1)) : this.#value(2);
    return `${place} = ${this.dialect.convert(value, element)};`;
  }

  #test(): string {
    const index = this.#pick(this.#indices);
    if (this.below(4) === 0) return this.#pick([`${index} > 0`, `${index} + 1 < n`, `${index} == k`, "k > 2"]);
    return `${this.#value(0)} ${this.#pick(["<", ">", "==", "!=", ">="])} ${this.#operand(0)}`;
  }

  #number(value: string): string {
    return this.dialect.convert(value, this.#kernel.number);
  }

  /** Never a constant, which some compilers would fold and then refuse. */
  #value(depth: number): string {
    if (depth > 0 && this.below(4) > 0) return this.#combine(this.#value(depth - 1), this.#operand(depth - 1));
    const scalar = this.#pick([...this.#indices, "k", "s"]);
    return this.#number(this.below(7) === 0 ? scalar : this.#place(this.#pick(["b", "b", "b", "c", "c", "a"])));
  }

  #operand(depth: number): string {
    return this.below(3) === 0 ? this.#number(this.#pick(["1", "2", "3", "7", "100", "255"])) : this.#value(depth);
  }

  #combine(left: string, right: string): string {
    const { number } = this.#kernel;
    const own = number.startsWith("f") ? (["+", "*"] as const) : (["^", "&", "|", ">>"] as const);
    const operator = this.#pick(["+", "+", "+", "-", "*", "/", "min", "max", ...own]);
    if (operator === "min" || operator === "max") return this.dialect.extreme(operator, left, right, number);
    return `(${left} ${operator} ${operator === ">>" ? 1 + this.below(8) : right})`;
  }

  /** An element, walked along its rows or, as often, down its columns. */
  #place(array: string): string {
    const indices = this.#indices;
    const [first, step] = [this.below(indices.length), 1 + this.below(2)];
    const [row, column] = [indices[first], indices[(first + step) % indices.length]];
    const shifted = this.#pick([column, column, column, column, column, `${column} + 1`, `${column} + k`]);
    if (array !== "c" && this.#kernel.hasRows) return `${array}[${row}][${shifted}]`;
    if (array !== "c" && indices.length > 1)
      return `${array}[${row} * ${this.#pick(["n", "m", "m", "32"])} + ${shifted}]`;
    const strided = this.#pick([`2 * ${column}`, `3 * ${column} + 1`, `n - 1 - ${column}`, `${column} / 2`, "k"]);
    return `${array}[${this.below(6) === 0 ? strided : shifted}]`;
  }
}
