import { basename } from "node:path";
import type { OptimizeResult } from "@reknit/driver";
import { PassError } from "@reknit/ir-core";
import { checkOutputs, isBinaryModule, isStandardOutput, type PlannedOutput } from "../files/check-outputs.js";
import { readInput } from "../files/read-input.js";
import { type Output, writeOutputs } from "../files/write-output.js";
import { DebugFiles } from "./debug-files.js";
import { type OptFlags, resolveOptions } from "./flags.js";
import { Inspector } from "./inspector.js";
import { describeRemark } from "./remarks.js";
import { summarize } from "./summary.js";
import { optimizeOnThreads } from "./threads.js";

const REMARKS_VERSION = 1;

export async function opt(path: string, flags: OptFlags): Promise<void> {
  const options = await resolveOptions(flags);
  const inputPaths = [path, ...(flags.profile ?? [])];
  const planned: PlannedOutput[] = [
    { path: flags.output, kind: "a binary module" },
    { path: flags.remarks, kind: "remarks" },
    { path: flags.report, kind: "a report" },
  ];
  checkOutputs(inputPaths, planned);
  const input = await readInput(path);
  const debugFiles = await DebugFiles.find(input, flags, options);
  debugFiles.check(inputPaths, planned);
  const recorder = flags.report === undefined ? undefined : new (await import("../report/recorder.js")).Recorder(input);
  const inspector = new Inspector(flags, options, recorder);
  let result: OptimizeResult;
  try {
    const threads = inspector.isActive ? 1 : flags.threads;
    result = await optimizeOnThreads(input, { ...flags, threads }, { ...inspector.watch(), ...debugFiles.options });
  } catch (error) {
    if (!(error instanceof PassError)) throw error;
    const { explainPassFault } = await import("./reproducer.js");
    throw explainPassFault(error, input, flags, options);
  }

  // What a config's own target writes is known only now.
  if (!isBinaryModule(result.bytes)) checkOutputs(inputPaths, [{ path: flags.output, kind: "the target's output" }]);
  const companions = debugFiles.outputsOf(result);
  const summary = summarize(input, flags, options, result, companions);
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
  writeOutputs(outputs);

  if (flags.printRemarks) process.stderr.write(result.remarks.map((remark) => `${describeRemark(remark)}\n`).join(""));
  for (const warning of [...debugFiles.warnings, ...result.warnings]) process.stderr.write(`warning: ${warning}\n`);
  inspector.report();
  const stream = outputs.some((output) => isStandardOutput(output.path)) ? process.stderr : process.stdout;
  if (!flags.quiet) stream.write(summary);
}
