import type { Command } from "commander";
import type { RunFlags } from "../running/prepare.js";
import { addExecutionFlags, addWasiFlags } from "./run.js";

export function addVerifyCommand(program: Command): void {
  const command = program
    .command("verify")
    .summary("check that two modules behave the same")
    .description(
      "Make the same calls on two modules, and compare results, traps, exceptions, output, exit status, host calls, " +
        "and the memories, globals and tables that they export or import. Without --invoke it calls _start. " +
        "Both sides get the same repeatable WASI preview 1, and the same stubs for other imports.",
    )
    .argument("<first>", ".wasm, .wat or .rir file")
    .argument("<second>", "the module to compare it with");
  addWasiFlags(addExecutionFlags(command)).action(
    async (first: string, second: string, args: string[], flags: RunFlags) => {
      const { verify } = await import("../running/verify.js");
      await verify(first, second, args, flags);
    },
  );
}
