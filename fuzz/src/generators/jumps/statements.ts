// Statements that set, test and disturb the subjects. Each leaves its mark on a hash, so that any wrong turn shows.
import type { FunctionHandle, OperatorName, Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { thrower } from "../toolkit/thrower.js";
import { Subjects } from "./conditions.js";
import { reporter } from "./reporter.js";

const STORES = ["i32.store", "i32.store8", "i32.store16"] as const;

export class Statements {
  readonly subjects: Subjects;
  readonly hash: Variable;
  /** It starts as a local does, so a side entry passes a constant for it. */
  readonly total: Variable;
  readonly #mayThrow: boolean;
  #marks = 0;

  constructor(
    random: Random,
    private readonly code: Code,
    params: readonly Value[],
  ) {
    this.subjects = new Subjects(random.part("subjects"), code, params);
    this.hash = random.chance(0.5) ? code.local(params[0], "hash") : code.variable("i32", "hash");
    this.total = code.variable("i64", "total");
    this.#mayThrow = random.chance(0.2);
  }

  mark(): void {
    const { code, hash } = this;
    code.set(hash, code.apply("i32.add", code.apply("i32.mul", code.get(hash), 31), ++this.#marks));
  }

  /** Returns all that the variables hold. */
  finish(): void {
    const { code, subjects } = this;
    code.observe(code.get(this.total));
    const parts = [subjects.x, subjects.y, subjects.flag].map((variable) => code.get(variable));
    code.return([
      parts.reduce((all, part) => code.apply("i32.add", code.apply("i32.rotl", all, 5), part), code.get(this.hash)),
    ]);
  }

  write(random: Random, name: string, min: number, max: number, depth = 0): void {
    random.list(name, min, max, (choice) => this.#statement(choice, depth));
  }

  #statement(random: Random, depth: number): void {
    const { code, subjects } = this;
    const nested = depth < 2 ? 1 : 0;
    const arm = (name: string) => (): void => {
      if (random.chance(0.7)) this.mark();
      this.write(random, name, 0, 2, depth + 1);
    };
    const kind = random.weighted([
      [depth === 0 ? 1 : 6, "set"],
      [depth === 0 ? 8 : 2 * nested, "if"],
      [nested, "table"],
      [nested, "loop"],
      [2, "disturb"],
      [1, "check"],
      [this.#mayThrow ? 2 : 0, "try"],
    ]);
    if (kind === "set") this.#set(random);
    else if (kind === "disturb") this.#disturb(random);
    else if (kind === "check") this.#check(random);
    else if (kind === "if")
      code.when(subjects.condition(random), arm("then"), random.chance(0.5) ? arm("else") : undefined);
    else if (kind === "table")
      code.choose(subjects.value(random), ["a", "b", "c", "d"].slice(0, random.int(2, 4)).map(arm));
    else if (kind === "loop") this.#loop(random, arm("body"));
    else this.attempt(arm("returned"), arm("caught"));
  }

  /** A failed check calls a function, whose result says whether to give up. */
  #check(random: Random): void {
    const { code, subjects, hash } = this;
    code.when(subjects.condition(random), () => {
      const [result] = code.call(reporter(random, code.scaffold), [code.get(hash)]);
      const form = random.pick<OperatorName | undefined>([undefined, undefined, "i32.eq", "i32.lt_s", "i32.sub"]);
      const operands = random.chance(0.8) ? [result, random.int(0, 2)] : [random.int(0, 2), result];
      const tested = form === undefined ? result : code.apply(form, ...operands);
      const [mark, finish] = [(): void => this.mark(), (): void => this.finish()];
      if (random.chance(0.2)) code.choose(tested, [mark, finish, () => {}]);
      else code.when(tested, finish);
    });
  }

  /** A call that may throw, with what follows it either way. */
  attempt(returned: () => void, caught: () => void): void {
    const { code, hash } = this;
    const [handler, join] = [code.addHandler(), code.addBlock()];
    code.set(hash, code.call(thrower(code.scaffold), [code.get(hash)], [handler])[0]);
    returned();
    if (code.isOpen) code.br(join);
    code.switchTo(handler.block);
    caught();
    if (code.isOpen) code.br(join);
    code.switchTo(join);
  }

  /** It ends after three trips, or sooner when a condition that its body may have set says so. */
  #loop(random: Random, body: () => void): void {
    const { code, subjects } = this;
    const trips = code.local(3, "trips");
    const goesOn = (): Value => code.apply("select", code.get(trips), 0, subjects.condition(random));
    const step = (): void => {
      body();
      code.set(trips, code.apply("i32.sub", code.get(trips), 1));
    };
    if (random.chance(0.5)) code.doWhile(step, goesOn);
    else code.whileLoop(goesOn, step);
  }

  #set(random: Random): void {
    const { code, subjects } = this;
    const kind = subjects.kind(random);
    const form = random.weighted([
      [6, "constant"],
      [1, "select"],
      [1, "condition"],
    ]);
    const constant = (): Value => code.i32(subjects.limit(random));
    const value =
      form === "constant"
        ? constant()
        : form === "select"
          ? code.apply("select", constant(), constant(), subjects.condition(random))
          : subjects.condition(random);
    if (kind === "global") code.emit("global.set", [value], code.scaffold.global("i32", "mode"));
    else if (kind === "field") code.write(random.pick(STORES), { term: subjects.pointers[0], offset: 4 }, value);
    else code.set(kind === "flag" ? subjects.flag : subjects.x, value);
    if (kind === "field" && random.chance(0.3)) {
      code.write(random.pick(STORES), { term: subjects.pointers[0], offset: random.pick([3, 5, 7]) }, 0x8181);
    }
  }

  /** Changes a subject in a way that is easy to overlook, or changes something next to it. */
  #disturb(random: Random): void {
    const { code, subjects, total } = this;
    const { x, y, pointers } = subjects;
    const word = code.get(this.hash);
    const kind = random.pick(["total", "step", "swap", "call", "store", "global"]);
    if (kind === "total") code.set(total, code.op("i64.add", [code.get(total), code.op("i64.extend_i32_u", [word])]));
    else if (kind === "step") code.set(x, code.apply("i32.add", code.get(x), random.pick([1, -1])));
    else if (kind === "call") code.call(this.#meddler(), [word]);
    else if (kind === "global") code.observe(word);
    else if (kind === "store") {
      code.write(random.pick(STORES), { term: random.pick(pointers), offset: random.pick([4, 0, 8, 5, 3, 7]) }, word);
    } else {
      const [first, second] = [code.get(x), code.get(y)];
      code.set(x, second);
      code.set(y, first);
    }
  }

  #meddler(): FunctionHandle {
    return this.code.scaffold.define("meddle", { params: ["i32"], results: [] }, (code) => {
      const small = code.apply("i32.and", code.params[0], 3);
      code.emit("global.set", [small], code.scaffold.global("i32", "mode"));
      code.write("i32.store", { term: 64, offset: 4 }, small);
      code.return();
    });
  }
}
