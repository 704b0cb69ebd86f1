import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { optimize } from "@reknit/driver";
import { buildFunction, type Module, PassError, parseModule, printModule, VerifyError } from "@reknit/ir-core";
import { Failure } from "../failure.js";
import { type Input, modulesOf } from "../files/read-input.js";
import { shellWord } from "../shell.js";
import { assumptionArguments } from "./assumptions.js";
import type { OptFlags, ResolvedOptions } from "./flags.js";

/** Saves a small module on which the pass fails the same way, and says how to replay it. */
export function explainPassFault(error: PassError, input: Input, flags: OptFlags, options: ResolvedOptions): Failure {
  const stillFails = (text: string): boolean => {
    try {
      optimize(parseModule(text), options);
      return false;
    } catch (again) {
      return again instanceof PassError && again.pass === error.pass;
    }
  };
  const small = modulesOf(input)
    .map((module) => printModule(isolate(module, error.functionIndex), { offsets: true }))
    .find(stillFails);
  const content = small ?? (input.format === "wasm" ? input.bytes : input.text);
  const path = join(
    mkdtempSync(join(tmpdir(), "reknit-")),
    `reproducer.${typeof content === "string" ? "rir" : "wasm"}`,
  );
  writeFileSync(path, content);

  const { cause } = error;
  const frames =
    cause instanceof Error && !(cause instanceof VerifyError) ? (cause.stack?.match(/^ +at .*/gm) ?? []) : [];
  const replay = ["reknit", "opt", path, "-o", `${path}.out.wasm`, ...pipelineArguments(flags)]
    .map(shellWord)
    .join(" ");
  return new Failure(1, [error.message, ...frames.slice(0, 5), `reproducer: ${path}`, `replay: ${replay}`].join("\n"));
}

/** Empties every function but one, and drops what code cannot depend on. */
function isolate(module: Module, functionIndex: number | undefined): Module {
  for (const handle of module.functions) {
    if (handle.import === undefined && handle.index !== functionIndex) {
      buildFunction(module, handle, (builder) => builder.unreachable());
    }
  }
  for (const segment of module.data) segment.bytes = new Uint8Array();
  module.customSections = [];
  return module;
}

function pipelineArguments(flags: OptFlags): string[] {
  return [
    flags.level ?? (flags.O ? "-O" : []),
    flags.maxGrowth === undefined ? [] : ["--max-growth", String(flags.maxGrowth)],
    (flags.only ?? []).flatMap((pattern) => ["--only", pattern]),
    (flags.skip ?? []).flatMap((pattern) => ["--skip", pattern]),
    flags.passes === undefined ? [] : ["--passes", flags.passes.join(",")],
    (flags.plugin ?? []).flatMap((plugin) => ["--plugin", plugin]),
    (flags.option ?? []).flatMap((option) => ["--option", option]),
    flags.config === undefined ? [] : flags.config === false ? ["--no-config"] : ["--config", flags.config],
    (flags.profile ?? []).flatMap((profile) => ["--profile", profile]),
    flags.simd ? "--simd" : [],
    assumptionArguments(flags),
  ].flat();
}
