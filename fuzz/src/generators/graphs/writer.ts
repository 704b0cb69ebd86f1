import { type Block, type Handler, refType, type Value, type Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import { thrower, thrownTags } from "../toolkit/thrower.js";

/** A handler, and the node that it goes on to. */
interface Pad extends Handler {
  readonly target: number;
}

/**
 * Each node stirs its number into `seed`, which picks the edges and is the result, so that any wrong turn shows. A run
 * ends because edges to earlier nodes spend `budget`: a branch goes forward when none is left, and a node that is
 * reached backwards in any other way divides by it, which ends the run without adding an edge.
 */
export class GraphWriter {
  readonly #seed: Variable;
  readonly #budget: Variable;
  readonly #variables: readonly Variable[];
  readonly #exception: Variable;
  readonly #throws: boolean;
  readonly #backwardChance: number;
  readonly #pads: Pad[] = [];
  readonly #metered = new Set<number>();
  readonly #nodes: readonly { readonly random: Random; readonly head: Block; readonly body: Block }[];

  constructor(
    random: Random,
    private readonly code: Code,
  ) {
    [this.#seed, this.#budget] = code.params.map((param) => code.local(param));
    // Beyond 128 locals of one type, the back end assigns them in another way.
    const isCrowded = random.chance(0.004);
    this.#variables = random.list("variables", isCrowded ? 200 : 0, isCrowded ? 260 : 4, (choice, index) => {
      const first = isCrowded ? code.apply("i32.rotl", code.params[0], index) : code.i32(index);
      return code.local(convert(code, first, choice.pick(["i32", "i32", "i32", "i32", "i64", "f64"])));
    });
    this.#exception = code.variable(refType("exn"), "exception");
    this.#throws = random.chance(0.55);
    this.#backwardChance = random.pick([0.15, 0.35, 0.5, 0.65]);
    this.#nodes = random.list("nodes", 1, random.chance(0.1) ? 30 : 10, (choice) => ({
      random: choice,
      head: code.addBlock(),
      body: code.addBlock(),
    }));
  }

  write(): void {
    const { code } = this;
    code.br(this.#nodes[0].head);
    for (const [node, { random, body }] of this.#nodes.entries()) {
      code.switchTo(body);
      if (!random.chance(0.15)) this.#stir(node);
      random.list("work", 0, 2, (choice) => this.#work(choice, node));
      this.#leave(random.part("exit"), node);
    }
    for (const [node, { head, body }] of this.#nodes.entries()) {
      code.switchTo(body);
      if (this.#metered.has(node)) {
        code.switchTo(head);
        code.observe(code.apply("i32.div_u", code.get(this.#seed), this.#spend()));
        code.br(body);
      } else for (const edge of [...head.incoming]) code.fn.redirect(edge, body);
    }
  }

  #stir(word: Value | number): void {
    const { code } = this;
    code.set(this.#seed, code.value(code.mul(code.apply("i32.xor", code.get(this.#seed), word), 0x2c9277b5)));
  }

  #bits(random: Random, count: number): Value {
    const { code } = this;
    const shifted = random.chance(0.5) ? code.mul(code.get(this.#seed), 4 << random.int(0, 4)) : code.get(this.#seed);
    return code.apply("i32.shr_u", shifted, 32 - count);
  }

  /** Takes one from the budget, and gives what was there. It stays at 0 once it is spent. */
  #spend(): Value {
    const { code } = this;
    const budget = code.get(this.#budget);
    code.set(this.#budget, code.apply("i32.sub", budget, code.apply("i32.ne", budget, 0)));
    return budget;
  }

  #work(random: Random, node: number): void {
    const { code } = this;
    const kind = random.weighted([
      [this.#variables.length && 4, "set"],
      [this.#variables.length && 4, "swap"],
      [this.#variables.length && 3, "use"],
      [1, "host"],
      [this.#throws ? 7 : 0, "call"],
    ]);
    if (kind === "host") code.call(code.scaffold.host(), [code.get(this.#seed)]);
    else if (kind === "call") {
      const handlers = this.#handlers(random, node);
      // Calls with the same handlers share a scope, in which temporaries come and go.
      for (let left = random.chance(0.3) ? 2 : 1; left > 0; left--) {
        const [result] = code.call(thrower(code.scaffold), [this.#bits(random, 3)], handlers);
        if (random.chance(0.6)) this.#stir(result);
        if (left > 1) code.observe(code.apply("i32.mul", result, result));
      }
    } else {
      const variable = random.pick(this.#variables);
      const old = code.get(variable);
      if (kind === "use") this.#stir(convert(code, old, "i32"));
      else if (kind === "set") {
        const value = random.chance(0.3) ? code.i32(random.int(0, 2)) : code.get(this.#seed);
        code.set(variable, convert(code, value, variable.type as "i32"));
      } else {
        const other = random.pick(this.#variables.filter(({ type }) => type === variable.type));
        code.set(variable, code.get(other));
        code.set(other, old);
      }
    }
  }

  #leave(random: Random, node: number): void {
    const { code } = this;
    const isLast = node === this.#nodes.length - 1;
    const kind = random.weighted([
      [isLast ? 0 : 4, "jump"],
      [isLast ? 30 : 0.6, "return"],
      [isLast ? 0 : 12, "branch"],
      [isLast ? 0 : 4, "table"],
      [this.#throws ? 1.5 : 0, "throw"],
      [this.#throws && this.#pads.length > 0 ? 0.8 : 0, "rethrow"],
      [0.2, "trap"],
    ]);
    if (kind === "jump") code.br(this.#nodes[this.#target(random, node, 0.08, true)].head);
    else if (kind === "branch" || kind === "table") this.#branch(random, node, kind === "table");
    else if (kind === "rethrow") code.rethrow(code.get(this.#exception), this.#handlers(random, node));
    else if (kind === "throw") {
      code.throw(code.scaffold.tag("i32"), [code.get(this.#seed)], this.#handlers(random, node));
    } else {
      for (const variable of this.#variables) this.#stir(convert(code, code.get(variable), "i32"));
      if (kind === "return") code.return([code.get(this.#seed)]);
      else {
        code.observe(code.get(this.#seed));
        code.unreachable();
      }
    }
  }

  #branch(random: Random, node: number, isTable: boolean): void {
    const { code } = this;
    const onward = this.#nodes[random.chance(0.3) ? this.#target(random, node, 0, false) : node + 1].head;
    const targets = random.list("targets", 1, isTable ? 4 : 1, (choice) =>
      this.#target(choice, node, this.#backwardChance, false),
    );
    const blocks = targets.map((target) => this.#nodes[target].head);
    const bits = this.#bits(random, isTable ? 2 : 1);
    const goesBack = targets.some((target) => target <= node);
    const index = goesBack ? code.apply("select", bits, blocks.length, this.#spend()) : bits;
    if (isTable) code.brTable(index, blocks, onward);
    else if (random.chance(0.5)) code.brIf(code.apply("i32.eqz", index), blocks[0], onward);
    else code.brIf(index, onward, blocks[0]);
  }

  #target(random: Random, node: number, backwardChance: number, isMetered: boolean): number {
    const last = this.#nodes.length - 1;
    if (node < last && !random.chance(backwardChance)) return random.int(node + 1, Math.min(last, node + 5));
    const target = node - random.int(0, Math.min(node, 6));
    if (isMetered) this.#metered.add(target);
    return target;
  }

  #handlers(random: Random, node: number): Pad[] {
    return random.list("handlers", 0, 3, (choice) => {
      const pad = this.#pads.length > 0 && choice.chance(0.45) ? choice.pick(this.#pads) : this.#addPad(choice, node);
      if (pad.target <= node) this.#metered.add(pad.target);
      return pad;
    });
  }

  #addPad(random: Random, node: number): Pad {
    const { code } = this;
    const from = code.block;
    const tag = random.pick([undefined, ...thrownTags(code.scaffold)]);
    const pad = { ...code.addHandler(tag), target: this.#target(random, node, this.#backwardChance, true) };
    code.switchTo(pad.block);
    for (const value of pad.payload) if (random.chance(0.7)) this.#stir(convert(code, value, "i32"));
    if (random.chance(0.4)) code.set(this.#exception, pad.exception);
    if (random.chance(0.25)) {
      // A clean-up, as C++ has: it throws again, to a handler that was made earlier or to the caller.
      this.#stir(this.#pads.length + 99);
      code.observe(code.get(this.#seed));
      const outer = this.#pads.length > 0 && random.chance(0.7) ? [random.pick(this.#pads)] : [];
      for (const { target } of outer) this.#metered.add(target);
      code.rethrow(random.chance(0.3) ? this.#latestException(random, pad.exception) : pad.exception, outer);
    } else code.br(this.#nodes[pad.target].head);
    code.switchTo(from);
    this.#pads.push(pad);
    return pad;
  }

  /** A call in a clean-up, whose exception takes the place of the one that was caught, as in a `finally`. */
  #latestException(random: Random, caught: Value): Value {
    const { code } = this;
    const [latest, from, join] = [code.variable(refType("exn")), code.block, code.addBlock()];
    const inner = code.addHandler(undefined);
    code.switchTo(inner.block);
    code.set(latest, inner.exception);
    code.br(join);
    code.switchTo(from);
    code.set(latest, caught);
    code.call(thrower(code.scaffold), [this.#bits(random, 3)], [inner]);
    code.br(join);
    code.switchTo(join);
    return code.get(latest);
  }
}
