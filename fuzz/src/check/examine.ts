// A closer look at a case that failed: whether it really did, and whose fault that is.
import { parseModule, printModule } from "@reknit/ir-core";
import type { Case, StoredCase } from "../case/case.js";
import { DEFAULT_FUEL, type DrawnCase } from "../case/draw.js";
import { type Bench, check } from "./check.js";
import { describeError, type Fault, signatureOf } from "./fault.js";

/** For an original that outlasts its result, as when a pass drops a long idle loop. The reducer cannot afford the most. */
const FUEL = { ample: 100 * DEFAULT_FUEL, most: 2000 * DEFAULT_FUEL };

/** A case and how it fails. */
export interface Failing {
  readonly case: StoredCase;
  readonly fault: Fault;
}

export function store({ module, calls, fill, pipeline, goal, assume, simd, checks, fuel }: Case): StoredCase {
  return { rir: printModule(module), calls, fill, pipeline, goal, assume, simd, checks, fuel };
}

export function revive({ rir, ...rest }: StoredCase): Case {
  return { ...rest, module: parseModule(rir) };
}

export function faultOf(bench: Bench, stored: StoredCase, fuel: number = FUEL.ample): Fault | undefined {
  const { fault, wantsFuel } = check(bench, revive(stored));
  return wantsFuel && stored.fuel < fuel ? check(bench, revive({ ...stored, fuel })).fault : fault;
}

/**
 * Checks a case, and if it fails, narrows it to the one pass that is to blame, or to none. Throws if it fails and cannot
 * be stored.
 */
export function examine(bench: Bench, drawn: DrawnCase): Failing | undefined {
  let stored: StoredCase | undefined;
  let printError: unknown;
  // Thrown from here, it would end the check and hide the case's own fault.
  const onReady = (ready: Case): void => {
    try {
      stored = store(ready);
    } catch (error) {
      printError = error;
    }
  };
  const { fault, wantsFuel } = check(bench, drawn, { onReady });
  if (fault === undefined) return undefined;
  if (stored === undefined) {
    const heading = `a case failed, and has no reproducer since it cannot be printed: ${describeError(printError)}`;
    throw new Error(`${heading}\n${signatureOf(fault)}\n${fault.message}`);
  }
  const confirmed = faultOf(bench, stored, FUEL.most);
  if (confirmed !== undefined) return blame(bench, { case: stored, fault: confirmed });
  if (wantsFuel) return undefined;
  return {
    case: stored,
    fault: { ...fault, message: `${fault.message}\nIt passed when it was checked again from text.` },
  };
}

function blame(bench: Bench, failing: Failing): Failing {
  const { pipeline } = failing.case;
  const { stage } = failing.fault;
  const isInPasses = stage === "original" || stage === "passes" || stage === "interpreter";
  const base: StoredCase = { ...failing.case, checks: isInPasses ? [] : [stage] };
  const tried = (candidate: StoredCase): Failing | undefined => {
    const fault = faultOf(bench, candidate);
    return fault && { case: candidate, fault };
  };
  /** The case that is left once its first passes have run. */
  const after = (done: number, until: number): StoredCase => {
    const partial = revive({ ...base, pipeline: pipeline.slice(0, done), checks: [] });
    check(bench, partial);
    return { ...base, rir: printModule(partial.module), pipeline: pipeline.slice(done, until) };
  };
  if (!isInPasses) return tried(after(pipeline.length, pipeline.length)) ?? tried(base) ?? failing;
  for (let count = 1; count <= pipeline.length; count++) {
    const prefix = tried({ ...base, pipeline: pipeline.slice(0, count) });
    if (prefix === undefined) continue;
    const alone = count > 1 ? tried(after(count - 1, count)) : undefined;
    return alone ?? { ...prefix, fault: { ...prefix.fault, culprit: pipeline[count - 1].name } };
  }
  return failing;
}
