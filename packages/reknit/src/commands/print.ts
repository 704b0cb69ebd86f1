import type { Command } from "commander";
import type { PrintFlags } from "../printing/print.js";
import { supervise } from "../supervise.js";

export function addPrintCommand(program: Command): void {
  program
    .command("print")
    .summary("show a module as IR")
    .description("Show a module as .rir text, which every command can read again.")
    .argument("<input>", ".wasm, .wat or .rir file")
    .option("--function <name>", "show one function, by its name, its export name or its index")
    .option("--offsets", "show each instruction's byte offset in the input, as remarks give it")
    .action((input: string, flags: PrintFlags) =>
      supervise([input], async () => (await import("../printing/print.js")).print(input, flags)),
    );
}
