import { inspectDebugInfo } from "@reknit/debug-info";
import { reknitProgram } from "../../../packages.js";
import { compileRust, readBeside, reknitOpt } from "../../compilers.js";
import { codeSize, table, times } from "../../figures.js";
import { costOfProcesses, type ProcessCost } from "../../processes.js";
import type { Suite } from "../../suite.js";

const RUNS = ["-O", "-O --threads 1", "--passes none --rewrite-all --only run"];
const ROUNDS = 2;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export default {
  title: "Keeping debug information",
  async run(progress) {
    const source = readBeside(import.meta.url, "collections.rs");
    const input = compileRust({ "in.rs": source }, ["-Copt-level=2", "-g", "-Cstrip=none"]);
    // `--strip-debug` would be no fair peer, since it still reads DWARF for the remarks.
    const bare = reknitOpt(input, "--passes none --strip-debug");
    const rows = RUNS.map((flags) => {
      progress(flags);
      const command = [process.execPath, reknitProgram, "opt", "in.wasm", "-o", "out.wasm", ...flags.split(" ")];
      const run = (wasm: Uint8Array): ProcessCost =>
        costOfProcesses(wasm, { run: [...command, "--keep-debug"] }, 1).run;
      const rounds = Array.from({ length: ROUNDS }, () => [bare, input].map(run));
      const least = (figure: keyof ProcessCost): number[] =>
        [0, 1].map((side) => Math.min(...rounds.map((round) => round[side][figure])));
      const [cpu, clock] = [least("cpuSeconds"), least("seconds")];
      return [
        `\`${flags}\``,
        ...cpu.map((seconds) => `${seconds.toFixed(2)} s`),
        `**${times(cpu[1] / cpu[0])}**`,
        times(clock[1] / clock[0]),
        ...least("peakMegabytes").map((peak) => `${Math.round(peak)} MB`),
      ];
    });
    return `\`reknit opt\` on a Rust program with ${megabytes(codeSize(input))} of code and ${megabytes(inspectDebugInfo(input)?.size ?? 0)} of DWARF, beside the same run on the
module without it. Each figure is the best of ${ROUNDS}. All of the DWARF is written anew however little of the code
changes, so the last run, which changes one function, is the worst case.

${table(["Flags", "CPU without", "CPU with", "CPU time", "By the clock", "Memory without", "Memory with"], rows)}`;
  },
} satisfies Suite;
