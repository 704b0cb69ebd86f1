// Trip counts that are a minimum, a maximum or a quotient. Each is written just before its loop, where it may trap.
import type { Code, Int32 } from "../toolkit/code.js";
import { type Arguments, type Size, sizeIn, termOf } from "./sizes.js";

interface Sizes<Number> {
  readonly count: Number;
  readonly cap: Number;
  readonly length: Number;
  readonly width: Number;
  readonly k: Number;
}

/** The code, and its value for positive sizes. */
type Formula = readonly [(code: Code, sizes: Sizes<Int32>) => Int32, (sizes: Sizes<number>) => number];

const least = ({ count, cap }: Sizes<number>): number => Math.min(count, cap);
const greatest = ({ count, cap }: Sizes<number>): number => Math.max(count, cap);
const rows = ({ length, width }: Sizes<number>): number => (length / width) | 0;

const formulas = {
  min: [(code, { count, cap }) => code.prefer("i32.lt_s", count, cap), least],
  "unsigned-min": [(code, { count, cap }) => code.prefer("i32.lt_u", count, cap), least],
  max: [(code, { count, cap }) => code.prefer("i32.gt_s", count, cap), greatest],
  "unsigned-max": [(code, { count, cap }) => code.prefer("i32.ge_u", count, cap), greatest],
  "branching-min": [
    (code, { count, cap }) => {
      const smaller = code.local(count);
      code.when(code.apply("i32.lt_s", cap, count), () => code.set(smaller, code.value(cap)));
      return code.get(smaller);
    },
    least,
  ],
  // `count.min(width.saturating_sub(k))`
  clipped: [
    (code, { count, width, k }) => {
      const room = code.apply("select", 0, code.sub(width, k), code.apply("i32.gt_u", code.sub(width, k), width));
      return code.prefer("i32.lt_u", count, room);
    },
    ({ count, width, k }) => Math.min(count, Math.max(0, width - k)),
  ],
  quotient: [(code, { length, width }) => code.apply("i32.div_s", length, width), rows],
  "unsigned-quotient": [(code, { length, width }) => code.apply("i32.div_u", length, width), rows],
  "rounded-up": [
    (code, { length, width }) => code.apply("i32.div_u", code.add(length, code.sub(width, 1)), width),
    ({ length, width }) => Math.ceil(length / width) | 0,
  ],
  half: [(code, { width }) => code.apply("i32.div_s", width, 2), ({ width }) => width >> 1],
  shifted: [(code, { width }) => code.apply("i32.shr_u", width, 1), ({ width }) => width >> 1],
} satisfies Record<string, Formula>;

export type Limit = keyof typeof formulas;

export const limits = Object.keys(formulas) as Limit[];

function sizesBy<Number>(get: (size: Size) => Number, count: Size): Sizes<Number> {
  return { count: get(count), cap: get("cap"), length: get("length"), width: get("width"), k: get("k") };
}

export function writeLimit(code: Code, limit: Limit, count: Size): Int32 {
  const sizes = sizesBy((size) => termOf(code, size), count);
  return formulas[limit][0](code, sizes);
}

export function limitIn(values: Arguments, limit: Limit, count: Size): number {
  return formulas[limit][1](sizesBy((size) => sizeIn(values, size), count));
}
