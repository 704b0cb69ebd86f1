// Expressions apart from any template: sharing equal ones, and working out the simplest.

import type { Term } from "../words/term.js";
import { immediateKey, type Terms } from "../words/terms.js";
import { type Expression, inductionAt } from "./template.js";

export class ExpressionPool {
  readonly #expressions = new Map<string, Expression>();
  readonly #numbers = new Map<Expression, number>();

  /** Columns that were paired up differently may still come to the same expression. */
  shared(expression: Expression): Expression {
    const { kind } = expression;
    let key: string | undefined;
    if (kind === "invariant") key = `${expression.term.id}`;
    else if (kind === "induction") key = `${expression.base.id} ${expression.step.id}`;
    else if (kind === "pure" || kind === "load") {
      const place = kind === "load" ? `${expression.position} ${expression.imm.offset}` : "";
      const args = expression.args.map((arg) => this.#numberOf(arg));
      key = `${expression.op.id}(${immediateKey(expression.imm)}) ${place} ${args}`;
    }
    if (key === undefined) return expression;
    if (!this.#expressions.has(key)) this.#expressions.set(key, expression);
    return this.#expressions.get(key) as Expression;
  }

  #numberOf(expression: Expression): number {
    if (!this.#numbers.has(expression)) this.#numbers.set(expression, this.#numbers.size);
    return this.#numbers.get(expression) as number;
  }
}

/** Undefined unless the expression depends on the iteration alone. It recurses no deeper than columns are nested. */
export function valueAt(terms: Terms, expression: Expression, iteration: Term): Term | undefined {
  terms.budget.spend(1);
  if (expression.kind === "invariant") return expression.term;
  if (expression.kind === "induction") return inductionAt(terms, expression, iteration);
  if (expression.kind !== "pure") return undefined;
  const args = expression.args.map((arg) => valueAt(terms, arg, iteration));
  return args.includes(undefined)
    ? undefined
    : terms.apply(expression.op, expression.imm, args as Term[], expression.type);
}
