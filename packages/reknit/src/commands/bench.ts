import type { Command } from "commander";
import type { BenchFlags } from "../bench/bench.js";
import { wholeNumber } from "../flags.js";
import type { GuardsFlags } from "../profiling/guards.js";
import { addCommandFlag, addExecutionFlags } from "./run.js";

/** The flags of `opt` that decide which guards there are. */
const SHAPING_GROUPS = /^(Passes|Assumptions)/;
const SHAPING_FLAGS = ["--simd"];

/** `opt` must have been added. */
export function addBenchCommands(program: Command): void {
  const bench = program
    .command("bench")
    .summary("time two modules against each other")
    .description(
      "Time two modules in turns, and give the ratio with its spread, and their sizes. It times a --command, the " +
        "calls of --invoke, or else _start. `reknit guards` tells how often the optimizer's fast paths were taken.",
    )
    .argument("<first>", ".wasm, .wat or .rir file")
    .argument("<second>", "the module to compare it with");
  addExecutionFlags(addCommandFlag(bench))
    .option("--rounds <n>", "how often each module runs (default: 12 to 100, as fit in 10 s)", wholeNumber(1))
    .action(async (first: string, second: string, args: string[], flags: BenchFlags) => {
      const { bench } = await import("../bench/bench.js");
      await bench([first, second], args, flags);
    });

  const guards = program
    .command("guards")
    .summary("count how often each guard takes its fast path")
    .description(
      "Optimize a module as opt does with the same flags, run the result, and count how often each run-time check " +
        "took its fast path or fell back on the original code. Nothing is written.",
    )
    .argument("<input>", "the module that you give to opt");
  addExecutionFlags(addCommandFlag(guards)).action(async (input: string, args: string[], flags: GuardsFlags) => {
    const { reportGuards } = await import("../profiling/guards.js");
    await reportGuards(input, args, flags);
  });
  for (const option of program.commands.find((command) => command.name() === "opt")?.options ?? []) {
    if (SHAPING_GROUPS.test(option.helpGroupHeading ?? "") || SHAPING_FLAGS.includes(option.long ?? "")) {
      guards.addOption(option);
    }
  }
}
