import { Failure } from "../failure.js";
import { binaryOf } from "../files/binary-of.js";
import { moduleOf, readInput } from "../files/read-input.js";
import type { RunFlags } from "../running/prepare.js";
import { dataDifference } from "./data.js";
import { leniencies, printedDifference } from "./output.js";
import { type CommandRun, describeFailure, replacementOf, withCommand } from "./user-command.js";

export interface VerifyFlags extends RunFlags {
  readonly ignore?: readonly RegExp[];
}

/** How often the first module runs again, to show that something varies without any change of module. */
const MAX_CONTROL_RUNS = 3;

export async function verifyCommand(paths: readonly string[], flags: VerifyFlags): Promise<void> {
  const binaries = [binaryOf(await readInput(paths[0])), binaryOf(await readInput(paths[1]))];
  const read = binaries.map(moduleOf);
  const data = dataDifference(read[0], read[1]);
  const modules = binaries.map((binary, at) => replacementOf(binary, read[at]));
  await withCommand(flags, modules, async (command) => {
    const first = await command.run(modules[0]);
    command.checkLoaded(first);
    if (first.hasCrashed) throw incomparable(`with ${paths[0]}, the command ${describeFailure(first)}`);
    const second = await command.run(modules[1]);
    if (first.ending !== second.ending) {
      throw differing(`the command ${first.ending} with the first, but with the second it ${describeFailure(second)}`);
    }
    const excused = await compareOutput([first, second], flags.ignore ?? [], () => command.run(modules[0]));
    command.checkLoaded(second);
    if (data !== undefined) throw differing(`${data}; the command's output and exit status are the same`);
    const size = first.stdout.length + first.stderr.length;
    if (first.hasFailed) process.stderr.write(`warning: with both modules, the command ${describeFailure(first)}\n`);
    if (size === 0) process.stderr.write("warning: the command printed nothing, so only its exit status tells\n");
    const output = excused
      ? `the same output but for ${excused}, which vary anyway`
      : `the same ${size} bytes of output`;
    process.stdout.write(`command: both ${first.ending}, with ${output}\nThe modules behave the same.\n`);
  });
}

/** Fails unless the output is the same, and says what had to be left out. */
async function compareOutput(
  runs: readonly [CommandRun, CommandRun],
  ignored: readonly RegExp[],
  runFirstAgain: () => Promise<CommandRun>,
): Promise<string | undefined> {
  const differences = [0, ...leniencies.map((_, at) => at + 1)].map((level) => printedDifference(runs, ignored, level));
  const needed = differences.indexOf(undefined);
  if (needed === 0) return undefined;
  // A difference that no leniency removes is shown without the times, but in the order of the lines.
  const level = needed < 0 ? 1 : needed - 1;
  for (let left = needed < 0 ? 1 : MAX_CONTROL_RUNS; left > 0; left--) {
    const variation = printedDifference([runs[0], await runFirstAgain()], ignored, level);
    if (variation === undefined) continue;
    if (needed > 0) return leniencies[level].subject;
    throw incomparable(
      `the command's output changes between two runs with the first module: ${variation}. ` +
        "Leave out what varies with --ignore PATTERN",
    );
  }
  throw differing(differences[level] as string);
}

const differing = (reason: string): Failure => new Failure(1, `the modules differ: ${reason}`);

const incomparable = (reason: string): Failure => new Failure(1, `the modules could not be compared: ${reason}`);
