// What a guard's condition means. Its integers are exact: each is a signed bit vector that is too wide to overflow.
import type { Atom, Condition, Polynomial } from "@reknit/analysis";
import { all, any, bv, compare, ite, literal, resize, type Term } from "../terms.js";

const constant = (value: bigint): Term => literal(value, value.toString(2).length + 1);
const unsigned = (bits: Term): Term => resize(bits, bits.width + 1);
const widened = (width: number, ...terms: Term[]): [Term, Term] =>
  terms.map((term) => resize(term, width, true)) as [Term, Term];
const sum = (a: Term, b: Term): Term => bv("bvadd", ...widened(Math.max(a.width, b.width) + 1, a, b));
const product = (a: Term, b: Term): Term => bv("bvmul", ...widened(a.width + b.width, a, b));

/** Rounded down. A divisor below 1 counts as 1. */
function quotient(dividend: Term, divisor: Term): Term {
  const [a, given] = widened(Math.max(dividend.width, divisor.width) + 1, dividend, divisor);
  const b = ite(compare("bvsgt", given, 0), given, 1);
  const below = bv("bvsub", literal(-1, a.width), bv("bvudiv", bv("bvsub", literal(-1, a.width), a), b));
  return ite(compare("bvslt", a, 0), below, bv("bvudiv", a, b));
}

const RELATIONS = { nonnegative: "bvsge", zero: "=", nonzero: "distinct" } as const;

/** Gives a Boolean. `inputs` are the function's parameters, and `pages` is the size of its memory. */
export function holds(condition: Condition, inputs: readonly Term[], pages: Term): Term {
  const evaluate = ({ terms }: Polynomial): Term =>
    terms
      .map(({ coefficient, factors }) => factors.map(atomOf).reduce(product, constant(coefficient)))
      .reduce(sum, constant(0n));
  const atomOf = (atom: Atom): Term => {
    switch (atom.kind) {
      case "value":
        return inputs[atom.value.index];
      case "memory-size":
        return product(unsigned(pages), constant(atom.memory.pageSize));
      case "bits": {
        const bits = resize(evaluate(atom.of), atom.width, true);
        return atom.signed ? bits : unsigned(bits);
      }
      case "quotient":
        return quotient(evaluate(atom.of), evaluate(atom.divisor));
      case "iteration":
        throw new Error("a sampled guard has no loop");
    }
  };
  if ("of" in condition) return compare(RELATIONS[condition.kind], evaluate(condition.of), 0);
  return (condition.kind === "all" ? all : any)(condition.parts.map((part) => holds(part, inputs, pages)));
}
