import { type EngineName, formatOutcome, type Outcome, type TrapKind, trapClass } from "@reknit/engines";
import type { Expectation } from "./commands.js";

/** How an action or an instantiation ended. */
export type Ending = Outcome | { readonly kind: "unlinkable"; readonly message: string };

/** The kind of trap that a script means by a message, which may go on with details. */
const trapMessages: readonly (readonly [RegExp, TrapKind])[] = [
  [/^unreachable/, "unreachable"],
  [/^out of bounds memory/, "memory-out-of-bounds"],
  [/^(out of bounds table|undefined)/, "table-out-of-bounds"],
  [/^out of bounds array/, "array-out-of-bounds"],
  [/^integer divide by zero/, "divide-by-zero"],
  [/^integer overflow/, "integer-overflow"],
  [/^invalid conversion/, "invalid-conversion"],
  [/^uninitialized/, "null-call"],
  [/^indirect call/, "signature-mismatch"],
  [/^null/, "null-reference"],
  [/^unaligned atomic/, "unaligned-atomic"],
  [/^expected shared memory/, "wait-on-unshared"],
  [/^call stack exhausted/, "stack-overflow"],
  [/^cast/, "cast-failure"],
];

/** Says how an ending falls short of what the script expects, if it does. */
export function shortfall(expect: Expectation, ending: Ending, engine: EngineName): string | undefined {
  if (meets(expect, ending, engine)) return undefined;
  const actual = ending.kind === "unlinkable" ? `did not link: ${ending.message}` : formatOutcome(ending);
  return `expected ${describe(expect)}, but it ${actual}`;
}

function meets(expect: Expectation, ending: Ending, engine: EngineName): boolean {
  switch (expect.kind) {
    case "success":
      return ending.kind === "returned";
    case "exception":
      return ending.kind === "threw";
    case "unlinkable":
      return ending.kind === "unlinkable";
    case "results":
      return (
        ending.kind === "returned" &&
        ending.values.length === expect.patterns.length &&
        ending.values.every((value, index) => expect.patterns[index](value))
      );
    case "trap": {
      const trap = trapMessages.find(([pattern]) => pattern.test(expect.message))?.[1];
      if (ending.kind !== "trapped" || trap === undefined) return false;
      return engine === "v8" ? trapClass(ending.trap) === trapClass(trap) : ending.trap === trap;
    }
  }
}

function describe(expect: Expectation): string {
  if (expect.kind === "results") return expect.text || "no results";
  if (expect.kind === "trap") return `the trap ${JSON.stringify(expect.message)}`;
  return { success: "it to succeed", exception: "an exception", unlinkable: "it not to link" }[expect.kind];
}
