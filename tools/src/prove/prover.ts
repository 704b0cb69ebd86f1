// Decides claims, by the first method that the solver can finish.
import { inCases, type Split, splitsOn } from "./cases.js";
import type { Claim, Theorem, Verdict, Witness } from "./claim.js";
import { Inexpressible } from "./meaning/operators.js";
import type { Answer, Model, Solver } from "./solver.js";
import { all, any, equal, ite, literal, not, print, type Term } from "./terms.js";

/** In the solver's own count of its work, so that a slow machine proves what a fast one does. */
const STEPS = { glance: 100_000, batch: 500_000, integers: 2_000_000, circuits: 5_000_000 };

export class Prover {
  /** The formulas that have no model, as printed. Most lanes of a vector repeat the first. */
  readonly #impossible = new Set<string>();

  constructor(private readonly solver: Solver) {}

  decide(claim: Claim): Verdict {
    try {
      return this.#prove(claim.state());
    } catch (error) {
      if (error instanceof Inexpressible) return { kind: "empty", reason: error.message };
      throw error;
    }
  }

  #prove({ premises, goals, witness, shown = {} }: Theorem): Verdict {
    for (const goal of goals) {
      const violation = all([...premises, not(goal)]);
      const answer = this.#once(violation, () => this.#search(violation, premises));
      if (answer === "unknown") return { kind: "undecided" };
      if (answer !== "none") return this.#refute(violation, answer, shown);
    }
    // Anything follows from premises that cannot hold.
    const model = premises.length === 0 ? undefined : this.#search(all(premises), []);
    if (model === "none") return { kind: "empty", reason: "its premises never hold" };
    if (model === "unknown") return { kind: "undecided" };
    return witness === undefined ? { kind: "proved" } : this.#findWitness(premises, witness);
  }

  #findWitness(premises: readonly Term[], { wanted, given, otherwise, isExcused }: Witness): Verdict {
    const found = this.#search(all([...premises, wanted]), premises);
    if (found !== "none") return { kind: found === "unknown" ? "undecided" : "proved" };
    const missed = this.#search(all([...premises, given]), premises);
    if (missed === "unknown") return { kind: "undecided" };
    return missed === "none" ? { kind: "proved" } : { kind: "empty", reason: otherwise, isExcused };
  }

  #once(formula: Term, search: () => Answer): Answer {
    const { text, variables } = print(formula);
    const key = `${variables.map(({ width }) => width)} ${text}`;
    const answer = this.#impossible.has(key) ? "none" : search();
    if (answer === "none") this.#impossible.add(key);
    return answer;
  }

  #search(formula: Term, premises: readonly Term[]): Answer {
    const { solver } = this;
    const glance = solver.solve(formula, "circuits", STEPS.glance);
    if (glance !== "unknown") return glance;
    // From here on, the outcome must not depend on which claims came before.
    solver.forget();
    return firstDecided([
      () => solver.solve(formula, "integers", STEPS.glance),
      () => this.#byCases(formula, premises),
      () => solver.solve(formula, "circuits", STEPS.circuits),
      () => solver.solve(formula, "integers", STEPS.integers),
    ]);
  }

  /** Splits on up to two variables. The cases of the second go to the solver together, which costs it far less. */
  #byCases(formula: Term, premises: readonly Term[]): Answer {
    const [inner, outer] = print(formula)
      .variables.flatMap(
        (each) => splitsOn(each, formula, premises).find((split) => this.#covers(split, premises)) ?? [],
      )
      .sort((a, b) => b.cases.length - a.cases.length);
    if (inner === undefined) return "unknown";
    const decide = (part: Term): Answer =>
      firstDecided([
        () => this.solver.solve(part, "circuits", STEPS.glance),
        () => this.solver.solve(part, "integers", STEPS.glance),
      ]);
    return inAny(outer === undefined ? [formula] : inCases(formula, outer), (part) => {
      const cases = inCases(part, inner);
      return firstDecided([() => this.solver.solve(any(cases), "circuits", STEPS.batch), () => inAny(cases, decide)]);
    });
  }

  #covers({ variable, cases }: Split, premises: readonly Term[]): boolean {
    const another = all([...premises, ...cases.map((each) => not(equal(variable, each)))]);
    return this.#once(another, () => this.solver.solve(another, "circuits", STEPS.circuits)) === "none";
  }

  /** A model counts only once the formula has been evaluated in it. */
  #refute(violation: Term, model: Model, shown: Readonly<Record<string, Term>>): Verdict {
    const [isViolated] = this.solver.evaluate(ite(violation, literal(1, 1), 0), [model]);
    if (isViolated === 0n) throw new Error("the solver gave a counterexample that is not one");
    const counterexample = Object.fromEntries([...model].map(([{ head }, value]) => [head, value]));
    for (const [name, term] of Object.entries(shown)) [counterexample[name]] = this.solver.evaluate(term, [model]);
    return { kind: "refuted", counterexample };
  }
}

function firstDecided(methods: readonly (() => Answer)[]): Answer {
  for (const method of methods) {
    const answer = method();
    if (answer !== "unknown") return answer;
  }
  return "unknown";
}

/** Looks for a model of any of some formulas. */
function inAny(formulas: readonly Term[], search: (formula: Term) => Answer): Answer {
  for (const formula of formulas) {
    const answer = search(formula);
    if (answer !== "none") return answer;
  }
  return "none";
}
