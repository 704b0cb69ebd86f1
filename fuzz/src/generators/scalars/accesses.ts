// Loads and stores of a few places, with everything between them that may change a place, look at it or trap.
import { type FunctionHandle, type Operator, operators, refType, type Value, type Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { thrower } from "../toolkit/thrower.js";

const plain = Object.values(operators).filter((op) => op.isInteger || op.isFloat);
const LOADS = plain.filter((op) => op.category === "load");
const STORES = plain.filter((op) => op.category === "store");
const DISTANCES = [0, 4, 8, 1, 2, 3, 7, 12, -4];

interface Place {
  /** One of the two pointers, or the address 64. */
  readonly base: number;
  readonly distance: number;
}

export class Accesses {
  /** Every loaded value leaves its mark here. */
  readonly #hash: Variable;
  readonly #pointers: readonly Variable[];
  readonly #places: readonly Place[];
  readonly #usesWords: boolean;
  #marks = 0;

  constructor(
    random: Random,
    private readonly code: Code,
  ) {
    this.#hash = code.local(code.params[2], "hash");
    this.#pointers = [code.local(code.params[0]), code.local(code.params[1]), code.local(64)];
    this.#places = random.list("places", 1, 3, (choice) => ({
      base: choice.pick([0, 0, 0, 1, 2]),
      distance: choice.pick(DISTANCES),
    }));
    this.#usesWords = !random.chance(0.6);
  }

  write(random: Random): void {
    this.#block(random, "body", 3, 10, 0);
    this.code.return([this.code.get(this.#hash)]);
  }

  #block(random: Random, name: string, min: number, max: number, depth: number): void {
    random.list(name, min, max, (choice) => this.#statement(choice, depth));
  }

  #statement(random: Random, depth: number): void {
    const { code } = this;
    const nested = depth < 2 ? 1 : 0;
    const arm = (name: string) => (): void => this.#block(random, name, 0, 3, depth + 1);
    random.weighted<() => void>([
      [8, () => this.#mix(this.#load(random))],
      [8, () => this.#store(random)],
      [1, () => this.#load(random)],
      [1, () => this.#putBack(random)],
      [3, () => this.#useGlobal(random)],
      [3, () => this.#disturb(random)],
      [0.5, () => this.#dispatch(random)],
      [2 * nested, () => code.when(this.#bit(random), arm("then"), random.chance(0.6) ? arm("else") : undefined)],
      [2 * nested, () => this.#loop(random, () => this.#block(random, "body", 1, 4, depth + 1))],
      [nested, () => this.#count(random, arm("between"))],
      [nested / 2, () => this.#frame(arm("inside"))],
      [nested / 2, () => this.#attempt(arm("returned"), arm("caught"))],
    ])();
  }

  #bit(random: Random): Value {
    return this.code.apply("i32.and", this.code.params[2], 1 << random.int(0, 3));
  }

  /** A place's address and offset. An addition wraps and an offset does not, and Go adds in 64 bits. */
  #address(random: Random): [Value, { offset: number }] {
    const { code } = this;
    const { base, distance } = random.pick(this.#places);
    const pointer = code.get(this.#pointers[base]);
    const form = random.pick(["offset", "offset", "offset", "sum", "wide", "both"]);
    if (form === "offset" && distance >= 0) return [code.pointer(pointer), { offset: distance }];
    if (form === "both") return [code.pointer(code.add(pointer, distance - 4)), { offset: 4 }];
    if (form !== "wide") return [code.pointer(code.add(pointer, distance)), { offset: 0 }];
    const sum = code.op("i64.add", [code.op("i64.extend_i32_u", [pointer]), code.i64(BigInt(distance))]);
    return [code.pointer(code.op("i32.wrap_i64", [sum])), { offset: 0 }];
  }

  #operator(random: Random, all: readonly Operator[]): Operator {
    return this.#usesWords || !random.chance(0.7) ? all[0] : random.pick(all);
  }

  #load(random: Random): Value {
    return this.code.load(this.#operator(random, LOADS).name, ...this.#address(random));
  }

  #store(random: Random): void {
    const { code } = this;
    const op = this.#operator(random, STORES);
    const [address, options] = this.#address(random);
    let value = this.#word(random);
    if (op.type === "i64" || op.type === "f64") {
      value = code.op("i64.mul", [code.op("i64.extend_i32_s", [value]), code.i64(random.pick([1n, 0x1_0000_0101n]))]);
    }
    if (op.isFloat) value = code.op(op.type === "f32" ? "f32.reinterpret_i32" : "f64.reinterpret_i64", [value]);
    code.store(op.name, address, value, options);
  }

  #word(random: Random): Value {
    const { code } = this;
    return random.weighted<() => Value>([
      [3, () => code.i32(Math.imul(++this.#marks, 0x9e3779b1))],
      [3, () => code.get(this.#hash)],
      [1, () => code.params[2]],
      [1, () => code.apply("i32.and", code.get(this.#hash), random.pick([127, 255, 511, 32_767, 65_535]))],
    ])();
  }

  #mix(loaded: Value): void {
    const { code } = this;
    let value = loaded;
    if (value.type === "f32") value = code.op("i32.reinterpret_f32", [value]);
    if (value.type === "f64") value = code.op("i64.reinterpret_f64", [value]);
    if (value.type === "i64") value = code.op("i32.wrap_i64", [code.op("i64.rem_u", [value, code.i64(0xffff_fffbn)])]);
    code.set(this.#hash, code.apply("i32.add", code.apply("i32.mul", code.get(this.#hash), 31), value));
  }

  /** Stores what was loaded, which changes nothing unless the widths differ or something came between. */
  #putBack(random: Random): void {
    const [address, options] = this.#address(random);
    const value = this.code.load(random.pick(["i32.load", "i32.load8_u", "i32.load16_s"]), address, options);
    if (random.chance(0.5)) this.#store(random);
    this.code.store(random.pick(["i32.store", "i32.store8", "i32.store16"]), address, value, options);
  }

  #useGlobal(random: Random): void {
    const global = this.code.scaffold.global("i32", random.pick(["mode", "mode", "sp"]));
    if (random.chance(0.5)) this.code.emit("global.set", [this.#word(random)], global);
    else this.#mix(this.code.op("global.get", [], global));
  }

  /** Calls the function that a global holds, which a branch has just chosen. */
  #dispatch(random: Random): void {
    const { code } = this;
    const { scaffold } = code;
    const { module } = scaffold;
    const type = refType("func");
    const { chosen, table, callees } = scaffold.once("dispatch", () => {
      const callees = [1, 2].map((answer) =>
        scaffold.define(`answer${answer}`, { params: [], results: ["i32"] }, (callee) =>
          callee.return([callee.i32(answer)]),
        ),
      );
      const init = [{ op: operators["ref.func"], imm: callees[0] }];
      return {
        callees,
        chosen: module.addGlobal({ type, mutable: true, init }),
        table: module.addTable({ type, min: 1n }),
      };
    });
    const [first, second] = random
      .shuffled(callees)
      .map((callee) => (): void => void code.emit("global.set", [code.op("ref.func", [], callee)], chosen));
    code.when(this.#bit(random), first, random.chance(0.8) ? second : undefined);
    code.emit("table.set", [code.i32(0), code.op("global.get", [], chosen)], table);
    this.#mix(code.op("call_indirect", [code.i32(0)], { kind: "indirect", table, type: callees[0].type }));
  }

  /** What an inlined callee does to the stack pointer. */
  #frame(inside: () => void): void {
    const { code } = this;
    const sp = code.scaffold.global("i32", "sp");
    const frame = code.apply("i32.sub", code.op("global.get", [], sp), 16);
    code.emit("global.set", [frame], sp);
    inside();
    code.emit("global.set", [code.apply("i32.add", frame, 16)], sp);
  }

  #loop(random: Random, body: () => void): void {
    const { code } = this;
    const trips = code.local(code.apply("i32.and", code.params[2], 3), "trips");
    const goesOn = (): Value => code.apply("i32.gt_s", code.get(trips), 0);
    const step = (): void => {
      body();
      code.set(trips, code.apply("i32.sub", code.get(trips), 1));
    };
    if (random.chance(0.5)) code.whileLoop(goesOn, step);
    else code.doWhile(step, goesOn);
  }

  /** A counter in memory, as unoptimized code has. */
  #count(random: Random, between: () => void): void {
    const { code } = this;
    const [address, options] = this.#address(random);
    code.store("i32.store", address, this.#word(random), options);
    this.#loop(random, () => {
      const count = code.load("i32.load", address, options);
      this.#mix(count);
      const step = (): void => void code.store("i32.store", address, code.apply("i32.add", count, 1), options);
      if (random.chance(0.3)) code.when(this.#bit(random), step);
      else step();
      between();
    });
  }

  #attempt(returned: () => void, caught: () => void): void {
    const { code } = this;
    const [handler, join] = [code.addHandler(), code.addBlock()];
    code.call(this.#meddler(), [code.get(this.#pointers[0]), code.get(this.#hash)], [handler]);
    returned();
    code.br(join);
    code.switchTo(handler.block);
    caught();
    code.br(join);
    code.switchTo(join);
  }

  #disturb(random: Random): void {
    const { code } = this;
    const { memory } = code.scaffold;
    const pointer = random.pick(this.#pointers);
    const hash = code.get(this.#hash);
    const at = (): Value => code.pointer(code.get(pointer));
    random.weighted<() => void>([
      [3, () => this.#mix(code.apply("i32.div_u", 1000, this.#bit(random)))],
      [1, () => code.trapIf(this.#bit(random))],
      [1, () => code.when(this.#bit(random), () => code.return([hash]))],
      [2, () => code.call(this.#meddler(), [code.get(pointer), code.apply("i32.or", hash, 4)])],
      [1, () => code.call(code.scaffold.host(), [hash])],
      [2, () => code.set(pointer, code.apply("i32.add", code.get(pointer), random.pick([4, -4, 1])))],
      [1, () => code.emit("memory.fill", [at(), hash, code.pointer(6)], memory)],
      [1, () => code.emit("memory.grow", [code.pointer(1)], memory)],
      [memory.shared ? 8 : 1, () => this.#mix(this.#exchange(at(), hash))],
    ])();
  }

  #exchange(address: Value, value: Value): Value {
    const { memory } = this.code.scaffold;
    return this.code.op("i32.atomic.rmw.xchg", [address, value], { kind: "access", memory, offset: 0n, align: 4 });
  }

  /** Reads and writes the global and a word at the pointer, and then may throw. */
  #meddler(): FunctionHandle {
    const { scaffold } = this.code;
    const mayThrow = thrower(scaffold);
    return scaffold.define("meddle", { params: ["i32", "i32"], results: [] }, (code) => {
      const [term, word] = code.params;
      const mode = scaffold.global("i32", "mode");
      code.observe(code.apply("i32.xor", code.op("global.get", [], mode), code.read("i32.load", { term, offset: 0 })));
      code.emit("global.set", [word], mode);
      code.write("i32.store", { term, offset: 0 }, word);
      code.call(mayThrow, [word]);
      code.return();
    });
  }
}
