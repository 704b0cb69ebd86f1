// Bounds on an address that is not linear in the counters: a table lookup, a clamped or halved index, a remainder.
import { type Atom, type Condition, conditions, Polynomial, widthOf } from "@reknit/analysis";
import type { Block, Instruction, Value } from "@reknit/ir-core";
import { isDivision } from "../operations.js";
import type { Iterations } from "./iterations.js";
import { linearBound, type Side } from "./linear-bound.js";
import { inequalitiesOf, type Scope, variesIn } from "./scope.js";

const MAX_DEPTH = 6;

/** The bounds that it gives are invariant, and right provided that `needs` hold. */
export class Extent {
  readonly needs: Condition[] = [];

  constructor(
    private readonly iterations: Iterations,
    private readonly scope: Scope,
    private readonly block: Block,
  ) {}

  /** `known` are polynomials that are at least zero wherever this one matters. */
  bound(polynomial: Polynomial, side: Side, known: readonly Polynomial[], depth = 0): Polynomial | undefined {
    if (!this.#varies(polynomial)) return polynomial;
    const direct = known.map((fact) => polynomial.plus(fact.times(side))).findLast((limit) => !this.#varies(limit));
    if (direct !== undefined || depth > MAX_DEPTH) return direct;
    const flag = polynomial.terms.flatMap(({ factors }) => factors).find((atom) => this.#isTestOfCounters(atom));
    if (flag?.kind === "value") {
      const arms = [1, 0].map((outcome) =>
        polynomial.substitute(({ key }) => (key === flag.key ? Polynomial.from(outcome) : undefined)),
      );
      return this.#boundChoice(flag.value, arms, side, known, depth + 1);
    }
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
    const swept = linearBound(linear, side, this.scope.spans, known);
    if (swept !== undefined) this.needs.push(swept.when);
    return swept?.value;
  }

  /** A linear polynomial that moves roughly as this one does. */
  likeness(polynomial: Polynomial, depth = 0): Polynomial {
    return polynomial.substitute((atom) => {
      if (!this.#isIrregular(atom)) return undefined;
      if ("of" in atom) return atom.of;
      if (atom.kind !== "value" || depth >= MAX_DEPTH) return Polynomial.zero;
      const { instruction } = atom.value;
      const operands = isIndexDivision(instruction) ? instruction?.args : this.iterations.choiceOf(atom.value)?.arms;
      const moving = operands?.map((operand) => this.likeness(this.#polynomialOf(operand), depth + 1));
      return moving?.find((operand) => this.#varies(operand)) ?? Polynomial.zero;
    });
  }

  #varies(polynomial: Polynomial): boolean {
    return variesIn(this.scope, polynomial);
  }

  #polynomialOf(value: Value): Polynomial {
    return this.scope.facts.simplify(this.iterations.polynomialOf(value, this.block));
  }

  #conditionOf(test: Value): Condition {
    return conditions.map(this.iterations.conditionOf(test, this.block), (of) => this.scope.facts.simplify(of));
  }

  #isIrregular(atom: Atom): boolean {
    return atom.kind !== "iteration" && this.#varies(Polynomial.product(1n, [atom]));
  }

  /** Such as the `y != 0` that a saturating `y - 1` subtracts. */
  #isTestOfCounters(atom: Atom): boolean {
    if (atom.kind !== "value" || !this.#isIrregular(atom)) return false;
    const { min, max } = Polynomial.value(atom.value).range();
    if (min !== 0n || max !== 1n) return false;
    const tested = conditions.polynomialsIn(this.#conditionOf(atom.value)).flatMap(({ leaves }) => leaves);
    return !tested.some((leaf) => this.#isIrregular(leaf));
  }

  #boundAtom(atom: Atom, side: Side, known: readonly Polynomial[], depth: number): Polynomial | undefined {
    const whole = Polynomial.product(1n, [atom]);
    const direct = known.map((fact) => whole.plus(fact.times(side))).findLast((limit) => !this.#varies(limit));
    if (direct !== undefined) return direct;
    const instruction = atom.kind === "value" ? atom.value.instruction : undefined;
    if (atom.kind === "quotient" && !this.#varies(atom.divisor))
      return this.#boundQuotient(atom.of, atom.divisor, side, known, depth);
    // A checked index, whose other bound a test gives.
    if (atom.kind === "bits" && !atom.signed && side < 0 && known.some((fact) => !this.#varies(whole.plus(fact))))
      return Polynomial.zero;
    if (atom.kind === "bits" && atom.width >= 30) {
      const [low, high] = [this.bound(atom.of, -1, known, depth), this.bound(atom.of, 1, known, depth)];
      if (low === undefined || high === undefined) return undefined;
      this.needs.push(conditions.atLeast(low, whole.range().min), conditions.atLeast(whole.range().max, high));
      return side < 0 ? low : high;
    }
    const choice = atom.kind === "value" ? this.iterations.choiceOf(atom.value) : undefined;
    if (choice !== undefined) {
      const arms = choice.arms.map((arm) => this.#polynomialOf(arm).bits(widthOf(arm.type), true));
      const limit = this.#boundChoice(choice.test, arms, side, known, depth);
      if (limit !== undefined) return limit;
    }
    if (instruction !== undefined && isIndexDivision(instruction))
      return this.#boundDivision(instruction, side, known, depth);
    const { min, max } = this.scope.facts.range(whole);
    return max - min < this.iterations.options.largestTable ? Polynomial.from(side < 0 ? min : max) : undefined;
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
    const [dividend, divisor] = args.map((arg) => this.#polynomialOf(arg).bits(32, true));
    if (this.#varies(divisor)) return undefined;
    this.needs.push(conditions.atLeast(divisor, 1));
    const low = op.name === "i32.rem_u" ? Polynomial.zero : this.bound(dividend, -1, known, depth);
    if (low === undefined) return undefined;
    this.needs.push(conditions.atLeast(low, 0));
    if (op.operation === "rem") return side < 0 ? Polynomial.zero : divisor.minus(1);
    return this.#boundQuotient(dividend, divisor, side, known, depth);
  }

  #boundChoice(
    test: Value,
    arms: readonly Polynomial[],
    side: Side,
    known: readonly Polynomial[],
    depth: number,
  ): Polynomial | undefined {
    const holds = this.#conditionOf(test);
    const [first, second] = [holds, conditions.not(holds)].map((outcome, arm) =>
      this.bound(arms[arm], side, [...known, ...inequalitiesOf(outcome, this.scope.facts)], depth),
    );
    if (first === undefined || second === undefined) return undefined;
    const [outer, inner] = first.minus(second).times(side).evaluate() >= 0n ? [first, second] : [second, first];
    this.needs.push(conditions.atLeast(outer.minus(inner).times(side), 0));
    return outer;
  }
}

function isIndexDivision(instruction: Instruction | undefined): boolean {
  return instruction?.op.type === "i32" && isDivision(instruction);
}
