import { type Command, Option } from "commander";
import { collect, wholeNumber } from "../flags.js";
import type { RunFlags } from "../running/prepare.js";

/** The flags of the commands that execute a module. */
export function addExecutionFlags(command: Command): Command {
  const engine = new Option("--engine <name>", "what runs it (default: wasmtime, or v8 for legacy exceptions)");
  return command
    .option("--invoke <call>", "call an export, as in 'sum 1 2'; calls share one instance (repeatable)", collect)
    .addOption(engine.choices(["interpreter", "wasmtime", "v8"]))
    .option("--fuel <n>", "stop a call after about n operators", wholeNumber(1));
}

/** What a WASI program is given. The command's own arguments must be declared first. */
export function addWasiFlags(command: Command): Command {
  return command
    .argument("[arguments...]", "the command line of a WASI program, after --")
    .option("--stdin <file>", "what a WASI program reads as its standard input");
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .summary("call a module's exports")
    .description(
      "Call a module's exports and print their results, a line each. Without --invoke it calls _start. " +
        "WASI preview 1 is supplied; other imports get stubs.",
    )
    .argument("<input>", ".wasm, .wat or .rir file");
  addWasiFlags(addExecutionFlags(command))
    .option("--time", "print how long each call took")
    .action(async (input: string, args: string[], flags: RunFlags) => {
      const { run } = await import("../running/run.js");
      await run(input, args, flags);
    });
}
