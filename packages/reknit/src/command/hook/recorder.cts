// Saves the counters of this thread's instances: at its exit, on request, and now and then in case it is killed unasked.
import childProcess = require("node:child_process");
import threads = require("node:worker_threads");
import intercept = require("./intercept.cjs");
import interrupts = require("./interrupt.cjs");
import requestSaves = require("./requests.cjs");

import type Session = require("./session.cjs");

const POLL_MILLISECONDS = 20;
/** Unasked, a thread rests this many times as long as its last save took, and at least `REST_MILLISECONDS`. */
const REST_FACTOR = 20;
const REST_MILLISECONDS = 100;
/** Older instances are saved and left to the garbage collector, since each keeps its memory alive. */
const MAX_HELD = 100;
const SERVE = "reknit.serve";
const SERVE_EXPRESSION = `globalThis[Symbol.for("${SERVE}")]?.()`;

const { pid, uptime } = process;
const { isMainThread, threadId } = threads;

interface Instance {
  readonly exports: Readonly<Record<string, unknown>>;
}

interface Recorded {
  readonly file: string;
  readonly instance: WeakRef<Instance>;
  /** The sum of its counters at the last save. */
  total: number;
}

class Recorder {
  readonly #thread = `${pid}-${threadId}`;
  readonly #recorded = new Set<Recorded>();
  readonly #held: [Recorded, Instance][] = [];
  #instanceCount = 0;
  #nextSave = 0;
  #isSaving = false;
  #interrupting: { disconnect(): void } | undefined;

  constructor(
    private readonly session: Session,
    private readonly counters: NonNullable<Session.Plan["counters"]>,
  ) {
    Object.defineProperty(globalThis, Symbol.for(SERVE), { value: () => this.#serve() });
    setInterval(() => this.#poll(), POLL_MILLISECONDS).unref();
    this.#saveAtExit();
    this.#askBeforeKilling();
  }

  add(instance: Instance): void {
    if (this.#instanceCount === 0) {
      this.session.write(`${this.#thread}.live`);
      if (isMainThread) interrupts.watchMainThread(this.session.folder, `${this.#thread}.request`, SERVE_EXPRESSION);
    }
    const recorded = {
      file: `${this.#thread}-${this.#instanceCount++}.counts`,
      instance: new WeakRef(instance),
      total: 0,
    };
    this.#recorded.add(recorded);
    if (this.#held.push([recorded, instance]) > MAX_HELD) this.#save(this.#held.splice(0, 1).map(([each]) => each));
  }

  #saveAtExit(): void {
    const finish = (): void => {
      this.#save();
      if (this.#instanceCount > 0) this.session.write(`${this.#thread}.saved`);
      this.session.remove(`${this.#thread}.live`);
      if (isMainThread) this.#request((other) => other === pid);
    };
    // Before the program's own listeners, which may not return, and after them, since they may call the module.
    process.on("exit", finish);
    intercept(process, "emit", (proceed, args) => {
      const result = proceed(...args);
      if (args[0] === "exit" && process.listenerCount("exit") > 1) finish();
      return result;
    });
  }

  #askBeforeKilling(): void {
    intercept(process, "kill", (proceed, [target, signal]) => {
      // Which processes are in a group is not known.
      if (signal !== 0) this.#request((other) => other === Number(target) || target <= 0);
      return proceed(target, signal);
    });
    intercept(childProcess.ChildProcess.prototype, "kill", (proceed, args, child) => {
      if (args[0] !== 0) this.#request((other) => other === child.pid);
      return proceed(...args);
    });
    intercept(threads.Worker.prototype, "terminate", (proceed, args, { threadId: ended }) => {
      this.#request((other, id) => other === pid && id === ended);
      this.session.remove(`${pid}-${ended}.live`);
      return proceed(...args);
    });
    process.on("worker", (worker) => {
      const marker = `${pid}-${worker.threadId}.live`;
      worker.once("exit", () => this.session.remove(marker));
    });
  }

  #request(wanted: (pid: number, id: number) => boolean): void {
    requestSaves(this.session, wanted, () => this.#serve());
    this.#stopInterrupting();
  }

  #poll(): void {
    this.#serve();
    if (this.#interrupting && !this.#areWorkersAsked()) this.#stopInterrupting();
    if (uptime() < this.#nextSave) return;
    const before = uptime();
    this.#save();
    this.#nextSave = uptime() + Math.max(REST_FACTOR * (uptime() - before), REST_MILLISECONDS / 1000);
  }

  #serve(): void {
    if (this.#isSaving || !this.session.has(`${this.#thread}.request`)) return;
    this.#save();
    if (this.#instanceCount > 0) this.session.write(`${this.#thread}.saved`);
    this.session.remove(`${this.#thread}.request`);
    if (!isMainThread || !this.#areWorkersAsked()) return;
    this.#stopInterrupting();
    this.#interrupting = interrupts.inWorkers(SERVE_EXPRESSION);
  }

  #areWorkersAsked(): boolean {
    return this.session.list().some((name) => name.startsWith(`${pid}-`) && name.endsWith(".request"));
  }

  #stopInterrupting(): void {
    this.#interrupting?.disconnect();
    this.#interrupting = undefined;
  }

  #save(some: Iterable<Recorded> = this.#recorded): void {
    const { reader, counterCount } = this.counters;
    this.#isSaving = true;
    for (const recorded of some) {
      const read = recorded.instance.deref()?.exports[reader] as ((position: number) => number) | undefined;
      if (read === undefined) {
        this.#recorded.delete(recorded);
        continue;
      }
      const pairs: number[] = [];
      let total = 0;
      for (let position = 0; position < counterCount; position++) {
        const value = read(position);
        if (value > 0) pairs.push(position, value);
        total += value;
      }
      if (total !== recorded.total) this.session.write(recorded.file, Float64Array.from(pairs));
      recorded.total = total;
    }
    this.#isSaving = false;
  }
}

export = Recorder;
