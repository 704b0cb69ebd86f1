import { atOffset, overBudget, type Reason } from "@reknit/ir-core";

/** Why a loop stays as it is, by remark code, in words that say what to change. */
const messages = {
  "already-versioned": "this is the fallback of a nest that has a faster version",
  "growth-budget": overBudget.message,
  "too-large": "the nest is too large; move the hot loops into a small function",
  "irregular-flow": "control enters the inner loops in more than one way; use plain loops and ifs",
  "side-effect": "the order of an operation's effects would show; move it out of the nest",
  call: "a call is neither pure nor small enough to inline; move it out of the nest",
  "may-trap":
    "an operation may trap on some data, which would show the order; divide by a fixed value, or use a saturating conversion",
  "early-exit": "a loop can end early on a test that cannot be made before the nest; remove the break or the check",
  "unknown-trip-count": "a loop's trip count is not known on entry; count to a bound that the loop does not change",
  "irregular-bounds":
    "an inner loop's bounds are not a sum of outer counters and fixed values; test inside the body instead",
  "irregular-address": "an address depends on data that the nest loads; use one flat array, indexed by the counters",
  dependence: "every better order would reverse two accesses to the same place; write to a separate array",
  "carried-value":
    "a value passes between iterations in an order that would change, as a float sum over two loops does; keep one for each outer index, or let --fast-math reorder a float sum",
  "no-place-for-value": "a value that an inner loop needs has no place to wait; keep it in an array of its own type",
  "uneven-window": "a step does not divide the tile that it runs in; make the tile a larger power of two",
  "guard-never-holds": "the checks that a new order needs could never pass: the nest is tiny, or its arrays overlap",
} as const;

export type RefusalCode = keyof typeof messages;

/**
 * Thrown to end the work on one loop, from any stage, and reported as a remark. It is no `Error`, since a stack trace
 * would cost more than most refusals do.
 */
export class Refusal implements Reason {
  readonly code: string;
  readonly message: string;

  /** `culprits` are named in the message. */
  constructor(reason: RefusalCode | Reason, ...culprits: readonly Culprit[]) {
    const { code, message } = typeof reason === "string" ? { code: reason, message: messages[reason] } : reason;
    const places = new Set(culprits.map(({ op, offset }) => op.name + atOffset(offset)));
    this.code = code;
    this.message = places.size === 0 ? message : `${message} (${[...places].join(" and ")})`;
  }
}

interface Culprit {
  readonly op: { readonly name: string };
  readonly offset: number | undefined;
}

/** What `work` gives, or why it refused. */
export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
