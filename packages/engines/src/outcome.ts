import type { TrapKind } from "@reknit/ir-core";
import { formatValue, quote, type Value } from "./values.js";

export type { TrapKind };

/** Execution trapped. */
export interface Trapped {
  readonly kind: "trapped";
  readonly trap: TrapKind;
}

/** An exception went uncaught. */
export interface Threw {
  readonly kind: "threw";
  /** The first name that the tag was exported under. A tag with none is private, and so is its payload. */
  readonly tag: string | undefined;
  readonly payload: readonly Value[];
}

/** A WASI program exited. */
export interface Exited {
  readonly kind: "exited";
  readonly status: number;
}

/** How a call ended. Only a WASI program can end as `exited`. */
export type Outcome =
  | { readonly kind: "returned"; readonly values: readonly Value[] }
  | Trapped
  | Threw
  | { readonly kind: "out-of-fuel" }
  | Exited;

/**
 * The class of traps that V8 can tell apart; compare these when one side ran there. V8 reports a float that is too
 * large for an integer as it does a NaN, and a null table entry as it does one of the wrong type. Of an atomic access
 * that is both unaligned and out of bounds, it reports the bounds and the others the alignment.
 */
export function trapClass(trap: TrapKind): TrapKind {
  if (trap === "invalid-conversion") return "integer-overflow";
  if (trap === "unaligned-atomic") return "memory-out-of-bounds";
  return trap === "null-call" ? "signature-mismatch" : trap;
}

/** Describes an outcome in one line. */
export function formatOutcome(outcome: Outcome): string {
  switch (outcome.kind) {
    case "returned":
      return `returned ${outcome.values.map(formatValue).join(" ") || "nothing"}`;
    case "trapped":
      return `trapped: ${outcome.trap}`;
    case "threw":
      if (outcome.tag === undefined) return "threw an exception with a private tag";
      return `threw ${quote(outcome.tag)}(${outcome.payload.map(formatValue).join(" ")})`;
    case "out-of-fuel":
      return "ran out of fuel";
    case "exited":
      return `exited with status ${outcome.status}`;
  }
}
