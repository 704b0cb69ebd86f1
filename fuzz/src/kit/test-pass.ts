import { formatOutcome, type Outcome } from "@reknit/engines";
import { type Goal, type Module, type Pass, parseModule, printModule, type Remark } from "@reknit/ir-core";
import { binaryChecks, type Call, type CheckName, type MemoryFill } from "../case/case.js";
import { check } from "../check/check.js";
import { loadEngines } from "../check/engines.js";
import { signatureOf } from "../check/fault.js";
import { isCutShort } from "../check/observe.js";

/** One test of a pass. */
export interface PassTest {
  /** The module, as `.rir` text. Only the memories, globals and tables that it exports are compared. */
  readonly rir: string;
  /** Made in order, on the module before and after. Imported functions are stubs whose calls are compared too. */
  readonly calls: readonly Call[];
  /** What the exported memories hold before each call. By default they are left alone. */
  readonly fill?: MemoryFill;
  /** Whether the pass must change the module, or must leave it. The default is true. */
  readonly fires?: boolean;
  readonly goal?: Goal;
  /** With `trapsNeverHappen`, calls that trap are left out. With `fastMath`, floats must be small whole numbers. */
  readonly assume?: Partial<Module["assumptions"]>;
  /** Whether the pass may bring in SIMD, as under `--simd`. The default is false. */
  readonly simd?: boolean;
  /** What the result runs on besides the interpreter. The default is all but `threads` and `driver`. */
  readonly checks?: readonly CheckName[];
  /** The instructions that each call may run. The default is ten million. */
  readonly fuel?: number;
}

/** What a pass did in a test. */
export interface PassTestResult {
  /** The module afterwards, as `.rir` text. */
  readonly rir: string;
  readonly remarks: readonly Remark[];
  /** How each call ended, before and after alike. */
  readonly outcomes: readonly Outcome[];
  /** The ways that the pass's run-time guards went. */
  readonly guards: { readonly fast: boolean; readonly fallback: boolean };
}

/**
 * Runs a pass on a module, verifies the result, and executes both. It rejects if they behave differently, or if the
 * pass did not fire. It works under any test runner.
 */
export async function testPass(subject: Pass | (() => Pass), test: PassTest): Promise<PassTestResult> {
  const { name, options, factory } = typeof subject === "function" ? subject() : subject;
  const { rir, fires = true, checks = binaryChecks, fuel = 1e7, ...rest } = test;
  if (test.calls.length === 0) throw new Error("testPass needs at least one call to compare");
  const module = parseModule(rir);
  const bench = { engines: await loadEngines(checks), passes: new Map([[name, factory]]) };
  let after = rir;
  const onResult = (): void => {
    after = printModule(module);
  };
  const subjectCase = { ...rest, module, pipeline: [{ name, options }], checks, fuel };
  const { fault, reach, remarks, outcomes, failedToStart } = check(bench, subjectCase, { onResult });
  if (fault) throw new Error(`${signatureOf(fault)}\n${fault.message}\n\n${after}`);
  if (failedToStart)
    throw new Error(`no call could be compared, since the original ${formatOutcome(outcomes[0])} while starting`);
  const obstacle = whyNotCompared(outcomes, test);
  if (obstacle) throw new Error(`not every call could be compared, since ${obstacle}`);
  if (reach.has("fired", name) !== fires) {
    const said = remarks.map(({ kind, code, message }) => `\n  ${kind} ${code}: ${message}`).join("");
    throw new Error(`${name} ${fires ? "did not change" : "changed"} the module${said}`);
  }
  const guards = { fast: reach.has("guards", name, "fast"), fallback: reach.has("guards", name, "fallback") };
  return { rir: after, remarks, outcomes, guards };
}

/** Where traps never happen, calls that trap are left out on purpose, but one must remain. */
function whyNotCompared(outcomes: readonly Outcome[], { calls, assume }: PassTest): string | undefined {
  const cutShort = outcomes.find(isCutShort);
  if (cutShort) return `the original ${formatOutcome(cutShort)}`;
  if (outcomes.length >= (assume?.trapsNeverHappen ? 1 : calls.length)) return undefined;
  const causes = [
    assume?.trapsNeverHappen ? "does not return, though traps never happen" : [],
    assume?.fastMath ? "has floats that are not small whole numbers, so that their order could show" : [],
  ].flat();
  return `call ${outcomes.length + 1} ${causes.join(", or ")}`;
}
