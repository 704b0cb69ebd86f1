import { type ChildProcess, fork } from "node:child_process";
import { InputError } from "@reknit/ir-core";
import type { Job, Report, Setup } from "./protocol.js";

const GC_FLAGS = [
  // One thread each: a campaign already has a process for every core.
  "--single-threaded-gc",
  // Nothing of a case outlives it, and what V8 puts straight into the old space keeps the rest of the case alive.
  "--no-allocation-site-pretenuring",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
];

/** The passes are so much code that optimizing it all takes V8 as long as the first thousand cases do. */
const BRIEF_FLAGS = [
  "--no-turbo-inlining",
  "--always-sparkplug",
  "--no-lazy-feedback-allocation",
  // Node 20 optimizes early. Later releases wait longer, and refuse this flag.
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=600000"] : []),
];

/** How a job ended, if not as it should. */
export interface Death {
  readonly kind: "crash" | "hang";
  readonly message: string;
}

/** The campaign was stopped while a job was under way. */
export class Stopped extends Error {}

/** A child process that does one job at a time, and is replaced if it dies. Threads would not survive native code. */
export class WorkerProcess {
  /** Of all its processes so far. */
  cpuSeconds = 0;
  residentBytes = 0;
  #child: ChildProcess | undefined;
  #spentBefore = 0;
  #errorOutput = "";

  constructor(
    private readonly setup: Setup,
    private readonly timeoutSeconds: number,
    private readonly signal: AbortSignal | undefined,
    /** Whether it will end within minutes, before fully optimized code would repay its making. */
    private readonly isBrief: boolean,
  ) {}

  async perform(job: Job, onReport: (report: Report) => void): Promise<Death | undefined> {
    if (this.#child === undefined) await this.#start();
    return this.#request(job, onReport, this.timeoutSeconds);
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
    this.#spentBefore = this.cpuSeconds;
  }

  async #start(): Promise<void> {
    const stdio = ["ignore", "ignore", "pipe", "ipc"] as const;
    this.#child = fork(new URL("./worker.js", import.meta.url), {
      execArgv: [...GC_FLAGS, ...(this.isBrief ? BRIEF_FLAGS : [])],
      serialization: "advanced",
      stdio: [...stdio],
    });
    this.#errorOutput = "";
    this.#child.stderr?.on("data", (chunk: Buffer) => {
      this.#errorOutput = (this.#errorOutput + chunk).slice(-2000);
    });
    // The first start on a machine also fetches wasmtime.
    const death = await this.#request({ kind: "setup", setup: this.setup }, () => {}, 600);
    if (death) throw new Error(`a worker could not start: ${death.message}`);
  }

  #request(job: Job, onReport: (report: Report) => void, seconds: number): Promise<Death | undefined> {
    const child = this.#child as ChildProcess;
    return new Promise((resolve, reject) => {
      const finish = (result: Death | Error | undefined): void => {
        clearTimeout(watchdog);
        child.off("message", onMessage).off("close", onClose).off("error", finish);
        this.signal?.removeEventListener("abort", onAbort);
        if (result !== undefined) this.stop();
        if (result instanceof Error) reject(result);
        else resolve(result);
      };
      const onMessage = (report: Report): void => {
        watchdog.refresh();
        if (report.kind === "done") {
          this.cpuSeconds = this.#spentBefore + report.cpuSeconds;
          this.residentBytes = report.residentBytes;
          finish(undefined);
        } else if (report.kind === "refused") finish(new (report.isInputError ? InputError : Error)(report.message));
        else onReport(report);
      };
      const onClose = (status: number | null, signal: string | null): void => {
        const message = `the process ended with ${signal ?? `status ${status}`}\n${this.#errorOutput}`.trim();
        finish(signal === "SIGINT" || signal === "SIGTERM" ? new Stopped() : { kind: "crash", message });
      };
      const onAbort = (): void => finish(new Stopped());
      const watchdog = setTimeout(() => finish({ kind: "hang", message: `no answer in ${seconds} s` }), seconds * 1000);
      child.on("message", onMessage).on("close", onClose).on("error", finish);
      this.signal?.addEventListener("abort", onAbort);
      if (this.signal?.aborted) onAbort();
      // If the process is already gone, its `close` says why.
      else child.send(job, () => {});
    });
  }
}
