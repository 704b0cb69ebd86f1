import { type Atom, type Loop, Polynomial } from "@reknit/analysis";
import { type Cursor, dominators, type Edge, InvariantError, type OperatorName, type Value } from "@reknit/ir-core";

type IntegerType = "i32" | "i64";
type AtomOf<Kind extends Atom["kind"]> = Atom & { readonly kind: Kind };

const WIDTHS = { i32: 32, i64: 64 } as const;

export interface ExpanderOptions {
  /** A value to use for a `value` or `iteration` atom, read as signed. Undefined leaves the atom to the expander. */
  readonly valueFor?: (atom: Atom) => Value | undefined;
}

/** Whether a polynomial always fits in an integer type. */
function fitsIn(polynomial: Polynomial, type: IntegerType, signed: boolean): boolean {
  const { min, max } = polynomial.range();
  const wrap = signed ? BigInt.asIntN : BigInt.asUintN;
  return wrap(WIDTHS[type], min) === min && wrap(WIDTHS[type], max) === max;
}

/**
 * Turns polynomials into code that cannot trap. Their values must dominate the cursor; the iteration of a loop is
 * counted by a new parameter of that loop. Results are shared, so each place of use must be dominated by the earlier ones.
 */
export class Expander {
  readonly #made = new Map<string, Value>();

  constructor(
    private readonly cursor: Cursor,
    private readonly options: ExpanderOptions = {},
  ) {}

  /** Says that a value which dominates the cursor already holds this polynomial, wrapped to the value's type. */
  provide(polynomial: Polynomial, value: Value): void {
    this.#made.set(`${value.type} ${polynomial.wrapped(value.type === "i32" ? 32 : 64).key}`, value);
  }

  /** The polynomial's low 32 or 64 bits. */
  expand(polynomial: Polynomial, type: IntegerType): Value {
    const wrapped = polynomial.wrapped(WIDTHS[type]);
    const key = `${type} ${wrapped.key}`;
    let value = this.#made.get(key);
    if (value === undefined) {
      value = this.#build(wrapped, type);
      this.#made.set(key, value);
    }
    return value;
  }

  #op(type: IntegerType, name: string, ...args: Value[]): Value {
    return this.cursor.op(`${type}.${name}` as OperatorName, args);
  }

  #build(polynomial: Polynomial, type: IntegerType): Value {
    const { atom, constant, constantTerm, terms } = polynomial;
    if (constant !== undefined) return this.cursor[type](constant);
    if (atom !== undefined) return this.#atom(atom, type);
    const part = (each: Polynomial): Value => this.expand(each, type);
    const added = Polynomial.sum(terms.filter((term) => term.coefficient > 0n));
    if (constantTerm !== 0n && !added.equals(constantTerm)) {
      return this.#op(type, "add", part(polynomial.minus(constantTerm)), this.cursor[type](constantTerm));
    }
    if (!added.equals(polynomial)) return this.#op(type, "sub", part(added), part(added.minus(polynomial)));

    // Terms with one coefficient share one multiplication.
    const { coefficient, factors } = terms[terms.length - 1];
    const alike = terms.filter((term) => term.coefficient === coefficient);
    if (coefficient !== 1n && alike.length === terms.length) {
      const sum = part(Polynomial.sum(terms.map((term) => ({ ...term, coefficient: 1n }))));
      const shift = exponentOf(coefficient);
      return this.#op(type, shift === undefined ? "mul" : "shl", sum, this.cursor[type](shift ?? coefficient));
    }
    if (terms.length === 1) {
      return this.#op(
        type,
        "mul",
        part(Polynomial.product(1n, factors.slice(1))),
        part(Polynomial.product(1n, [factors[0]])),
      );
    }
    const last = Polynomial.sum(coefficient === 1n ? terms.slice(-1) : alike);
    return this.#op(type, "add", part(polynomial.minus(last)), part(last));
  }

  #atom(atom: Atom, type: IntegerType): Value {
    switch (atom.kind) {
      case "value":
        return this.#convert(this.options.valueFor?.(atom) ?? atom.value, type, true);
      case "iteration":
        return this.#convert(this.options.valueFor?.(atom) ?? this.#addCounter(atom.loop, type), type, true);
      case "memory-size":
        return this.#memorySize(atom, type);
      case "bits":
        return this.#convert(this.#bits(atom), type, atom.signed);
      case "quotient":
        return this.#quotient(atom, type);
    }
  }

  #convert(value: Value, type: IntegerType, signed: boolean): Value {
    if (value.type === type) return value;
    return this.#op(type, type === "i32" ? "wrap_i64" : signed ? "extend_i32_s" : "extend_i32_u", value);
  }

  #memorySize({ memory }: AtomOf<"memory-size">, type: IntegerType): Value {
    const pages = this.#convert(this.cursor.op("memory.size", [], memory), type, false);
    return memory.pageSize === 1n ? pages : this.#op(type, "shl", pages, this.cursor[type](16));
  }

  #bits({ of, width, signed }: AtomOf<"bits">): Value {
    const type = width <= 32 ? "i32" : "i64";
    const whole = this.expand(of, type);
    if (width === WIDTHS[type]) return whole;
    if (!signed) return this.#op(type, "and", whole, this.cursor[type]((1n << BigInt(width)) - 1n));
    // Two shifts, because the input may not use the sign-extension operators.
    const spare = this.cursor[type](WIDTHS[type] - width);
    return this.#op(type, "shr_s", this.#op(type, "shl", whole, spare), spare);
  }

  #quotient({ of, divisor }: AtomOf<"quotient">, wanted: IntegerType): Value {
    const signed = of.range().min < 0n;
    const type = fitsIn(of, "i32", signed) && fitsIn(divisor, "i32", true) ? "i32" : "i64";
    const constant = (value: number): Value => this.cursor[type](value);
    const dividend = this.expand(of, type);
    const shift = exponentOf(divisor.constant ?? 0n);
    if (shift !== undefined)
      return this.#convert(this.#op(type, signed ? "shr_s" : "shr_u", dividend, constant(shift)), wanted, signed);
    let by = this.expand(divisor, type);
    if (divisor.range().min < 1n)
      by = this.cursor.op("select", [by, constant(1), this.#op(type, "gt_s", by, constant(0))]);
    if (!signed) return this.#convert(this.#op(type, "div_u", dividend, by), wanted, false);
    // Complementing a negative dividend, and then the quotient, rounds down.
    const sign = this.#op(type, "shr_s", dividend, constant(WIDTHS[type] - 1));
    const quotient = this.#op(type, "div_u", this.#op(type, "xor", dividend, sign), by);
    return this.#convert(this.#op(type, "xor", quotient, sign), wanted, true);
  }

  #addCounter(loop: Loop, type: IntegerType): Value {
    const { fn } = this.cursor;
    const goesBack = (edge: Edge): boolean => {
      if (loop.entries.includes(edge) || loop.backEdges.includes(edge)) return loop.backEdges.includes(edge);
      const tree = fn.get(dominators);
      if (tree.position(edge.block) < 0)
        throw new InvariantError("cannot count the iterations of a loop that is being rewired");
      return tree.dominates(loop.header, edge.block);
    };
    const edges = loop.header.incoming.map((edge) => ({ edge, isBack: goesBack(edge) }));
    const counter = fn.addParam(loop.header, type);
    for (const { edge, isBack } of edges) {
      const cursor = fn.before(edge.instruction);
      fn.addArg(edge, isBack ? cursor.op(`${type}.add`, [counter, cursor[type](1)]) : cursor[type](0));
    }
    return counter;
  }
}

function exponentOf(number: bigint): number | undefined {
  return number > 0n && (number & (number - 1n)) === 0n ? number.toString(2).length - 1 : undefined;
}
