// Small counted loops with every exit test and step, in which each trip shows in the result. They are for any pass
// that counts, peels or copies trips. Limits are constants or arguments, and often lie where the counter wraps.
import { constantOf, type Operator, operatorFor, type Value, type Variable } from "@reknit/ir-core";
import type { Random } from "../random.js";
import type { Generator } from "./generator.js";
import type { Code } from "./toolkit/code.js";
import { convert } from "./toolkit/elements.js";
import { drawInteger } from "./toolkit/numbers.js";
import { Scaffold } from "./toolkit/scaffold.js";

interface Counter {
  readonly type: "i32" | "i64";
  readonly step: bigint;
  /** The loop goes on while this holds of the counter and its bound. */
  readonly test: Operator;
}

function drawCounter(random: Random): Counter {
  const type = random.chance(0.15) ? "i64" : "i32";
  const size = random.chance(0.45) ? random.pick([2n, 3n, 4n, 5n, 8n, 7n, 1000n, 1n << 28n]) : 1n;
  const isDescending = random.chance(0.25);
  const ordering = isDescending ? ["gt_s", "gt_u", "ge_s", "ge_u"] : ["lt_s", "lt_u", "le_s", "le_u"];
  const test = operatorFor(type, random.pick(["ne", ...ordering, "ne", ...ordering.slice(0, 2)]));
  return { type, step: isDescending ? -size : size, test };
}

/** A start and a bound that are a few steps apart, and keep to those of them that are `fixed`. */
function drawLimits(random: Random, { type, step, test }: Counter, fixed: readonly (bigint | undefined)[]): bigint[] {
  const bits = type === "i32" ? 32 : 64;
  const trips = random.weighted([
    [12, random.int(1, 9)],
    [4, random.int(10, 35)],
    [test.mnemonic === "ne" ? 0.3 : 2, random.int(-1, 0)],
  ]);
  const slack = test.mnemonic === "ne" ? 0n : BigInt(random.int(0, 7)) % step;
  const span = step * BigInt(trips) - (step < 0n ? -slack : slack);
  const edge = random.pick([0n, 1n << BigInt(bits - 1)]) + BigInt(random.int(-6, 6));
  const start = random.weighted([
    [8, step < 0n ? -span : 0n],
    [3, BigInt(random.int(-9, 20))],
    [3, edge - span],
    [1, edge],
    [1, drawInteger(random, type)],
  ]);
  const first = fixed[0] ?? (fixed[1] === undefined ? start : fixed[1] - span);
  return [first, fixed[1] ?? first + span].map((limit) => BigInt.asIntN(bits, limit));
}

class LoopWriter {
  /** What the loops carry from trip to trip. */
  readonly variables: readonly Variable[];

  constructor(private readonly code: Code) {
    this.variables = [code.params[2], 1, 2].map((initial) => code.local(initial));
  }

  /** A limit that is not fixed is a parameter. Gives the variable that holds the counter. */
  write(random: Random, counter: Counter, fixed: readonly (bigint | undefined)[], depth: number): Variable {
    const { code } = this;
    const { type, step } = counter;
    const constant = (value: bigint): Value => code.constant(constantOf(type, value));
    const limit = (at: number): Value => (fixed[at] === undefined ? code.params[at] : constant(fixed[at]));
    const form = random.pick(["bottom", "top", "guarded", "bottom", "top", "guarded", "old-value"]);
    const [isSwapped, isNegated, subtracts] = [0.2, 0.25, 0.15].map((share) => random.chance(share));
    const index = code.local(limit(0), "i");
    const [header, exit] = [code.addBlock(), code.addBlock()];
    const branch = (value: Value, inside: typeof header): void => {
      const test = (isNegated && counter.test.negated) || counter.test;
      const condition =
        isSwapped && test.swapped ? code.op(test.swapped, [limit(1), value]) : code.op(test, [value, limit(1)]);
      code.brIf(condition, isNegated ? exit : inside, isNegated ? inside : exit);
    };
    const latch = (): void => {
      const old = code.get(index);
      code.set(index, code.apply(`${type}.${subtracts ? "sub" : "add"}`, old, constant(subtracts ? -step : step)));
      if (form === "top") code.br(header);
      else branch(form === "old-value" ? old : code.get(index), header);
    };
    if (form === "guarded") branch(code.get(index), header);
    else code.br(header);
    code.switchTo(header);
    if (form === "top") {
      const body = code.addBlock();
      if (random.chance(0.2)) this.#mix(this.variables[1], convert(code, code.get(index), "i32"));
      branch(code.get(index), body);
      code.switchTo(body);
    }
    const exits = [(): unknown => code.br(exit), latch, (): unknown => code.unreachable()];
    random.list("body", 1, 3, (choice) => this.#statement(choice, convert(code, code.get(index), "i32"), exits, depth));
    latch();
    code.switchTo(exit);
    return index;
  }

  #mix(variable: Variable, value: Value): void {
    const { code } = this;
    code.set(variable, code.apply("i32.add", code.mul(code.get(variable), 31), value));
  }

  #statement(random: Random, index: Value, exits: readonly (() => unknown)[], depth: number): void {
    const { code } = this;
    const [target, other] = random.shuffled(this.variables);
    const [old, operand] = [code.get(target), code.get(other)];
    const sum = (): Value => code.apply("i32.add", index, operand);
    const element = (): Value => code.value(code.mul(code.apply("i32.and", index, 63), 4));
    const isRare = (): Value => code.apply("i32.eqz", code.apply("i32.and", sum(), random.pick([7, 3, 1])));
    // Each takes the other's old value, which a pass that copies them one by one gets wrong.
    const exchange = (): void => {
      code.set(other, old);
      code.set(target, random.chance(0.5) ? code.apply("i32.add", old, operand) : operand);
    };
    const nest = (): void => {
      const counter = drawCounter(random);
      const inner = this.write(random.part("loop"), counter, drawLimits(random, counter, []), depth - 1);
      this.#mix(target, convert(code, code.get(inner), "i32"));
    };
    random.weighted<() => unknown>([
      [6, () => this.#mix(target, index)],
      [3, exchange],
      [2, () => code.set(target, random.chance(0.5) ? sum() : index)],
      [2, () => code.write("i32.store", { term: element(), offset: 4 }, sum())],
      [1, () => this.#mix(target, code.read("i32.load", { term: element(), offset: 0 }))],
      [1, () => this.#mix(target, code.call(code.scaffold.host(), [index])[0])],
      [1, () => code.when(isRare(), () => this.#mix(target, index))],
      [2, () => code.when(isRare(), random.pick([exits[0], ...exits]))],
      [depth, nest],
    ])();
  }
}

export const counters: Generator = {
  name: "counters",
  weight: 6,
  generate(random) {
    const counter = drawCounter(random.part("counter"));
    const { type } = counter;
    const isFixed = random.pick([
      [true, true],
      [true, false],
      [false, false],
      [true, true],
      [true, false],
      [false, true],
    ]);
    const fixed = drawLimits(random.part("limits"), counter, []).map((limit, at) => (isFixed[at] ? limit : undefined));
    const scaffold = new Scaffold(random);
    const run = scaffold.define(
      "run",
      { params: [type, type, "i32"], results: ["i32", "i32", "i32", type] },
      (code) => {
        const writer = new LoopWriter(code);
        const index = writer.write(random.part("loop"), counter, fixed, 1);
        // Some passes take only loops whose counter is dead afterwards.
        const last = random.chance(0.5) ? code.get(index) : code.zero(type);
        code.return([...writer.variables.map((variable) => code.get(variable)), last]);
      },
    );
    scaffold.module.addExport("run", run);
    const calls = random.list("calls", 2, fixed.includes(undefined) ? 14 : 3, (choice) => {
      const limits = drawLimits(choice, counter, fixed).map((limit) => (type === "i32" ? Number(limit) : limit));
      return { name: "run", args: [...limits, choice.word()] };
    });
    return { module: scaffold.module, calls, fill: "random" };
  },
};
