import type { Instruction } from "@reknit/ir-core";
import { Refusal } from "../../refusal.js";

/** Why a statement cannot run in lanes, by remark code, in words that say what to change. */
const messages = {
  "body-too-large": "the loop's body is too large; split it into several loops",
  "no-vector-form": "an operation has no vector form; move it out of the loop",
  "serial-value":
    "each iteration needs a value from the one before, and it is no plain sum, product, minimum or maximum; compute it from the counter, or in a loop of its own",
  "float-reduction":
    "adding, multiplying or comparing floats in another order could change the result; --fast-math would allow it",
  scatter: "a store's address depends on data; store at an index that follows the counter",
  "fixed-store": "every iteration stores to the same place; keep the value in a local, and store it after the loop",
  "conditional-store":
    "a store that some iterations skip cannot be blended with what is there; store on every path, the old value if need be",
  "conditional-load": "a load that some iterations skip may be out of bounds for them; load before the test",
  "shared-memory":
    "lanes would touch bytes of a shared memory that the loop does not; load and store on every path, with no early exit",
  "unsafe-search":
    "the test that leaves the loop needs a load that is not safe in later iterations; test an array that the counter indexes",
  "load-after-store": "a value is needed before the store that it is loaded after; keep it in a local",
} as const;

export function refusal(code: keyof typeof messages, culprit?: Instruction): Refusal {
  return new Refusal({ code, message: messages[code] }, ...(culprit === undefined ? [] : [culprit]));
}
