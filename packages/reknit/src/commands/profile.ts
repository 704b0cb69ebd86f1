import type { Command } from "commander";
import type { ProfileFlags } from "../profiling/profile.js";
import { supervise } from "../supervise.js";
import { addCommandFlag, addExecutionFlags } from "./run.js";

export function addProfileCommands(program: Command): void {
  const command = program
    .command("profile")
    .summary("run a module and write down which way its branches go")
    .description(
      "Run a module with counters, and write a profile for `opt --profile`. It runs in your own --command, " +
        "by the calls of --invoke, or else from _start. For a browser, see `reknit instrument`.",
    )
    .argument("<input>", ".wasm, .wat or .rir file")
    .requiredOption("-o, --output <file>", "where to write the profile");
  addExecutionFlags(addCommandFlag(command)).action(async (input: string, args: string[], flags: ProfileFlags) => {
    const { checkOutputs } = await import("../files/check-outputs.js");
    // Any word may name a file that the program reads, such as its script.
    const words = [...args, ...(flags.command?.split(/[\s"'<;&|]+/) ?? [])];
    checkOutputs([input, flags.stdin, ...words], [{ path: flags.output, kind: "a profile" }]);
    const { profile } = await import("../profiling/profile.js");
    await profile(input, args, flags);
  });

  program
    .command("instrument")
    .summary("add counters to a module that runs in its own host")
    .description(
      "Write a module that also counts its branches. It needs no new import, so its glue code loads it unchanged; " +
        "recordProfile in @reknit/driver then reads the counts.",
    )
    .argument("<input>", ".wasm, .wat or .rir file")
    .requiredOption("-o, --output <file>", "where to write the .wasm")
    .action((input: string, flags: { output: string }) =>
      supervise([input], async () =>
        (await import("../profiling/instrument.js")).writeInstrumented(input, flags.output),
      ),
    );

  program
    .command("merge-profiles")
    .summary("add up profiles")
    .argument("<profiles...>", "files from `reknit profile`")
    .requiredOption("-o, --output <file>", "where to write the sum; it may be one of the inputs")
    .action(async (paths: string[], flags: { output: string }) => {
      const { mergeProfileFiles } = await import("../profiling/files.js");
      await mergeProfileFiles(paths, flags.output);
    });
}
