import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { loadEngine } from "@reknit/engines";
import { allChecks, parseCaseFile, type Reduced, type StoredCase } from "@reknit/fuzz";
import { printable, printModule } from "@reknit/ir-core";
import { Failure, inFile } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { destinationOf } from "../files/destination.js";
import { moduleOf, readInput } from "../files/read-input.js";
import { writeOutputs } from "../files/write-output.js";
import { parseInvocations } from "../running/invocation.js";
import type { ReduceMessage, ReduceTask } from "./reduce-worker.js";
import { chooseChecks, chooseSubjects, replayCommand, type Subject, type SubjectFlags } from "./subjects.js";

export interface ReduceFlags extends SubjectFlags {
  readonly output: string;
  readonly invoke?: readonly string[];
  readonly fuel?: number;
  readonly time?: number;
}

export async function reduce(path: string, flags: ReduceFlags): Promise<void> {
  const { output } = flags;
  const subjects = await chooseSubjects(flags);
  checkOutputs([path], [{ path: output, kind: "a reproducer" }]);
  const save = (content: string): void => writeOutputs([{ path: output, content }]);
  const replay = replayCommand(output, flags);
  const task = { stored: await readCase(path, flags, subjects), flags, seconds: flags.time, replay };
  // A file is kept up to date, so that Ctrl-C loses nothing. A stream would get each version in turn.
  const reduced = await reduceOnThread(task, destinationOf(output).kind === "file" ? save : undefined);
  if (reduced === undefined) {
    throw new Failure(2, `${path} does not fail; give the --passes and the --invoke calls that show the fault`);
  }
  save(reduced.text);
  const { fault, sizes } = reduced;
  const lines = [`${fault.kind} in ${fault.culprit}`, ...fault.message.split("\n")];
  lines.push(`${sizes[0]} instructions reduced to ${sizes[1]}`, `replay: ${replay}`);
  process.stderr.write(`${lines.map(printable).join("\n")}\n`);
}

async function reduceOnThread(task: ReduceTask, onSmaller?: (text: string) => void): Promise<Reduced | undefined> {
  const worker = new Worker(new URL("./reduce-worker.js", import.meta.url), { workerData: task });
  try {
    for await (const event of on(worker, "message", { close: ["exit"] })) {
      const [message] = event as [ReduceMessage];
      if (message.kind === "done") return message.reduced;
      onSmaller?.(message.text);
    }
  } finally {
    void worker.terminate();
  }
  throw new Failure(1, "a pass ended the thread that it ran on");
}

/** Flags win over what a reproducer says. */
async function readCase(path: string, flags: ReduceFlags, subjects: readonly Subject[]): Promise<StoredCase> {
  const input = await readInput(path);
  const module = moduleOf(input);
  const own = input.format === "rir" ? inFile(path, () => parseCaseFile(input.text))?.case : undefined;
  const compiled = (await loadEngine("interpreter")).compileIr(module);
  const pipeline =
    flags.passes === undefined && own ? own.pipeline : subjects.map(({ name }) => ({ name, options: {} }));
  const fixed = (name: string): Subject["options"] | undefined => subjects.find((it) => it.name === name)?.options;
  return {
    ...own,
    rir: printModule(module),
    pipeline: pipeline.map(({ name, options }) => ({ name, options: { ...options, ...fixed(name) } })),
    calls: flags.invoke ? parseInvocations(flags.invoke, compiled) : (own?.calls ?? []),
    checks: chooseChecks(flags) ?? own?.checks ?? allChecks,
    fuel: flags.fuel ?? own?.fuel ?? 1e8,
  };
}
