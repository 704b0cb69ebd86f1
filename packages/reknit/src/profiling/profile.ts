import { instrument, profileOfCounters } from "@reknit/driver";
import { inFile } from "../failure.js";
import { binaryOf } from "../files/binary-of.js";
import { isStandardOutput } from "../files/check-outputs.js";
import { readInput } from "../files/read-input.js";
import type { RunFlags } from "../running/prepare.js";
import { count } from "./count.js";
import { writeProfile } from "./files.js";

export interface ProfileFlags extends RunFlags {
  readonly output: string;
}

export async function profile(path: string, args: readonly string[], flags: ProfileFlags): Promise<void> {
  const original = binaryOf(await readInput(path));
  const instrumented = inFile(path, () => instrument(original.bytes));
  // What the instrumented module has lost does not matter, since it is not kept.
  for (const warning of instrumented.warnings)
    if (warning.includes(" is not counted")) process.stderr.write(`warning: ${warning}\n`);
  const [consequence, usesStandardOutput] = ["so no profile was written", isStandardOutput(flags.output)];
  const instances = await count({ original, instrumented, consequence, usesStandardOutput }, args, flags);
  const counts = profileOfCounters(instrumented, instances);
  writeProfile(flags.output, counts);
  const ran = counts.functions.filter(({ calls }) => calls > 0).length;
  process.stderr.write(`profiled ${counts.functions.length} functions, of which ${ran} ran\n`);
}
