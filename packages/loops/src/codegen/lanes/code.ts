// Vector code before it is written: a graph of steps, each made once. Rival ways to compute a term are all built here
// and priced, and only the steps that the result needs are ever emitted.
import {
  constantOf,
  type Immediate,
  type Instruction,
  type NumberType,
  noImmediate,
  type Operator,
  type OperatorName,
  type OperatorType,
  operatorFor,
  operators,
} from "@reknit/ir-core";
import { remembered } from "../../remembered.js";
import { cyclesOf } from "./costs.js";

/** How a step reaches memory. Without a `lane`, its first operand is its address. */
export interface Reach {
  readonly access: Instruction;
  /** How many groups of stores run before it. */
  readonly time: number;
  readonly lane?: number;
  readonly bytes?: bigint;
  /** How far it goes past the access's own bytes, where no other access does. */
  readonly overreach?: bigint;
}

export interface Step {
  readonly id: number;
  /** Absent for a value that is given. */
  readonly op: Operator | undefined;
  readonly args: readonly Step[];
  readonly imm: Immediate;
  readonly detail: string;
  readonly reach: Reach | undefined;
  /** The same in every run, so that it will be hoisted. */
  readonly isInvariant: boolean;
  readonly cycles: number;
  readonly offset: number | undefined;
  /** The last pricing that counted it. A set for each would cost more than the pricing. */
  pricedIn: object | undefined;
}

/** A value's lanes in order. If they do not fill one vector, the rest of it holds anything. */
export type Vectors = readonly Step[];

const integerShapes: Readonly<Record<number, OperatorType>> = { 8: "i8x16", 16: "i16x8", 32: "i32x4", 64: "i64x2" };
const shapes: Readonly<Record<string, OperatorType>> = { i32: "i32x4", i64: "i64x2", f32: "f32x4", f64: "f64x2" };

export const shapeOf = (lanes: number | NumberType): OperatorType =>
  typeof lanes === "number" ? integerShapes[lanes] : shapes[lanes];
export const suffix = (isSigned: boolean): string => (isSigned ? "s" : "u");
/** `Array.from` takes many times as long, and planning spends much of its time here. */
export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

export class Code {
  /** The input offset that new steps get. */
  offset: number | undefined;
  readonly #leaves = new Map<string, Step>();
  /** By id: the steps whose newest operand it is. They are few, and planning spends much of its time finding them. */
  readonly #users: Step[][] = [];
  readonly #splats = new Map<number, Map<bigint, Step>>();

  given(key: string, isInvariant: boolean): Step {
    return remembered(this.#leaves, `given ${key}`, () =>
      this.#add(undefined, [], noImmediate, key, undefined, isInvariant),
    );
  }

  /** `detail` tells it from other steps with this operator and these operands. */
  step(op: Operator, args: readonly Step[], imm: Immediate = noImmediate, detail = "", reach?: Reach): Step {
    if (args.length === 0)
      return remembered(this.#leaves, `${op.id} ${detail}`, () => this.#add(op, args, imm, detail, reach, op.pure));
    let newest = 0;
    for (const { id } of args) newest = Math.max(newest, id);
    const users = this.#users[newest];
    for (const user of users) {
      if (user.op !== op || user.detail !== detail || user.args.length !== args.length) continue;
      if (user.args.every((arg, at) => arg === args[at])) return user;
    }
    const step = this.#add(op, args, imm, detail, reach, op.pure && args.every((arg) => arg.isInvariant));
    users.push(step);
    return step;
  }

  op(name: OperatorName, ...args: Step[]): Step {
    return this.step(operators[name], args);
  }

  /** An operator on lanes of so many bits, or of a scalar type. */
  lanes(lanes: number | NumberType, mnemonic: string, ...args: Step[]): Step {
    return this.step(operatorFor(shapeOf(lanes), mnemonic), args);
  }

  atLane(lanes: number | NumberType, mnemonic: string, lane: number, ...args: Step[]): Step {
    return this.step(operatorFor(shapeOf(lanes), mnemonic), args, { kind: "lane", lane }, `${lane}`);
  }

  scalar(type: "i32" | "i64", value: number | bigint): Step {
    return this.step(operatorFor(type, "const"), [], constantOf(type, value), `${value}`);
  }

  constant(bits: number, valueAt: (lane: number) => bigint): Step {
    let all = 0n;
    for (let lane = 0; lane < 128 / bits; lane++) all |= BigInt.asUintN(bits, valueAt(lane)) << BigInt(lane * bits);
    return this.step(operators["v128.const"], [], { kind: "v128", bits: all }, all.toString(32));
  }

  splat(bits: number, value: bigint): Step {
    const known = remembered(this.#splats, bits, () => new Map<bigint, Step>());
    return remembered(known, value, () => this.constant(bits, () => value));
  }

  /** The low bits of a scalar in every lane. */
  spread(bits: number, scalar: Step, type: NumberType): Step {
    const isLong = type === "i64" || type === "f64";
    if (bits === (isLong ? 64 : 32)) return this.lanes(type, "splat", scalar);
    if (type === "f32") return this.spread(bits, this.op("i32.reinterpret_f32", scalar), "i32");
    if (type === "f64") return this.spread(bits, this.op("i64.reinterpret_f64", scalar), "i64");
    if (isLong) return this.lanes(bits, "splat", this.op("i32.wrap_i64", scalar));
    return this.lanes(bits, "splat", bits === 64 ? this.op("i64.extend_i32_s", scalar) : scalar);
  }

  shift(bits: number, mnemonic: string, vector: Step, count: number): Step {
    return count === 0 ? vector : this.lanes(bits, mnemonic, vector, this.scalar("i32", count));
  }

  shuffle(a: Step, b: Step, lanes: readonly number[]): Step {
    return this.step(operators["i8x16.shuffle"], [a, b], { kind: "shuffle", lanes }, String.fromCharCode(...lanes));
  }

  #add(
    op: Operator | undefined,
    args: readonly Step[],
    imm: Immediate,
    detail: string,
    reach: Reach | undefined,
    isInvariant: boolean,
  ): Step {
    const id = this.#users.push([]) - 1;
    const cycles = op === undefined || isInvariant ? 0 : cyclesOf(op);
    return { id, op, args, imm, detail, reach, isInvariant, cycles, offset: this.offset, pricedIn: undefined };
  }
}

/** These steps and all that they need. */
export function stepsUnder(roots: readonly Step[]): Set<Step> {
  const found = new Set(roots);
  for (const step of found) for (const arg of step.args) found.add(arg);
  return found;
}

/** Combines neighbours first, so that the chain of dependent steps is short. */
export function foldTree(vectors: Vectors, combine: (a: Step, b: Step) => Step): Step {
  const pending = [...vectors];
  while (pending.length > 1) pending.push(combine(pending.shift() as Step, pending.shift() as Step));
  return pending[0];
}
