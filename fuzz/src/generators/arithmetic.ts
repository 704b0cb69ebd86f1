// A few scalar operators, each applied to several constants, and called with many operands. It is for any pass that
// rewrites an operator by the value of its constant, where a fault may show for one constant and a few operands.
import { constantOf, type NumberType, type Operator, operators, signatureOf, type Value } from "@reknit/ir-core";
import type { Random } from "../random.js";
import type { Generator } from "./generator.js";
import type { Code } from "./toolkit/code.js";
import { drawFloat, drawInteger, drawOperand } from "./toolkit/numbers.js";
import { Scaffold } from "./toolkit/scaffold.js";

interface Entry {
  readonly op: Operator;
  readonly arity: number;
  /** Whether its result has the type of its operands. */
  readonly isClosed: boolean;
}

/** By the type of their operands. Those that combine two values into a third weigh most. */
const tables = new Map<unknown, [number, Entry][]>();
for (const op of Object.values(operators)) {
  const signature = op.immediate === "none" && op.ends === "never" ? signatureOf(op, { kind: "none" }) : undefined;
  if (signature?.results.length !== 1 || signature.results[0] === "v128") continue;
  const { params, results } = signature;
  const entry = { op, arity: params.length, isClosed: results[0] === params[0] };
  const weight = entry.arity === 2 && op.category !== "comparison" ? 4 : 1;
  tables.set(params[0], [...(tables.get(params[0]) ?? []), [weight, entry]]);
}

/** Its first operand is a parameter of its own, so that each call can try each expression at its own limits. */
class Expression {
  readonly integers: bigint[] = [];

  constructor(
    private readonly type: NumberType,
    private readonly param: number,
  ) {}

  /** Draws the expression now, since the function's results depend on it, and writes it later. */
  plan(random: Random, { op, arity }: Entry, depth: number): (code: Code) => Value {
    const operands = [0.05, 0.75].slice(0, arity).map((share) => this.#operand(random.part("operand"), share, depth));
    return (code) => code.apply(op.name, ...operands.map((operand) => operand(code)));
  }

  #operand(random: Random, constantShare: number, depth: number): (code: Code) => Value {
    const { type } = this;
    if (random.chance(constantShare)) {
      const value = type === "i32" || type === "i64" ? drawInteger(random, type) : drawFloat(random, type);
      if (typeof value === "bigint") this.integers.push(value);
      return (code) => code.constant(constantOf(type, value));
    }
    if (depth > 0 && random.chance(0.2)) {
      const closed = (tables.get(type) ?? []).filter(([, { isClosed }]) => isClosed);
      return this.plan(random, random.weighted(closed), depth - 1);
    }
    const index = random.chance(0.15) ? 0 : this.param;
    return (code) => code.params[index];
  }
}

export const arithmetic: Generator = {
  name: "arithmetic",
  weight: 6,
  generate(random) {
    const type = random.weighted<NumberType>([
      [6, "i32"],
      [4, "i64"],
      [1, "f32"],
      [1, "f64"],
    ]);
    const chosen = random.list("operators", 1, 4, (choice) => choice.weighted(tables.get(type) ?? []));
    const planned = random.list("expressions", 1, 12, (choice, index) => {
      const expression = new Expression(type, index + 1);
      const entry = choice.pick(chosen);
      const [result] = signatureOf(entry.op, { kind: "none" })?.results ?? [];
      return { result, write: expression.plan(choice, entry, 2), integers: expression.integers };
    });
    const scaffold = new Scaffold(random);
    // By parameter, the constants that it meets. All expressions share the first.
    const constants = [planned.flatMap(({ integers }) => integers), ...planned.map(({ integers }) => integers)];
    const signature = { params: constants.map(() => type), results: planned.map(({ result }) => result) };
    const run = scaffold.define("run", signature, (code) => code.return(planned.map(({ write }) => write(code))));
    scaffold.module.addExport("run", run);
    const operand = (choice: Random, integers: readonly bigint[]): number | bigint => {
      if (type === "f32" || type === "f64") return drawFloat(choice, type);
      const value = drawOperand(choice, type, integers);
      return type === "i32" ? Number(value) : value;
    };
    const calls = random.list("calls", 24, 32, (choice) => ({
      name: "run",
      args: constants.map((each) => operand(choice, each)),
    }));
    return { module: scaffold.module, calls };
  },
};
