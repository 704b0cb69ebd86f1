import type { Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { type Checking, checkedPlace } from "../toolkit/arrays.js";
import type { Linear } from "../toolkit/code.js";
import { WORD } from "../toolkit/elements.js";
import { fatal } from "../toolkit/thrower.js";
import { planCondition, type Scope, type Theme } from "./conditions.js";

export interface Context extends Scope {
  readonly theme: Theme;
  /** Present if the function also reads and writes a checked array, whose header is at `header`. */
  readonly checking: Checking | undefined;
  readonly header: number;
}

export type Step = () => void;

type Planner = (random: Random, context: Context, depth: number) => Step;

const work: Planner = (random, context) => {
  const { code, total, index, word, param } = context;
  const kind = random.weighted([
    [8, "mix"],
    [5, "store"],
    [3, "host"],
    [2, "load"],
    [context.theme === "fields" ? 12 : 2, "feed"],
    [context.theme === "fields" ? 8 : 1, "global"],
    [1, "divide"],
    [context.theme === "bits" ? 6 : 1, "word"],
    [1, "index"],
  ]);
  const number = random.int(1, 9);
  const mix = (value: Value | number): void =>
    code.set(total, code.value(code.add(code.mul(code.get(total), 3), value)));
  const address = (): Linear => ({
    term: code.add(param("b"), code.mul(code.get(index), 4)),
    offset: 4 * (number & 3),
  });
  const steps: Record<typeof kind, Step> = {
    mix: () => mix(number),
    store: () => code.write("i32.store", address(), code.get(total)),
    host: () => code.call(code.scaffold.host(), [code.i32(number)]),
    load: () => mix(code.read("i32.load", address())),
    feed: () => code.write("i32.store", { term: param("a"), offset: 4 * (number % 3) }, ~context.usual.word),
    global: () => code.emit("global.set", [code.i32(number & 1)], code.scaffold.global("i32")),
    divide: () => mix(code.apply("i32.div_s", code.get(total), param("divisor"))),
    word: () => code.set(word, code.apply("i32.xor", code.get(word), 1 << number)),
    index: () => code.set(index, code.apply("i32.add", code.get(index), 1)),
  };
  return steps[kind];
};

function planArm(random: Random, context: Context, depth: number): Step {
  return depth < 2 && random.chance(0.25)
    ? planSteps(random.part("nested"), context, depth + 1)
    : work(random.part("work"), context, depth);
}

const branch: Planner = (random, context, depth) => {
  const [condition, holds] = [planCondition(random.part("test"), context, context.theme), random.chance(0.5)];
  const first = planArm(random.part("then"), context, depth);
  const second = random.chance(0.35) ? planArm(random.part("else"), context, depth) : undefined;
  return () => context.code.when(condition(holds), first, second);
};

/** A test that usually passes, and otherwise leaves the function. */
const check: Planner = (random, context) => {
  const { code, total } = context;
  const [condition, number] = [planCondition(random.part("test"), context, context.theme), random.int(1, 9)];
  const failure = random.pick(["trap", "trap", "abort", "return", "throw", "no-return"]);
  const fail = (): void => {
    if (failure === "abort") code.call(code.scaffold.host(), [code.i32(number)]);
    if (failure === "no-return") code.call(fatal(code.scaffold), []);
    if (failure === "return") code.return([code.get(total)]);
    else if (failure === "throw") code.throw(code.scaffold.tag("i32"), [code.get(total)]);
    else if (failure !== "no-return") code.unreachable();
  };
  const after = random.chance(0.6) ? work(random.part("work"), context, 0) : undefined;
  return () => {
    code.when(condition(false), fail);
    after?.();
  };
};

const select: Planner = (random, context) => {
  const { code, total } = context;
  const [condition, holds] = [planCondition(random.part("test"), context, context.theme), random.chance(0.5)];
  const [target, number] = [random.chance(0.15) ? context.word : total, random.int(1, 9)];
  return () => {
    const old = code.get(target);
    code.set(target, code.apply("select", code.add(code.mul(old, 5), number), old, condition(holds)));
  };
};

const table: Planner = (random, context, depth) => {
  const { code, word } = context;
  const shift = random.int(0, 6);
  // A table whose other cases all trap is biased with no profile.
  const only = random.chance(0.4) ? (context.usual.word >> shift) & 3 : undefined;
  const arms = random
    .list("arms", only === undefined ? 2 : 4, 4, (choice) => planArm(choice, context, depth + 1))
    .map((arm, way) => ((only ?? way) === way ? arm : () => code.unreachable()));
  return () => code.choose(code.apply("i32.and", code.apply("i32.shr_u", code.get(word), shift), 3), arms);
};

const checkedAccess: Planner = (random, { code, checking, header, index, total }) => {
  const [offset, scale, isStore] = [random.pick([0, 1, -1, 2]), random.pick([1, 1, 1, 2, -1]), random.chance(0.5)];
  const at = (): Linear => ({ term: code.mul(code.get(index), scale), offset: offset + (scale < 0 ? 30 : 0) });
  const place = checkedPlace(code, checking as Checking, WORD, header, at);
  const site = { indices: [], streams: [], copy: 0 };
  return () => {
    if (isStore) place.store(site, code.get(total));
    else code.set(total, code.apply("i32.add", code.get(total), place.load(site)));
  };
};

export function planSteps(random: Random, context: Context, depth = 0): Step {
  const steps = random.list("steps", depth === 0 ? 2 : 1, depth === 0 ? 6 : 2, (choice) => {
    const planner = choice.weighted<Planner>([
      [2, work],
      [context.theme === "ranges" ? 3 : 10, branch],
      [context.theme === "ranges" ? 12 : context.theme === "fields" ? 8 : 3, check],
      [3, select],
      [2, table],
      [context.checking ? 30 : 0, checkedAccess],
    ]);
    return planner(choice.part("step"), context, depth);
  });
  return () => {
    for (const step of steps) step();
  };
}
