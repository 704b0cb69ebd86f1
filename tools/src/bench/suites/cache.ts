import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { EncodedBody } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import { reknitProgram } from "../../packages.js";
import { workloadNamed } from "../../workloads/index.js";
import { inTemporaryFolder } from "../compilers.js";
import { geometricMean, table } from "../figures.js";
import { costOfProcess, type ProcessCost } from "../processes.js";
import type { Suite } from "../suite.js";

const MODULE = "Photon";
const SPREAD = 5;
const [NOP, END] = [0x01, 0x0b];

/** Makes one function a byte longer, which also moves all the code after it. */
function edit(input: Uint8Array, index: number): Uint8Array {
  const module = readModule(input);
  const handle = module.functions[index];
  const body = handle.body as EncodedBody;
  const bytes = Buffer.concat([body.bytes.subarray(0, -1), Uint8Array.of(NOP, END)]);
  module.setBody(handle, {
    ...body,
    bytes,
    lift: () => body.lift(),
    references: () => body.references(),
    usesExceptionEncoding: body.usesExceptionEncoding,
  });
  return wasmTarget().emit(module);
}

/** Some functions that are spread evenly over the module, then the largest, and the one with the most callers. */
function chooseEdits(input: Uint8Array): number[] {
  const defined = readModule(input).functions.flatMap(({ index, body }) =>
    body?.kind === "encoded" ? { index, body, callers: 0 } : [],
  );
  for (const { body } of defined) {
    for (const callee of new Set(body.outline?.calls.map(({ callee }) => callee))) {
      if (callee.kind === "function" && callee.import === undefined) defined[callee.index - defined[0].index].callers++;
    }
  }
  return [
    ...Array.from({ length: SPREAD }, (_, at) => defined[Math.floor(((at + 0.5) / SPREAD) * defined.length)]),
    defined.reduce((a, b) => (b.body.bytes.length > a.body.bytes.length ? b : a)),
    defined.reduce((a, b) => (b.callers > a.callers ? b : a)),
  ].map(({ index }) => index);
}

interface Costs {
  readonly cold: ProcessCost;
  readonly filling: ProcessCost;
  readonly warm: readonly ProcessCost[];
}

function measure(input: Uint8Array, progress: (message: string) => void): Costs {
  return inTemporaryFolder({}, (folder) => {
    const path = (name: string): string => join(folder, name);
    const opt = (bytes: Uint8Array, output: string, ...flags: string[]): ProcessCost => {
      progress(output);
      writeFileSync(path("in.wasm"), bytes);
      return costOfProcess([process.execPath, reknitProgram, "opt", "in.wasm", "-o", output, ...flags], folder);
    };
    const filling = opt(input, "first.wasm", "--cache=filled");
    const edited = chooseEdits(input).map((index) => edit(input, index));
    const warm = edited.map((bytes) => {
      rmSync(path("cache"), { recursive: true, force: true });
      cpSync(path("filled"), path("cache"), { recursive: true });
      return opt(bytes, "warm.wasm", "--cache=cache");
    });
    const cold = opt(edited[edited.length - 1], "cold.wasm");
    if (!readFileSync(path("cold.wasm")).equals(readFileSync(path("warm.wasm")))) {
      throw new Error("the cache changes the output");
    }
    return { cold, filling, warm };
  });
}

function row(title: string, { cold, filling, warm }: Costs, clock: "seconds" | "cpuSeconds"): string[] {
  const share = (seconds: number): string => `${Math.round((100 * seconds) / cold[clock])}%`;
  const seconds = warm.map((cost) => cost[clock]);
  const usual = seconds.slice(0, SPREAD);
  return [
    ...[title, `${cold[clock].toFixed(1)} s`, share(filling[clock])],
    ...[`**${share(geometricMean(usual))}**`, share(Math.max(...usual)), ...seconds.slice(SPREAD).map(share)],
  ];
}

export default {
  title: "Rebuilding with the cache",
  async run(progress) {
    const original = workloadNamed(MODULE).original();
    // Writing a module can respell its declarations, so the first build must come from the same writer as the others.
    const input = edit(original, chooseEdits(original)[0]);
    const costs = measure(input, progress);
    const heads = ["Time", "No cache", "Empty cache", "One edit, mean", "Worst", "Largest", "Most called"];
    return `\`reknit opt -O --cache\` on ${MODULE} (${(input.length / 1e6).toFixed(1)} MB) after one function has gained a \`nop\`, as a share of the time
without a cache. Each is one run of a whole process. The edit is made in turn to ${SPREAD} functions spread evenly over the
module, to the largest, and to the one with the most callers, which are all optimized again.

${table(heads, [row("By the clock", costs, "seconds"), row("Of the processor", costs, "cpuSeconds")])}`;
  },
} satisfies Suite;
