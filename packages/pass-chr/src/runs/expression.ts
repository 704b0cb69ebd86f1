// Conditions are planned as expression graphs apart from the IR, so that a plan that is refused has edited nothing.
// Equal expressions are the same object.
import {
  type Cursor,
  constantOf,
  type Immediate,
  noImmediate,
  type Operator,
  operatorFor,
  operators,
  type Value,
  type ValueType,
} from "@reknit/ir-core";

export type IntegerType = "i32" | "i64";

export interface Expression {
  readonly id: number;
  readonly type: ValueType;
  /** Absent for a value that is not looked into. */
  readonly op: Operator | undefined;
  readonly imm: Immediate;
  readonly args: readonly Expression[];
  /** The longest path to a leaf. Whoever builds expressions bounds it, so walks over them may recurse. */
  readonly height: number;
  /** Whether it reads a memory, a table or a global. */
  readonly readsState: boolean;
  /** A value that holds it already where the merged test will stand. */
  existing: Value | undefined;
  /** Kept by `asSum`. */
  sum: Sum | undefined;
}

export const widthOf = (type: ValueType): number => (type === "i32" ? 32 : 64);
export const allOnes = (type: ValueType): bigint => (type === "i32" ? 0xffff_ffffn : 0xffff_ffff_ffff_ffffn);

/** The name of an integer operator without its type, such as `add`, or "" for anything else. */
export function integerOperation({ op }: Expression): string {
  return op?.isInteger ? op.mnemonic : "";
}

/** The unsigned value of an integer constant. */
export function integerValue({ imm, type }: Expression): bigint | undefined {
  return imm.kind === "i32" || imm.kind === "i64" ? BigInt(imm.value) & allOnes(type) : undefined;
}

/** The other operand and the constant, if this is the named binary operation with a constant. */
export function withConstant(expression: Expression, operation: string): [Expression, bigint] | undefined {
  if (integerOperation(expression) !== operation) return undefined;
  const [left, right] = expression.args;
  const [first, second] = [integerValue(left), integerValue(right)];
  if (second !== undefined) return [left, second];
  return first !== undefined && expression.op?.commutative ? [right, first] : undefined;
}

export class Expressions {
  readonly #known = new Map<string, Expression>();

  leaf(value: Value): Expression {
    return this.#intern(`%${value.id}`, value.type, undefined, noImmediate, []);
  }

  make(op: Operator, type: ValueType, args: readonly Expression[], imm: Immediate = noImmediate): Expression {
    const operands = args.map(({ id }) => id);
    if (op.commutative) operands.sort((a, b) => a - b);
    return this.#intern(`${op.id} ${immediateKey(imm)} ${operands}`, type, op, imm, args);
  }

  constant(type: ValueType, value: bigint): Expression {
    const integer = type as IntegerType;
    return this.make(operators[`${integer}.const`], type, [], constantOf(integer, value));
  }

  /** An integer operation on operands of the first one's type. */
  apply(operation: string, first: Expression, second?: Expression | bigint): Expression {
    const op = operatorFor(first.type, operation);
    const type = op.category === "comparison" || operation === "eqz" ? "i32" : first.type;
    if (second === undefined) return this.make(op, type, [first]);
    if (second === 0n && (operation === "add" || operation === "sub" || operation === "xor")) return first;
    if (second === allOnes(first.type) && operation === "and") return first;
    return this.make(op, type, [first, typeof second === "bigint" ? this.constant(first.type, second) : second]);
  }

  #intern(
    key: string,
    type: ValueType,
    op: Operator | undefined,
    imm: Immediate,
    args: Expression["args"],
  ): Expression {
    let expression = this.#known.get(key);
    if (expression === undefined) {
      const height = args.reduce((most, arg) => Math.max(most, arg.height + 1), 0);
      const readsState = (op !== undefined && op.reads.length > 0) || args.some((arg) => arg.readsState);
      expression = {
        id: this.#known.size,
        type,
        op,
        imm,
        args,
        height,
        readsState,
        existing: undefined,
        sum: undefined,
      };
      this.#known.set(key, expression);
    }
    return expression;
  }
}

function immediateKey(imm: Immediate): string {
  if (imm.kind === "none") return "";
  if (imm.kind === "access") return `${imm.memory.index}+${imm.offset}.${imm.lane}`;
  if ("index" in imm) return String(imm.index);
  return Object.values(imm)
    .map((field) => (typeof field === "object" ? JSON.stringify(field) : String(field)))
    .join();
}

/** An integer expression as a sum: `terms` is the same for any two that differ by a constant, modulo their width. */
export interface Sum {
  readonly terms: string;
  readonly offset: bigint;
}

const MAX_SUM_DEPTH = 5;

export function asSum(expression: Expression): Sum {
  expression.sum ??= findSum(expression);
  return expression.sum;
}

function findSum(expression: Expression): Sum {
  const factors = new Map<number, bigint>();
  const mask = allOnes(expression.type);
  let offset = 0n;
  const add = (part: Expression, factor: bigint, depth: number): void => {
    const constant = integerValue(part);
    const operation = depth < MAX_SUM_DEPTH ? integerOperation(part) : "";
    const scaled = operation === "mul" || operation === "shl" ? withConstant(part, operation) : undefined;
    if (constant !== undefined) offset += factor * constant;
    else if (operation === "add" || operation === "sub") {
      add(part.args[0], factor, depth + 1);
      add(part.args[1], operation === "add" ? factor : -factor, depth + 1);
    } else if (scaled !== undefined) {
      const scale = operation === "mul" ? scaled[1] : 1n << (scaled[1] % BigInt(widthOf(part.type)));
      add(scaled[0], factor * scale, depth + 1);
    } else factors.set(part.id, ((factors.get(part.id) ?? 0n) + factor) & mask);
  };
  add(expression, 1n, 0);
  const terms = [...factors].filter(([, factor]) => factor !== 0n).sort(([a], [b]) => a - b);
  return { terms: `${expression.type} ${terms.join(" ")}`, offset: offset & mask };
}

/** Emits what does not exist yet, each part once, and notes the values in `emitted`. */
export function emitExpression(cursor: Cursor, expression: Expression, emitted: Map<Expression, Value>): Value {
  const isConstant = expression.op?.pure && expression.args.length === 0;
  let value = emitted.get(expression) ?? (isConstant ? undefined : expression.existing);
  if (value === undefined) {
    const args = expression.args.map((arg) => emitExpression(cursor, arg, emitted));
    value = cursor.op(expression.op as Operator, args, expression.imm);
  }
  if (!isConstant) emitted.set(expression, value);
  return value;
}
