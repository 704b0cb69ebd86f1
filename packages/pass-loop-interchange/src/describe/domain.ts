// Which iterations run: the bounds of each loop, and what the guard must check for those to be the whole story.
// Everything here counts iterations from 0.
import {
  type Condition,
  conditions,
  Facts,
  type Induction,
  Polynomial,
  type Provided,
  type Span,
  sweep,
} from "@reknit/analysis";
import type { Block, Edge, Value } from "@reknit/ir-core";
import { choiceOf } from "../choice.js";
import type { Flow } from "../flow.js";
import { placeOf, Refusal } from "../refusal.js";
import { Extent } from "./extent.js";
import type { Level, Predicate, Statement } from "./nest.js";
import { isMeantToWrap, splitRangeTests } from "./ranges.js";
import type { Structure } from "./structure.js";

/** Indices stay far enough from wrapping for the new loops to compute their bounds in 32 bits. */
const MAX_INDEX = 2 ** 26;
/** Of an outer counter in a bound. */
const MAX_COEFFICIENT = 64n;
/** A smaller constant step is that of an unrolled loop, and no row. */
const MIN_ROW = 32n;

export class Domain {
  readonly needs: Condition[] = [];
  /** What holds in the whole nest, given `needs`. */
  facts: Facts;
  readonly #spans = new Map<Level, Span>();
  readonly #predicates = new Map<Predicate, Condition>();
  readonly #statementFacts = new Map<Statement, Facts>();
  readonly #root: Level;

  constructor(
    private readonly integers: Induction,
    private readonly flow: Flow,
    private readonly structure: Structure,
    factsOnEntry: Facts,
  ) {
    this.facts = factsOnEntry;
    [this.#root] = structure.levels;
    for (const level of structure.levels) this.#count(level);
    for (const level of structure.levels) {
      this.demand(
        conditions.between(this.lastOf(level), -MAX_INDEX, MAX_INDEX),
        this.spansOf(level.before),
        Facts.none,
        new Refusal("irregular-bounds"),
      );
    }
  }

  lastOf(level: Level): Polynomial {
    return (this.#spans.get(level) as Span).last;
  }

  spansOf({ levels }: Pick<Statement, "levels">): Span[] {
    return levels.map((level) => this.#spans.get(level) as Span);
  }

  /** Makes the guard check that `condition` holds in every iteration of `spans` in which `known` does. */
  demand(condition: Condition, spans: readonly Span[], known: Facts, refusal: Refusal): void {
    const left = this.facts.reduce(sweep.always(known.reduce(condition), spans));
    const isSteady = conditions.polynomialsIn(left).every((polynomial) => !polynomial.variesIn(this.#root.loop));
    if (left === conditions.never || !isSteady) throw refusal;
    this.needs.push(left);
    this.facts = this.facts.assuming(left);
  }

  /** As seen from inside these levels: the nest's other loops have ended. */
  seenFrom(polynomial: Polynomial, levels: readonly Level[]): Polynomial {
    const ended = this.structure.levels.filter((level) => !levels.includes(level) && this.#spans.has(level));
    if (
      !polynomial.leaves.some(
        (leaf) => leaf.kind === "iteration" && ended.some(({ loop }) => loop.header === leaf.loop.header),
      )
    )
      return polynomial;
    return ended.reduceRight((result, level) => result.atIteration(level.loop, this.lastOf(level)), polynomial);
  }

  polynomialOf(value: Value, levels: readonly Level[]): Polynomial {
    return this.seenFrom(this.integers.of(value), levels).wrapped(value.type === "i32" ? 32 : 64);
  }

  conditionOn(edge: Edge, levels: readonly Level[]): Condition {
    return conditions.map(this.integers.conditionOn(edge), (polynomial) => this.seenFrom(polynomial, levels));
  }

  conditionOf(predicate: Predicate): Condition {
    let condition = this.#predicates.get(predicate);
    if (condition === undefined) {
      condition = this.withoutWrapping(this.conditionOn(predicate.edge, predicate.levels), predicate.levels);
      this.#predicates.set(predicate, condition);
    }
    return condition;
  }

  /** An equal condition on plain sums of counters, where the guard can check that those do not wrap. */
  withoutWrapping(condition: Condition, levels: readonly Level[]): Condition {
    const spans = this.spansOf({ levels });
    const grants = (need: Condition, isProofNeeded = false): boolean => {
      const check = this.facts.reduce(sweep.always(need, spans));
      if (check === conditions.never || (isProofNeeded && check !== conditions.always)) return false;
      this.demand(check, [], Facts.none, new Refusal("irregular-bounds"));
      return true;
    };
    return conditions.map(splitRangeTests(condition, this.#root.loop, grants), (polynomial) => {
      const { value, when } = sweep.unwrapped(polynomial, (of) => of.variesIn(this.#root.loop));
      const mayWrap = polynomial.terms.some(({ factors }) => factors.some(isMeantToWrap));
      return grants(when, mayWrap) ? value : polynomial;
    });
  }

  factsIn(statement: Statement): Facts {
    let facts = this.#statementFacts.get(statement);
    if (facts === undefined) {
      const tests = statement.predicates.map((predicate) => this.conditionOf(predicate));
      const ranges = this.spansOf(statement).map(({ loop, last }) =>
        conditions.all([
          conditions.atLeast(MAX_INDEX, Polynomial.iteration(loop)),
          conditions.atLeast(last, Polynomial.iteration(loop)),
        ]),
      );
      facts = this.facts.assuming(conditions.all(ranges));
      for (const test of tests) facts = facts.assuming(test);
      this.#statementFacts.set(statement, facts);
    }
    return facts;
  }

  extentIn(levels: readonly Level[], spans: readonly Span[], facts: Facts): Extent {
    return new Extent({
      spans,
      facts,
      polynomialOf: (value) => facts.simplify(this.polynomialOf(value, levels)),
      conditionOf: (test) =>
        conditions.map(this.integers.conditionOf(test), (of) => facts.simplify(this.seenFrom(of, levels))),
      choiceOf: (value) => choiceOf(this.flow.fn, value),
    });
  }

  /** The tests within its statement that a block depends on, outermost first. */
  testsBefore(block: Block, statement: Statement): Condition[] {
    const tests: Condition[] = [];
    for (
      let current = block;
      !statement.spine.has(current) && current.incoming.length === 1;
      current = current.incoming[0].block
    ) {
      const [edge] = current.incoming;
      if (this.flow.onward(edge.block).length > 1)
        tests.unshift(this.withoutWrapping(this.conditionOn(edge, statement.levels), statement.levels));
    }
    return tests;
  }

  #count(level: Level): void {
    const { loop, before, exit } = level;
    const count = this.integers.exitCount(exit);
    if (count === undefined) throw new Refusal("unknown-trip-count", placeOf(exit.instruction));
    const refusal = new Refusal("irregular-bounds", placeOf(exit.instruction));
    const known = this.factsIn(before);
    const spans = this.spansOf(before);
    const plain = (polynomial: Polynomial): Polynomial => {
      const { value, when } = sweep.unwrapped(known.simplify(this.seenFrom(polynomial, before.levels)));
      const steady = withSteadyQuotients(value, spans);
      this.demand(conditions.all([when, steady.when]), spans, known, refusal);
      return steady.value;
    };
    const last = plain(count.backEdges);
    this.demand(conditions.map(count.when, plain), spans, known, refusal);
    const isLinear = spans.every((span) => {
      const step = last.linearIn(span.loop)?.step.constant;
      return step !== undefined && step * step <= MAX_COEFFICIENT ** 2n;
    });
    if (!isLinear || sweep.least(last, spans) === undefined) throw refusal;
    this.#spans.set(level, { loop, first: Polynomial.zero, last });
  }
}

/** `for (k = j; k < size; k += cols)` runs equally often for every column `j`, if the guard finds that it does. */
function withSteadyQuotients(polynomial: Polynomial, spans: readonly Span[]): Provided {
  const needs: Condition[] = [];
  const value = polynomial.substitute((atom) => {
    if (atom.kind !== "quotient" || spans.length === 0 || !atom.of.variesIn(spans[0].loop)) return undefined;
    const { of, divisor } = atom;
    if ((divisor.constant ?? MIN_ROW) < MIN_ROW) return undefined;
    const quotient = spans.reduce((first, { loop }) => first.atIteration(loop, 0), of).dividedBy(divisor);
    needs.push(conditions.between(of.minus(quotient.times(divisor)), 0, divisor.minus(1)));
    return quotient;
  });
  return { value, when: conditions.all(needs) };
}
