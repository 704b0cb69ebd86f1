import type { Term } from "./terms.js";

/** For all values of the variables: where every premise holds, so does every goal. */
export interface Theorem {
  readonly premises: readonly Term[];
  /** Each is proved apart. */
  readonly goals: readonly Term[];
  readonly witness?: Witness;
  /** What a counterexample shows besides the variables, by name. */
  readonly shown?: Readonly<Record<string, Term>>;
}

/** Keeps goals from holding vacuously: if `given` can hold under the premises, `wanted` must be able to. */
export interface Witness {
  readonly given: Term;
  readonly wanted: Term;
  /** What is reported if it cannot. */
  readonly otherwise: string;
  /** Whether the run may succeed all the same. The claim is unproved either way. */
  readonly isExcused: boolean;
}

export interface Claim {
  readonly name: string;
  /** Throws `Inexpressible` if it cannot be put to the solver. */
  state(): Theorem;
}

export type Verdict =
  | { readonly kind: "proved" }
  | { readonly kind: "refuted"; readonly counterexample: Readonly<Record<string, bigint>> }
  /** The solver ran out of steps. */
  | { readonly kind: "undecided" }
  /** It could not be stated, or says nothing. */
  | { readonly kind: "empty"; readonly reason: string; readonly isExcused?: boolean };
