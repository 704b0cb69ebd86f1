import type { Command } from "commander";

export function addNewPluginCommand(program: Command): void {
  program
    .command("new-plugin")
    .summary("start a package for a pass of your own")
    .description("Write a TypeScript package with a small working pass, its tests and a nightly fuzzing workflow.")
    .argument("<name>", "the new folder, which also names the pass")
    .action(async (name: string) => {
      const { newPlugin } = await import("../scaffold/new-plugin.js");
      await newPlugin(name);
    });
}
