import type { OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import type { LaneElement, LaneSite } from "./arrays.js";

/** Writes a value for one lane. */
export type Lane = (site: LaneSite) => Value;

/** What an idiom is built from. Each call plans another operand. */
export interface Operands {
  readonly code: Code;
  readonly target: LaneElement;
  /** Depends on an array. */
  first(): Lane;
  /** May be the same in all lanes. */
  second(): Lane;
  /** Is known only at run time, and the same in all lanes. */
  scalar(): Lane;
}

/**
 * Plans `test(a, b) ? a : b`, as a select or a branch, with the comparison's operands in either order. `tests` has that
 * test and then its mirror image.
 */
export function planPreference(
  random: Random,
  code: Code,
  tests: readonly [string, string],
): (a: Value, b: Value) => Value {
  const [isMirrored, isBranch] = [random.chance(0.4), random.chance(0.2)];
  return (a, b) => {
    const op = `${a.type}.${tests[Number(isMirrored)]}` as OperatorName;
    const holds = isMirrored ? code.apply(op, b, a) : code.apply(op, a, b);
    if (!isBranch) return code.apply("select", a, b, holds);
    const result = code.local(b);
    code.when(holds, () => code.set(result, a));
    return code.get(result);
  };
}

/** The tests for a minimum or a maximum, strict or not. `suffix` is `_s`, `_u`, or empty for floats. */
export function drawOrder(random: Random, wanted: "min" | "max", suffix: string): [string, string] {
  const strictness = random.chance(0.25) ? "e" : "t";
  const [less, greater] = [`l${strictness}${suffix}`, `g${strictness}${suffix}`];
  return wanted === "min" ? [less, greater] : [greater, less];
}
