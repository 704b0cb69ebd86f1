// What is computed in a lane: the leaves, conversions and choices that all types share.
import type { NumberType, OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import type { Arrays, LaneElement, LaneSite } from "./arrays.js";
import { planFloat } from "./floats.js";
import { planInteger } from "./integers.js";
import type { Lane, Operands } from "./operands.js";

const conversions: Record<NumberType, Partial<Record<NumberType, readonly OperatorName[]>>> = {
  i32: {
    i64: ["i64.extend_i32_s", "i64.extend_i32_u"],
    f32: ["f32.convert_i32_s", "f32.convert_i32_u", "f32.convert_i32_s", "f32.convert_i32_u", "f32.reinterpret_i32"],
    f64: ["f64.convert_i32_s", "f64.convert_i32_u"],
  },
  i64: {
    i32: ["i32.wrap_i64"],
    f32: ["f32.convert_i64_s", "f32.convert_i64_u"],
    f64: ["f64.reinterpret_i64", "f64.convert_i64_s", "f64.convert_i64_u"],
  },
  f32: {
    i32: [
      "i32.trunc_sat_f32_s",
      "i32.trunc_sat_f32_u",
      "i32.trunc_sat_f32_s",
      "i32.reinterpret_f32",
      "i32.trunc_f32_s",
    ],
    i64: ["i64.trunc_sat_f32_s", "i64.trunc_sat_f32_u"],
    f64: ["f64.promote_f32"],
  },
  f64: {
    i32: ["i32.trunc_sat_f64_s", "i32.trunc_sat_f64_u", "i32.trunc_sat_f64_s", "i32.trunc_f64_s"],
    i64: ["i64.reinterpret_f64", "i64.trunc_sat_f64_s"],
    f32: ["f32.demote_f64"],
  },
};

const INTEGERS = [1, 3, 2, 7, 127, 128, 255, 256, -1, -128, 77, 32767, 32768, 65535, 65536, -32768, 0x7fffffff, 0];
const FLOATS = [0.5, 1, 3, 255, -1, 0.1, 32768, 0, -0, 1e30, Infinity, Number.NaN];

export const isFloat = (type: NumberType): type is "f32" | "f64" => type === "f32" || type === "f64";

/** Plans the values of one loop's lanes. */
export class Values {
  readonly code: Code;

  constructor(readonly arrays: Arrays) {
    this.code = arrays.code;
  }

  /** A value of `type`. `target` is the element that it is meant for, whose limits saturation aims at. */
  plan(random: Random, type: NumberType, target: LaneElement, depth = 2): Lane {
    if (depth === 0 || !random.chance(depth === 2 ? 0.93 : 0.4)) return this.load(random.part("first"), type);
    const kind = random.weighted([
      [20, "operator"],
      [3, "choice"],
      [1.5, "conversion"],
    ]);
    const operands = this.operands(random, type, target, depth - 1);
    if (kind === "operator")
      return isFloat(type) ? planFloat(random, type, operands) : planInteger(random, type, operands);
    if (kind === "choice") return this.#choice(random, operands);
    const from = random.pick<NumberType>(isFloat(type) ? ["i32", "f32", "f64"] : ["f32", "i32", "i64", "f64"]);
    return this.converted(random, this.plan(random.part("first"), from, target, depth - 1), from, type);
  }

  operands(random: Random, type: NumberType, target: LaneElement, depth: number): Operands {
    return {
      code: this.code,
      target,
      first: () => this.plan(random.part("first"), type, target, depth),
      second: () => {
        const choice = random.part("second");
        return choice.chance(0.6) ? this.plan(choice, type, target, depth) : this.uniform(choice, type);
      },
      scalar: () => this.converted(random, () => this.arrays.param("k"), "i32", type),
    };
  }

  load(random: Random, type: NumberType): Lane {
    const place = this.arrays.place(random, this.arrays.pick(random, "read"), "read");
    return this.converted(random, (site) => place.load(site), place.type as NumberType, type);
  }

  converted(random: Random, value: Lane, from: NumberType, to: NumberType): Lane {
    const choices = conversions[from][to];
    if (choices === undefined) return value;
    const op = random.pick(choices);
    return (site) => this.code.apply(op, value(site));
  }

  /** An `i32` that is 0 in some lanes. */
  condition(random: Random, depth = 1): Lane {
    const { code } = this;
    const { element } = this.arrays;
    const { type } = element;
    const kind = random.weighted([
      [12, "comparison"],
      [isFloat(type) ? 0 : 2, "bit"],
      [depth, "both"],
      [1, "index"],
      [0.5, "invariant"],
    ]);
    if (kind === "invariant") return () => code.apply("i32.and", this.arrays.param("k"), 1);
    if (kind === "index") {
      const [op, limit] = [random.pick(["i32.and", "i32.lt_s", "i32.gt_u"] as const), random.pick([1, 5, 18])];
      return ({ indices }) => code.apply(op, code.sum(indices[0]), limit);
    }
    if (kind === "both") {
      const [a, b] = ["a", "b"].map((name) => this.condition(random.part(name), 0));
      const op = random.pick(["i32.and", "i32.or", "i32.xor"] as const);
      return (site) => code.apply(op, a(site), b(site));
    }
    if (kind === "bit") {
      // Any value but 0 is true, even one whose low byte is 0.
      const [word, mask] = [this.load(random.part("word"), "i32"), random.pick([1, 0x80, 6, 0x100, 0x10000])];
      return (site) => code.apply("i32.and", code.mul(word(site), mask > 0xff ? mask >> 1 : 1), mask);
    }
    const { first, second } = this.operands(random, type, element, depth);
    const [a, b] = [first(), second()];
    const tests = isFloat(type)
      ? ["lt", "gt", "le", "ge", "ne", "eq"]
      : ["lt_s", "gt_u", "lt_u", "gt_s", "le_s", "le_u", "ge_s", "ge_u", "ne", "eq"];
    const [op, isNegated] = [`${type}.${random.pick(tests)}` as OperatorName, random.chance(0.15)];
    return (site) => {
      const test = code.apply(op, a(site), b(site));
      return isNegated ? code.apply("i32.eqz", test) : test;
    };
  }

  /** A select, or a branch whose arms do their own loads. */
  #choice(random: Random, { first, second }: Operands): Lane {
    const { code } = this;
    const [test, a, b] = [this.condition(random.part("condition"), 0), first(), second()];
    if (!random.chance(0.5)) return (site) => code.apply("select", a(site), b(site), test(site));
    return (site) => {
      const result = code.local(b(site));
      code.when(test(site), () => code.set(result, a(site)));
      return code.get(result);
    };
  }

  /**
   * A number that a flag chooses in every iteration, times an odd constant as compilers spell that. It just fits an
   * element, which the ranges of its two halves do not show.
   */
  #setting(): Value {
    const { code, arrays } = this;
    const half = Math.min(16, 4 * arrays.element.bytes);
    const [k, level] = [arrays.param("k"), code.local(3)];
    code.when(code.apply("i32.and", k, 2), () => code.set(level, code.apply("i32.and", k, 2 ** half - 1)));
    return code.apply("i32.sub", code.apply("i32.shl", code.get(level), half), code.get(level));
  }

  /** A value that needs no array. */
  uniform(random: Random, type: NumberType): Lane {
    const { code } = this;
    const kind = random.weighted([
      [8, "constant"],
      [4, "scalar"],
      [3, "index"],
      [1, "by-member"],
      [0.7, "fixed-element"],
      [2, "setting"],
    ]);
    const numbers = isFloat(type) ? FLOATS : INTEGERS;
    const at = random.int(0, numbers.length - 1);
    const word: Lane | undefined = {
      constant: undefined,
      "by-member": undefined,
      scalar: (): Value => this.arrays.param("k"),
      index: ({ indices }: LaneSite): Value => code.sum(indices[0]),
      // The loop may be writing it.
      "fixed-element": (): Value => code.read("i32.load", { term: code.params[at % 2], offset: 4 * (at % 5) }),
      setting: (): Value => this.#setting(),
    }[kind];
    if (word) return this.converted(random, word, "i32", type);
    return ({ member }) => code[type](numbers[(at + (kind === "by-member" ? member : 0)) % numbers.length]);
  }
}
