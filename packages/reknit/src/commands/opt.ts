import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, commaList, wholeNumber } from "../flags.js";
import type { CommandFlags } from "../opt/flags.js";
import type { Preset } from "../passes/built-in.js";
import { supervise } from "../supervise.js";

function parseLevel(level: string): Preset {
  if (level === "s" || level === "z") return `-O${level}`;
  if (/^[1-4]$/.test(level)) return "-O";
  throw new InvalidArgumentError("Use -O for speed, or -Os or -Oz for size.");
}

function parsePercent(text: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(text)) throw new InvalidArgumentError("It must be a percentage, such as 5 or 2.5.");
  return Number.parseFloat(text);
}

export function addOptCommand(program: Command): void {
  program
    .command("opt")
    .summary("optimize a module")
    .description(
      "Optimize modules, or each core module of a component. A function that no pass changes keeps its bytes.",
    )
    .argument("<inputs...>", ".wasm, .wat or .rir files; several need --out-dir")
    .option("-o, --output <file>", "where to write the .wasm; it may be a binary input, or - for standard output")
    .addOption(new Option("--out-dir <folder>", "write each input's module there, as NAME.wasm").conflicts("output"))
    .optionsGroup("Passes:")
    .option("-O", "optimize for speed (the default); -Os for size at little cost in time; -Oz for size at any cost")
    .addOption(new Option("--level <level>").argParser(parseLevel).hideHelp())
    .option(
      "--passes <names>",
      "run these passes, in this order, each for its own goal; none runs only --plugin",
      commaList,
    )
    .option("--plugin <file-or-package>", "add a pass; it runs last unless --passes places it (repeatable)", collect)
    .option("--option <pass.option=value>", "set a pass's option; `reknit passes` lists them (repeatable)", collect)
    .option("--profile <file>", "use these counts, from `reknit profile`; several are added up (repeatable)", collect)
    .option(
      "--max-growth <percent>",
      "how much the module may grow (default: 10, or 5 for a large module with a profile)",
      parsePercent,
    )
    .option(
      "--only <pattern>",
      "change only these functions: a name with * and ?, an index or a range (repeatable)",
      collect,
    )
    .option("--skip <pattern>", "leave these functions alone (repeatable)", collect)
    .option("--config <file>", "read this config file (default: reknit.config.js or .ts, if there is one)")
    .option("--no-config", "read no config file")
    .optionsGroup("Output:")
    .option("--rewrite-all", "lower every function anew, changed or not")
    .addOption(new Option("--exceptions <encoding>", "convert exception handling").choices(["legacy", "exnref"]))
    .option("--simd", "allow SIMD in the output, even if the input has none")
    .option("--branch-hints", "write the profile's biases as branch hints, also for unchanged functions")
    .option("--threads <n>", "threads to use (default: by the amount of work and the cores)", wholeNumber(1))
    .option("--cache <folder>", "keep work there, so that a rebuild pays only for what changed")
    .optionsGroup("Debug information (follows the code by default):")
    .option("--source-map <file>", "the input's source map (default: what its sourceMappingURL names)")
    .option("--external-debug-info <file>", "the input's DWARF file (default: what its external_debug_info names)")
    .option("--keep-debug", "fail rather than drop what cannot be carried over")
    .addOption(new Option("--strip-debug", "drop DWARF and the links to debug files").conflicts("keepDebug"))
    .optionsGroup("Assumptions (none by default):")
    .option("--traps-never-happen", "let passes move or drop operations that could trap")
    .option("--fast-math", "let passes reassociate float operations")
    .option("--last-page-unused", "let passes assume that a 32-bit memory never grows into its very last page")
    .addOption(
      new Option("--last-page-used", "do not assume that, whatever the config says").conflicts("lastPageUnused"),
    )
    .optionsGroup("Seeing what happened:")
    .option("--remarks <file>", "write what each pass did and why it refused, as JSON")
    .option("--print-remarks", "print the same, each with its file and line")
    .option("--report <file.html>", "write one page of what changed and what to change")
    .option("--print-after <names>", "print each function that these passes change; or all", commaList)
    .option("--time-passes", "print the time that each pass took")
    .option("--bisect-limit <n>", "keep only the first n changes, to find one that is wrong", wholeNumber(0))
    .option("-q, --quiet", "print no summary")
    .action((inputs: string[], flags: CommandFlags) =>
      supervise(inputs, async () => (await import("../opt/opt.js")).opt(inputs, flags)),
    );
}

/** `-Os` is one word to a user, but would be `-O -s` to the parser. */
export function spellOutLevels(args: readonly string[]): string[] {
  if (args[0] !== "opt" && args[0] !== "guards") return [...args];
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.map((arg, at) => (at < end && /^-O\w+$/.test(arg) ? `--level=${arg.slice(2)}` : arg));
}
