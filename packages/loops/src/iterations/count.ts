// The bounds of one loop. A bound that is a minimum, a maximum or a quotient becomes several plain inequalities:
//
//   for (i = max(0, j - r); i < min(n, j + r); i++)    =>    i >= 0,  i >= j - r,  i <= n - 1,  i <= j + r - 1
import {
  type Atom,
  type Condition,
  conditions,
  type Loop,
  Polynomial,
  type Provided,
  type Span,
  sweep,
  widthOf,
} from "@reknit/analysis";
import type { Block, Edge } from "@reknit/ir-core";
import { instructionsOf, isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import type { Iterations } from "./iterations.js";
import { type Count, type Scope, variesIn } from "./scope.js";

/** Indices stay far enough from wrapping for new loops to compute their bounds in 32 bits. */
const MAX_INDEX = { nested: 2 ** 26, alone: 2 ** 30 };
/** Of an outer counter in a bound. */
const MAX_COEFFICIENT = 1024n;
/** A smaller constant step is that of an unrolled loop, and no row. */
export const MIN_ROW = 32n;
const MAX_INEQUALITIES = 8;

/** By the exit that the loop is meant to leave by. Whichever it does leave by, it runs no longer. */
export function countOf(iterations: Iterations, loop: Loop): Count {
  const { forest, bias, integers } = iterations;
  const planned = loop.exits.filter(({ block, target }) => forest.loopOf(block) === loop && !bias.isDeadEnd(target));
  const isLatch = ({ block }: Edge): boolean => block === loop.backEdges[0].block;
  const candidates = iterations.options.isExact ? planned.filter(isLatch) : planned;
  const exit = candidates.find((each) => integers.exitCount(each) !== undefined);
  if (exit === undefined) throw new Refusal("unknown-trip-count", ...candidates.map(({ instruction }) => instruction));
  return new Counter(iterations, loop, exit).count();
}

class Counter {
  readonly #scope: Scope;
  /** Outside the loop, where its bounds are read. */
  readonly #block: Block;
  readonly #needs: Condition[] = [];
  readonly #refusal: Refusal;
  #areArmsProved = true;

  constructor(
    private readonly iterations: Iterations,
    private readonly loop: Loop,
    private readonly exit: Edge,
  ) {
    this.#scope = iterations.scopeBefore(loop);
    this.#block = iterations.tree.parent(loop.header) as Block;
    this.#refusal = new Refusal("irregular-bounds", exit.instruction);
  }

  count(): Count {
    const { iterations, loop, exit } = this;
    const { backEdges, when } = iterations.integers.exitCount(exit) as NonNullable<
      ReturnType<Iterations["integers"]["exitCount"]>
    >;
    const plain = (polynomial: Polynomial): Polynomial => this.#plain(iterations.read(polynomial, this.#block));
    const steps = plain(backEdges);
    this.#demand(conditions.map(when, plain));
    const origin = this.#originFor(steps);
    const [index, final] = [Polynomial.iteration(loop), steps.plus(origin)];
    const inequalities = [final.minus(index), index.minus(origin)].flatMap((each) => this.#linearized(each));
    const last = this.#chooseLast(inequalities);
    const span = { loop, first: Polynomial.zero, last };
    const others = inequalities.filter((each) => !each.equals(index) && !each.equals(last.minus(index)));
    if (iterations.options.isExact) {
      // What new loops could not test must follow from the rest.
      for (const each of others) if (!this.#isLinear(each)) this.#demand(conditions.atLeast(each, 0), [span]);
      const limit = loop.parent === undefined && loop.children.length === 0 ? MAX_INDEX.alone : MAX_INDEX.nested;
      // New loops work this bound out also where a test skipped the original.
      if (!this.#demandEverywhere(conditions.between(last, -limit, limit))) throw this.#refusal;
    }
    const constraints = others.filter((each) => this.#isLinear(each));
    return {
      span,
      constraints,
      origin,
      final,
      isExact: constraints.length === others.length && this.#areArmsProved,
      exit,
      when: conditions.all(this.#needs),
    };
  }

  #demand(condition: Condition, inner: readonly Span[] = []): void {
    const scope = { ...this.#scope, spans: [...this.#scope.spans, ...inner] };
    const check = this.iterations.always(condition, scope, this.#block);
    if (check === conditions.never) throw this.#refusal;
    this.#needs.push(check);
  }

  /** For every outer iteration, whatever the tests around the loop. Says whether a guard can check that. */
  #demandEverywhere(condition: Condition): boolean {
    const check = this.iterations.facts.reduce(sweep.always(condition, this.#scope.spans));
    if (check !== conditions.never) this.#needs.push(check);
    return check !== conditions.never;
  }

  #plain(polynomial: Polynomial): Polynomial {
    const { value, when } = sweep.unwrapped(this.#scope.facts.simplify(polynomial));
    const invariant = withInvariantQuotients(value, this.#scope);
    // The loops' own bounds must decide this: a test around the loop would allow columns beyond the row.
    this.#demand(conditions.all([when, sweep.always(invariant.when, this.#scope.spans)]));
    return invariant.value;
  }

  /** A start that is no plain sum leaves the addresses if the index counts from there. */
  #originFor(steps: Polynomial): Polynomial {
    const irregular = steps.terms.filter(
      ({ coefficient, factors }) =>
        coefficient * coefficient === 1n && factors.length === 1 && this.#isIrregular(factors[0]),
    );
    const inAddresses = (atom: Atom): boolean =>
      this.#addresses().some(({ terms }) => terms.some(({ factors }) => factors.some(({ key }) => key === atom.key)));
    const term = irregular.find(({ factors }) => inAddresses(factors[0]));
    if (term === undefined) return Polynomial.zero;
    const start = Polynomial.sum([term]).times(-1);
    if (term.factors[0].kind === "quotient") {
      this.#demand(conditions.atLeast(start, 0));
      return start;
    }
    const arms = this.#armsOf(term.factors[0], term.coefficient > 0n ? -1 : 1);
    const arm = arms?.find((each) => !variesIn(this.#scope, each)) ?? arms?.[0];
    return arm === undefined ? Polynomial.zero : start.plus(arm.times(term.coefficient));
  }

  /** The loop's addresses, in terms of iterations. */
  #addresses(): Polynomial[] {
    const { integers, speculation } = this.iterations;
    return instructionsOf(this.loop)
      .filter(isAccess)
      .map(({ args }) => speculation.inParameters(integers.of(args[0])));
  }

  #isIrregular(atom: Atom): boolean {
    return atom.kind !== "iteration" && variesIn(this.#scope, Polynomial.product(1n, [atom]));
  }

  /** Inequalities that together say the same as this one, as far as possible without extremes and quotients. */
  #linearized(inequality: Polynomial): Polynomial[] {
    const [done, pending]: Polynomial[][] = [[], [inequality]];
    for (let next = pending.shift(); next !== undefined; next = pending.shift()) {
      const parts = this.#split(next);
      if (parts === undefined) done.push(next);
      else pending.push(...parts);
      if (done.length + pending.length > MAX_INEQUALITIES) throw this.#refusal;
    }
    return done;
  }

  #split(inequality: Polynomial): Polynomial[] | undefined {
    for (const term of inequality.terms) {
      const { coefficient, factors } = term;
      const [atom] = factors;
      if (factors.length !== 1 || !this.#isIrregular(atom)) continue;
      const rest = inequality.minus(Polynomial.sum([term]));
      const divisor = atom.kind === "quotient" ? atom.divisor.constant : undefined;
      if (atom.kind === "quotient" && divisor !== undefined && coefficient * coefficient === 1n) {
        const scaled = rest.times(divisor).plus(atom.of.times(coefficient));
        return [coefficient > 0n ? scaled : scaled.plus(divisor - 1n)];
      }
      const arms = this.#armsOf(atom, coefficient > 0n ? -1 : 1);
      if (arms !== undefined) return arms.map((arm) => rest.plus(arm.times(coefficient)));
    }
    return undefined;
  }

  /** For the greater of two numbers if `side` is 1, and for the lesser if it is -1. */
  #armsOf(atom: Atom, side: 1 | -1): Polynomial[] | undefined {
    const { iterations } = this;
    const choice = atom.kind === "value" ? iterations.choiceOf(atom.value) : undefined;
    const test = choice && iterations.conditionOf(choice.test, this.#block);
    if (choice === undefined || test?.kind !== "nonnegative") return undefined;
    const arms = choice.arms.map((arm) => iterations.polynomialOf(arm, this.#block).bits(widthOf(arm.type), true));
    const [tested, first, second] = [test.of, ...arms].map((each) => sweep.unwrapped(each));
    const slack = first.value.minus(second.value).times(side).minus(tested.value).constant;
    if (slack !== 0n && slack !== 1n) return undefined;
    const needs = conditions.all([tested.when, first.when, second.when]);
    this.#demand(needs);
    if (!this.#demandEverywhere(needs)) this.#areArmsProved = false;
    return [first.value, second.value];
  }

  #isLinear(polynomial: Polynomial): boolean {
    const loops = [...this.#scope.spans.map((span) => span.loop), this.loop];
    const isSmall = (step: bigint | undefined): boolean => step !== undefined && step * step <= MAX_COEFFICIENT ** 2n;
    const fixed = loops.reduce((rest, loop) => rest.atIteration(loop, 0), polynomial);
    return loops.every((loop) => isSmall(polynomial.linearIn(loop)?.step.constant)) && !variesIn(this.#scope, fixed);
  }

  /** Of several upper bounds, the one that keeps the addresses closest together. */
  #chooseLast(inequalities: readonly Polynomial[]): Polynomial {
    const { loop } = this;
    const { spans } = this.#scope;
    const candidates = inequalities.flatMap((each) => {
      const { start, step } = each.linearIn(loop) as NonNullable<ReturnType<Polynomial["linearIn"]>>;
      const [factor, most] = [-step.constantTerm, sweep.greatest(start, spans)];
      if (factor <= 0n || most === undefined || (this.iterations.options.isExact && !this.#isLinear(each))) return [];
      return [
        factor === 1n
          ? { value: start, when: conditions.always }
          : { value: most.value.dividedBy(factor), when: most.when },
      ];
    });
    if (candidates.length === 0) throw this.#refusal;
    const addresses = candidates.length === 1 ? [] : this.#addresses();
    const reach = ({ value: last }: Provided): number =>
      [Polynomial.iteration(loop), ...addresses].reduce((sum, address) => {
        const whole = [...spans, { loop, first: Polynomial.zero, last }];
        const [low, high] = [sweep.least(address, whole), sweep.greatest(address, whole)];
        return sum + (low && high ? Number(high.value.minus(low.value).evaluate(() => 1001n)) : 0);
      }, 0);
    const best = candidates.length === 1 ? candidates[0] : candidates.reduce((a, b) => (reach(b) < reach(a) ? b : a));
    this.#demand(best.when);
    return best.value;
  }
}

/** `for (k = j; k < size; k += cols)` runs equally often for every column `j`, if the guard finds that it does. */
function withInvariantQuotients(polynomial: Polynomial, scope: Scope): Provided {
  const needs: Condition[] = [];
  const value = polynomial.substitute((atom) => {
    if (atom.kind !== "quotient" || !variesIn(scope, atom.of)) return undefined;
    const { of, divisor } = atom;
    if ((divisor.constant ?? MIN_ROW) < MIN_ROW) return undefined;
    const quotient = scope.spans.reduce((first, { loop }) => first.atIteration(loop, 0), of).dividedBy(divisor);
    needs.push(conditions.between(of.minus(quotient.times(divisor)), 0, divisor.minus(1)));
    return quotient;
  });
  return { value, when: conditions.all(needs) };
}
