import type { FunctionHandle, Handler, Immediate, Operator, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { countedLoop, drawLoopShape } from "../toolkit/loops.js";
import { catcher, thrower, thrownTags } from "../toolkit/thrower.js";
import { busyCallee, simpleCallee, table } from "./entities.js";
import { writeIdiom } from "./idioms.js";
import { dataTypes, writeInstruction } from "./instructions.js";
import { Pool } from "./pool.js";

/** What the functions of one program have in common. */
export interface Dialect {
  readonly groups: readonly (readonly Operator[])[];
  readonly throws: boolean;
  /** Functions from two `i32` to one that are already written. */
  readonly callees: FunctionHandle[];
}

/** Where a statement stands. */
interface Nesting {
  readonly depth: number;
  /** Innermost first. */
  readonly handlers: readonly Handler[];
  /** The exceptions of the handlers around it. */
  readonly caught: readonly Value[];
}

/** Writes structured code, as a compiler would: nested loops, branches and `try` blocks around any operators. */
export class StatementWriter {
  readonly #pool: Pool;

  constructor(
    private readonly code: Code,
    private readonly dialect: Dialect,
  ) {
    this.#pool = new Pool(code);
  }

  writeFunction(random: Random, most: number): void {
    const nesting = { depth: 0, handlers: [], caught: [] };
    let result: Value | undefined;
    this.#pool.scoped(() => {
      random.list("statements", 1, most, (choice) => this.#statement(choice, nesting));
      result = this.#pool.take(random.part("result"), "i32");
    });
    this.#pool.keepVariables();
    this.code.return([result as Value]);
  }

  #block(random: Random, outside: Nesting, given: readonly Value[] = []): void {
    const nesting = { ...outside, depth: outside.depth + 1 };
    this.#pool.scoped(() => {
      this.#pool.add(given);
      random.list("statements", 1, 4, (choice) => this.#statement(choice, nesting));
    });
  }

  #statement(random: Random, nesting: Nesting): void {
    const { code, dialect } = this;
    const pool = this.#pool;
    const nests = nesting.depth < 3 ? 1 / (1 + nesting.depth) : 0;
    const write = random.weighted<() => void>([
      [30, () => writeInstruction(random, code, pool, random.pick(random.pick(dialect.groups)))],
      [3, () => pool.assign(random, random.pick(["i32", ...dataTypes.slice(0, 4)]))],
      [dialect.throws ? 6 : 3, () => this.#call(random, nesting)],
      [3 * nests, () => this.#branch(random, nesting)],
      [4, () => writeIdiom(random, code, pool, nesting.handlers)],
      [1.5 * nests, () => this.#loop(random, nesting)],
      [dialect.throws ? 5 * nests : 0, () => this.#try(random, nesting)],
      [1 + nesting.caught.length * 3, () => code.when(pool.small(random, 1), () => this.#leave(random, nesting))],
    ]);
    write();
  }

  #branch(random: Random, nesting: Nesting): void {
    const arms = random.list("arms", 1, 3, (choice) => () => this.#block(choice, nesting));
    if (arms.length === 3) this.code.choose(this.#pool.small(random, 3), arms);
    else this.code.when(this.#pool.take(random, "i32"), arms[0], arms[1]);
  }

  #loop(random: Random, nesting: Nesting): void {
    const { code } = this;
    const shape = { ...drawLoopShape(random.part("shape")), peelsFirst: false };
    const trips = code.apply("i32.and", this.#pool.take(random, "i32"), 3);
    countedLoop(code, shape, { from: 0, to: code.add(trips, Number(shape.form === "bottom")), streams: [] }, (at) =>
      this.#block(random.part("body"), nesting, [code.sum(at.index)]),
    );
  }

  #try(random: Random, nesting: Nesting): void {
    const { code } = this;
    const clauses = random.list("clauses", 1, 2, (choice) => ({
      choice,
      handler: code.addHandler(choice.pick([undefined, ...thrownTags(code.scaffold)])),
    }));
    const inside = { ...nesting, handlers: [...clauses.map(({ handler }) => handler), ...nesting.handlers] };
    const join = code.addBlock();
    this.#block(random.part("body"), inside);
    code.call(random.pick([thrower, catcher])(code.scaffold), [this.#pool.small(random, 7)], inside.handlers);
    for (const { choice, handler } of clauses) {
      code.br(join);
      code.switchTo(handler.block);
      this.#block(choice, { ...nesting, caught: [handler.exception, ...nesting.caught] }, handler.payload);
    }
    code.br(join);
    code.switchTo(join);
  }

  #call(random: Random, { handlers }: Nesting): void {
    const { code, dialect } = this;
    const { scaffold } = code;
    const make = random.weighted<() => FunctionHandle | undefined>([
      [3, () => scaffold.host(random.pick(["i32", "i32", "i64", "f32"]))],
      [3, () => busyCallee(scaffold)],
      [dialect.callees.length && 8, () => random.pick(dialect.callees)],
      [dialect.throws ? (handlers.length > 0 ? 8 : 1) : 0, () => thrower(scaffold)],
      [1, () => undefined],
    ]);
    const direct = make();
    const callee = direct ?? this.#indirect();
    const args = callee.type.params.map((type) => this.#pool.take(random, type));
    if (direct === undefined) args.push(this.#pool.small(random, random.chance(0.15) ? 15 : 3));
    this.#pool.add(code.call(callee, args, handlers));
  }

  #indirect(): Immediate & { readonly kind: "indirect" } {
    const { scaffold } = this.code;
    return { kind: "indirect", type: simpleCallee(scaffold, 1).type, table: table(scaffold) };
  }

  #leave(random: Random, { handlers, caught }: Nesting): void {
    const { code } = this;
    const word = this.#pool.take(random, "i32");
    const leave = random.weighted<() => void>([
      [4, () => code.return([word])],
      [1, () => code.unreachable()],
      [1, () => code.emit("return_call", [word], simpleCallee(code.scaffold, 1))],
      [0.5, () => code.emit("return_call_indirect", [word, this.#pool.small(random, 3)], this.#indirect())],
      [this.dialect.throws ? 4 : 0, () => code.throw(code.scaffold.tag("i32"), [word], handlers)],
      [caught.length && 20, () => code.rethrow(random.pick(caught), handlers)],
    ]);
    leave();
  }
}
