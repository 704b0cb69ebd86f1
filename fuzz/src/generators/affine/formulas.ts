// Bounds and subscripts as data, so that one gives both its code and, for any call, its value.
import type { OperatorName, Value } from "@reknit/ir-core";
import type { Code } from "../toolkit/code.js";

export type IndexType = "i32" | "i64";

/** A constant, the name of a parameter or an index, or an operation. */
export type Formula = number | string | readonly [keyof typeof meanings, Formula, Formula];

const meanings = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  and: (a, b) => a & b,
  div_s: (a, b) => a / b,
  shr_u: (a, b, bits) => BigInt.asUintN(bits, a) >> b,
  min: (a, b) => (a - b < 0n ? a : b),
  max: (a, b) => (a - b > 0n ? a : b),
} satisfies Record<string, (a: bigint, b: bigint, bits: number) => bigint>;

export const bitsOf = (type: IndexType): number => (type === "i32" ? 32 : 64);

export function plus(a: Formula, b: Formula): Formula {
  if (typeof a === "number") return typeof b === "number" ? a + b : plus(b, a);
  return b === 0 ? a : ["add", a, b];
}

export function times(a: Formula, b: Formula): Formula {
  if (typeof a === "number") return typeof b === "number" ? a * b : times(b, a);
  return b === 0 ? 0 : b === 1 ? a : ["mul", a, b];
}

export function evaluate(formula: Formula, type: IndexType, names: Readonly<Record<string, bigint>>): bigint {
  if (typeof formula !== "object") return typeof formula === "number" ? BigInt(formula) : names[formula];
  const [op, a, b] = formula;
  return BigInt.asIntN(bitsOf(type), meanings[op](evaluate(a, type, names), evaluate(b, type, names), bitsOf(type)));
}

/** Writes formulas in one type. */
export class FormulaWriter {
  /** The parameters, and the indices of the loops that are being written. */
  readonly names = new Map<string | undefined, Value>();

  constructor(
    readonly code: Code,
    readonly type: IndexType,
  ) {
    for (const param of code.params) this.names.set(param.name, param);
  }

  write(formula: Formula): Value {
    if (typeof formula === "number") return this.code[this.type](formula);
    if (typeof formula === "string") return this.names.get(formula) as Value;
    const [op, a, b] = formula;
    const operands = [this.write(a), this.write(b)];
    if (op !== "min" && op !== "max") return this.op(op, ...operands);
    return this.code.op("select", [...operands, this.op(op === "min" ? "lt_s" : "gt_s", ...operands)]);
  }

  /** Its low 32 bits. */
  word(formula: Formula): Value {
    const value = this.write(formula);
    return this.type === "i32" ? value : this.code.op("i32.wrap_i64", [value]);
  }

  op(name: string, ...operands: Value[]): Value {
    return this.code.op(`${this.type}.${name}` as OperatorName, operands);
  }
}
