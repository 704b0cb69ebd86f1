import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, commaList, wholeNumber } from "../flags.js";
import type { FuzzFlags } from "../fuzzing/fuzz.js";

function parseShard(text: string): FuzzFlags["shard"] {
  const [index, count] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).slice(1).map(Number);
  if (count > 0 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected I/N, with I from 1 to N.");
}

/** The flags that `fuzz` and `reduce` share. */
export function addSubjectFlags(command: Command, passesHelp: string): Command {
  return command
    .option("--passes <names>", passesHelp, commaList)
    .option("--plugin <file-or-package>", "add a pass (repeatable)", collect)
    .option("--option <pass.option=value>", "fix an option of a pass (repeatable)", collect)
    .option(
      "--checks <names>",
      "what to run results on besides the interpreter: wasmtime, wasmtime-optimized, v8, relift, threads, driver, or none (default: all)",
      commaList,
    );
}

export function addFuzzCommand(program: Command): void {
  const command = program
    .command("fuzz")
    .summary("test passes on random programs")
    .description(
      "Run passes on random programs, and compare the results with the originals on the interpreter, wasmtime and V8. " +
        "Each finding is shrunk and saved. Ctrl-C stops a campaign and still writes its summary.",
    )
    .optionsGroup("What to test:");
  const generating = ["cases", "time", "seed", "shard", "corpus", "generators"];
  addSubjectFlags(command, "the passes to test besides the plugins, or none (default: all)")
    .option(
      "--generators <names>",
      "nests, idioms, blocks, tiles, domains, subscripts, lanes, repeats, branches, records, comparisons, checked-loops, flags, dispatchers, calls, hosted, like-lanes, objects, objects-in-idioms, objects-in-lanes, objects-in-repeats, objects-in-checked-loops, stores, algebra, arithmetic, counters, long-blocks, top-of-memory, graphs, operators, and modules from --corpus (default: all)",
      commaList,
    )
    .optionsGroup("How long:")
    .option("--seed <n>", "the same seed gives the same cases (default: random)", wholeNumber(0))
    .option("--cases <n>", "stop after n cases, in all shards together", wholeNumber(1))
    .addOption(
      new Option("--time <seconds>", "stop after this long (default: 60)").argParser(wholeNumber(1)).conflicts("cases"),
    )
    .option("--max-findings <n>", "stop at n distinct findings", wholeNumber(1))
    .option("--shard <i/n>", "take the i-th of every n cases", parseShard)
    .option("--threads <n>", "worker processes (default: one for each core)", wholeNumber(1))
    .option("--timeout <seconds>", "count a case that takes longer as a hang (default: 60)", wholeNumber(1))
    .optionsGroup("Files:")
    .option("--out <folder>", "where summary.json and reproducers go (default: fuzz-out)")
    .option(
      "--corpus <folder>",
      "check and vary its cases, draw from its .wasm files, and add cases that reach something new",
    )
    .option(
      "--known <file-or-folder>",
      "reproducers to check and list as known; only a pass that throws is excused (repeatable)",
      collect,
    )
    .addOption(new Option("--replay <files-or-folders...>", "check these reproducers instead").conflicts(generating))
    .addOption(
      new Option("--merge <folders...>", "combine the output of all shards instead").conflicts([
        ...generating,
        "replay",
      ]),
    )
    .action(async (flags: FuzzFlags) => {
      const { fuzz } = await import("../fuzzing/fuzz.js");
      await fuzz(flags);
    });
}
