// Computes terms, from values that are there already.
import type { Term } from "@reknit/analysis";
import { type Cursor, constantOf, InvariantError, type OperatorName, type Value } from "@reknit/ir-core";

export function constantTerm(term: Term): bigint | undefined {
  return term.kind === "sum" && term.parts.length === 0 ? term.constant : undefined;
}

export function integer(cursor: Cursor, type: Term["type"], value: bigint): Value {
  return cursor.constant(constantOf(type === "i64" ? "i64" : "i32", value));
}

export function binary(cursor: Cursor, name: string, a: Value, b: Value | bigint): Value {
  return cursor.op(`${a.type}.${name}` as OperatorName, [a, typeof b === "bigint" ? integer(cursor, a.type, b) : b]);
}

export function plus(cursor: Cursor, value: Value, offset: bigint): Value {
  // The shortest encodings reach one further below zero than above.
  if (offset === 64n || offset === 8192n) return binary(cursor, "sub", value, -offset);
  return offset === 0n ? value : binary(cursor, "add", value, offset);
}

export function times(cursor: Cursor, value: Value, factor: bigint): Value {
  if (factor === 1n) return value;
  const isPowerOfTwo = factor > 0n && (factor & (factor - 1n)) === 0n;
  return isPowerOfTwo
    ? binary(cursor, "shl", value, BigInt(factor.toString(2).length - 1))
    : binary(cursor, "mul", value, factor);
}

/** Emits the code for terms at a cursor, each part once. */
export class Materializer {
  /** It notes in `values` each term that it needs, but for integer constants. Those in it already must reach the cursor. */
  constructor(
    private readonly cursor: Cursor,
    private readonly values: Map<Term, Value> = new Map(),
  ) {}

  /** For a use at `at`. A constant is made anew there. It recurses no deeper than terms may be. */
  value(term: Term, at: Cursor = this.cursor): Value {
    const constant = constantTerm(term);
    if (constant !== undefined) return integer(at, term.type, constant);
    const value = term.value ?? this.values.get(term) ?? this.#compute(term);
    this.values.set(term, value);
    return value;
  }

  #compute(term: Term): Value {
    const { cursor } = this;
    if (term.kind === "leaf") throw new InvariantError("a term needs an unknown that no value holds");
    if (term.kind === "apply") {
      const { op, imm, args } = term;
      if (args.length <= 2 || !op.commutative)
        return cursor.op(
          op,
          args.map((arg) => this.value(arg)),
          imm,
        );
      return args.slice(1).reduce((total, arg) => cursor.op(op, [total, this.value(arg)]), this.value(args[0]));
    }
    let total: Value | undefined;
    let { constant } = term;
    for (const { atom, scale } of term.parts.toSorted((a, b) => Number(b.scale > 0n) - Number(a.scale > 0n))) {
      if (total === undefined && scale === -1n) [total, constant] = [integer(cursor, term.type, constant), 0n];
      const isSubtracted = total !== undefined && scale < 0n;
      const part = times(cursor, this.value(atom), isSubtracted ? -scale : scale);
      total = total === undefined ? part : binary(cursor, isSubtracted ? "sub" : "add", total, part);
    }
    return plus(cursor, total as Value, constant);
  }
}
