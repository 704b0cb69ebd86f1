// Value numbering: values with one number are equal. Numbers come from the form of the code alone, so they hold
// everywhere, and facts are kept by number. Whether two equal values become one is decided elsewhere.
import {
  type Constant,
  type Func,
  type Immediate,
  type Instruction,
  noImmediate,
  operators,
  sameImmediate,
  type Value,
} from "@reknit/ir-core";
import { Location } from "./effects/location.js";
import { Range } from "./ranges/range.js";

/** Stands for the operator in the key of a base and a displacement. */
const DISPLACED = Object.keys(operators).length;

interface Key {
  readonly op: number;
  readonly imm: Immediate;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly number: number;
  readonly next: Key | undefined;
}

/** Gives equal values one number. */
export class Numbering {
  /** The base of small constants, taken as addresses. No value has this number. */
  static readonly absolute = 0;
  /** By number: the range of a constant. */
  readonly constantRanges: (Range | undefined)[] = [undefined];
  /** By number: it is that base plus that displacement, which wraps. Most are their own base. */
  readonly bases: number[] = [Numbering.absolute];
  readonly displacements: number[] = [0];
  /** By value id, or 0. */
  #numbers: Int32Array;
  readonly #keys = new Map<number, Key>();
  readonly #constants: Partial<Record<Constant["kind"], Map<number | bigint, number>>> = {};

  constructor(fn: Func) {
    this.#numbers = new Int32Array(fn.valueIdBound + 64);
  }

  /** A value that `add` has not seen is equal to itself alone, unless it is a constant. */
  of(value: Value): number {
    const number = value.id < this.#numbers.length ? this.#numbers[value.id] : 0;
    if (number !== 0) return number;
    const { instruction } = value;
    const isConstant = instruction?.op.category === "constant";
    return this.#assign(value, isConstant ? this.#ofConstant(instruction.imm as Constant) : this.#fresh());
  }

  /** Numbers the result of an instruction that has at most three operands, and depends on nothing else. */
  add(instruction: Instruction): number {
    const { op, imm, args, results } = instruction;
    const a = args.length > 0 ? this.of(args[0]) : 0;
    const b = args.length > 1 ? this.of(args[1]) : 0;
    const c = args.length > 2 ? this.of(args[2]) : 0;
    let number: number | undefined;
    if (op.isInteger && op.operation === "add") number = this.#displaced(a, b, 1) ?? this.#displaced(b, a, 1);
    if (op.isInteger && op.operation === "sub") number = this.#displaced(a, b, -1);
    number ??=
      op.swapped !== undefined && a > b ? this.#find(op.swapped.id, imm, b, a, c) : this.#find(op.id, imm, a, b, c);
    return this.#assign(results[0], number);
  }

  #displaced(from: number, by: number, sign: number): number | undefined {
    const amount = this.constantRanges[by]?.only;
    if (amount === undefined || this.constantRanges[from] !== undefined) return undefined;
    const base = this.bases[from];
    const displacement = this.displacements[from] + sign * amount;
    if (Math.abs(displacement) >= Location.reach / 2) return undefined;
    if (displacement === 0) return base;
    const number = this.#find(DISPLACED, noImmediate, base, displacement | 0, 0);
    this.bases[number] = base;
    this.displacements[number] = displacement | 0;
    return number;
  }

  #find(op: number, imm: Immediate, a: number, b: number, c: number): number {
    const mixed = Math.imul(op + immediateHash(imm), 0x9e3779b1) + Math.imul(a, 0x85ebca6b) + Math.imul(b, 0xc2b2ae35);
    const hash = (mixed + c) & 0x3fffffff;
    const first = this.#keys.get(hash);
    for (let key = first; key !== undefined; key = key.next) {
      if (key.op === op && key.a === a && key.b === b && key.c === c && sameImmediate(key.imm, imm)) return key.number;
    }
    const number = this.#fresh();
    this.#keys.set(hash, { op, imm, a, b, c, number, next: first });
    return number;
  }

  #ofConstant(constant: Constant): number {
    const numbers = this.#constants[constant.kind] ?? new Map<number | bigint, number>();
    this.#constants[constant.kind] = numbers;
    const key = "value" in constant ? constant.value : constant.bits;
    let number = numbers.get(key);
    if (number !== undefined) return number;
    number = this.#fresh();
    numbers.set(key, number);
    if (!("value" in constant)) return number;
    const range = Range.of(constant);
    this.constantRanges[number] = range;
    if (range.unsignedMax < Location.reach / 2) {
      this.bases[number] = Numbering.absolute;
      this.displacements[number] = range.min | 0;
    }
    return number;
  }

  #fresh(): number {
    this.constantRanges.push(undefined);
    this.displacements.push(0);
    return this.bases.push(this.bases.length) - 1;
  }

  #assign({ id }: Value, number: number): number {
    if (id >= this.#numbers.length) {
      const larger = new Int32Array(2 * id);
      larger.set(this.#numbers);
      this.#numbers = larger;
    }
    this.#numbers[id] = number;
    return number;
  }
}

function immediateHash(imm: Immediate): number {
  if (imm.kind === "none") return 0;
  if (imm.kind === "shuffle") return imm.lanes.reduce((hash, lane) => Math.imul(hash, 33) + lane, 0);
  if (imm.kind === "field") return (imm.type.index << 10) + (imm.field << 20);
  if (imm.kind === "cast") return typeof imm.heap === "number" ? imm.heap << 10 : 0;
  return "index" in imm ? imm.index << 10 : 0;
}
