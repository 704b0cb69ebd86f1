// Integer values as expressions, one object for each, so that a fact about a value holds for all that equal it.
import {
  constantOf,
  type Func,
  type Instruction,
  type MemoryAccess,
  type Operator,
  operators,
  type Value,
} from "@reknit/ir-core";
import { evaluate } from "@reknit/transform";
import type { Width } from "./ranges.js";
import { placeRead, type Version, Versions } from "./versions.js";

/** A constant, a pure operation, or else an unknown. */
export interface Expression {
  readonly id: number;
  readonly width: Width;
  /** Unsigned. */
  readonly constant: bigint | undefined;
  readonly op: Operator | undefined;
  readonly args: readonly Expression[];
}

/** How many operations are looked through, and how many stores a load looks past. */
export const MAX_DEPTH = 6;
const MAX_STORES = 12;

const isInteger = ({ type }: Value): boolean => type === "i32" || type === "i64";
const widthOf = ({ type }: Value): Width => (type === "i64" ? 64 : 32);
const ZERO_EXTENDING = /^i(32|64)\.load(\d+_u)?$/;

/** The result of an operator on constants. */
export function compute(op: Operator, args: readonly Expression[], numbers: readonly bigint[]): bigint | undefined {
  const [first, second] = numbers.map((number, at) => constantOf(args[at].width === 32 ? "i32" : "i64", number));
  const result = evaluate(op, first, second);
  if (result?.kind !== "i32" && result?.kind !== "i64") return undefined;
  return BigInt.asUintN(result.kind === "i32" ? 32 : 64, BigInt(result.value));
}

export class Expressions {
  readonly versions: Versions;
  private readonly byValue: (Expression | undefined)[];
  private readonly byKey = new Map<string, Expression>();
  private count = 0;

  constructor(private readonly fn: Func) {
    this.versions = new Versions(fn);
    this.byValue = new Array(fn.valueIdBound);
  }

  /** What a value was when its definition last ran. */
  of(value: Value, depth = MAX_DEPTH): Expression {
    let found = this.byValue[value.id];
    if (found === undefined) {
      const operand = (arg: Value): Expression => this.of(arg, depth - 1);
      found = this.describe(value, depth, operand, (read) => {
        const place = placeRead(read);
        return place && this.versions.at(read, place);
      });
      this.byValue[value.id] = found;
    }
    return found;
  }

  /** A value in terms of what its operands are, and of the version that it reads. */
  describe(
    value: Value,
    depth: number,
    operand: (arg: Value) => Expression,
    versionAt: (read: Instruction) => Version | undefined,
  ): Expression {
    const { instruction } = value;
    const width = widthOf(value);
    if (instruction === undefined || !isInteger(value)) return this.make(width);
    const { op, imm, args } = instruction;
    if (imm.kind === "i32" || imm.kind === "i64") return this.constant(BigInt(imm.value), width);
    if (depth <= 0 || !args.every(isInteger)) return this.make(width);
    if (op.name === "select_typed") return this.operation(operators.select, args.map(operand), width);
    if (op.pure && imm.kind === "none") return this.operation(op, args.map(operand), width);
    const version = versionAt(instruction);
    if (version === undefined) return this.make(width);
    if (imm.kind === "access") return this.load(instruction, imm, operand(args[0]), version, depth);
    const { write } = version;
    if (write?.imm === imm) return this.of(write.args[0], depth - 1);
    return this.intern(`global ${version.id}`, width);
  }

  constant(number: bigint, width: Width): Expression {
    const constant = BigInt.asUintN(width, number);
    return this.intern(`${width}:${constant}`, width, constant);
  }

  private operation(op: Operator, args: Expression[], width: Width): Expression {
    if (op.name === "select") {
      if (args[2].constant !== undefined) return args[args[2].constant === 0n ? 1 : 0];
    } else if (args.every((arg) => arg.constant !== undefined)) {
      const result = compute(
        op,
        args,
        args.map((arg) => arg.constant as bigint),
      );
      if (result !== undefined) return this.constant(result, width);
    }
    const inner = args[0].op?.name;
    if (op.name === "i32.wrap_i64" && (inner === "i64.extend_i32_u" || inner === "i64.extend_i32_s")) {
      return args[0].args[0];
    }
    // A constant goes second.
    const rank = (arg: Expression): number => (arg.constant === undefined ? arg.id : this.count);
    if (op.commutative && rank(args[0]) > rank(args[1])) args.reverse();
    return this.intern(`${op.id} ${args.map((arg) => arg.id)}`, width, undefined, op, args);
  }

  /** Looks back past the stores to other offsets from the same address, for the one that wrote these bytes. */
  private load(read: Instruction, access: MemoryAccess, address: Expression, last: Version, depth: number): Expression {
    const width = widthOf(read.results[0]);
    const bytes = BigInt(read.op.accessBytes);
    let version = last;
    for (let passed = 0; passed < MAX_STORES && version.write !== undefined; passed++) {
      const { op, imm, args } = version.write;
      if (imm.kind !== "access" || op.atomic || imm.memory !== access.memory) break;
      if (this.of(args[0], depth - 1) !== address) break;
      const isSame = imm.offset === access.offset && op.accessBytes === read.op.accessBytes;
      if (isSame && args[1].type === read.results[0].type && ZERO_EXTENDING.test(read.op.name)) {
        const stored = this.of(args[1], depth - 1);
        if (8 * op.accessBytes === width) return stored;
        const mask = this.constant((1n << (8n * bytes)) - 1n, width);
        return this.operation(operators[`i${width}.and`], [stored, mask], width);
      }
      if (imm.offset < access.offset + bytes && access.offset < imm.offset + BigInt(op.accessBytes)) break;
      version = version.before as Version;
    }
    const memory = this.fn.module.memories.indexOf(access.memory);
    return this.intern(`load ${version.id} ${read.op.id} ${memory} ${address.id} ${access.offset}`, width);
  }

  private intern(key: string, width: Width, constant?: bigint, op?: Operator, args?: Expression[]): Expression {
    let found = this.byKey.get(key);
    if (found === undefined) {
      found = this.make(width, constant, op, args);
      this.byKey.set(key, found);
    }
    return found;
  }

  private make(width: Width, constant?: bigint, op?: Operator, args: Expression[] = []): Expression {
    return { id: this.count++, width, constant, op, args };
  }
}
