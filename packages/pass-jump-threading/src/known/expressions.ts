// Integer values as expressions, one object for each, so that a fact about a value holds for all that equal it.
import { type IntegerConstant, Range, resultRange } from "@reknit/analysis";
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
import { placeRead, type Version, Versions } from "./versions.js";

/** A constant, a pure operation, or else an unknown. */
export interface Expression {
  readonly id: number;
  /** What holds of it on every path. */
  readonly range: Range;
  readonly constant: IntegerConstant | undefined;
  readonly op: Operator | undefined;
  readonly args: readonly Expression[];
}

/** How many operations are looked through, and how many stores a load looks past. */
export const MAX_DEPTH = 6;
const MAX_STORES = 12;
const BOOLEAN = Range.i32.unsigned(0, 1);

const isInteger = ({ type }: Value): boolean => type === "i32" || type === "i64";
const rangeOfType = ({ type }: Value): Range => (type === "i64" ? Range.i64 : Range.i32);

/** The result of an operator on constants. */
export function compute(op: Operator, first: IntegerConstant, second = first): IntegerConstant | undefined {
  const result = evaluate(op, first, second);
  return result?.kind === "i32" || result?.kind === "i64" ? result : undefined;
}

export class Expressions {
  readonly versions: Versions;
  private readonly byValue: (Expression | undefined)[];
  /** An i32 is a number here, and an i64 a bigint. */
  private readonly byKey = new Map<string | number | bigint, Expression>();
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
    const all = rangeOfType(value);
    if (instruction === undefined || !isInteger(value)) return this.make(all);
    const { op, imm, args } = instruction;
    if (imm.kind === "i32" || imm.kind === "i64") return this.constant(imm);
    const range = resultRange(op) ?? all;
    if (depth <= 0 || !args.every(isInteger)) return this.make(range);
    if (op.category === "select") return this.operation(operators.select, args.map(operand), all);
    if (op.pure && imm.kind === "none") return this.operation(op, args.map(operand), all);
    const version = versionAt(instruction);
    if (version === undefined) return this.make(range);
    if (imm.kind === "access") return this.load(instruction, imm, operand(args[0]), version, depth);
    const { write } = version;
    if (write?.imm === imm) return this.of(write.args[0], depth - 1);
    return this.intern(`global ${version.id}`, all);
  }

  private constant(constant: IntegerConstant): Expression {
    return this.byKey.get(constant.value) ?? this.intern(constant.value, Range.of(constant), constant);
  }

  private operation(op: Operator, args: Expression[], all: Range): Expression {
    const [first, second = first, condition] = args;
    if (condition !== undefined) {
      if (condition.constant !== undefined) return condition.range.truth ? first : second;
    } else if (first.constant !== undefined && second.constant !== undefined) {
      const result = compute(op, first.constant, second.constant);
      if (result !== undefined) return this.constant(result);
    }
    if (op.name === "i32.wrap_i64" && first.op?.operation === "extend_i32") return first.args[0];
    // A constant goes second.
    const rank = (arg: Expression): number => (arg.constant === undefined ? arg.id : this.count);
    if (op.commutative && rank(first) > rank(second)) args.reverse();
    const key = `${op.id} ${args[0].id} ${args[1]?.id} ${condition?.id}`;
    return this.intern(key, op.category === "comparison" ? BOOLEAN : all, undefined, op, args);
  }

  /** Looks back past the stores to other offsets from the same address, for the one that wrote these bytes. */
  private load(read: Instruction, access: MemoryAccess, address: Expression, last: Version, depth: number): Expression {
    const [result] = read.results;
    const all = rangeOfType(result);
    const bytes = BigInt(read.op.accessBytes);
    let version = last;
    for (let passed = 0; passed < MAX_STORES && version.write !== undefined; passed++) {
      const { op, imm, args } = version.write;
      if (imm.kind !== "access" || op.atomic || imm.memory !== access.memory) break;
      if (this.of(args[0], depth - 1) !== address) break;
      const isSame = imm.offset === access.offset && op.accessBytes === read.op.accessBytes;
      if (isSame && args[1].type === result.type && read.op.signedness !== "signed") {
        const stored = this.of(args[1], depth - 1);
        if (8 * op.accessBytes === all.bits) return stored;
        const mask = this.constant(constantOf(`i${all.bits}`, (1n << (8n * bytes)) - 1n) as IntegerConstant);
        return this.operation(operators[`i${all.bits}.and`], [stored, mask], all);
      }
      if (imm.offset < access.offset + bytes && access.offset < imm.offset + BigInt(op.accessBytes)) break;
      version = version.before as Version;
    }
    const memory = this.fn.module.memories.indexOf(access.memory);
    const key = `load ${version.id} ${read.op.id} ${memory} ${address.id} ${access.offset}`;
    return this.intern(key, resultRange(read.op) ?? all);
  }

  private intern(
    key: string | number | bigint,
    range: Range,
    constant?: IntegerConstant,
    op?: Operator,
    args?: Expression[],
  ): Expression {
    let found = this.byKey.get(key);
    if (found === undefined) {
      found = this.make(range, constant, op, args);
      this.byKey.set(key, found);
    }
    return found;
  }

  private make(range: Range, constant?: IntegerConstant, op?: Operator, args: Expression[] = []): Expression {
    return { id: this.count++, range, constant, op, args };
  }
}
