import { reknitProgram } from "../packages.js";
import { inTemporaryFolder, runProgram } from "./compilers.js";

export interface ProcessCost {
  /** By the clock, from start to exit. */
  readonly seconds: number;
  /** Of all its threads. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

// Node cannot read a child's peak memory. It also parses any extra certificates as it starts, which is no part of a run.
const METER = `import os, resource, subprocess, sys, time
os.environ.pop("NODE_EXTRA_CA_CERTS", None)
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
unit = 1 if sys.platform == "darwin" else 1024
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e6)`;

export function costOfProcess(command: readonly string[], folder: string): ProcessCost {
  const printed = runProgram("python3", ["-c", METER, ...command], folder);
  const [seconds, cpuSeconds, peakMegabytes] = printed.split(" ").map(Number);
  return { seconds, cpuSeconds, peakMegabytes };
}

/** Runs each command in turn, in a folder that holds `in.wasm`, and gives its least time and its greatest memory. */
export function costOfProcesses<Name extends string>(
  input: Uint8Array,
  commands: Readonly<Record<Name, readonly string[]>>,
  rounds: number,
): Record<Name, ProcessCost> {
  return inTemporaryFolder({ "in.wasm": input }, (folder) => {
    const costs = {} as Record<Name, ProcessCost>;
    for (let round = 0; round < rounds; round++) {
      for (const name of Object.keys(commands) as Name[]) {
        const { seconds, cpuSeconds, peakMegabytes } = costOfProcess(commands[name], folder);
        const before = costs[name] ?? { seconds, cpuSeconds, peakMegabytes };
        costs[name] = {
          seconds: Math.min(seconds, before.seconds),
          cpuSeconds: Math.min(cpuSeconds, before.cpuSeconds),
          peakMegabytes: Math.max(peakMegabytes, before.peakMegabytes),
        };
      }
    }
    return costs;
  });
}

/** The command that optimizes `in.wasm` with every function lowered anew. */
export function rewriteCommand(flags: string, nodeFlags: readonly string[] = []): string[] {
  return [
    process.execPath,
    ...nodeFlags,
    reknitProgram,
    "opt",
    "in.wasm",
    "-o",
    "out.wasm",
    "--rewrite-all",
    ...flags.split(" "),
  ];
}
