import type { Command } from "commander";
import { collect, wholeNumber } from "../flags.js";
import type { ReduceFlags } from "../fuzzing/reduce.js";
import { addSubjectFlags } from "./fuzz.js";

export function addReduceCommand(program: Command): void {
  const command = program
    .command("reduce")
    .summary("shrink a module that Reknit gets wrong")
    .description(
      "Shrink a module for as long as a pass or the back end fails on it in the same way, and write a reproducer. " +
        "A miscompile needs --invoke to show. A reproducer brings its own passes and calls.",
    )
    .argument("<input>", ".wasm, .wat or .rir file")
    .requiredOption("-o, --output <file>", "where to write the reproducer, a .rir file; it is updated as it shrinks");
  addSubjectFlags(command, "the passes to run, in this order; or none (default: all, with the plugins)")
    .option("--invoke <call>", "a call to compare, as 'NAME ARG…' (repeatable)", collect)
    .option("--fuel <n>", "the instructions that a call may run (default: 100000000)", wholeNumber(1))
    .option("--time <seconds>", "settle for the best result after this long", wholeNumber(1))
    .action(async (input: string, flags: ReduceFlags) => {
      const { reduce } = await import("../fuzzing/reduce.js");
      await reduce(input, flags);
    });
}
