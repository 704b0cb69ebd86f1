import type { Term } from "../words/term.js";

/** Where a term can be computed: before the repeated code, from loads just before it, or only within it. */
export const Rank = { outer: 0, entry: 1, inner: 2 } as const;

export const isAvailable = (term: Term): boolean => term.rank < Rank.inner;
