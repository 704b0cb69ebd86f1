// The two ways to time a module: in the user's command, and by calls on an engine of ours.
import { createHash } from "node:crypto";
import { formatOutcome, type Invocation, type Program, startProgram, type WasiOptions } from "@reknit/engines";
import { printable } from "@reknit/ir-core";
import { describeFailure, type Replacement, type UserCommand } from "../command/user-command.js";
import { Failure, inFile } from "../failure.js";
import type { Input } from "../files/read-input.js";
import { parseInvocations } from "../running/invocation.js";
import { prepareInput, type RunFlags } from "../running/prepare.js";
import { readWasiOptions, warnOfStubs } from "../running/program.js";

/** One run of one module. */
export interface Turn {
  /** In milliseconds, for each part of the work. */
  readonly times: readonly number[];
  /** Stands for all that it returned and printed, where that must be the same in every run. */
  readonly results?: string;
  /** Why it may not have done its work. */
  readonly doubt?: string;
}

export interface Contest {
  /** What is timed, as in "timing the command". */
  readonly subject: string;
  /** The names of the parts of the work. */
  readonly parts: readonly string[];
  readonly contenders: readonly (() => Turn | Promise<Turn>)[];
}

export function commandContest(command: UserCommand, modules: readonly Replacement[]): Contest {
  const contenders = modules.map((module) => async (): Promise<Turn> => {
    const run = await command.run(module);
    if (!run.events.has("compiled") || !run.hasFailed) command.checkLoaded(run);
    if (run.hasFailed) throw new Failure(1, `with ${module.path}, the command ${describeFailure(run)}`);
    return { times: [run.milliseconds] };
  });
  return { subject: "the whole command", parts: ["command"], contenders };
}

export async function callContest(
  inputs: readonly Input[],
  args: readonly string[],
  flags: RunFlags,
): Promise<Contest> {
  const prepared = [await prepareInput(inputs[0], flags), await prepareInput(inputs[1], flags)];
  const [engine, otherEngine] = prepared.map((each) => each.engine.name);
  if (engine !== otherEngine) {
    throw new Failure(2, "the modules' encodings of exceptions need two engines; choose one for both with --engine");
  }
  const calls = prepared.map(({ module }) => parseInvocations(flags.invoke, module));
  // Both sides then do the same work, each time on a fresh copy of the folders.
  const wasi: WasiOptions = { ...(await readWasiOptions(inputs[0].path, args, flags)), repeatable: true };
  let hasWarned = false;
  const contenders = prepared.map(({ engine, module }, at) => (): Turn => {
    const { path } = inputs[at];
    const digest = createHash("sha1");
    const note = (bytes: Uint8Array | string): void => void digest.update(bytes);
    const program = inFile(path, () => startProgram(engine, module, { ...wasi, stdout: note, stderr: note }));
    if (!hasWarned) warnOfStubs(program);
    hasWarned = true;
    try {
      return { ...timeCalls(path, program, calls[at], note), results: digest.digest("hex") };
    } finally {
      program.instance.dispose();
    }
  });
  const texts = flags.invoke ?? [];
  const implied = calls[0].slice(0, calls[0].length - texts.length).map(({ name }) => name);
  return { subject: `the calls on ${engine}`, parts: [...implied, ...texts].map(printable), contenders };
}

function timeCalls(
  path: string,
  program: Program,
  calls: readonly Invocation[],
  note: (text: string) => void,
): Omit<Turn, "results"> {
  let doubt: string | undefined;
  const times = calls.map(({ name, args }, at) => {
    const before = performance.now();
    const outcome = program.instance.call(name, args);
    const time = performance.now() - before;
    const ending = program.failedStart(name, outcome);
    const isComplete = outcome.kind === "returned" || (outcome.kind === "exited" && at === calls.length - 1);
    const message = `in ${path}, ${printable(name)} ${ending ?? formatOutcome(outcome)}`;
    if (ending || !isComplete) throw new Failure(1, message);
    if (outcome.kind === "exited" && outcome.status !== 0) doubt = message;
    note(formatOutcome(outcome));
    return time;
  });
  return { times, doubt };
}
