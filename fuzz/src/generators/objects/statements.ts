// Statements on objects, in the shapes that passes act on and the near misses of each.
import { type FieldAccess, type FunctionHandle, operators, refType, type Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { thrower } from "../toolkit/thrower.js";
import { heapOperators, writeInstruction } from "./instructions.js";
import type { Types } from "./types.js";
import { Values } from "./values.js";

const commonest = [operators["struct.get"], operators["struct.set"], operators["ref.eq"]];

export class StatementWriter {
  readonly #values: Values;

  constructor(
    random: Random,
    private readonly code: Code,
    private readonly types: Types,
    private readonly methods: readonly FunctionHandle[],
  ) {
    this.#values = new Values(random.part("values"), code, types, methods);
  }

  /** A method's body, which may end in a tail call. */
  writeMethod(random: Random): void {
    const [code, values] = [this.code, this.#values];
    this.#block(random, 1, 3);
    if (this.methods.length > 0 && random.chance(0.3)) {
      const args = [values.take(random, refType(0)), code.get(values.hash), this.#callee(random)];
      code.emit("return_call_ref", args, { kind: "reference", type: this.types.method });
    } else code.return([code.get(values.hash), values.take(random, refType(0, false))]);
  }

  writeRun(random: Random): void {
    const [code, values] = [this.code, this.#values];
    const root = code.op("global.get", [], this.types.root);
    code.observe(code.op("struct.get", [root], this.#field(0)));
    this.#block(random, 2, 7);
    random.list("results", 1, 3, (choice) => values.keep(choice, this.#condition(choice)));
    code.return([code.get(values.hash)]);
  }

  #block(random: Random, depth: number, most = 3): void {
    random.list("statements", 1, most, (choice) => this.#statement(choice, depth));
  }

  #statement(random: Random, depth: number): void {
    const [code, values] = [this.code, this.#values];
    const nested = depth > 0 ? 2 : 0;
    const inner = (): void => this.#block(random.part("inner"), depth - 1);
    const instruction = (from: typeof heapOperators) => (): void => {
      const results = writeInstruction(random, code, this.types, values, random.pick(from));
      if (!random.chance(0.1)) for (const result of results) values.keep(random, result);
    };
    random.weighted<() => void>([
      [4, instruction(commonest)],
      [6, instruction(heapOperators)],
      [2, () => this.#reread(random)],
      [1, () => this.#twins(random)],
      [1, () => this.#checks(random)],
      [1, () => values.keep(random, this.#select(random))],
      [1, () => code.emit("global.set", [values.take(random, refType(0, false))], this.types.root)],
      [this.methods.length > 0 ? 3 : 0, () => this.#call(random)],
      [nested, () => code.when(this.#condition(random), inner, random.chance(0.5) ? inner : undefined)],
      [nested, () => this.#narrow(random, inner)],
      [nested, () => this.#retest(random, inner)],
      [nested, () => this.#loop(random, inner)],
      [nested / 4, () => this.#catching(random, inner)],
    ])();
  }

  #field(field: number, struct = 0): FieldAccess {
    return { kind: "field", type: this.types.structs[struct], field };
  }

  #condition(random: Random): Value {
    const [code, values] = [this.code, this.#values];
    const base = (): Value => values.take(random, refType(0));
    return random.pick<() => Value>([
      () => code.apply("i32.and", values.word(random), 1),
      () => code.op("ref.is_null", [base()]),
      () => code.op("ref.eq", [base(), base()]),
      () => code.op(random.pick(["ref.test", "ref.test_null"]), [base()], code.fn.module.castTo(random.int(0, 2))),
      () => code.op("struct.get", [base()], this.#field(random.int(0, 1))),
    ])();
  }

  /** Uses a field twice. In between, it may be written through another reference, or another of the struct's types. */
  #reread(random: Random): void {
    const [code, values] = [this.code, this.#values];
    const struct = values.take(random, refType(random.pick([0, 1, 1]), !random.chance(0.5)));
    const field = random.pick([0, 0, 2]);
    const touch = (choice: Random, object: Value, writes: boolean): void => {
      const imm = this.#field(field, code.fn.module.isSubtype(object.type, refType(1)) ? choice.int(0, 1) : 0);
      if (writes) code.emit("struct.set", [object, values.word(choice)], imm);
      else values.keep(choice, code.op(field === 0 ? "struct.get" : "struct.get_s", [object], imm));
    };
    touch(random, struct, random.chance(0.5));
    random.list("between", 0, 2, (choice) => {
      if (choice.chance(0.3)) this.#statement(choice, 0);
      else touch(choice, choice.chance(0.4) ? struct : values.take(choice, refType(0)), choice.chance(0.7));
    });
    touch(random, struct, random.chance(0.3));
  }

  /** Two allocations that differ in nothing but identity. */
  #twins(random: Random): void {
    const [code, values] = [this.code, this.#values];
    const [type] = this.types.arrays;
    const word = values.word(random);
    const make = random.pick<() => Value>([
      () => code.op("struct.new_default", [], { kind: "struct", type: this.types.structs[0] }),
      () => code.op("array.new_fixed", [word], { kind: "array-fixed", type, length: 1 }),
    ]);
    const twins = [make(), make()];
    values.keep(random, code.op("ref.eq", twins));
    values.keep(random, twins[0]);
  }

  /** A run of checks that seldom fail, on what the heap holds. */
  #checks(random: Random): void {
    const [code, values] = [this.code, this.#values];
    const struct = values.take(random, refType(0, random.chance(0.5)));
    random.list("checks", 2, 4, (choice) => {
      const word = choice.chance(0.3)
        ? values.word(choice)
        : code.op("struct.get", [struct], this.#field(choice.int(0, 1)));
      const fails = choice.chance(0.2)
        ? code.op("ref.is_null", [struct])
        : code.apply("i32.eq", word, choice.pick([200, 2, -1]));
      code.when(fails, () => code.call(code.scaffold.host(), [word]));
      if (choice.chance(0.4))
        code.emit("struct.set", [values.take(choice, refType(0)), values.word(choice)], this.#field(0));
    });
  }

  #select(random: Random): Value {
    const type = refType(random.pick([0, "eq"]), random.chance(0.5));
    const arms = [0, 1].map(() => this.#values.take(random, type));
    return this.code.op("select_typed", [...arms, this.#condition(random)], { kind: "type", type });
  }

  #callee(random: Random): Value {
    const type = refType(this.types.method.index);
    const [first, second] = [0, 1].map(() => this.#values.take(random, type));
    if (random.chance(0.6)) return first;
    return this.code.op("select_typed", [first, second, this.#condition(random)], { kind: "type", type });
  }

  #call(random: Random): void {
    const [code, values] = [this.code, this.#values];
    const args = [values.take(random, refType(0)), values.word(random)];
    const results = random.chance(0.5)
      ? code.call({ kind: "reference", type: this.types.method }, [...args, this.#callee(random)])
      : code.call(random.pick(this.methods), args);
    for (const result of results) values.keep(random, result);
  }

  /** A cast that only its test makes safe. */
  #narrow(random: Random, inner: () => void): void {
    const [code, values] = [this.code, this.#values];
    const object = values.take(random, refType(random.pick(["any", 0])));
    const struct = random.int(0, 2);
    const target = code.fn.module.castTo(struct);
    code.when(code.op("ref.test", [object], target), () => {
      const narrowed = code.op("ref.cast", [object], target);
      values.keep(random, code.op("struct.get", [narrowed], this.#field(random.int(0, 1), struct)));
      values.keep(random, narrowed);
      inner();
    });
  }

  /** A flag that one branch sets and the next one tests, with references alive in between. */
  #retest(random: Random, inner: () => void): void {
    const { code } = this;
    const flag = code.local(0, "flag");
    code.when(this.#condition(random), () => {
      inner();
      code.set(flag, code.i32(1));
    });
    if (random.chance(0.5)) this.#statement(random.part("between"), 0);
    code.when(code.get(flag), inner);
  }

  #loop(random: Random, inner: () => void): void {
    const { code } = this;
    const trips = code.local(this.#values.small(random), "trips");
    const countDown = (): Value => {
      code.set(trips, code.apply("i32.sub", code.get(trips), 1));
      return code.apply("i32.ge_s", code.get(trips), 0);
    };
    if (random.chance(0.5)) code.whileLoop(countDown, inner);
    else code.doWhile(inner, countDown);
  }

  #catching(random: Random, inner: () => void): void {
    const { code } = this;
    const [handler, join] = [code.addHandler(), code.addBlock()];
    code.call(thrower(code.scaffold), [this.#values.word(random)], [handler]);
    inner();
    code.br(join);
    code.switchTo(handler.block);
    code.br(join);
    code.switchTo(join);
  }
}
