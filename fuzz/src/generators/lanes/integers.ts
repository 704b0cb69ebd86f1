// Integer arithmetic, and the idioms that are one vector operator when every constant and signedness is just right.
import type { OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { drawOrder, type Lane, type Operands, planPreference } from "./operands.js";

interface Integers extends Operands {
  readonly bits: number;
  /** An operator of the type, on values and constants. */
  op(name: string, ...args: (Value | number)[]): Value;
  constant(number: number): Value;
}

type Idiom = (random: Random, integers: Integers) => Lane;

/** Usually `right`. */
const orMiss = <Item>(random: Random, right: Item, ...misses: Item[]): Item =>
  random.chance(0.12) ? random.pick(misses) : right;

const binary: Idiom = (random, { op, first, second }) => {
  const name = random.pick(["add", "sub", "mul", "xor", "and", "or", "add", "mul"]);
  const [a, b, isSwapped] = [first(), second(), random.chance(0.2)];
  return (site) => (isSwapped ? op(name, b(site), a(site)) : op(name, a(site), b(site)));
};

/** A count at or past a narrow lane's width wraps in a vector, but not in the scalar. */
const shift: Idiom = (random, { op, constant, first, scalar }) => {
  const name = random.pick(["shr_u", "shl", "shr_s", "shr_u", "shl", "shr_s", "rotl", "rotr"]);
  const count = random.pick([1, 2, 4, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 63]);
  const by = random.weighted<() => Lane>([
    [10, () => () => constant(count)],
    [3, scalar],
    [0.7, first],
  ])();
  const a = first();
  return (site) => op(name, a(site), by(site));
};

/** Between them, two shifts bring down the top bit of a narrower lane, or the one above it. */
const twoShifts: Idiom = (random, { op, target, first }) => {
  const kept = Math.min(16, 8 * target.bytes);
  const total = kept + random.pick([1, 1, 0]);
  const [a, inner, name] = [first(), random.int(1, total - 1), random.pick(["shr_u", "shr_s"])];
  return (site) =>
    op("and", op(name, op("add", op(name, op("mul", a(site), 0x3779b1), inner), 1), total - inner), 2 ** kept - 1);
};

/** Of factors that half a lane holds, with a sign or without. */
const shortProduct: Idiom = (random, { op, bits, target, first }) => {
  const shortenings: ((word: Value) => Value)[] = [
    (word) => op("shr_s", word, bits / 2),
    (word) => op("shr_s", word, bits / 2 + 1),
    (word) => op("extend16_s", word),
    (word) => op("and", word, 0x7fff),
    (word) => op("shr_u", word, bits / 2),
  ];
  const usual = random.pick(shortenings);
  const [a, b] = [usual, random.chance(0.3) ? random.pick(shortenings) : usual].map((shorten): Lane => {
    const value = first();
    return (site) => shorten(op("mul", value(site), 0x3779b1));
  });
  // A narrower target gets the high half, so that the whole product is needed.
  return (site) => op("shr_s", op("mul", a(site), b(site)), 8 * target.bytes < bits ? bits / 2 : 0);
};

const unary: Idiom = (random, { op, first }) => {
  const a = first();
  const compute = random.pick<(value: Value) => Value>([
    (value) => op("extend8_s", value),
    (value) => op("extend16_s", value),
    (value) => op("and", value, 0xff),
    (value) => op("and", value, 0xffff),
    (value) => op("sub", 0, value),
    (value) => op("xor", value, -1),
    (value) => op("popcnt", value),
    (value) => op("shr_s", op("shl", value, 24), 24),
    (value) => op("clz", value),
  ]);
  return (site) => compute(a(site));
};

const quotient: Idiom = (random, { op, first }) => {
  const name = random.pick(["div_u", "div_s", "rem_u", "rem_s"]);
  const [a, divisor] = [first(), random.pick([2, 255, 3, 4, 256, 9, -1])];
  return (site) => op(name, a(site), divisor);
};

const preference: Idiom = (random, { code, first, second }) => {
  const prefer = planPreference(
    random,
    code,
    drawOrder(random, random.pick(["min", "max"]), random.pick(["_s", "_u"])),
  );
  const [a, b] = [first(), second()];
  return (site) => prefer(a(site), b(site));
};

/** Chooses between two records by a key, which is only a part of each. */
const byKey: Idiom = (random, { code, op, bits, first }) => {
  const low = (record: Value): Value => (bits === 64 ? code.apply("i32.wrap_i64", record) : record);
  const keyOf = random.weighted<(record: Value) => Value>([
    [bits === 64 ? 6 : 1, (record) => code.apply("f32.reinterpret_i32", low(record))],
    [1, (record) => code.apply("i32.extend8_s", low(record))],
    [1, (record) => low(op("shr_u", record, bits / 2))],
  ]);
  const [a, b, test] = [first(), first(), random.pick(["lt", "gt", "le"])];
  return (site) => {
    const records = [a(site), b(site)];
    const keys = records.map(keyOf);
    return code.apply(
      "select",
      ...records,
      code.op((keys[0].type === "f32" ? `f32.${test}` : `i32.${test}_s`) as OperatorName, keys),
    );
  };
};

const average: Idiom = (random, { op, first, second }) => {
  const [a, b, rounding] = [first(), second(), orMiss(random, 1, 0, 2)];
  const [name, by] = random.pick<[string, number]>([
    ["shr_u", 1],
    ["shr_u", 1],
    ["shr_s", 1],
    ["div_s", 2],
    ["shr_u", 2],
  ]);
  const roundsFirst = random.chance(0.4);
  return (site) => {
    const [x, y] = [a(site), b(site)];
    return op(name, roundsFirst ? op("add", op("add", x, rounding), y) : op("add", op("add", x, y), rounding), by);
  };
};

const magnitude: Idiom = (random, { code, op, bits, first }) => {
  const [a, b] = [first(), random.chance(0.5) ? first() : undefined];
  const [spelling, signBit] = [
    random.pick(["xor-first", "select", "add-first", "ordered"]),
    orMiss(random, bits - 1, 7, 15),
  ];
  const test = orMiss(random, "lt_s", "lt_u", "gt_s");
  return (site) => {
    const [x, y] = [a(site), b?.(site)];
    if (y && spelling === "ordered") return code.apply("select", op("sub", y, x), op("sub", x, y), op(test, x, y));
    const value = y ? op("sub", x, y) : x;
    const sign = op("shr_s", value, signBit);
    if (spelling === "xor-first") return op("sub", op("xor", value, sign), sign);
    if (spelling === "add-first") return op("xor", op("add", value, sign), sign);
    return code.apply("select", op("sub", 0, value), value, op(test, value, 0));
  };
};

/** A product, rounded and scaled down, as fixed-point code has. */
const scaledProduct: Idiom = (random, { op, first, second }) => {
  const [a, b, by] = [first(), second(), random.pick([15, 8, 16, 14, 7])];
  const [rounding, name] = [random.pick([1 << (by - 1), 0, 1 << (by - 1), 1 << by]), random.pick(["shr_s", "shr_u"])];
  return (site) => {
    const product = op("mul", a(site), b(site));
    return op(name, rounding === 0 ? product : op("add", product, rounding), by);
  };
};

const saturation: Idiom = (random, integers) => {
  const { code, op, constant, target, bits, first, second } = integers;
  const width = target.bytes * 8 < bits ? target.bytes * 8 : random.pick([8, 16]);
  const isSigned = orMiss(random, target.isSigned, !target.isSigned);
  const [low, high] = (isSigned ? [-(2 ** (width - 1)), 2 ** (width - 1) - 1] : [0, 2 ** width - 1]).map(
    (limit) => limit + orMiss(random, 0, 1, -1),
  );
  const source = random.pick(["add", "sub", "add", "product", "any"]);
  const a = source === "product" ? scaledProduct(random.part("product"), integers) : first();
  const b = source === "add" || source === "sub" ? second() : undefined;
  const isOneSided = !isSigned && random.chance(0.5);
  const [atLeast, atMost] = (["max", "min"] as const).map((wanted) => {
    const suffix = isOneSided && wanted === "min" ? random.pick(["_u", "_s"]) : orMiss(random, "_s", "_u");
    return planPreference(random, code, drawOrder(random, wanted, suffix));
  });
  const spellings: ((value: Value) => Value)[] = [
    (value) => atMost(atLeast(value, constant(low)), constant(high)),
    (value) => atLeast(atMost(value, constant(high)), constant(low)),
    // Both tests look at the value as it was.
    (value) => {
      const capped = code.apply("select", constant(high), value, op("gt_s", value, high));
      return code.apply("select", constant(low), capped, op("lt_s", value, low));
    },
    // One unsigned test for both sides, and then the sign picks the limit.
    (value) => {
      const limit = op("xor", op("shr_s", value, bits - 1), high);
      return code.apply(
        "select",
        op("and", limit, 2 ** width - 1),
        value,
        op("gt_u", op("sub", value, low), high - low),
      );
    },
    // As AssemblyScript stores to a clamped array.
    (value) => {
      const over = op("or", op("shr_s", op("sub", high, value), bits - 1), value);
      return op("and", op("xor", op("shr_s", value, bits - 1), -1), over);
    },
  ];
  const oneSide = (value: Value): Value =>
    source === "sub" ? atLeast(value, constant(low)) : atMost(value, constant(high));
  const saturate = isOneSided ? oneSide : random.pick(spellings);
  return (site) => saturate(b ? op(source, a(site), b(site)) : a(site));
};

/** Unsigned saturation by a test for the wrap, in the type's whole width or in the target's. */
const wrapTest: Idiom = (random, { code, op, constant, target, bits, first, second }) => {
  const [a, b, isSum, test] = [first(), second(), random.chance(0.5), orMiss(random, "gt_u", "gt_s", "ge_u")];
  const mask = target.bytes * 8 < bits ? 2 ** (target.bytes * 8) - 1 : -1;
  return (site) => {
    const [x, y] = [a(site), b(site)];
    if (!isSum) return code.apply("select", op("sub", x, y), constant(0), op(test, x, y));
    const sum = mask === -1 ? op("add", x, y) : op("and", op("add", x, y), mask);
    return code.apply("select", constant(mask), sum, op(test, x, sum));
  };
};

/** A comparison as 0 or 1, or as a mask. */
const truth: Idiom = (random, { code, op, bits, first, second }) => {
  const [a, b, test] = [first(), second(), random.pick(["gt_s", "lt_u", "eq", "ne", "ge_s", "le_u"])];
  const isMask = random.chance(0.4);
  return (site) => {
    const holds = op(test, a(site), b(site));
    const value = bits === 64 ? code.apply("i64.extend_i32_u", holds) : holds;
    return isMask ? op("sub", 0, value) : value;
  };
};

/** No vector operator can do this. */
const lookUp: Idiom = (_, { code, op, bits, first }) => {
  const a = first();
  return (site) =>
    code.load(bits === 64 ? "i64.load8_u" : "i32.load8_u", code.pointer(op("and", a(site), 0xff)), { offset: 512 });
};

export function planInteger(random: Random, type: "i32" | "i64", operands: Operands): Lane {
  const { code } = operands;
  const constant = (number: number): Value => (type === "i32" ? code.i32(number | 0) : code.i64(number));
  const op: Integers["op"] = (name, ...args) =>
    code.op(
      `${type}.${name}` as OperatorName,
      args.map((arg) => (typeof arg === "number" ? constant(arg) : arg)),
    );
  const idiom = random.weighted([
    [12, binary],
    [5, shift],
    [2, twoShifts],
    [3, shortProduct],
    [3, unary],
    [4, preference],
    [type === "i64" ? 6 : 1, byKey],
    [9, saturation],
    [2, wrapTest],
    [3, average],
    [3, magnitude],
    [3, scaledProduct],
    [2, truth],
    [1, quotient],
    [0.4, lookUp],
  ]);
  return idiom(random, { ...operands, bits: type === "i32" ? 32 : 64, op, constant });
}
