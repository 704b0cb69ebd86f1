// What a value means, whichever way it was computed. Terms are interned, so equal meanings are mostly one object:
// integer arithmetic becomes a polynomial under wrapping, and operands that may be reordered are sorted.

import { type Immediate, noImmediate, type Operator, operators, type ValueType } from "@reknit/ir-core";
import type { SearchBudget } from "../budget.js";
import { simplifyBitwise } from "./bitwise.js";
import { mirrorOf, oppositeOf } from "./comparisons.js";
import { foldInteger } from "./integers.js";
import {
  constantIn,
  type Form,
  factorsOf,
  integerOperator,
  isInteger,
  offsetIn,
  type Part,
  partsOf,
  resultType,
  type Term,
  widthOf,
} from "./term.js";

// Past these sizes a term stays as it was written, which can only hide an equality.
const MAX_PARTS = 300;
const MAX_PRODUCT = 24;
/** What is deeper has an infinite rank, so whatever computes a term of finite rank may recurse. */
const MAX_DEPTH = 48;

const sorted = (op: Operator, args: readonly Term[]): readonly Term[] =>
  op.commutative ? args.toSorted((a, b) => a.id - b.id) : args;

export class Terms {
  readonly #interned = new Map<string, Term>();
  /** By the id of a term without a constant: that term plus each constant. */
  readonly #shifts: Map<bigint, Term>[] = [];
  readonly #zeros: Partial<Record<number, Term>> = {};
  #count = 0;

  constructor(
    readonly budget: SearchBudget,
    private readonly fastMath: boolean,
  ) {}

  /** A new unknown, or with a key the one that the key has always given. */
  leaf(type: ValueType, rank: number, key?: string, max?: bigint): Term {
    return this.#intern(key && `?${key}`, type, rank, [], { kind: "leaf", max, zeros: 0 });
  }

  constant(type: ValueType, value: bigint): Term {
    const width = widthOf(type);
    this.#zeros[width] ??= this.sum(type, 0n, []);
    return this.#shifted(this.#zeros[width], value);
  }

  /** Takes parts in any order, with an atom any number of times. */
  sum(type: ValueType, offset: bigint, unsorted: readonly Part[]): Term {
    const width = widthOf(type);
    const parts: Part[] = [];
    for (const { atom, scale } of unsorted.toSorted((a, b) => a.atom.id - b.atom.id)) {
      const before = parts.at(-1)?.atom === atom ? (parts.pop() as Part).scale : 0n;
      const total = BigInt.asIntN(width, before + scale);
      if (total !== 0n) parts.push({ atom, scale: total });
    }
    if (parts.length === 1 && parts[0].scale === 1n) return this.plus(parts[0].atom, offset);
    let key = `${width}+`;
    for (const { atom, scale } of parts) key += ` ${scale}*${atom.id}`;
    const atoms = parts.map(({ atom }) => atom);
    const form = { kind: "sum", constant: 0n, parts, stem: undefined } as const;
    return this.#shifted(this.#intern(key, type, 0, atoms, form), offset);
  }

  /** `a + scale * b`. */
  add(a: Term, b: Term, scale = 1n): Term {
    const [left, right] = [partsOf(a), partsOf(b)];
    if (right.length === 0) return this.plus(a, scale * offsetIn(b));
    if (left.length === 0 && scale === 1n) return this.plus(b, offsetIn(a));
    if (left.length + right.length > MAX_PARTS) {
      return this.#opaque(integerOperator(a.type, "add"), noImmediate, [a, this.scale(b, scale)], a.type);
    }
    const scaled = scale === 1n ? right : right.map((part) => ({ atom: part.atom, scale: part.scale * scale }));
    return this.sum(a.type, offsetIn(a) + scale * offsetIn(b), [...left, ...scaled]);
  }

  subtract(a: Term, b: Term): Term {
    return this.add(a, b, -1n);
  }

  plus(term: Term, offset: bigint): Term {
    return offset === 0n ? term : this.#shifted(this.stem(term), offsetIn(term) + offset);
  }

  scale(term: Term, factor: bigint): Term {
    if (constantIn(term) !== undefined) return this.constant(term.type, offsetIn(term) * factor);
    const parts = partsOf(term).map(({ atom, scale }) => ({ atom, scale: scale * factor }));
    return this.sum(term.type, offsetIn(term) * factor, parts);
  }

  /** Undefined unless every coefficient is a multiple of the divisor. */
  dividedBy(term: Term, divisor: bigint): Term | undefined {
    if (offsetIn(term) % divisor !== 0n || partsOf(term).some(({ scale }) => scale % divisor !== 0n)) return undefined;
    const parts = partsOf(term).map(({ atom, scale }) => ({ atom, scale: scale / divisor }));
    return this.sum(term.type, offsetIn(term) / divisor, parts);
  }

  /** The term without its constant. */
  stem(term: Term): Term {
    return term.kind === "sum" ? (term.stem ?? term) : term;
  }

  /** Addresses differ in little but their constants, so those are kept out of the keys. */
  #shifted(stem: Term, offset: bigint): Term {
    const constant = BigInt.asIntN(widthOf(stem.type), offset);
    if (constant === 0n) return stem;
    this.budget.charge(1);
    this.#shifts[stem.id] ??= new Map();
    const shifts = this.#shifts[stem.id];
    let term = shifts.get(constant);
    if (term === undefined) {
      const parts = partsOf(stem);
      const atoms = parts.map(({ atom }) => atom);
      term = this.#intern(undefined, stem.type, 0, atoms, { kind: "sum", constant, parts, stem });
      shifts.set(constant, term);
    }
    return term;
  }

  multiply(a: Term, b: Term): Term {
    const [left, right] = [constantIn(a), constantIn(b)];
    if (left !== undefined) return this.scale(b, left);
    if (right !== undefined) return this.scale(a, right);
    const degree = (term: Term): number => Math.max(...partsOf(term).map(({ atom }) => factorsOf(atom).length));
    if (partsOf(a).length * partsOf(b).length > MAX_PRODUCT || degree(a) + degree(b) > MAX_PRODUCT) {
      return this.product([a, b]);
    }
    const parts = partsOf(b).map(({ atom, scale }) => ({ atom, scale: scale * offsetIn(a) }));
    for (const x of partsOf(a)) {
      parts.push({ atom: x.atom, scale: x.scale * offsetIn(b) });
      for (const y of partsOf(b)) {
        parts.push({ atom: this.product([...factorsOf(x.atom), ...factorsOf(y.atom)]), scale: x.scale * y.scale });
      }
    }
    return this.sum(a.type, offsetIn(a) * offsetIn(b), parts);
  }

  /** The product of at least one factor, not multiplied out. */
  product(factors: readonly Term[]): Term {
    const { type } = factors[0];
    return factors.length === 1 ? factors[0] : this.#opaque(integerOperator(type, "mul"), noImmediate, factors, type);
  }

  /** An integer operator by its short name. */
  integer(name: string, ...args: Term[]): Term {
    const op = integerOperator(args[0].type, name);
    return this.apply(op, noImmediate, args, resultType(op, args[0].type));
  }

  select(condition: Term, a: Term, b: Term): Term {
    return this.apply(operators.select, noImmediate, [a, b, condition], a.type);
  }

  /** Wraps, or extends with zeros. */
  convert(term: Term, type: ValueType): Term {
    if (term.type === type) return term;
    if (type === "i32" && constantIn(term) !== undefined) return this.constant(type, offsetIn(term));
    return this.apply(operators[type === "i32" ? "i32.wrap_i64" : "i64.extend_i32_u"], noImmediate, [term], type);
  }

  isAssociative(op: Operator): boolean {
    return op.associative || (this.fastMath && (op.operation === "add" || op.operation === "mul"));
  }

  apply(op: Operator, imm: Immediate, args: readonly Term[], type: ValueType): Term {
    if (imm.kind === "i32" || imm.kind === "i64") return this.constant(type, BigInt(imm.value));
    if (op.category === "select") {
      const condition = constantIn(args[2]);
      if (condition !== undefined || args[0] === args[1]) return args[condition === 0n ? 1 : 0];
      const negated = this.#negated(args[2]);
      if (negated !== undefined) return this.apply(op, imm, [args[1], args[0], negated], type);
    } else if (isInteger(type) && args.length > 0 && isInteger(args[0].type)) {
      const simpler = this.#integer(op, args, type);
      if (simpler !== undefined) return simpler;
    }
    const mirror = op.operation === "gt" || op.operation === "ge" ? mirrorOf(op) : undefined;
    if (mirror !== undefined) return this.#opaque(mirror, imm, args.toReversed(), type);
    return this.isAssociative(op) ? this.#flatten(op, args, type) : this.#opaque(op, imm, args, type);
  }

  /** What a condition is the negation of, if it is spelled as one. */
  #negated(condition: Term): Term | undefined {
    if (condition.kind !== "apply") return undefined;
    const { op, imm, args } = condition;
    if (op.name === "i32.eqz") return args[0].kind === "apply" && args[0].op === op ? undefined : args[0];
    const opposite = oppositeOf(op);
    return opposite && this.apply(opposite, imm, args, "i32");
  }

  #integer(op: Operator, args: readonly Term[], type: ValueType): Term | undefined {
    const name = op.mnemonic;
    const swap = op.commutative && constantIn(args[0]) !== undefined;
    const [a, b = a] = swap ? [args[1], args[0]] : args;
    const [left, right] = [constantIn(a), constantIn(b)];
    if (name === "add") return this.add(a, b);
    if (name === "sub") return this.subtract(a, b);
    if (name === "mul") return this.multiply(a, b);
    if (name === "wrap_i64") return this.#wrap(a);
    if (right === undefined) return undefined;
    const folded = left === undefined ? undefined : foldInteger(op, left, right, widthOf(a.type));
    if (folded !== undefined) return this.constant(type, folded);
    return name === "div_u" && right === 1n ? a : simplifyBitwise(this, op, a, right);
  }

  #wrap(term: Term): Term {
    const wrapAtom = (atom: Term): Term =>
      atom.kind === "apply" && atom.op.operation === "extend_i32"
        ? atom.args[0]
        : this.#opaque(operators["i32.wrap_i64"], noImmediate, [atom], "i32");
    let total = this.constant("i32", offsetIn(term));
    for (const { atom, scale } of partsOf(term)) {
      const product = factorsOf(atom)
        .map(wrapAtom)
        .reduce((a, b) => this.multiply(a, b));
      total = this.add(total, product, scale);
    }
    return total;
  }

  #flatten(op: Operator, args: readonly Term[], type: ValueType): Term {
    const flat = args.flatMap((arg) =>
      arg.kind === "apply" && arg.op === op && arg.args.length < MAX_PARTS ? arg.args : [arg],
    );
    const isZero = (term: Term): boolean => term.kind === "apply" && "bits" in term.imm && !term.imm.bits;
    const kept = ["add", "or", "xor"].includes(op.operation) ? flat.filter((term) => !isZero(term)) : flat;
    return kept.length < 2 ? (kept[0] ?? flat[0]) : this.#opaque(op, noImmediate, kept, type);
  }

  #opaque(op: Operator, imm: Immediate, args: readonly Term[], type: ValueType): Term {
    return this.verbatim(op, imm, sorted(op, args), type);
  }

  /** The operator on these operands, not simplified. */
  verbatim(op: Operator, imm: Immediate, args: readonly Term[], type: ValueType): Term {
    let key = `${op.id}(${immediateKey(imm)}${imm.kind === "access" ? `+${imm.offset}` : ""})`;
    for (const arg of sorted(op, args)) key += ` ${arg.id}`;
    return this.#intern(key, type, 0, args, { kind: "apply", op, imm, args });
  }

  #intern(key: string | undefined, type: ValueType, least: number, operands: readonly Term[], form: Form): Term {
    this.budget.charge(1 + operands.length);
    const known = key === undefined ? undefined : this.#interned.get(key);
    if (known !== undefined) return known;
    let [rank, depth] = [least, 0];
    for (const operand of operands) {
      rank = Math.max(rank, operand.rank);
      depth = Math.max(depth, operand.depth + 1);
    }
    if (depth > MAX_DEPTH) rank = Infinity;
    const term = Object.assign(form, { id: this.#count++, type, rank, depth, value: undefined });
    if (key !== undefined) this.#interned.set(key, term);
    return term;
  }
}

/** Equal for immediates that mean the same. An access's offset and alignment are left out. */
export function immediateKey(imm: Immediate): string {
  if (imm.kind === "none") return "";
  if (imm.kind === "access") return `${imm.memory.index} ${imm.lane}`;
  if ("index" in imm) return `${imm.index}`;
  const field = (value: unknown): string => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return String(value);
    return "index" in value ? `#${value.index}` : JSON.stringify(value);
  };
  return Object.entries(imm)
    .map(([name, value]) => `${name}=${field(value)}`)
    .sort()
    .join();
}

/** `term` as `rest + slope * variable`. The rest may still depend on the variable in other ways. */
export function slopeOf(terms: Terms, term: Term, variable: Term): { rest: Term; slope: Term } {
  const unknown = terms.convert(variable, term.type);
  let slope = terms.constant(term.type, 0n);
  const rest: Part[] = [];
  for (const part of partsOf(term)) {
    const factors = factorsOf(part.atom);
    const others = factors.filter((factor) => factor !== unknown);
    if (others.length !== factors.length - 1) rest.push(part);
    else
      slope = others.length === 0 ? terms.plus(slope, part.scale) : terms.add(slope, terms.product(others), part.scale);
  }
  return { rest: terms.sum(term.type, offsetIn(term), rest), slope };
}
