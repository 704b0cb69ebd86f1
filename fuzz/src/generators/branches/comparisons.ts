// Runs of comparisons, bit tests and tables on two related numbers, called with numbers right at their limits. The
// result has a bit for each outcome, so a merged test that is off by one anywhere shows.
import type { OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Generator } from "../generator.js";
import type { Code } from "../toolkit/code.js";
import { Scaffold } from "../toolkit/scaffold.js";
import { eagerChr } from "./eager.js";

const CENTRES = [20, 0, 0x80000000, 128, 256];
const RELATIONS = ["lt", "lt", "le", "gt", "ge"];

interface Scope {
  readonly code: Code;
  readonly type: "i32" | "i64";
  readonly x: Value;
  readonly y: Value;
  /** What `x` and `y` are usually near. */
  readonly centre: number;
  readonly sign: "s" | "u";
}

export const comparisons: Generator = {
  name: "comparisons",
  weight: 8,
  aims: { chr: eagerChr },
  generate(random) {
    const scaffold = new Scaffold(random);
    const centre = random.pick(CENTRES);
    const tableShare = random.pick([0.05, 0.05, 0.5]);
    const favourite = random.pick(planners);
    scaffold.defineRun(["x", "y"], (code) => {
      const type = random.chance(0.2) ? "i64" : "i32";
      const [x, y] = code.params.map((param) => (type === "i64" ? code.apply("i64.extend_i32_s", param) : param));
      const scope: Scope = { code, type, x, y, centre, sign: random.pick(["u", "s"]) };
      const outcomes = code.local(0);
      const note = (way: number) => (): void =>
        code.set(outcomes, code.value(code.add(code.mul(code.get(outcomes), 4), way)));
      const steps = random.list("tests", favourite === differs ? 4 : 2, 6, (choice) => {
        const test = (choice.chance(0.75) ? favourite : choice.pick(planners))(choice, scope);
        if (!choice.chance(tableShare)) return () => code.when(test(), note(1), note(2));
        const [low, cases] = [centre - choice.int(0, 8), choice.list("cases", 2, 9, (each) => each.int(0, 2))];
        return () => writeTable(code, code.value(code.sub(code.params[0], low)), cases, note);
      });
      for (const step of steps) step();
      code.return([code.get(outcomes)]);
    });
    const [x, y] = [random.int(-9, 9), random.pick([12, -12, 3])];
    const calls = random.list("calls", 24, 24, (choice, index) => {
      const strays = index % 2 === 1;
      const near = (usual: number): number => (centre + (strays && choice.chance(0.7) ? choice.int(-9, 9) : usual)) | 0;
      // A shift takes its count modulo the width, so a look-up in a mask may take these for the numbers nearby.
      const alias = strays && choice.chance(0.25) ? choice.pick([32, 64, -64]) : 0;
      return { name: "run", args: [(near(x) + alias) | 0, near(y)] };
    });
    return { module: scaffold.module, calls, fill: "random" };
  },
};

function writeTable(code: Code, index: Value, cases: readonly number[], note: (way: number) => () => void): void {
  const [arms, join] = [[0, 1, 2].map(() => code.addBlock()), code.addBlock()];
  code.brTable(
    index,
    cases.slice(1).map((way) => arms[way]),
    arms[cases[0]],
  );
  for (const [way, arm] of arms.entries()) {
    code.switchTo(arm);
    note(way)();
    code.br(join);
  }
  code.switchTo(join);
}

function apply({ code, type }: Scope, operation: string, left: Value, right: Value | number): Value {
  return code.op(`${type}.${operation}` as OperatorName, [
    left,
    typeof right === "number" ? code[type](right | 0) : right,
  ]);
}

type Planner = (random: Random, scope: Scope) => () => Value;

function planShifted(random: Random, scope: Scope): () => Value {
  const [operation, amount] = [random.pick(["add", "add", "sub", "or"]), random.int(0, 5)];
  return () => (amount === 0 ? scope.x : apply(scope, operation, scope.x, amount));
}

const againstValue: Planner = (random, scope) => {
  const [shifted, relation, isSwapped] = [planShifted(random, scope), random.pick(RELATIONS), random.chance(0.3)];
  return () => {
    const sides = isSwapped ? [scope.y, shifted()] : [shifted(), scope.y];
    return apply(scope, `${relation}_${scope.sign}`, sides[0], sides[1]);
  };
};

const againstConstant: Planner = (random, scope) => {
  const [shifted, limit] = [planShifted(random, scope), scope.centre + random.int(-8, 8)];
  const relation = random.chance(0.25)
    ? random.pick(["eq", "ne"])
    : `${random.pick(RELATIONS)}_${random.pick(["u", "s"])}`;
  return () => apply(scope, relation, shifted(), limit);
};

const ofBits: Planner = (random, scope) => {
  const [word, mask] = [random.chance(0.25) ? scope.y : scope.x, random.pick([1, 2, 4, 3, 6, 1 << 31, -8])];
  const [operation, amount] = [random.pick(["add", "shr_u", "shr_s", "shl", "xor"]), random.pick([0, 1, 2, 30])];
  const [relation, value] = [random.pick(["ne", "eq"]), random.chance(0.7) ? 0 : random.int(0, 7)];
  return () => apply(scope, relation, apply(scope, "and", apply(scope, operation, word, amount), mask), value);
};

const differs: Planner = (random, scope) => {
  const value = scope.centre + random.pick([0, 0, 0, 0, 0, 56, 64]) + random.int(-8, 8);
  return () => apply(scope, "ne", scope.x, value);
};

const combined: Planner = (random, scope) => {
  const parts = ["left", "right"].map((name) => random.pick(planners.slice(0, 3))(random.part(name), scope));
  const operation = random.pick(["i32.and", "i32.or"] as const);
  return () => scope.code.apply(operation, parts[0](), parts[1]());
};

const planners: readonly Planner[] = [againstValue, againstConstant, ofBits, combined, differs];
