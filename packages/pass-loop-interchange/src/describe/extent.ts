// Bounds on an address that is not linear in the counters: a table lookup, a clamped or halved index, a remainder.
import { type Atom, type Condition, conditions, type Facts, Polynomial, type Span } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";
import type { Choice } from "../choice.js";
import { isDivision } from "../operations.js";
import { linearBound, type Side } from "./linear-bound.js";

export interface Surroundings {
  readonly spans: readonly Span[];
  readonly facts: Facts;
  polynomialOf(value: Value): Polynomial;
  conditionOf(test: Value): Condition;
  choiceOf(value: Value): Choice | undefined;
}

const MAX_DEPTH = 6;
/** An atom with no more values than this may be taken to have any of them. */
const MAX_TABLE_ENTRIES = 2n ** 20n;

/** The bounds that it gives are invariant, and right provided that `needs` hold. */
export class Extent {
  readonly needs: Condition[] = [];

  constructor(private readonly around: Surroundings) {}

  /** Polynomials that are at least zero wherever a condition holds. */
  inequalitiesOf(condition: Condition): Polynomial[] {
    if (!("of" in condition))
      return condition.kind === "all" ? condition.parts.flatMap((part) => this.inequalitiesOf(part)) : [];
    if (condition.kind === "nonnegative") return [condition.of];
    const sides = [condition.of, condition.of.times(-1)];
    if (condition.kind === "zero") return sides;
    return sides.filter((side) => this.around.facts.proves(conditions.atLeast(side, 0))).map((side) => side.minus(1));
  }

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
    const swept = linearBound(linear, side, this.around.spans, known);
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
      const operands = isIndexDivision(instruction) ? instruction?.args : this.around.choiceOf(atom.value)?.arms;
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

  /** Such as the `y != 0` that a saturating `y - 1` subtracts. */
  #isTestOfCounters(atom: Atom): boolean {
    if (atom.kind !== "value" || !this.#isIrregular(atom)) return false;
    const { min, max } = Polynomial.value(atom.value).range();
    if (min !== 0n || max !== 1n) return false;
    const tested = conditions.polynomialsIn(this.around.conditionOf(atom.value)).flatMap(({ leaves }) => leaves);
    return !tested.some((leaf) => this.#isIrregular(leaf));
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
    const choice = atom.kind === "value" && atom.value.type === "i32" ? this.around.choiceOf(atom.value) : undefined;
    if (choice !== undefined) {
      const arms = choice.arms.map((arm) => this.around.polynomialOf(arm).bits(32, true));
      const limit = this.#boundChoice(choice.test, arms, side, known, depth);
      if (limit !== undefined) return limit;
    }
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
    const holds = this.around.conditionOf(test);
    const [first, second] = [holds, conditions.not(holds)].map((outcome, arm) =>
      this.bound(arms[arm], side, [...known, ...this.inequalitiesOf(outcome)], depth),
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
