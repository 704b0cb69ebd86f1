// Makes comparisons, and reasons about the masks that they give.
import { add, and, complementOf, isNegation, not, type Operand, or, ordered, termsOf, wrap } from "./arithmetic.js";
import { capacity, isMask, power, signIn, wrapped } from "./ranges.js";
import { differenceOf } from "./sums.js";
import { isConstant, type LaneTerm, termsUnder } from "./terms.js";

/** The mask of a term that is plainly 0 or 1. */
export function maskOfFlag(term: LaneTerm): LaneTerm | undefined {
  if (isConstant(term, 0n) || isConstant(term, 1n)) return term.table.constant(-term.min);
  return isNegation(term) && isMask(term.args[1]) ? term.args[1] : undefined;
}

/** `mask ? a : b`, with no search for idioms. */
export function select(mask: LaneTerm, ifTrue: Operand, ifFalse: Operand): LaneTerm {
  const [a, b] = [termsOf(mask, ifTrue)[1], termsOf(mask, ifFalse)[1]];
  if (isConstant(mask) || a === b) return mask.min === 0n ? b : a;
  const opposite = complementOf(mask);
  if (opposite !== undefined) return select(opposite, b, a);
  if (isMask(a) && isMask(b)) {
    if (isConstant(a)) return a.min === 0n ? and(not(mask), b) : or(mask, b);
    if (isConstant(b)) return b.min === 0n ? and(mask, a) : or(not(mask), a);
  }
  return mask.table.make({ kind: "select" }, [mask, a, b]);
}

export function equal(left: Operand, right: Operand): LaneTerm {
  const [a, b] = ordered(left, right);
  const { min, max } = differenceOf(a, b);
  if (min > 0n || max < 0n || min === max) return a.table.constant(min === 0n && max === 0n ? -1n : 0n);
  if (isConstant(b)) {
    if (isMask(a)) return b.min === 0n ? not(a) : a;
    if (isNegation(a) && isMask(a.args[1])) return equal(a.args[1], -b.min);
    const [mask, x, y] = a.args;
    if (a.kind === "select" && (isConstant(x) || isConstant(y))) return select(mask, equal(x, b), equal(y, b));
  }
  return a.table.make({ kind: "eq" }, [a, b]);
}

export const isNonzero = (term: LaneTerm): LaneTerm => not(equal(term, 0n));

function decideLess(a: LaneTerm, b: LaneTerm): LaneTerm | undefined {
  const { min, max } = differenceOf(a, b);
  return max < 0n || min >= 0n ? a.table.constant(max < 0n ? -1n : 0n) : undefined;
}

export function less(left: Operand, right: Operand): LaneTerm {
  const [a, b] = termsOf(left, right);
  return (
    decideLess(a, b) ??
    overflowTest(a, b, (value) => decideLess(value, b)) ??
    overflowTest(b, a, (value) => decideLess(a, value)) ??
    a.table.make({ kind: "lt" }, [narrowed(a, b), narrowed(b, a)])
  );
}

/** A comparison such as `(u8)(x + y) < x` asks only whether the sum wrapped. */
function overflowTest(
  term: LaneTerm,
  other: LaneTerm,
  decide: (value: LaneTerm) => LaneTerm | undefined,
): LaneTerm | undefined {
  if (term.kind !== "wrap" || signIn(32, term.args[0]) === undefined) return undefined;
  // A test of the sign is best left as one.
  if (term.isSigned && isConstant(other)) return undefined;
  const [inner] = term.args;
  const [low, high] = [inner.min, inner.max].map((end) => wrapped(end, term.bits, term.isSigned) - end);
  if (low - high !== power(term.bits)) return undefined;
  const [below, above] = [decide(add(inner, low)), decide(add(inner, high))];
  if (below === undefined || above === undefined) return undefined;
  return select(less(inner, capacity(term.bits, term.isSigned).min - high), below, above);
}

/** In a range check such as `(u32)(c - '0') < 10`, what is negative stays above the limit in fewer bits too. */
function narrowed(term: LaneTerm, limit: LaneTerm): LaneTerm {
  if (term.kind !== "wrap" || term.isSigned) return term;
  const [inner] = term.args;
  const isEnough = (bits: number): boolean =>
    bits < term.bits && inner.max < power(bits) && inner.min + power(bits) > limit.max && limit.min >= 0n;
  const bits = [8, 16, 32].find(isEnough);
  return bits === undefined ? term : wrap(inner, bits, false);
}

/** More comparisons than this are not reasoned about. */
const MAX_ATOMS = 12;

function connectiveOperands(term: LaneTerm): readonly LaneTerm[] {
  const isLogic = term.kind === "and" || term.kind === "or" || term.kind === "xor" || term.kind === "select";
  return (isLogic || complementOf(term) !== undefined) && term.args.every(isMask) ? term.args : [];
}

/** Whether the truth tables show that `b` holds wherever `a` does. */
function implies(a: LaneTerm, b: LaneTerm): boolean {
  const terms = [...termsUnder([a, b], connectiveOperands)].sort((x, y) => x.id - y.id);
  const atoms = terms.filter((term) => !isConstant(term) && connectiveOperands(term).length === 0);
  if (atoms.length > MAX_ATOMS) return a === b;
  const rows = power(2 ** atoms.length) - 1n;
  const tables = new Map(atoms.map((atom, index) => [atom, rows / (power(2 ** index) + 1n)]));
  for (const term of terms) {
    if (tables.has(term)) continue;
    const [x, y, z] = term.args.map((arg) => tables.get(arg) as bigint);
    if (term.kind === "constant") tables.set(term, term.min);
    else if (term.kind === "select") tables.set(term, (x & y) | (~x & z));
    else tables.set(term, term.kind === "and" ? x & y : term.kind === "or" ? x | y : x ^ y);
  }
  return ((tables.get(a) as bigint) & ~(tables.get(b) as bigint) & rows) === 0n;
}

/** A mask as a constant, if it is one wherever `known` holds. */
export function settle(mask: LaneTerm, known: LaneTerm): LaneTerm {
  if (isConstant(mask)) return mask;
  return implies(known, mask) ? mask.table.constant(-1n) : implies(known, not(mask)) ? mask.table.constant(0n) : mask;
}
