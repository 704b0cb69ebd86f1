import type { Command } from "commander";
import { collect } from "../flags.js";

export function addPassesCommand(program: Command): void {
  program
    .command("passes")
    .summary("list the passes and their options")
    .description("List the passes and their options. Set one with `reknit opt --option PASS.OPTION=VALUE`.")
    .option("--plugin <file-or-package>", "list this plugin too (repeatable)", collect)
    .option("--config <file>", "list this config file's passes too (default: reknit.config.js or .ts, if there is one)")
    .option("--no-config", "read no config file")
    .action(async (flags: { plugin?: string[]; config?: string | false }) => {
      const { listPasses } = await import("../passes/list.js");
      process.stdout.write(await listPasses(flags.plugin ?? [], flags.config));
    });
}
