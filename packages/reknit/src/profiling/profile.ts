import { readProfile } from "@reknit/driver";
import { formatOutcome, type Invocation, type Program, toNumber } from "@reknit/engines";
import { InvariantError, printable } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { parseInvocations } from "../running/invocation.js";
import { prepareInput, type RunFlags } from "../running/prepare.js";
import { readWasiOptions, start } from "../running/program.js";
import { writeProfile } from "./files.js";
import { readInstrumented } from "./instrument.js";

export interface ProfileFlags extends RunFlags {
  readonly output: string;
}

/** Reading a counter takes a few operators, whatever `--fuel` allows the program. */
const READING_FUEL = 1000;

export async function profile(path: string, args: readonly string[], flags: ProfileFlags): Promise<void> {
  const { bytes, warnings } = await readInstrumented(path);
  // What the instrumented module has lost does not matter, since it is not kept.
  for (const warning of warnings)
    if (warning.includes(" is not counted")) process.stderr.write(`warning: ${warning}\n`);
  const wasi = await readWasiOptions(path, args, flags);
  const prepared = await prepareInput({ path, format: "wasm", bytes }, flags);
  // The reader is the last export, and is no business of the user's.
  const { imports, exports } = prepared.module;
  const reader = exports[exports.length - 1].name;
  const invocations = parseInvocations(flags.invoke, { imports, exports: exports.slice(0, -1) });
  const program = start(path, prepared, wasi);
  const { instance } = program;
  try {
    runAll(program, invocations);
    const read = (position: number): number => {
      const outcome = instance.call(reader, [position], flags.fuel === undefined ? undefined : READING_FUEL);
      if (outcome.kind !== "returned") throw new InvariantError(`reading a counter ${formatOutcome(outcome)}`);
      return Number(toNumber(outcome.values[0]));
    };
    const counts = readProfile(bytes, { [reader]: read });
    writeProfile(flags.output, counts);
    const ran = counts.functions.filter(({ calls }) => calls > 0).length;
    process.stderr.write(`profiled ${counts.functions.length} functions, of which ${ran} ran\n`);
  } finally {
    instance.dispose();
  }
}

function runAll(program: Program, invocations: readonly Invocation[]): void {
  for (const [index, { name, args }] of invocations.entries()) {
    const outcome = program.instance.call(name, args);
    if (outcome.kind === "returned") continue;
    const failedStart = program.failedStart(name, outcome);
    const message = `${printable(name)} ${failedStart ?? formatOutcome(outcome)}`;
    if (failedStart || outcome.kind !== "exited") throw new Failure(1, `${message}, so no profile was written`);
    const next = invocations[index + 1];
    if (next) process.stderr.write(`warning: ${message}, so ${printable(next.name)} was never called\n`);
    else if (outcome.status !== 0) process.stderr.write(`warning: ${message}\n`);
    return;
  }
}
