// A term stands for a value, and is kept apart from the IR, so that reasoning about code edits nothing.
import { type Immediate, type Operator, operatorFor, type Value, type ValueType } from "@reknit/ir-core";

interface Common {
  readonly id: number;
  readonly type: ValueType;
  /** The highest rank among its unknowns, by which a user tells where it can be computed. Infinite if it is too deep. */
  readonly rank: number;
  /** How deep it is above terms that have a `value`. */
  depth: number;
  /** A value that holds it already, at the place where terms are to be computed. */
  value: Value | undefined;
}

export interface Part {
  readonly atom: Term;
  readonly scale: bigint;
}

export type Form =
  | { readonly kind: "leaf"; max: bigint | undefined; zeros: number }
  | {
      readonly kind: "sum";
      readonly constant: bigint;
      readonly parts: readonly Part[];
      readonly stem: Term | undefined;
    }
  | { readonly kind: "apply"; readonly op: Operator; readonly imm: Immediate; readonly args: readonly Term[] };

/** An unknown, an integer sum with signed coefficients, or an operator on terms. An associative one takes any number of operands. */
export type Term = Common & Form;

export const isInteger = (type: ValueType): boolean => type === "i32" || type === "i64";
export const widthOf = (type: ValueType): number => (type === "i64" ? 64 : 32);
export const allOnes = (type: ValueType): bigint => (type === "i64" ? 0xffff_ffff_ffff_ffffn : 0xffff_ffffn);

export const constantIn = (term: Term): bigint | undefined =>
  term.kind === "sum" && term.parts.length === 0 ? term.constant : undefined;
/** The value of an integer constant, read as unsigned. */
export const unsignedIn = (term: Term): bigint | undefined =>
  constantIn(term) === undefined ? undefined : offsetIn(term) & allOnes(term.type);
/** The name of an integer operator without its type, such as `shr_u`, or "" for any other term. */
export const mnemonicOf = (term: Term): string => (term.kind === "apply" && term.op.isInteger ? term.op.mnemonic : "");
export const offsetIn = (term: Term): bigint => (term.kind === "sum" ? term.constant : 0n);
export const partsOf = (term: Term): readonly Part[] =>
  term.kind === "sum" ? term.parts : [{ atom: term, scale: 1n }];
export const factorsOf = (atom: Term): readonly Term[] =>
  atom.kind === "apply" && atom.op === integerOperator(atom.type, "mul") ? atom.args : [atom];
export const operandsOf = (term: Term): readonly Term[] =>
  term.kind === "apply" ? term.args : term.kind === "sum" ? term.parts.map(({ atom }) => atom) : [];

export function integerOperator(type: ValueType, name: string): Operator {
  return operatorFor(type === "i64" ? type : "i32", name);
}

/** For an integer operator that converts nothing. */
export function resultType(op: Operator, operand: ValueType): ValueType {
  return op.category === "comparison" || op.operation === "eqz" ? "i32" : operand;
}

/** The other operand and the constant, read as unsigned, if the term is one of these binary operations with a constant. */
export function withConstant(term: Term, ...mnemonics: string[]): [Term, bigint] | undefined {
  if (term.kind !== "apply" || term.args.length !== 2 || !mnemonics.includes(mnemonicOf(term))) return undefined;
  const isSwapped = term.op.commutative && constantIn(term.args[1]) === undefined;
  const [operand, other] = isSwapped ? term.args.toReversed() : term.args;
  const constant = unsignedIn(other);
  return constant === undefined ? undefined : [operand, constant];
}

/** The roots and all that they are made of. */
export function subterms(roots: readonly Term[]): Set<Term> {
  const found = new Set(roots);
  for (const term of found) for (const operand of operandsOf(term)) found.add(operand);
  return found;
}
