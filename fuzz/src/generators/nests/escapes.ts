// Ways out of an iteration or a loop that most calls never take. A guard may rule one out, and then nothing that
// belongs to it may run in the new nest, nor be missed when the guard fails.
import type { Block, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import { planExpression, type Site, type StatementWriter, type Vocabulary } from "../toolkit/statements.js";
import { fatal } from "../toolkit/thrower.js";
import type { Body } from "./bodies.js";

const ATTEMPTS = { term: 40, offset: 0 };

type Jump = "break" | "continue";

/** The places that an escape can jump to. Only those that it does jump to get a block. */
export class Labels {
  readonly #ends = new Map<string, Block>();

  constructor(private readonly code: Code) {}

  /** Writes the loop at this level, for a `break`, or one of its iterations, for a `continue`. */
  around<Result>(jump: Jump, level: number, write: () => Result): Result {
    const result = write();
    const end = this.#ends.get(`${jump} ${level}`);
    if (end !== undefined) {
      this.#ends.delete(`${jump} ${level}`);
      this.code.br(end);
      this.code.switchTo(end);
    }
    return result;
  }

  jump(jump: Jump, level: number): void {
    const end = this.#ends.get(`${jump} ${level}`) ?? this.code.addBlock();
    this.#ends.set(`${jump} ${level}`, end);
    this.code.br(end);
  }
}

export function planEscape(
  random: Random,
  words: readonly Vocabulary[],
  bodies: readonly Body[],
  labels: Labels,
): void {
  const level = random.int(0, words.length - 1);
  const { code } = words[level];
  const isTaken = planCondition(random.part("condition"), words[level], level);
  const leave = planLeaving(random.part("way"), words[level], level, labels);
  const other = random.chance(0.4) ? planLeaving(random.part("other way"), words[level], level, labels) : undefined;
  const statement: StatementWriter = (site) => {
    const rare = (): void => {
      if (other !== undefined) code.when(code.apply("i32.and", words[level].scalar, 1), () => other(site));
      leave(site);
    };
    code.when(isTaken(site), rare);
  };
  const statements = bodies[level][level < words.length - 1 ? random.pick(["before", "after"]) : "before"];
  statements.splice(random.int(0, statements.length), 0, statement);
}

/** Counts the attempts at a nest, which starts again if `scalar` is 0, unless a callee traps first. */
export function withRetries(random: Random, { code, scalar }: Vocabulary, write: () => void): void {
  const check = code.scaffold.define("die_if", { params: ["i32"], results: [] }, (callee) => {
    callee.trapIf(callee.params[0]);
    callee.return();
  });
  const [again, failed, done] = [code.addBlock(), code.addBlock(), code.addBlock()];
  code.br(again);
  code.switchTo(again);
  const attempts = code.apply("i32.add", code.apply("i32.and", code.read("i32.load8_u", ATTEMPTS), 1), 1);
  code.write("i32.store8", ATTEMPTS, attempts);
  write();
  code.brIf(scalar, done, failed);
  code.switchTo(failed);
  code.call(check, [random.chance(0.3) ? code.apply("i32.and", attempts, 1) : code.i32(1)]);
  code.br(again);
  code.switchTo(done);
}

function planCondition(random: Random, { code, scalar }: Vocabulary, level: number): (site: Site) => Value {
  const kind = random.pick(["far", "past-end", "negative", "flag"] as const);
  const tested = random.chance(0.3) ? random.int(0, level) : level;
  return ({ indices }) => {
    if (kind === "flag") return code.apply("i32.le_s", scalar, 0);
    const index = code.sum(indices[tested]);
    if (kind === "negative") return code.apply("i32.lt_s", index, 0);
    return code.apply("i32.ge_s", index, kind === "far" ? 1000 : code.mul(scalar, 5));
  };
}

function planLeaving(random: Random, words: Vocabulary, level: number, labels: Labels): StatementWriter {
  const { code } = words;
  const way = random.pick(["break", "continue", "fatal-call", "break", "host-call"] as const);
  const target = random.chance(0.4) ? random.int(0, level) : level;
  const result = random.chance(0.4) ? words.carried(random.part("result"), "i32") : undefined;
  const value = planExpression(random.part("value"), words, 0);
  return (site) => {
    if (result !== undefined) code.set(result, convert(code, value(site), "i32"));
    if (way === "host-call") code.call(code.scaffold.host(), [code.sum(site.indices[level])]);
    else if (way === "fatal-call") code.call(fatal(code.scaffold), []);
    else labels.jump(way, target);
  };
}
