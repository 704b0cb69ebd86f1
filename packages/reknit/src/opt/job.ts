import { basename } from "node:path";
import type { OptimizeResult } from "@reknit/driver";
import { PassError, printable } from "@reknit/ir-core";
import { Failure, isFailedAllocation } from "../failure.js";
import { checkOutputs, isBinaryModule, isStandardOutput } from "../files/check-outputs.js";
import type { Input } from "../files/read-input.js";
import type { Output } from "../files/write-output.js";
import type { Cache } from "./cache.js";
import type { DebugFiles } from "./debug-files.js";
import type { Entries } from "./entries.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";
import { Inspector } from "./inspector.js";
import { describeRemark } from "./remarks.js";
import { summarize } from "./summary.js";
import { optimizeOnThreads } from "./threads.js";

const REMARKS_VERSION = 1;

/** One input, read and ready. */
export interface Job {
  readonly input: Input;
  readonly flags: OptFlags;
  readonly debugFiles: DebugFiles;
}

/** What a job has to write, and what it says once that is written. */
export interface Outcome {
  readonly outputs: readonly Output[];
  announce(): void;
}

interface Run {
  readonly options: ResolvedOptions;
  readonly cache: Cache | undefined;
  readonly inputPaths: readonly string[];
  /** Tells this input's messages from those of others, if there are any. */
  readonly title: string | undefined;
}

export async function perform(
  { input, flags, debugFiles }: Job,
  { options, cache, inputPaths, title }: Run,
): Promise<Outcome> {
  const { path } = input;
  const prefix = title === undefined ? "" : `${title}: `;
  const recorder = flags.report === undefined ? undefined : new (await import("../report/recorder.js")).Recorder(input);
  const inspector = new Inspector(flags, options, recorder);
  const chosen = { ...inspector.watch(), ...debugFiles.options };
  const optimize = async (entries?: Entries): Promise<OptimizeResult> => {
    try {
      const threads = inspector.isActive ? 1 : flags.threads;
      return await optimizeOnThreads(input, { ...flags, threads }, chosen, entries);
    } catch (error) {
      if (!(error instanceof PassError) || isFailedAllocation(error)) throw error;
      const { explainPassFault } = await import("./reproducer.js");
      const { message } = explainPassFault(error, input, flags, options);
      throw new Failure(1, prefix + message);
    }
  };
  // A watched run has to happen, and a config's target does not tell its options.
  const { result, isReused } =
    cache === undefined || inspector.isActive || options.target !== undefined
      ? { result: await optimize(), isReused: false }
      : await cache.obtain(input, chosen, optimize);

  // What a config's own target writes is known only now.
  if (!isBinaryModule(result.bytes)) checkOutputs(inputPaths, [{ path: flags.output, kind: "the target's output" }]);
  const companions = debugFiles.outputsOf(result);
  const summary = summarize(input, flags, options, result, companions, isReused);
  const outputs: Output[] = [{ path: flags.output, content: result.bytes }, ...companions];
  if (flags.remarks !== undefined) {
    const { gainedFeatures, remarks } = result;
    const content = `${JSON.stringify({ version: REMARKS_VERSION, gainedFeatures, remarks }, null, 2)}\n`;
    outputs.push({ path: flags.remarks, content });
  }
  if (flags.report !== undefined && recorder !== undefined) {
    const { renderReport } = await import("../report/html.js");
    const functions = recorder.functions(result, options.target === undefined);
    outputs.push({
      path: flags.report,
      content: renderReport({ input: basename(path), summary, functions, remarks: result.remarks }),
    });
  }

  const announce = (): void => {
    const remarks = flags.printRemarks ? result.remarks.map((remark) => `${describeRemark(remark)}\n`) : [];
    const warnings = [...debugFiles.warnings, ...result.warnings].map((warning) => `warning: ${prefix}${warning}\n`);
    const stream = outputs.some((output) => isStandardOutput(output.path)) ? process.stderr : process.stdout;
    if (!flags.quiet && title !== undefined) stream.write(`${title} -> ${printable(flags.output)}\n`);
    process.stderr.write([...remarks, ...warnings].join(""));
    inspector.report();
    if (!flags.quiet) stream.write(title === undefined ? summary : summary.replace(/^(?=.)/gm, "  "));
  };
  return { outputs, announce };
}
