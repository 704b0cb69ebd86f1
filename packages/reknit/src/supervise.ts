// V8 ends a process that fills its heap, and nothing in that process can step in. Even a worker's limit does not hold
// against one large allocation. So a command whose input could need that much runs again as a child, and is watched.
import { existsSync, statSync } from "node:fs";
import { Failure } from "./failure.js";
import { namedDescriptor } from "./files/destination.js";
import { SIGNALS } from "./files/hold-signals.js";
import { writeAll } from "./files/standard-output.js";

/** Above what any input is known to need: for a start, and for each of its bytes. */
const MOST_HEAP = { base: 256 * 2 ** 20, perByte: 4096 };
/** In a child: its parent's process id, and the descriptor that has the user's standard error. */
const VARIABLE = "REKNIT_SUPERVISOR";
const V8_REPORT = /^(FATAL ERROR: .*(out of memory|Allocation failed)|# Fatal .*(out of memory|OOM|invalid size))/m;

let supervisor: number | undefined;

/** Runs `work`, which must be all that this process's command does, so that running out of memory is a `Failure`. */
export async function supervise(inputs: readonly string[], work: () => Promise<void>): Promise<void> {
  const inherited = process.env[VARIABLE];
  if (inherited !== undefined) {
    delete process.env[VARIABLE];
    const [parent, descriptor] = inherited.split(" ").map(Number);
    supervisor = parent;
    adoptStandardError(descriptor);
    return work();
  }
  const limit = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  const need = MOST_HEAP.base + MOST_HEAP.perByte * Math.max(...inputs.map(sizeOf));
  // A debugger or a profiler is there to see the work.
  if (need < limit || process.execArgv.some((flag) => /^--(inspect|(cpu-|heap-)?prof)/.test(flag))) return work();

  const { status, signal, report } = await runAgain();
  const subject = inputs.map((path) => (path === "-" ? "standard input" : path)).join(", ");
  if (status !== 0 && V8_REPORT.test(report.toString("latin1"))) {
    const mebibytes = Math.round(limit / 2 ** 20);
    const advice = `Allow more, as with NODE_OPTIONS=--max-old-space-size=${2 * mebibytes}`;
    throw new Failure(2, `${subject}: out of memory: Node's heap of ${mebibytes} MiB is full. ${advice}`);
  }
  process.stderr.write(report);
  if (signal === "SIGKILL") throw new Failure(2, `${subject}: killed, most likely because the system is out of memory`);
  if (signal !== null) process.kill(process.pid, signal);
  process.exitCode = status ?? 1;
}

/** A signal that kills the supervisor outright does not reach its child, which must not go on to write files. */
export function exitIfOrphaned(): void {
  if (supervisor !== undefined && process.ppid !== supervisor) process.exit(1);
}

/** A stream could hold anything. What is wrong with a path is for the command to say. */
function sizeOf(path: string): number {
  if (path === "-") return Infinity;
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFIFO() ? Infinity : Number(stats.size);
  } catch {
    return 0;
  }
}

/** The child's own standard error, where V8 reports, comes back as `report`. */
function runAgain(): Promise<{ status: number | null; signal: NodeJS.Signals | null; report: Buffer }> {
  const named = process.argv.flatMap((word) => namedDescriptor(word.replace(/^--[\w-]+=/, "")) ?? []).filter(isOpen);
  const spare = Math.max(2, ...named) + 1;
  const passedOn = Array.from({ length: spare - 3 }, (_, at) => (named.includes(at + 3) ? at + 3 : "ignore"));
  const child = process
    .getBuiltinModule("node:child_process")
    .spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
      stdio: [0, 1, "pipe", ...passedOn, 2],
      env: { ...process.env, [VARIABLE]: `${process.pid} ${spare}` },
    });
  const chunks: Buffer[] = [];
  child.stderr?.on("data", (chunk) => chunks.push(chunk));
  const forward = (signal: NodeJS.Signals): unknown => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once("close", (status, signal) => {
      for (const each of SIGNALS) process.off(each, forward);
      resolve({ status, signal, report: Buffer.concat(chunks) });
    });
  });
}

const isOpen = (descriptor: number): boolean => existsSync(`/dev/fd/${descriptor}`);

function adoptStandardError(descriptor: number): void {
  const [{ isatty, WriteStream }, { Writable }] = [
    process.getBuiltinModule("node:tty"),
    process.getBuiltinModule("node:stream"),
  ];
  const write = (chunk: Buffer, _encoding: string, done: () => void): void => {
    writeAll(descriptor, chunk);
    done();
  };
  Object.defineProperty(process, "stderr", {
    value: isatty(descriptor) ? new WriteStream(descriptor) : new Writable({ write }),
  });
}
