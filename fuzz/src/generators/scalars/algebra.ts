// The patterns of the clean-up's rewrite rules, filled in with no regard for their conditions, under tests that bound
// their operands. So each rule meets cases on both sides of what it needs.
import { constantOf, type Operator, operatorFor, operators, type Value, type ValueType } from "@reknit/ir-core";
import { type RewriteRule, type RuleExpression, rewriteRules } from "@reknit/transform";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";

type IntegerType = "i32" | "i64";

export const EDGES: readonly number[] = [
  ...[1, 0, -1, 2, 3, 4, 7, 8, 16, 24, 31, 32, 33, 63, 64, 127, 128, -128, 255, 256, 65_535, 65_536],
  ...[2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32 - 1, 2 ** 32],
];
const HUGE = [2n ** 53n - 1n, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n)];
const BOUNDING = ["and", "shr_u", "shr_s", "add", "sub", "or", "xor", "shl", "mul", "rem_u", "rem_s", "div_u", "div_s"];
const COMPARISONS = Object.values(operators).filter((op) => op.isInteger && op.category === "comparison");

let rules: readonly RewriteRule[] | undefined;

export class Algebra {
  /** The integers that are in scope. */
  #values: Value[];
  readonly #constants: number[] = [];
  #results = 0;

  constructor(private readonly code: Code) {
    const [x, y, z] = code.params;
    const wide = (op: "i64.extend_i32_s" | "i64.extend_i32_u", value: Value): Value => code.op(op, [value]);
    const high = code.op("i64.shl", [wide("i64.extend_i32_u", z), code.i64(32n)]);
    const whole = code.op("i64.or", [high, wide("i64.extend_i32_u", y)]);
    this.#values = [x, y, wide("i64.extend_i32_s", x), whole];
  }

  /** Gives the constants that it used, near which arguments are of most interest. */
  write(random: Random): number[] {
    this.#block(random, "body", 2, 0);
    this.code.return([this.code.params[0]]);
    return this.#constants;
  }

  #block(random: Random, name: string, least: number, depth: number): void {
    const { code } = this;
    const outer = this.#values.slice();
    random.list(name, least, 4, (choice) => {
      const arm = (part: string) => (): void => this.#block(choice, part, 1, depth + 1);
      const nested = depth < 2 ? 1 : 0;
      choice.weighted<() => void>([
        [8, () => this.#keep(this.#instance(choice))],
        [3, () => this.#keep(this.#test(choice))],
        [2, () => this.#values.push(this.#integer(choice, choice.pick(["i32", "i64"])))],
        [3 * nested, () => code.when(this.#condition(choice), arm("then"), arm("else"))],
        [nested / 2, () => code.choose(this.#integer(choice, "i32"), ["a", "b", "c"].map(arm))],
        [1, () => this.#values.push(this.#merged(choice))],
      ])();
    });
    this.#values = outer;
  }

  #keep(value: Value | undefined): void {
    if (value === undefined) return;
    const { code } = this;
    if (value.type === "i32" || value.type === "i64") this.#values.push(value);
    code.emit("global.set", [value], code.scaffold.global(value.type as "i32", `result${this.#results++}`));
  }

  /** A block parameter, after a choice or around a loop, that is a constant at first. */
  #merged(random: Random): Value {
    const { code } = this;
    const variable = code.local(this.#constant(random, "i32"));
    const change = (): void => {
      const next = random.chance(0.5) ? this.#bounded(random, code.get(variable)) : this.#integer(random, "i32");
      code.set(variable, next);
    };
    if (random.chance(0.5)) {
      const trips = code.local(2);
      code.whileLoop(
        () => code.get(trips),
        () => {
          code.when(code.apply("i32.ne", code.get(variable), this.#constant(random, "i32")), change);
          code.set(trips, code.apply("i32.sub", code.get(trips), 1));
        },
      );
    } else code.when(this.#condition(random), change);
    return code.get(variable);
  }

  #condition(random: Random): Value {
    const test = this.#test(random);
    const form = random.pick(["plain", "plain", "plain", "i32.eqz", "i32.and", "i32.or"]);
    if (form === "plain") return test;
    return this.code.op(form, form === "i32.eqz" ? [test] : [test, this.#test(random)]);
  }

  #test(random: Random): Value {
    const op = random.pick(COMPARISONS);
    const type = op.type as IntegerType;
    const left = this.#integer(random, type);
    return this.code.op(op, [left, random.chance(0.3) ? this.#integer(random, type) : this.#constant(random, type)]);
  }

  #constant(random: Random, type: IntegerType): Value {
    if (type === "i64" && random.chance(0.05)) return this.code.i64(random.pick(HUGE));
    const isNear = this.#constants.length > 0 && random.chance(0.4);
    const value = isNear ? random.pick(this.#constants) + random.pick([0, 0, 1, -1]) : random.pick(EDGES);
    this.#constants.push(value);
    return this.code.constant(constantOf(type, BigInt(value)));
  }

  #integer(random: Random, type: IntegerType): Value {
    const value = random.pick(this.#values.filter((each) => each.type === type));
    return random.chance(0.35) ? this.#bounded(random, value) : value;
  }

  #bounded(random: Random, value: Value): Value {
    const type = value.type as IntegerType;
    return this.code.op(operatorFor(type, random.pick(BOUNDING)), [value, this.#constant(random, type)]);
  }

  #instance(random: Random): Value | undefined {
    rules ??= rewriteRules();
    const { match, isCondition } = random.pick(rules);
    const bound: Value[] = [];
    const emit = (part: RuleExpression): Value => {
      if (part.kind === "literal") return this.code.constant(part.constant);
      if (part.kind === "operation") return this.#apply(random, part.op, part.args.map(emit));
      // Now and then a variable that stands twice gets two values.
      if (bound[part.slot] === undefined || random.chance(0.1)) {
        bound[part.slot] = part.isConstant
          ? this.#constant(random, part.type as IntegerType)
          : this.#any(random, part.type);
      }
      return bound[part.slot];
    };
    const value = emit(match);
    return isCondition ? this.code.apply("select", 5, 7, value) : value;
  }

  #apply(random: Random, op: Operator, args: readonly Value[]): Value {
    const { code } = this;
    if (op.accessBytes > 0) {
      const imm = { kind: "access", memory: code.scaffold.memory, offset: 0n, align: 1 } as const;
      return code.emit(op, args, imm).results[0];
    }
    const maySwap = args.length === 2 && random.chance(op.commutative ? 0.5 : 0.05);
    return code.op(op, maySwap ? args.toReversed() : args);
  }

  /** An operand with no type is an address. */
  #any(random: Random, type: ValueType | undefined): Value {
    const { code } = this;
    if (type === undefined) return code.pointer(code.apply("i32.and", this.#integer(random, "i32"), 0xffff));
    if (type === "f32") return code.op("f32.reinterpret_i32", [this.#integer(random, "i32")]);
    if (type === "f64") return code.op("f64.reinterpret_i64", [this.#integer(random, "i64")]);
    return this.#integer(random, type as IntegerType);
  }
}
