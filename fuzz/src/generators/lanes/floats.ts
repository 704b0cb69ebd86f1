// Float arithmetic, and the comparisons and selects that differ from `min` and `max` at NaNs and signed zeros.
import type { Random } from "../../random.js";
import { drawOrder, type Lane, type Operands, planPreference } from "./operands.js";

type Float = "f32" | "f64";
type Idiom = (random: Random, type: Float, operands: Operands) => Lane;

const binary: Idiom = (random, type, { code, first, second }) => {
  const op = random.pick(["add", "mul", "sub", "add", "mul", "div", "min", "max", "copysign"]);
  const [a, b, isSwapped] = [first(), second(), random.chance(0.2)];
  return (site) => code.op(`${type}.${op}`, isSwapped ? [b(site), a(site)] : [a(site), b(site)]);
};

const unary: Idiom = (random, type, { code, first }) => {
  const [op, a] = [random.pick(["abs", "neg", "sqrt", "floor", "ceil", "trunc", "nearest"]), first()];
  return (site) => code.apply(`${type}.${op}`, a(site));
};

const preference: Idiom = (random, _, { code, first, second }) => {
  const prefer = planPreference(random, code, drawOrder(random, random.pick(["min", "max"]), ""));
  const [a, b, isSwapped] = [first(), second(), random.chance(0.5)];
  return (site) => (isSwapped ? prefer(b(site), a(site)) : prefer(a(site), b(site)));
};

/** Against a constant, a cheaper operator will do, but for its zeros and NaNs. */
const limit: Idiom = (random, type, { code, first }) => {
  const [op, a, bound] = [random.pick(["max", "min"]), first(), random.pick([0, -0, 0, -0, 1, Number.NaN])];
  return (site) => code.apply(`${type}.${op}`, a(site), code[type](bound));
};

const clamp: Idiom = (random, type, { code, first }) => {
  const [low, high] = random.pick([
    [-1, 1],
    [0, 255],
    [-32768, 32767],
    [-0, 1],
    [0, 65535],
  ]);
  const [atLeast, atMost] = (["max", "min"] as const).map((wanted) =>
    planPreference(random, code, drawOrder(random, wanted, "")),
  );
  const [a, keepsNan] = [first(), random.chance(0.5)];
  return (site) => {
    const [value, floor, ceiling] = [a(site), code[type](low), code[type](high)];
    return keepsNan ? atMost(ceiling, atLeast(floor, value)) : atMost(atLeast(value, floor), ceiling);
  };
};

/** `x < 0 ? -x : x`, which is not `abs` for -0 or a NaN. */
const magnitude: Idiom = (random, type, { code, first }) => {
  const [a, test] = [first(), random.pick(["lt", "le"])];
  return (site) => {
    const value = a(site);
    return code.apply(
      "select",
      code.apply(`${type}.neg`, value),
      value,
      code.apply(`${type}.${test}`, value, code[type](0)),
    );
  };
};

export function planFloat(random: Random, type: Float, operands: Operands): Lane {
  const idiom = random.weighted([
    [12, binary],
    [3, unary],
    [5, preference],
    [3, limit],
    [2, clamp],
    [1, magnitude],
  ]);
  return idiom(random, type, operands);
}
