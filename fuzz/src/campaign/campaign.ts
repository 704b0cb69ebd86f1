// A campaign hands cases to worker processes, and turns what they report, or their death, into a summary.
import { EventEmitter, once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { allChecks, type StoredCase } from "../case/case.js";
import type { Failing } from "../check/examine.js";
import type { Stage } from "../check/fault.js";
import { findSeedFiles } from "../seeds/files.js";
import { Corpus } from "./corpus.js";
import { type LoadedCase, readCaseFiles, writeWhole } from "./files.js";
import { Findings } from "./findings.js";
import { canShrink } from "./identity.js";
import type { CampaignOptions, CampaignSettings } from "./options.js";
import type { Setup } from "./protocol.js";
import { type CaseResult, isGenerated, type Origin } from "./session.js";
import { Steering } from "./steering.js";
import { countCase, emptySummary, type Summary } from "./summary.js";
import { type Death, Stopped, WorkerProcess } from "./worker-process.js";

const BATCH = 10;

/** A case to check, and the file that it came from. */
interface Task {
  readonly origin: Origin;
  readonly path?: string;
}

/** Runs a campaign, writes `summary.json` and a reproducer for each finding, and returns the summary. */
export function runCampaign(options: CampaignOptions): Promise<Summary> {
  return new Campaign({ ...options, writeFile: options.writeFile ?? writeWhole }).run();
}

class Campaign {
  readonly #summary: Summary;
  readonly #findings: Findings;
  readonly #corpus: Corpus | undefined;
  readonly #workers: WorkerProcess[];
  readonly #halt = new AbortController();
  readonly #started = performance.now();
  readonly #cpuAtStart = process.cpuUsage();
  /** Checked before any case is generated. */
  readonly #waiting: Task[];
  readonly #steering: Steering;
  /** Wakes the workers whose next case cannot be planned until others have finished theirs. */
  readonly #events = new EventEmitter().setMaxListeners(0);
  #nextIndex = 0;
  #hasEnded = false;

  constructor(private readonly options: CampaignSettings) {
    const { seed, passes, shard, generators, checks = allChecks, preload = [], timeoutSeconds = 60 } = options;
    const names = passes.map(({ name }) => name);
    this.#summary = emptySummary(names);
    this.#steering = new Steering(seed, names, options.cases);
    this.#summary.seeds.push(seed);
    if (shard) this.#summary.shards.push(`${shard.index}/${shard.count}`);
    this.#findings = new Findings(this.#summary, options);
    this.#corpus = options.corpus === undefined ? undefined : new Corpus(options.corpus, options.writeFile);
    const corpus = this.#runnable(this.#corpus?.entries ?? []).map((entry) => entry.case);
    this.#waiting = [
      ...(options.replay ?? []).flatMap(readCaseFiles).map((entry) => ({ origin: entry.case, path: entry.path })),
      ...corpus.filter((_, position) => this.#owns(position)).map((origin) => ({ origin })),
    ];
    const seedFiles = options.corpus === undefined ? [] : findSeedFiles(options.corpus);
    const setup: Setup = { seed, passes, preload, generators, checks, corpus, seedFiles };
    const { threads = availableParallelism(), seconds = Infinity, cases = Infinity } = options;
    const isBrief = seconds <= 300 || cases <= 10_000 * threads;
    this.#workers = Array.from(
      { length: threads },
      () => new WorkerProcess(setup, timeoutSeconds, this.#halt.signal, isBrief),
    );
  }

  async run(): Promise<Summary> {
    const { signal, known = [] } = this.options;
    const halt = (): void => this.#halt.abort();
    signal?.addEventListener("abort", halt);
    if (signal?.aborted) halt();
    // A folder that cannot be written should fail now, not after the night's work.
    this.#save();
    try {
      for (const { case: origin, path } of this.#runnable(known.flatMap(readCaseFiles))) {
        const [{ failing }] = await this.#check(this.#workers[0], [{ origin }]);
        if (failing) this.#findings.addKnown(failing, path);
      }
      await Promise.all(this.#workers.map((worker) => this.#work(worker)));
    } catch (error) {
      this.#summary.wasInterrupted = true;
      if (!(error instanceof Stopped)) throw error;
    } finally {
      halt();
      signal?.removeEventListener("abort", halt);
      for (const worker of this.#workers) worker.stop();
      this.#hasEnded = true;
      this.#measure();
    }
    return this.#summary;
  }

  /** The cases that need no pass beyond this campaign's, with only its checks. */
  #runnable(entries: readonly LoadedCase[]): LoadedCase[] {
    const names = new Set(this.options.passes.map(({ name }) => name));
    const { checks = allChecks } = this.options;
    return entries
      .filter((entry) => entry.case.pipeline.every(({ name }) => names.has(name)))
      .map((entry) => ({
        ...entry,
        case: { ...entry.case, checks: entry.case.checks.filter((it) => checks.includes(it)) },
      }));
  }

  async #work(worker: WorkerProcess): Promise<void> {
    for (let tasks = this.#nextBatch(); tasks !== undefined; tasks = this.#nextBatch()) {
      if (tasks.length === 0) {
        await once(this.#events, "checked");
        continue;
      }
      const results = await this.#check(worker, tasks);
      for (const [position, { origin }] of tasks.entries()) {
        if (isGenerated(origin)) this.#steering.report(origin, results[position]);
      }
      this.#events.emit("checked");
      this.#measure();
      for (const [position, result] of results.entries()) await this.#record(worker, tasks[position], result);
      this.options.onProgress?.(this.#summary);
    }
  }

  #owns(index: number): boolean {
    const { shard } = this.options;
    return shard === undefined || index % shard.count === shard.index % shard.count;
  }

  /** Empty if there is nothing to do yet, and undefined at the end. */
  #nextBatch(): Task[] | undefined {
    const { cases = Infinity, seconds = Infinity, maxFindings = Infinity } = this.options;
    if (performance.now() - this.#started >= seconds * 1000 || this.#findings.newCount >= maxFindings) return undefined;
    const tasks = this.#waiting.splice(0, BATCH);
    for (; tasks.length < BATCH && this.#nextIndex < cases; this.#nextIndex++) {
      const isForeign = !this.#owns(this.#nextIndex);
      if (isForeign && !this.#steering.observes(this.#nextIndex)) continue;
      const plan = this.#steering.plan(this.#nextIndex);
      if (plan === undefined) return tasks;
      tasks.push({ origin: { ...plan, isForeign } });
    }
    return tasks.length > 0 ? tasks : undefined;
  }

  /** One result for each task. The case that a worker dies on is a finding, and a new worker takes the rest. */
  async #check(worker: WorkerProcess, tasks: readonly Task[]): Promise<CaseResult[]> {
    const results: CaseResult[] = [];
    while (results.length < tasks.length) {
      const origins = tasks.slice(results.length).map(({ origin }) => origin);
      const death = await worker.perform({ kind: "run", origins }, (report) => {
        if (report.kind === "case") results.push(report);
      });
      if (death === undefined || results.length === tasks.length) break;
      results.push({ marks: [], failing: await this.#explain(worker, tasks[results.length].origin, death) });
    }
    return results;
  }

  async #trace(worker: WorkerProcess, origin: Origin): Promise<Trace> {
    let stored: StoredCase | undefined;
    let place: Trace["place"] = { stage: "original", culprit: "interpreter" };
    const death = await worker.perform({ kind: "trace", origin }, (report) => {
      if (report.kind === "stored") stored = report.case;
      else if (report.kind === "stage") place = { stage: report.stage, culprit: report.culprit };
    });
    if (stored === undefined) {
      throw new Error(
        `${isGenerated(origin) ? `case ${origin.index}` : "a case"} could not be made: ${death?.message}`,
      );
    }
    return { stored, place, death };
  }

  async #explain(worker: WorkerProcess, origin: Origin, first: Death): Promise<Failing> {
    const { stored, place, death } = await this.#trace(worker, origin);
    if (death) return { case: stored, fault: { ...place, ...death } };
    const message = `${first.message}\nIt did not happen again in a new process.`;
    return { case: stored, fault: { kind: first.kind, stage: "original", culprit: "a worker", message } };
  }

  async #record(worker: WorkerProcess, { origin, path }: Task, { marks, failing }: CaseResult): Promise<void> {
    if (isGenerated(origin) && origin.isForeign) return;
    countCase(this.#summary, marks);
    if (failing === undefined) {
      const reached = this.#corpus?.claim(marks) ?? [];
      if (reached.length > 0) this.#corpus?.add((await this.#trace(worker, origin)).stored, reached);
      return;
    }
    const findings = this.#findings;
    const mayShrink = findings.newCount < (this.options.maxFindings ?? Infinity) && !path && canShrink(failing.fault);
    const shrinksFirst = mayShrink && findings.needsShrinkingFirst(failing);
    const finding = findings.add(shrinksFirst ? await this.#shrink(worker, origin, failing) : failing, path);
    if (finding === undefined) return;
    this.#save();
    if (!mayShrink || shrinksFirst) return;
    findings.improve(finding, await this.#shrink(worker, origin, failing), () => this.#save());
  }

  /** A worker that dies while shrinking leaves the case as it was. */
  async #shrink(worker: WorkerProcess, origin: Origin, failing: Failing): Promise<Failing> {
    let best = failing;
    await worker.perform({ kind: "shrink", origin, failing }, (report) => {
      if (report.kind === "shrunk") best = report.failing;
    });
    return best;
  }

  #measure(): void {
    const summary = this.#summary;
    summary.seconds = (performance.now() - this.#started) / 1000;
    const { user, system } = process.cpuUsage(this.#cpuAtStart);
    summary.cpuSeconds = this.#workers.reduce((total, { cpuSeconds }) => total + cpuSeconds, (user + system) / 1e6);
    if (this.#hasEnded || summary.seconds >= 60 * (summary.workerMemory.length + 1)) {
      summary.workerMemory.push(Math.round(Math.max(...this.#workers.map((it) => it.residentBytes)) / 2 ** 20));
      this.#save();
    }
  }

  #save(): void {
    // A killed campaign gets no chance to say so, so the file says it until the end.
    const summary = this.#hasEnded ? this.#summary : { ...this.#summary, wasInterrupted: true };
    this.options.writeFile(join(this.options.out, "summary.json"), `${JSON.stringify(summary, undefined, 2)}\n`);
  }
}

interface Trace {
  readonly stored: StoredCase;
  /** The last step that began. */
  readonly place: { readonly stage: Stage; readonly culprit: string };
  readonly death: Death | undefined;
}
