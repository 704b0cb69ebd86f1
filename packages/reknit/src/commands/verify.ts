import type { Command } from "commander";
import type { RunFlags } from "../running/prepare.js";
import { addExecutionFlags } from "./run.js";

export function addVerifyCommand(program: Command): void {
  const command = program
    .command("verify")
    .summary("check that two modules behave the same")
    .description(
      "Make the same calls on two modules, and compare results, traps, exceptions, host calls, and the memories, " +
        "globals and tables that they export or import. Imports get the same stubs on both sides.",
    )
    .argument("<first>", ".wasm, .wat or .rir file")
    .argument("<second>", "the module to compare it with");
  addExecutionFlags(command).action(async (first: string, second: string, flags: RunFlags) => {
    const { verify } = await import("../running/verify.js");
    await verify(first, second, flags);
  });
}
