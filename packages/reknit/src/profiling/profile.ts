import { readProfile } from "@reknit/driver";
import { formatOutcome, type Instance, type Invocation, toNumber } from "@reknit/engines";
import { InvariantError, printable } from "@reknit/ir-core";
import { Failure, inFile } from "../failure.js";
import { readBytes } from "../files/read-input.js";
import { parseInvocations } from "../running/invocation.js";
import { prepareInput, type RunFlags } from "../running/prepare.js";
import { instantiate } from "../running/run.js";
import { writeProfile } from "./files.js";
import { readInstrumented } from "./instrument.js";

export interface ProfileFlags extends RunFlags {
  readonly output: string;
  readonly stdin?: string;
}

/** Reading a counter takes a few operators, whatever `--fuel` allows the program. */
const READING_FUEL = 1000;

export async function profile(path: string, args: readonly string[], flags: ProfileFlags): Promise<void> {
  const { bytes, warnings } = await readInstrumented(path);
  // What the instrumented module has lost does not matter, since it is not kept.
  for (const warning of warnings)
    if (warning.includes(" is not counted")) process.stderr.write(`warning: ${warning}\n`);
  const stdin = flags.stdin === undefined ? undefined : await readBytes(flags.stdin);
  const prepared = await prepareInput({ path, format: "wasm", bytes }, flags);
  // The reader is the last export, and is no business of the user's.
  const { imports, exports } = prepared.module;
  const reader = exports[exports.length - 1].name;
  const invocations = parseInvocations(flags.invoke, { imports, exports: exports.slice(0, -1) });
  const instance = inFile(path, () => instantiate(path, prepared, { args: [path, ...args], stdin }));
  try {
    runAll(instance, invocations);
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

function runAll(instance: Instance, invocations: readonly Invocation[]): void {
  for (const { name, args } of invocations) {
    const outcome = instance.call(name, args);
    if (outcome.kind === "returned") continue;
    const message = `${printable(name)} ${formatOutcome(outcome)}`;
    if (outcome.kind !== "exited") throw new Failure(1, `${message}, so no profile was written`);
    if (outcome.status !== 0) process.stderr.write(`warning: ${message}\n`);
    return;
  }
}
