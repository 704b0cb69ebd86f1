import { Command } from "commander";
import { addBenchCommands } from "./commands/bench.js";
import { addFuzzCommand } from "./commands/fuzz.js";
import { addNewPluginCommand } from "./commands/new-plugin.js";
import { addOptCommand, spellOutLevels } from "./commands/opt.js";
import { addPassesCommand } from "./commands/passes.js";
import { addPrintCommand } from "./commands/print.js";
import { addProfileCommands } from "./commands/profile.js";
import { addReduceCommand } from "./commands/reduce.js";
import { addRunCommand } from "./commands/run.js";
import { addVerifyCommand } from "./commands/verify.js";
import { reportFailure } from "./failure.js";
import { checkStandardOutput } from "./files/standard-output.js";
import { version } from "./version.js";

// A command's file only declares it. What it needs beyond that is imported when it runs, to keep start-up short.
const commands = [
  addOptCommand,
  addPrintCommand,
  addRunCommand,
  addVerifyCommand,
  addProfileCommands,
  addBenchCommands,
  addFuzzCommand,
  addReduceCommand,
  addPassesCommand,
  addNewPluginCommand,
];

const EPILOGUE = `
Examples:
  reknit profile app.wasm --command 'node work.js' -o app.profile
  reknit opt app.wasm -o fast.wasm --profile app.profile       for speed; -Os is for size
  reknit verify app.wasm fast.wasm --command 'node work.js'    or --invoke 'run 10'
  reknit bench app.wasm fast.wasm --command 'node work.js'

Inputs are .wasm, .wat or .rir files, or - for standard input.
Exit status: 0; 1 for a mismatch, a trap or a fault in a pass; 2 for bad usage or input, a failed write or too little memory.`;

/** Runs the command line and returns its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  const program = new Command("reknit")
    .description("An SSA optimizer that makes a finished .wasm file faster or smaller, with the same behaviour.")
    .version(version)
    .showHelpAfterError("(add --help for usage)")
    .addHelpText("after", EPILOGUE)
    .exitOverride();
  for (const addCommand of commands) addCommand(program);
  checkStandardOutput();
  try {
    await program.parseAsync(spellOutLevels(args), { from: "user" });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    return reportFailure(error);
  }
}
