// Restates terms of bit vectors in unbounded integers, where the solver can reason about products and quotients, whose
// circuits are beyond it. A bit vector becomes an integer that is congruent to it, and is wrapped only where it is read.
// A variable stands for its signed value.
import type { Interval } from "@reknit/analysis";
import { call, ite, partsOf, type Term } from "./terms.js";

interface Integer extends Interval {
  readonly term: Term;
}

export const integer = (value: bigint): Term => call(value < 0n ? `(- ${-value})` : `${value}`);

const power = (bits: number | bigint): bigint => 1n << BigInt(bits);

export function capacity(width: number, isSigned: boolean): Interval {
  const min = isSigned ? -power(width - 1) : 0n;
  return { min, max: min + power(width) - 1n };
}

function among(term: Term, ...values: bigint[]): Integer {
  const sorted = values.sort((a, b) => Number(a - b));
  return { term, min: sorted[0], max: sorted[sorted.length - 1] };
}

const constant = (value: bigint): Integer => among(integer(value), value);
const sum = (a: Integer, b: Integer): Integer => among(call("+", a.term, b.term), a.min + b.min, a.max + b.max);
const product = (a: Integer, b: Integer): Integer =>
  among(call("*", a.term, b.term), a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
const negation = (a: Integer): Integer => product(constant(-1n), a);
const complement = (a: Integer): Integer => sum(negation(a), constant(-1n));
const choice = (test: Term, a: Integer, b: Integer): Integer =>
  among(ite(test, a.term, b.term), a.min, a.max, b.min, b.max);
const isZero = (a: Integer): Term => call("=", a.term, integer(0n));
const isNegative = (a: Integer): Term => call("<", a.term, integer(0n));
const isIn = (a: Interval, min: bigint, max: bigint): boolean => min <= a.min && a.max <= max;

/** The solver does better with a choice among this many multiples of the modulus than with a remainder. */
const FEW_WRAPS = 3n;

/** The number that an integer's low bits spell. */
function read(a: Integer, width: number, isSigned: boolean): Integer {
  const { min, max } = capacity(width, isSigned);
  if (isIn(a, min, max)) return a;
  if (a.min === a.max) return constant((isSigned ? BigInt.asIntN : BigInt.asUintN)(width, a.min));
  const [least, most] = [a.min, a.max].map((end) => (end - min) >> BigInt(width));
  if (most - least >= FEW_WRAPS) {
    const remainder = call("mod", call("-", a.term, integer(min)), integer(power(width)));
    return { term: call("+", remainder, integer(min)), min, max };
  }
  const less = (wraps: bigint): Term => call("-", a.term, integer(wraps * power(width)));
  let term = less(least);
  for (let wraps = least + 1n; wraps <= most; wraps++)
    term = ite(call(">=", less(wraps), integer(min)), less(wraps), term);
  return { term, min, max };
}

const shiftedDown = (a: Integer, count: bigint): Integer =>
  among(call("div", a.term, integer(power(count))), a.min >> count, a.max >> count);

/** Of natural numbers. By zero, it is what SMT-LIB says of bit vectors. */
function divide(head: string, a: Integer, b: Integer): Integer {
  const isQuotient = head.endsWith("div");
  const result = among(call(isQuotient ? "div" : "mod", a.term, b.term), 0n, a.max);
  return b.min > 0n ? result : choice(isZero(b), isQuotient ? constant(-1n) : a, result);
}

function divideSigned(head: string, a: Integer, b: Integer): Integer {
  const magnitude = (x: Integer): Integer => ({ ...choice(isNegative(x), negation(x), x), min: 0n });
  const result = divide(head, magnitude(a), magnitude(b));
  return choice(
    head === "bvsdiv" ? call("xor", isNegative(a), isNegative(b)) : isNegative(a),
    negation(result),
    result,
  );
}

/** Only with flags, signs and low masks is logic also arithmetic. */
function logic(head: string, a: Integer, b: Integer): Integer | undefined {
  if (isIn(a, 0n, 1n) && isIn(b, 0n, 1n) && head !== "bvxor") {
    return head === "bvand" ? choice(isZero(a), constant(0n), b) : choice(isZero(a), b, constant(1n));
  }
  if (head === "bvxor" && isIn(b, -1n, 0n)) return choice(isZero(b), a, complement(a));
  const isLowMask = b.min === b.max && b.min > 0n && (b.min & (b.min + 1n)) === 0n;
  return head === "bvand" && isLowMask ? read(a, b.min.toString(2).length, false) : undefined;
}

const RELATIONS: Readonly<Record<string, string | undefined>> = { lt: "<", le: "<=", gt: ">", ge: ">=" };

function restate({ head, args, width, value, low }: Term, operands: readonly Integer[]): Integer | Term | undefined {
  const [a, b, c] = operands;
  const readAll = (isSigned: boolean): Integer[] => operands.map((each, at) => read(each, args[at].width, isSigned));
  if (value !== undefined) return constant(value);
  if (low !== undefined) return low === 0 ? a : shiftedDown(a, BigInt(low));
  if (head.includes("_extend")) return readAll(head.includes("sign"))[0];
  const relation = /^bv[su]..$/.test(head) ? RELATIONS[head.slice(3)] : undefined;
  if (relation !== undefined) return call(relation, ...readAll(head[2] === "s").map(({ term }) => term));
  if (args.every((arg) => arg.width === 0))
    return width === 0 ? call(head, ...operands.map(({ term }) => term)) : undefined;
  switch (head) {
    case "=":
    case "distinct":
      return call(head, ...readAll(operands.some(({ min }) => min < 0n)).map(({ term }) => term));
    case "ite":
      return choice(a.term, b, c);
    case "concat":
      return readAll(false).reduce((above, part, at) => sum(product(above, constant(power(args[at].width))), part));
    case "bvadd":
      return operands.reduce(sum);
    case "bvsub":
      return sum(a, negation(b));
    case "bvneg":
      return negation(a);
    case "bvmul":
      return product(a, b);
    case "bvudiv":
    case "bvurem":
      return divide(head, ...(readAll(false) as [Integer, Integer]));
    case "bvsdiv":
    case "bvsrem":
      return divideSigned(head, ...(readAll(true) as [Integer, Integer]));
    case "bvand":
    case "bvor":
    case "bvxor":
      return logic(head, a, b);
    case "bvshl":
    case "bvlshr":
    case "bvashr":
      if (b.min !== b.max || !isIn(b, 0n, BigInt(width))) return undefined;
      return head === "bvshl" ? product(a, constant(power(b.min))) : shiftedDown(readAll(head === "bvashr")[0], b.min);
    default:
      return undefined;
  }
}

/** A Boolean stays one. Undefined for a term with floats, or with logic or shifts that are no arithmetic. */
export function unbounded(root: Term): Term | undefined {
  const made = new Map<Term, Integer>();
  for (const part of partsOf(root)) {
    const operands = part.args.map((arg) => made.get(arg) as Integer);
    const result = part.isVariable ? { term: part, ...capacity(part.width, true) } : restate(part, operands);
    if (result === undefined) return undefined;
    // Only a bit vector's bounds are ever read.
    made.set(part, "term" in result ? result : { term: result, min: 0n, max: 0n });
  }
  return made.get(root)?.term;
}
