// A loop around a dispatcher, as Go, coroutines and lexers have it. Each state says which is next.
import type { Block, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { Statements } from "./statements.js";

interface Register {
  get(): Value;
  set(state: Value): void;
}

export class Machine {
  readonly #statements: Statements;
  readonly #register: Register;
  readonly #states: Block[];
  readonly #exit: Block;
  /** Where a state goes once it has named the next. */
  readonly #latch: Block;
  /** A lexer spends its budget at the top or the bottom of the loop, and the others wherever they jump back. */
  readonly #countsAt: "states" | "header" | "latch";
  readonly #budget: ReturnType<Code["local"]>;
  /** For each value of the register, its state. Several values may name one. */
  readonly #table: number[];

  constructor(
    private readonly random: Random,
    private readonly code: Code,
  ) {
    const [, budget, ...rest] = code.params;
    this.#statements = new Statements(random.part("statements"), code, rest);
    this.#budget = code.local(budget, "budget");
    this.#register = makeRegister(random.part("register"), code);
    this.#countsAt = random.pick(["states", "states", "states", "header", "latch"]);
    const aliases = random.list("aliases", 2, 8, (choice) => choice.pick([1, 1, 1, 2]));
    this.#table = aliases.flatMap((count, state) => Array<number>(count).fill(state));
    this.#states = aliases.map(() => code.addBlock());
    [this.#exit, this.#latch] = [code.addBlock(), code.addBlock()];
  }

  /** Returns the number of entry values. */
  write(): number {
    const { random, code } = this;
    const header = code.addBlock();
    this.#register.set(random.chance(0.75) ? code.params[0] : code.i32(random.int(0, 1)));
    code.br(header);
    code.switchTo(this.#latch);
    if (this.#countsAt === "latch") this.#spend();
    code.br(header);
    code.switchTo(header);
    if (this.#countsAt === "header") this.#spend();
    if (random.chance(0.15)) this.#statements.write(random, "header", 1, 1, 2);
    this.#dispatch(random.part("dispatch"));
    for (const [state, block] of this.#states.entries()) {
      code.switchTo(block);
      this.#state(random.part(`state ${state}`), state);
    }
    code.switchTo(this.#exit);
    this.#statements.finish();
    return this.#table.length;
  }

  #dispatch(random: Random): void {
    const { code } = this;
    const index = this.#register.get();
    const targets = this.#table.map((state) => this.#states[state]);
    const fallback = random.chance(0.7) ? this.#exit : random.pick(this.#states);
    if (random.chance(0.8)) {
      code.brTable(index, targets, fallback);
      return;
    }
    for (const [value, target] of targets.entries()) {
      const next = code.addBlock();
      code.brIf(code.apply("i32.eq", index, value), target, next);
      code.switchTo(next);
    }
    code.br(fallback);
  }

  #state(random: Random, state: number): void {
    const { code } = this;
    const statements = this.#statements;
    statements.mark();
    statements.write(random, "body", 0, 2, random.chance(0.8) ? 2 : 1);
    const jump = (): void => this.#jump(random, state);
    const condition = (): Value => this.#condition(random);
    const ending = random.weighted([
      [6, "branch"],
      [2, "jump"],
      [2, "fall"],
      [1, "try"],
    ]);
    if (ending === "jump") jump();
    else if (ending === "branch") code.when(condition(), jump);
    else if (ending === "try" && random.chance(0.4)) statements.attempt(() => {}, jump);
    if (!code.isOpen) return;
    if (random.chance(0.75)) code.br(this.#states[state + 1] ?? this.#exit);
    else jump();
  }

  #condition(random: Random): Value {
    const { code } = this;
    if (random.chance(0.2)) return this.#statements.subjects.condition(random);
    return code.apply("i32.and", code.get(this.#statements.hash), random.pick([1, 2, 4, 12]));
  }

  #jump(random: Random, from: number): void {
    const { code } = this;
    const last = this.#table.length;
    // Short jumps back make nested loops, and the others tangles.
    const near = (): number => this.#table.indexOf(Math.max(0, from - random.int(0, 2)));
    const constant = (): Value => code.i32(random.chance(0.5) ? near() : random.int(0, last + 1));
    const choose = (other: Value): Value => code.apply("select", constant(), other, this.#condition(random));
    const form = random.weighted([
      [16, "constant"],
      [2, "select"],
      [1, "selects"],
      [1, "unknown"],
      [1, "unchanged"],
      [1, "next"],
    ]);
    if (this.#countsAt === "states") this.#spend();
    if (form === "constant") this.#register.set(constant());
    else if (form === "unknown") this.#register.set(code.apply("i32.rem_u", code.get(this.#statements.hash), last));
    else if (form === "next") this.#register.set(code.apply("i32.add", this.#register.get(), 1));
    else if (form !== "unchanged") this.#register.set(choose(form === "select" ? constant() : choose(constant())));
    if (random.chance(0.1)) this.#statements.write(random, "late", 1, 1, 2);
    code.br(this.#latch);
  }

  #spend(): void {
    const { code } = this;
    const left = code.apply("i32.sub", code.get(this.#budget), 1);
    code.set(this.#budget, left);
    const onward = code.addBlock();
    code.brIf(code.apply("i32.gt_s", left, 0), onward, this.#exit);
    code.switchTo(onward);
  }
}

/** The global and the field are the ones that statements disturb. */
function makeRegister(random: Random, code: Code): Register {
  const storage = random.pick(["local", "local", "local", "local", "wide", "global", "field"]);
  if (storage === "global") {
    const global = code.scaffold.global("i32", "mode");
    return { get: () => code.op("global.get", [], global), set: (state) => code.emit("global.set", [state], global) };
  }
  if (storage === "field") {
    const [load, store] = random.pick([
      ["i32.load", "i32.store"],
      ["i32.load8_u", "i32.store8"],
    ]);
    const address = { term: code.i32(64), offset: 4 };
    return { get: () => code.read(load, address), set: (state) => code.write(store, address, state) };
  }
  const variable = code.variable(storage === "wide" ? "i64" : "i32", "state");
  return {
    get: () => (storage === "wide" ? code.op("i32.wrap_i64", [code.get(variable)]) : code.get(variable)),
    set: (state) => code.set(variable, storage === "wide" ? code.op("i64.extend_i32_u", [state]) : state),
  };
}
