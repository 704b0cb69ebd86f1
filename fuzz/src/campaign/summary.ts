import { InputError } from "@reknit/ir-core";
import type { Fault } from "../check/fault.js";
import { throwSiteOf } from "./identity.js";

const VERSION = 1;

/** A number of cases for each name. */
export type Counts = Record<string, number>;

/** One distinct way in which cases failed. */
export interface Finding extends Fault {
  readonly signature: string;
  /** What sets it apart from other findings with its signature. */
  readonly variant?: string;
  /** A known reproducer with the same signature and no other operators. It may or may not be the same fault. */
  readonly resembles?: string;
  /** The cases that failed in this way. */
  count: number;
  /** Whether its reproducer was given as known. */
  readonly isKnown: boolean;
  /** The reproducer, and the command that replays it. */
  readonly file: string;
  readonly replay: string;
  /** The reproducer's size, constants aside. */
  readonly instructions: number;
  /** How far the campaign had come when it was first seen. */
  readonly after: { readonly cases: number; readonly seconds: number; readonly cpuSeconds: number };
}

/** The content of `summary.json`. Later versions only add fields. */
export interface Summary {
  readonly version: typeof VERSION;
  readonly seeds: number[];
  /** Each as `I/N`. */
  readonly shards: string[];
  /** In the file, also true while the campaign runs, since it may be killed. */
  wasInterrupted: boolean;
  cases: number;
  failures: number;
  seconds: number;
  cpuSeconds: number;
  /** The largest worker's resident memory in MiB, once a minute and at the end. */
  readonly workerMemory: number[];
  /** The cases that each pass changed. */
  readonly fired: Counts;
  /** The cases that each engine ran. */
  readonly engines: Counts;
  readonly generators: Counts;
  readonly features: Counts;
  /** The cases in which a call of the original ended in this way. */
  readonly endings: Counts;
  /** By pass, the cases with each code of remark. */
  readonly applied: Record<string, Counts>;
  readonly missed: Record<string, Counts>;
  /** By pass, the cases in which one of its guards chose the `fast` version, and the `fallback`. */
  readonly guards: Record<string, Counts>;
  readonly findings: Finding[];
}

/** Whether a finding's cases do not count as failures. Nothing excuses one that may be a miscompile. */
export function isExcused(finding: Finding): boolean {
  return finding.isKnown && throwSiteOf(finding) !== undefined;
}

const tables = ["fired", "engines", "generators", "features", "endings", "applied", "missed", "guards"] as const;

export function emptySummary(passes: readonly string[] = []): Summary {
  return {
    version: VERSION,
    seeds: [],
    shards: [],
    wasInterrupted: false,
    cases: 0,
    failures: 0,
    seconds: 0,
    cpuSeconds: 0,
    workerMemory: [],
    fired: Object.fromEntries(passes.map((name) => [name, 0])),
    engines: {},
    generators: {},
    features: {},
    endings: {},
    applied: {},
    missed: {},
    guards: {},
    findings: [],
  };
}

interface Tree {
  [name: string]: number | Tree;
}

function addTree(into: Tree, from: Tree): void {
  for (const [name, item] of Object.entries(from)) {
    if (name === "__proto__") continue;
    const known = Object.hasOwn(into, name) ? into[name] : typeof item === "number" ? 0 : {};
    if (typeof item === "number") into[name] = (known as number) + item;
    else {
      into[name] = known;
      addTree(known as Tree, item);
    }
  }
}

export function countCase(summary: Summary, marks: readonly string[]): void {
  summary.cases++;
  for (const mark of marks) {
    const [table, ...path] = JSON.parse(mark) as [(typeof tables)[number], ...string[]];
    if (!tables.includes(table)) continue;
    addTree(summary[table], path.reduceRight<Tree | number>((inner, name) => ({ [name]: inner }), 1) as Tree);
  }
}

/** One summary for campaigns that ran side by side. Of a finding that several have, it keeps the smallest case. */
export function mergeSummaries(parts: readonly Summary[]): Summary {
  const merged = emptySummary();
  for (const part of parts) {
    for (const seed of part.seeds) if (!merged.seeds.includes(seed)) merged.seeds.push(seed);
    merged.shards.push(...part.shards);
    merged.wasInterrupted ||= part.wasInterrupted;
    merged.seconds = Math.max(merged.seconds, part.seconds);
    for (const total of ["cases", "cpuSeconds"] as const) merged[total] += part[total];
    // A stored summary may have excused more than is safe.
    const unexcused = part.findings.reduce((total, finding) => total + (isExcused(finding) ? 0 : finding.count), 0);
    merged.failures += Math.max(part.failures, unexcused);
    for (const [minute, size] of part.workerMemory.entries()) {
      merged.workerMemory[minute] = Math.max(size, merged.workerMemory[minute] ?? 0);
    }
    for (const table of tables) addTree(merged[table], part[table]);
    for (const finding of part.findings) {
      const position = merged.findings.findIndex((other) => isSameFinding(other, finding));
      const same = merged.findings[position];
      const smaller = same && same.instructions <= finding.instructions ? same : finding;
      merged.findings[same ? position : merged.findings.length] = {
        ...smaller,
        count: finding.count + (same?.count ?? 0),
      };
    }
  }
  return merged;
}

function isSameFinding(a: Finding, b: Finding): boolean {
  return a.signature === b.signature && a.variant === b.variant && a.isKnown === b.isKnown;
}

const FINDING_FIELDS = {
  ...{ signature: "", kind: "", stage: "", culprit: "", message: "", file: "", replay: "" },
  ...{ count: 0, instructions: 0, isKnown: false, after: {} },
} satisfies Partial<Record<keyof Finding, unknown>>;

/** Reads a `summary.json`, or throws `InputError`. */
export function parseSummary(text: string): Summary {
  let value: Record<string, unknown> | undefined;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not JSON: ${(error as Error).message}`);
  }
  if (typeof value?.version === "number" && value.version > VERSION) {
    throw new InputError(`this summary has version ${value.version}; upgrade Reknit to read it`);
  }
  const missing = missingField(value, emptySummary());
  if (missing) throw new InputError(`this is not a campaign's summary: it has no "${missing}"`);
  const summary = value as unknown as Summary;
  for (const [index, finding] of summary.findings.entries()) {
    const field = missingField(finding, FINDING_FIELDS);
    if (field) throw new InputError(`finding ${index + 1} of this summary has no "${field}"`);
  }
  return summary;
}

/** The first field of `example` that `value` lacks, or has with another type. */
function missingField(value: object | undefined, example: object): string | undefined {
  const typeOf = (item: unknown): string => Object.prototype.toString.call(item);
  const fields = new Map(Object.entries(value ?? {}));
  return Object.entries(example).find(([key, item]) => typeOf(fields.get(key)) !== typeOf(item))?.[0];
}
