import { type Command, InvalidArgumentError } from "commander";
import type { VerifyFlags } from "../command/verify.js";
import { messageOf } from "../failure.js";
import { addCommandFlag, addExecutionFlags } from "./run.js";

function collectPattern(text: string, earlier: readonly RegExp[] = []): RegExp[] {
  try {
    return [...earlier, new RegExp(text, "gm")];
  } catch (error) {
    throw new InvalidArgumentError(`${messageOf(error)}.`);
  }
}

export function addVerifyCommand(program: Command): void {
  const command = program
    .command("verify")
    .summary("check that two modules behave the same")
    .description(
      "With --command, run that with each module, and compare its output and exit status. Otherwise make the same " +
        "calls on both, and compare results, traps, exceptions, output, exit status, files, host calls, and the " +
        "memories, globals and tables that they export or import. Without --invoke it calls _start. Both sides get " +
        "the same repeatable WASI preview 1, their own copy of each --dir, and the same stubs for other imports.",
    )
    .argument("<first>", ".wasm, .wat or .rir file")
    .argument("<second>", "the module to compare it with");
  addExecutionFlags(addCommandFlag(command))
    .option(
      "--ignore <pattern>",
      "leave this regular expression out of a command's output (repeatable)",
      collectPattern,
    )
    .action(async (first: string, second: string, args: string[], flags: VerifyFlags) => {
      if (flags.command !== undefined) {
        const { verifyCommand } = await import("../command/verify.js");
        return verifyCommand([first, second], flags);
      }
      if (flags.ignore !== undefined) command.error("error: --ignore needs --command");
      const { verify } = await import("../running/verify.js");
      await verify(first, second, args, flags);
    });
}
