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

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .summary("call a module's exports")
    .description(
      "Call a module's exports and print their results, a line each. Without --invoke it calls _start. " +
        "Wasmtime supplies WASI preview 1; other imports get stubs.",
    )
    .argument("<input>", ".wasm, .wat or .rir file");
  addExecutionFlags(command)
    .option("--time", "print how long each call took")
    .action(async (input: string, flags: RunFlags) => {
      const { run } = await import("../running/run.js");
      await run(input, flags);
    });
}
