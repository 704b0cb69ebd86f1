import type { Code, Int32 } from "../toolkit/code.js";

/** A constant, or the name of a parameter. */
export type Size = number | string;

/** A product of sizes. */
export type Product = readonly Size[];

/** The arguments of one call, by name. */
export type Arguments = Record<string, number>;

export const arrayName = (array: number): string => ["a", "b", "c"][array] ?? `array${array}`;

export function termOf(code: Code, size: Size): Int32 {
  if (typeof size === "number") return size;
  const param = code.params.find(({ name }) => name === size);
  if (param === undefined) throw new Error(`the nest has no parameter ${size}`);
  return param;
}

export function sizeIn(values: Arguments, size: Size): number {
  return typeof size === "number" ? size : values[size];
}
