import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, wholeNumber } from "../flags.js";
import type { RunFlags } from "../running/prepare.js";

type Pairs = readonly (readonly [string, string])[];

function collectVariable(text: string, earlier: Pairs = []): Pairs {
  const [name, value = process.env[name]] = text.split(/=(.*)/s);
  if (name === "") throw new InvalidArgumentError("Expected NAME=VALUE or NAME.");
  if (value === undefined) throw new InvalidArgumentError("No such variable is set; give it a value with NAME=VALUE.");
  return [...earlier, [name, value]];
}

function collectFolder(text: string, earlier: Pairs = []): Pairs {
  const [path, name = path] = text.split(/::(.*)/s);
  if (path === "" || name === "") throw new InvalidArgumentError("Expected FOLDER or FOLDER::NAME.");
  if (earlier.some(([other]) => other === name)) throw new InvalidArgumentError("Another folder has that name.");
  if (!existsSync(`${path}/`)) throw new InvalidArgumentError("There is no such folder.");
  return [...earlier, [name, path]];
}

/** The flags of the commands that execute a module. The command's own arguments must be declared first. */
export function addExecutionFlags(command: Command): Command {
  const engine = new Option("--engine <name>", "what runs it (default: wasmtime, or v8 for legacy exceptions)");
  return command
    .argument("[arguments...]", "the command line of a WASI program, after --")
    .option("--invoke <call>", "call an export, as in 'sum 1 2'; calls share one instance (repeatable)", collect)
    .addOption(engine.choices(["interpreter", "wasmtime", "v8"]))
    .option("--fuel <n>", "stop a call after about n operators", wholeNumber(1))
    .option("--stdin <file>", "what the program reads as its standard input")
    .option("--env <name[=value]>", "set a variable for the program, or pass one on (repeatable)", collectVariable)
    .option(
      "--dir <folder[::name]>",
      "let a WASI program use a folder, and nothing outside it (repeatable)",
      collectFolder,
    );
}

export function addCommandFlag(command: Command): Command {
  const option = new Option("--command <line>", "run your own Node script or tests, with the module swapped in");
  return command.addOption(option.conflicts(["invoke", "engine", "fuel", "dir"])).hook("preAction", () => {
    const line: string | undefined = command.opts().command;
    if (line?.trim() === "") command.error("error: --command is empty");
    if (line !== undefined && command.processedArgs.at(-1).length > 0) {
      command.error("error: --command takes the whole command line as one word, as in --command 'node work.js'");
    }
  });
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
  addExecutionFlags(command)
    .option("--time", "print how long each call took")
    .action(async (input: string, args: string[], flags: RunFlags) => {
      const { run } = await import("../running/run.js");
      await run(input, args, flags);
    });
}
