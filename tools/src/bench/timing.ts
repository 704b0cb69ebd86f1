import { createHash } from "node:crypto";
import {
  type Argument,
  type EngineName,
  formatOutcome,
  type Instance,
  loadEngine,
  type Store,
  type StoreOptions,
  takeTurns,
} from "@reknit/engines";

export function mapValues<Name extends string, From, To>(
  record: Readonly<Record<Name, From>>,
  convert: (value: From, name: Name) => To,
): Record<Name, To> {
  const entries = Object.entries(record) as [Name, From][];
  return Object.fromEntries(entries.map(([name, value]) => [name, convert(value, name)])) as Record<Name, To>;
}

/** The CPU times of each contender, in milliseconds, by round. */
type Rounds<Name extends string> = Record<Name, number[]>;

/** The contenders take turns. A run should last 20 ms or more. */
export async function timeRounds<Name extends string>(
  contenders: Readonly<Record<Name, () => unknown>>,
  rounds = 9,
): Promise<Rounds<Name>> {
  const names = Object.keys(contenders) as Name[];
  const timed = names.map((name) => async (): Promise<number> => {
    const before = process.cpuUsage();
    await contenders[name]();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  const times = await takeTurns(timed, rounds);
  return mapValues(contenders, (_, name) => times[names.indexOf(name)]);
}

export function leastTimes<Name extends string>(times: Rounds<Name>): Record<Name, number> {
  return mapValues(times, (own) => Math.min(...own));
}

/** The least CPU time of each contender, in milliseconds. */
export async function bestTimes<Name extends string>(
  contenders: Readonly<Record<Name, () => unknown>>,
  rounds?: number,
): Promise<Record<Name, number>> {
  return leastTimes(await timeRounds(contenders, rounds));
}

/**
 * Each contender's time over that of `input`, as the median of the rounds' ratios. For small differences: a shared
 * machine has fast spells, and one of them would decide a ratio of best times.
 */
export function medianRatios<Name extends string>(times: Rounds<Name | "input">): Record<Name | "input", number> {
  return mapValues(times, (own) => {
    const ratios = own.map((time, round) => time / times.input[round]);
    return ratios.sort((a, b) => a - b)[Math.floor(ratios.length / 2)];
  });
}

export interface ExportRun {
  readonly name: string;
  readonly args?: readonly Argument[];
  /** Prepares each instance once, untimed. */
  setup?(instance: Instance): void;
  /** How many calls make one timed run. */
  readonly repeat?: number;
  readonly rounds?: number;
  /**
   * Whether the modules must leave the same memory as the first, or the names of those that must. Modules from different
   * builds lay theirs out differently. On by default.
   */
  readonly compareMemory?: boolean | readonly string[];
}

/**
 * Times one export of each module under wasmtime, as `bestTimes` does. Throws unless every call returns, and all the
 * modules give the same results and end with the same exported memories.
 */
export async function timeExport<Name extends string>(
  modules: Readonly<Record<Name, Uint8Array>>,
  run: ExportRun,
): Promise<Record<Name, number>> {
  const [times] = await timeExports(modules, [run]);
  return leastTimes(times);
}

/** The same for several runs in turn, on one instance of each module. Gives every round's times. */
export async function timeExports<Name extends string>(
  modules: Readonly<Record<Name, Uint8Array>>,
  runs: readonly ExportRun[],
  options?: StoreOptions,
  engineName: EngineName = "wasmtime",
): Promise<Rounds<Name>[]> {
  const engine = await loadEngine(engineName);
  // A store each, so that one module's readings of a repeatable clock do not move another's.
  const stores = mapValues(modules, () => engine.createStore(options));
  try {
    const instances = mapValues(modules, (bytes, name) => stores[name].instantiate(bytes));
    const times: Rounds<Name>[] = [];
    for (const run of runs) times.push(await timeCalls(instances, run));
    return times;
  } finally {
    for (const store of Object.values<Store>(stores)) store.dispose();
  }
}

async function timeCalls<Name extends string>(
  instances: Record<Name, Instance>,
  run: ExportRun,
): Promise<Rounds<Name>> {
  const sides = mapValues(instances, (instance, label) => {
    run.setup?.(instance);
    return { label, instance, results: [] as string[] };
  });
  const contenders = mapValues(sides, ({ label, instance, results }) => (): void => {
    for (let left = run.repeat ?? 1; left > 0; left--) {
      const outcome = instance.call(run.name, run.args);
      if (outcome.kind !== "returned") throw new Error(`${run.name} of ${label} ${formatOutcome(outcome)}`);
      results.push(formatOutcome(outcome));
    }
  });
  const times = await timeRounds(contenders, run.rounds);
  const [first, ...others] = Object.values<(typeof sides)[Name]>(sides);
  const { compareMemory = true } = run;
  for (const other of others) {
    const pair = `${first.label} and ${other.label}`;
    if (other.results.join() !== first.results.join())
      throw new Error(`${pair} give different results for ${run.name}`);
    const isCompared = typeof compareMemory === "boolean" ? compareMemory : compareMemory.includes(other.label);
    if (isCompared && memoryDigest(other.instance) !== memoryDigest(first.instance)) {
      throw new Error(`${pair} leave different memory`);
    }
  }
  return times;
}

function memoryDigest(instance: Instance): string {
  const hash = createHash("sha256");
  for (const entry of instance.exports.values()) if (entry.kind === "memory") hash.update(entry.read());
  return hash.digest("hex");
}
