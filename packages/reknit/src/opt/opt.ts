import { basename } from "node:path";
import type { OptimizeResult } from "@reknit/driver";
import { PassError } from "@reknit/ir-core";
import { checkOutputs, isBinaryModule, isStandardOutput } from "../files/check-outputs.js";
import { readInput } from "../files/read-input.js";
import { type Output, writeOutputs } from "../files/write-output.js";
import { type OptFlags, resolveOptions } from "./flags.js";
import { Inspector } from "./inspector.js";
import { summarize } from "./summary.js";
import { optimizeOnThreads } from "./threads.js";

const REMARKS_VERSION = 1;

export async function opt(path: string, flags: OptFlags): Promise<void> {
  const options = await resolveOptions(flags);
  const inputPaths = [path, ...(flags.profile ?? [])];
  checkOutputs(inputPaths, [
    { path: flags.output, kind: "a binary module" },
    { path: flags.remarks, kind: "remarks" },
    { path: flags.report, kind: "a report" },
  ]);
  const input = await readInput(path);
  const recorder = flags.report === undefined ? undefined : new (await import("../report/recorder.js")).Recorder(input);
  const inspector = new Inspector(flags, options, recorder);
  let result: OptimizeResult;
  try {
    const threads = inspector.isActive ? 1 : flags.threads;
    result = await optimizeOnThreads(input, { ...flags, threads }, inspector.watch());
  } catch (error) {
    if (!(error instanceof PassError)) throw error;
    const { explainPassFault } = await import("./reproducer.js");
    throw explainPassFault(error, input, flags, options);
  }

  // What a config's own target writes is known only now.
  if (!isBinaryModule(result.bytes)) checkOutputs(inputPaths, [{ path: flags.output, kind: "the target's output" }]);
  const summary = summarize(input, flags, options, result);
  const outputs: Output[] = [{ path: flags.output, content: result.bytes }];
  if (flags.remarks !== undefined) {
    const content = `${JSON.stringify({ version: REMARKS_VERSION, remarks: result.remarks }, null, 2)}\n`;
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
  writeOutputs(outputs);

  for (const warning of result.warnings) process.stderr.write(`warning: ${warning}\n`);
  inspector.report();
  const stream = outputs.some((output) => isStandardOutput(output.path)) ? process.stderr : process.stdout;
  if (!flags.quiet) stream.write(summary);
}
