import { takeTurns } from "@reknit/engines";
import { replacementOf, withCommand } from "../command/user-command.js";
import { binaryOf } from "../files/binary-of.js";
import { moduleOf, readInput } from "../files/read-input.js";
import type { RunFlags } from "../running/prepare.js";
import { type Contest, callContest, commandContest, type Turn } from "./contenders.js";
import { describeBench, type Timed } from "./summary.js";

export interface BenchFlags extends RunFlags {
  readonly rounds?: number;
}

/** Without `--rounds`, as many as fit in the time. From 12 on, one disturbed round cannot hide a difference. */
const DEFAULT = { leastRounds: 12, mostRounds: 100, milliseconds: 10_000 };

export async function bench(paths: readonly string[], args: readonly string[], flags: BenchFlags): Promise<void> {
  const inputs = [await readInput(paths[0]), await readInput(paths[1])];
  const modules = inputs.map(binaryOf);
  const timeCommand = (): Promise<Timed> => {
    const replacements = modules.map((binary) => replacementOf(binary, moduleOf(binary)));
    return withCommand(flags, modules, (command) => time(commandContest(command, replacements), flags));
  };
  const timed = await (flags.command === undefined
    ? time(await callContest(inputs, args, flags), flags)
    : timeCommand());
  process.stdout.write(await describeBench(modules, timed));
}

async function time({ subject, parts, contenders }: Contest, flags: BenchFlags): Promise<Timed> {
  // The first round fills the caches and lets V8 optimize, so it only tells how long a round takes.
  const before = performance.now();
  const [[first], [second]] = await takeTurns<Turn>(contenders, 1);
  const pace = performance.now() - before;
  for (const { doubt } of [first, second]) if (doubt !== undefined) process.stderr.write(`warning: ${doubt}\n`);
  if (first.results !== second.results) {
    process.stderr.write("warning: the modules give different results, so their times may not compare; see verify\n");
  }
  const fitting = 2 * Math.floor(DEFAULT.milliseconds / pace / 2);
  const rounds = flags.rounds ?? Math.max(DEFAULT.leastRounds, Math.min(fitting, DEFAULT.mostRounds));
  const expected = Math.ceil((rounds * pace) / 1000);
  process.stderr.write(`timing ${subject}: ${rounds} ${rounds === 1 ? "round" : "rounds"}, about ${expected} s\n`);
  const turns = await takeTurns<Turn>(contenders, rounds);
  return { parts, times: turns.map((side) => side.map(({ times }) => times)) };
}
