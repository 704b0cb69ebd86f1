import type { PassFactory } from "@reknit/ir-core";
import { describeIdlePasses, formatSummary } from "../campaign/report.js";
import { Session } from "../campaign/session.js";
import { type Plan, Steering } from "../campaign/steering.js";
import { countCase, emptySummary, type Summary } from "../campaign/summary.js";
import { allChecks, type CheckName, type PassOptions } from "../case/case.js";
import { formatCaseFile } from "../case/format.js";
import { signatureOf } from "../check/fault.js";
import type { Generator } from "../generators/generator.js";
import { generators as builtIn } from "../generators/index.js";

/** How `fuzzPass` runs. */
export interface FuzzPassOptions {
  /** The default is 200. */
  readonly cases?: number;
  /** The default is 1, so that a test does the same each time. */
  readonly seed?: number;
  /** The default is the built-in ones. */
  readonly generators?: readonly Generator[];
  /** Options that every case uses. The others vary. */
  readonly options?: PassOptions;
  /** What results run on besides the interpreter. The default is everything; none is several times as fast. */
  readonly checks?: readonly CheckName[];
}

/**
 * Runs a short campaign on this thread, under any test runner. It rejects with a shrunk reproducer at the first
 * failure, and also if the pass changed no case. It warns if the pass changed under 5% of them.
 */
export async function fuzzPass(factory: PassFactory, settings: FuzzPassOptions = {}): Promise<Summary> {
  const { cases = 200, seed = 1, generators = Object.values(builtIn), options, checks = allChecks } = settings;
  const { name } = factory(options);
  const session = await Session.open({ seed, subjects: [{ factory, options }], generators, checks, corpus: [] });
  const [summary, started, cpu] = [emptySummary([name]), performance.now(), process.cpuUsage()];
  summary.seeds.push(seed);
  const steering = new Steering(seed, [name], cases);
  for (let index = 0; index < cases; index++) {
    // Every earlier case has been reported.
    const plan = steering.plan(index) as Plan;
    const { marks, failing, feedback } = session.run(plan);
    steering.report(plan, { marks, feedback });
    countCase(summary, marks);
    if (failing === undefined) continue;
    const small = session.shrink(plan, failing);
    const heading = `${signatureOf(small.fault)}, in case ${index} of seed ${seed}\n${small.fault.message}`;
    throw new Error(`${heading}\n\nSave this as a .rir file for \`reknit fuzz --replay\`:\n\n${formatCaseFile(small)}`);
  }
  const { user, system } = process.cpuUsage(cpu);
  [summary.seconds, summary.cpuSeconds] = [(performance.now() - started) / 1000, (user + system) / 1e6];
  if (summary.fired[name] === 0) {
    throw new Error(
      `${name} changed none of ${cases} cases; give it a generator of its own\n\n${formatSummary(summary)}`,
    );
  }
  for (const warning of describeIdlePasses(summary)) process.emitWarning(warning);
  return summary;
}
