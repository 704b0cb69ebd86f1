// Ways to split a formula into cases. Each is only a guess, until the solver shows that its cases are complete.
import { all, equal, literal, partsOf, splice, substitute, type Term } from "./terms.js";

export interface Split {
  readonly variable: Term;
  /** The variable, with some or all of its bits fixed. */
  readonly cases: readonly Term[];
}

const upTo = (count: number): bigint[] => Array.from({ length: count }, (_, index) => BigInt(index));

/** The ways to split on one variable, the most telling first. */
export function splitsOn(variable: Term, formula: Term, premises: readonly Term[]): Split[] {
  const { width } = variable;
  const fixing = (low: number, bits: number, values: readonly bigint[]): Split => ({
    variable,
    cases: values.map((value) => splice(variable, low, literal(value, bits))),
  });
  // A shift reads only so many bits of its count.
  const asCount = [...partsOf(formula)]
    .filter((part) => part.low === 0 && part.args[0] === variable && 2 ** part.width === width)
    .map((part) => fixing(0, part.width, upTo(width)));
  if (!partsOf(all(premises)).has(variable)) return asCount;
  const powers = upTo(width).map((exponent) => 1n << exponent);
  const masks = [...powers.map((power) => power - 1n), -1n];
  return [
    ...[upTo(width), powers, masks].map((values) => fixing(0, width, values)),
    ...asCount,
    ...(width === 64 ? [fixing(32, 32, [0n])] : []),
    fixing(width - 1, 1, [0n]),
  ];
}

/** The formula in each case. Each still says which case it is, so that its models are models of the formula. */
export function inCases(formula: Term, { variable, cases }: Split): Term[] {
  return cases.map((each) => all([substitute(formula, variable, each), equal(variable, each)]));
}
