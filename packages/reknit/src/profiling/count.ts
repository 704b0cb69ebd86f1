// Runs a module that has counters, in the user's command or on an engine of ours, and reads them.
import type { InstrumentResult } from "@reknit/driver";
import { formatOutcome, type Invocation, type Program, toNumber } from "@reknit/engines";
import { InvariantError, printable } from "@reknit/ir-core";
import { type Binary, withCommand } from "../command/user-command.js";
import { Failure } from "../failure.js";
import { parseInvocations } from "../running/invocation.js";
import { prepareInput, type RunFlags } from "../running/prepare.js";
import { readWasiOptions, start } from "../running/program.js";

/** Reading a counter takes a few operators, whatever `--fuel` allows the program. */
const READING_FUEL = 1000;

export interface Counting {
  readonly original: Binary;
  readonly instrumented: Pick<InstrumentResult, "bytes" | "reader" | "counterCount">;
  /** Ends the message of a failed run, as in "so no profile was written". */
  readonly consequence: string;
  /** Whether the program's output must keep out of our own. */
  readonly usesStandardOutput: boolean;
}

/** Gives the counters of each instance. */
export function count(counting: Counting, args: readonly string[], flags: RunFlags): Promise<Iterable<Float64Array>> {
  return flags.command === undefined ? countCalls(counting, args, flags) : countCommand(counting, flags);
}

function countCommand(counting: Counting, flags: RunFlags): Promise<Iterable<Float64Array>> {
  const { original, instrumented, consequence, usesStandardOutput } = counting;
  const { bytes, reader, counterCount } = instrumented;
  return withCommand(flags, [original], async (command) => {
    const replacement = { path: original.path, bytes, exports: [reader], counters: { reader, counterCount } };
    const run = await command.run(replacement, usesStandardOutput ? 2 : 1);
    command.checkLoaded(run);
    if (run.hasFailed) {
      throw new Failure(1, `the command ${run.ending}, ${consequence}; if that is no failure, end it with "|| true"`);
    }
    const { instances, isEmpty, unsaved } = command.readCounters(counterCount);
    if (unsaved > 0 && isEmpty) {
      throw new Failure(1, `the program was killed before it could save any counts, ${consequence}`);
    }
    if (unsaved > 0) {
      process.stderr.write("warning: a process was killed without notice, so its last counts may be missing\n");
    }
    return instances;
  });
}

async function countCalls(counting: Counting, args: readonly string[], flags: RunFlags): Promise<Float64Array[]> {
  const { path } = counting.original;
  const { bytes, reader, counterCount } = counting.instrumented;
  const wasi = await readWasiOptions(path, args, flags);
  const stdout = counting.usesStandardOutput ? (text: Uint8Array): void => void process.stderr.write(text) : undefined;
  const prepared = await prepareInput({ path, format: "wasm", bytes }, flags);
  const { imports, exports } = prepared.module;
  const invocations = parseInvocations(flags.invoke, {
    imports,
    exports: exports.filter(({ name }) => name !== reader),
  });
  const program = start(path, prepared, { ...wasi, stdout });
  try {
    runAll(program, invocations, counting.consequence);
    const read = (_: unknown, position: number): number => {
      const outcome = program.instance.call(reader, [position], flags.fuel === undefined ? undefined : READING_FUEL);
      if (outcome.kind !== "returned") throw new InvariantError(`reading a counter ${formatOutcome(outcome)}`);
      return Number(toNumber(outcome.values[0]));
    };
    return [Float64Array.from({ length: counterCount }, read)];
  } finally {
    program.instance.dispose();
  }
}

function runAll(program: Program, invocations: readonly Invocation[], consequence: string): void {
  for (const [index, { name, args }] of invocations.entries()) {
    const outcome = program.instance.call(name, args);
    if (outcome.kind === "returned") continue;
    const failedStart = program.failedStart(name, outcome);
    const message = `${printable(name)} ${failedStart ?? formatOutcome(outcome)}`;
    if (failedStart || outcome.kind !== "exited") throw new Failure(1, `${message}, ${consequence}`);
    const next = invocations[index + 1];
    if (next) process.stderr.write(`warning: ${message}, so ${printable(next.name)} was never called\n`);
    else if (outcome.status !== 0) process.stderr.write(`warning: ${message}\n`);
    return;
  }
}
