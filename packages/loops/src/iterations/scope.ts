// What is known wherever one block runs: the loops around it, and the tests that lead to it.
import { type Condition, conditions, type Facts, type Polynomial, type Span } from "@reknit/analysis";
import type { Edge } from "@reknit/ir-core";

export interface Scope {
  /** Outermost first. A loop without a count ends at its own iteration, which no invariant bound can use. */
  readonly spans: readonly Span[];
  readonly facts: Facts;
  /** At least zero: what the loops' bounds say beyond their spans, and what tests inside the loops say. */
  readonly constraints: readonly Polynomial[];
  readonly tested: readonly Polynomial[];
  /** The tests inside the loops that choose between two ways through them. */
  readonly branches: readonly Condition[];
  /** What a guard must check for all this to be true. It is invariant. */
  readonly when: Condition;
}

/**
 * How a loop runs. Its `iteration` atom stands for an index, which goes up by one from `origin`. The span holds every
 * index, and the constraints say exactly which.
 */
export interface Count {
  readonly span: Span;
  readonly constraints: readonly Polynomial[];
  readonly origin: Polynomial;
  /** The index at which it leaves by `exit`, if it has not left before. */
  readonly final: Polynomial;
  /** Whether the span and the constraints give just the indices from `origin` to `final` even where the loop is skipped. */
  readonly isExact: boolean;
  readonly exit: Edge;
  readonly when: Condition;
}

export function variesIn({ spans }: Pick<Scope, "spans">, polynomial: Polynomial): boolean {
  return spans.length > 0 && polynomial.variesIn(spans[0].loop);
}

/** Polynomials that are at least zero wherever a condition holds. */
export function inequalitiesOf(condition: Condition, facts: Facts): Polynomial[] {
  if (!("of" in condition))
    return condition.kind === "all" ? condition.parts.flatMap((part) => inequalitiesOf(part, facts)) : [];
  if (condition.kind === "nonnegative") return [condition.of];
  const sides = [condition.of, condition.of.times(-1)];
  if (condition.kind === "zero") return sides;
  return sides.filter((side) => facts.proves(conditions.atLeast(side, 0))).map((side) => side.minus(1));
}
