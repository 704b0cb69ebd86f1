// Bounds on an address that is not linear in the counters: a table lookup, a clamped or halved index, a remainder.
import { type Atom, type Condition, conditions, type Facts, Polynomial, type Span, sweep } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";

export interface Surroundings {
  readonly spans: readonly Span[];
  readonly facts: Facts;
  polynomialOf(value: Value): Polynomial;
  conditionOf(test: Value): Condition;
}

/** -1 asks for a lower bound, and 1 for an upper one. */
type Side = -1 | 1;

const MAX_DEPTH = 6;
/** An atom with no more values than this may be taken to have any of them. */
const MAX_TABLE_ENTRIES = 2n ** 20n;

/** The bounds that it gives are invariant, and right provided that `needs` hold. */
export class Extent {
  readonly needs: Condition[] = [];

  constructor(private readonly around: Surroundings) {}

  /** `known` are polynomials that are at least zero wherever this one matters. */
  bound(polynomial: Polynomial, side: Side, known: readonly Polynomial[] = [], depth = 0): Polynomial | undefined {
    if (!this.#varies(polynomial)) return polynomial;
    const direct = known.map((fact) => polynomial.plus(fact.times(side))).findLast((limit) => !this.#varies(limit));
    if (direct !== undefined || depth > MAX_DEPTH) return direct;
    let linear = Polynomial.zero;
    for (const { coefficient, factors } of polynomial.terms) {
      const position = factors.findIndex((atom) => this.#isIrregular(atom));
      const scale = Polynomial.product(coefficient, position < 0 ? factors : factors.toSpliced(position, 1));
      if (position < 0) {
        linear = linear.plus(scale);
        continue;
      }
      const sign = coefficient < 0n ? -1 : 1;
      const limit = this.#varies(scale)
        ? undefined
        : this.#boundAtom(factors[position], (side * sign) as Side, known, depth + 1);
      if (limit === undefined) return undefined;
      this.needs.push(conditions.atLeast(scale.times(sign), 0));
      linear = linear.plus(scale.times(limit));
    }
    const swept = (side < 0 ? sweep.least : sweep.greatest)(linear, this.around.spans);
    if (swept !== undefined) this.needs.push(swept.when);
    return swept?.value;
  }

  /** A linear polynomial that moves roughly as this one does. */
  likeness(polynomial: Polynomial, depth = 0): Polynomial {
    return polynomial.substitute((atom) => {
      if (!this.#isIrregular(atom)) return undefined;
      if ("of" in atom) return atom.of;
      const instruction = atom.kind === "value" && depth < MAX_DEPTH ? atom.value.instruction : undefined;
      const operands =
        instruction?.op.name === "select" || isIndexDivision(instruction) ? instruction?.args.slice(0, 2) : [];
      const moving = operands?.map((operand) => this.likeness(this.around.polynomialOf(operand), depth + 1));
      return moving?.find((operand) => this.#varies(operand)) ?? Polynomial.zero;
    });
  }

  #varies(polynomial: Polynomial): boolean {
    const [outermost] = this.around.spans;
    return outermost !== undefined && polynomial.variesIn(outermost.loop);
  }

  #isIrregular(atom: Atom): boolean {
    return atom.kind !== "iteration" && this.#varies(Polynomial.product(1n, [atom]));
  }

  #boundAtom(atom: Atom, side: Side, known: readonly Polynomial[], depth: number): Polynomial | undefined {
    const whole = Polynomial.product(1n, [atom]);
    const direct = known.map((fact) => whole.plus(fact.times(side))).findLast((limit) => !this.#varies(limit));
    if (direct !== undefined) return direct;
    const instruction = atom.kind === "value" ? atom.value.instruction : undefined;
    if (atom.kind === "quotient" && !this.#varies(atom.divisor))
      return this.#boundQuotient(atom.of, atom.divisor, side, known, depth);
    if (atom.kind === "bits" && atom.width >= 30) {
      const [low, high] = [this.bound(atom.of, -1, known, depth), this.bound(atom.of, 1, known, depth)];
      if (low === undefined || high === undefined) return undefined;
      this.needs.push(conditions.atLeast(low, whole.range().min), conditions.atLeast(whole.range().max, high));
      return side < 0 ? low : high;
    }
    if (instruction?.op.name === "select") return this.#boundSelect(instruction, side, known, depth);
    if (instruction !== undefined && isIndexDivision(instruction))
      return this.#boundDivision(instruction, side, known, depth);
    const { min, max } = this.around.facts.range(whole);
    return max - min < MAX_TABLE_ENTRIES ? Polynomial.from(side < 0 ? min : max) : undefined;
  }

  #boundQuotient(
    of: Polynomial,
    divisor: Polynomial,
    side: Side,
    known: readonly Polynomial[],
    depth: number,
  ): Polynomial | undefined {
    const limit = this.bound(of, side, known, depth);
    if (limit !== undefined) this.needs.push(conditions.between(limit, -(2n ** 62n), 2n ** 62n));
    return limit?.dividedBy(divisor);
  }

  /** For a dividend that is not negative and a positive divisor, the signed and the unsigned operators agree. */
  #boundDivision(
    { op, args }: Instruction,
    side: Side,
    known: readonly Polynomial[],
    depth: number,
  ): Polynomial | undefined {
    const [dividend, divisor] = args.map((arg) => this.around.polynomialOf(arg).bits(32, true));
    if (this.#varies(divisor)) return undefined;
    this.needs.push(conditions.atLeast(divisor, 1));
    const low = op.name === "i32.rem_u" ? Polynomial.zero : this.bound(dividend, -1, known, depth);
    if (low === undefined) return undefined;
    this.needs.push(conditions.atLeast(low, 0));
    if (op.name.includes("rem")) return side < 0 ? Polynomial.zero : divisor.minus(1);
    return this.#boundQuotient(dividend, divisor, side, known, depth);
  }

  #boundSelect({ args }: Instruction, side: Side, known: readonly Polynomial[], depth: number): Polynomial | undefined {
    if (args[0].type !== "i32") return undefined;
    const test = this.around.conditionOf(args[2]);
    const [first, second] = [test, conditions.not(test)].map((holds, arm) => {
      const value = this.around.polynomialOf(args[arm]).bits(32, true);
      return this.bound(value, side, [...known, ...inequalitiesOf(holds)], depth);
    });
    if (first === undefined || second === undefined) return undefined;
    const [outer, inner] = first.minus(second).times(side).evaluate() >= 0n ? [first, second] : [second, first];
    this.needs.push(conditions.atLeast(outer.minus(inner).times(side), 0));
    return outer;
  }
}

function isIndexDivision(instruction: Instruction | undefined): boolean {
  return /^i32\.(?:div|rem)_/.test(instruction?.op.name ?? "");
}

export function inequalitiesOf(condition: Condition): Polynomial[] {
  if (condition.kind === "all") return condition.parts.flatMap(inequalitiesOf);
  return condition.kind === "nonnegative" ? [condition.of] : [];
}
