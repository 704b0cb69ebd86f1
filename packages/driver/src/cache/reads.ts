// Notes what the work on one function reads of the rest of the module. It watches the module's own objects, so no pass or
// analysis has to report anything. The code that the call graph and the effects oracle read does not count, but their
// answers do: those rest on much code, and seldom change with it.
//
// Analyses remember facts about callees, and a remembered fact reads nothing. So whatever a read could have gone into
// holds for the whole run: once a function is `opened`, its callers count as depending on its callees, and all depend on
// one that may have come from the module's lists.
import { type CallGraph, callGraphOf, type EffectOracle, effectsIn } from "@reknit/analysis";
import type { Entity, FunctionHandle, Module } from "@reknit/ir-core";
import { describe, revive, type VolatileField, volatileFields } from "./describe.js";

/** By question, as `describe` spells both. */
export type Answers = Map<string, string>;

/** Answers that any work may rest on. */
export interface SharedAnswers {
  /** The call graph's, and the values of volatile fields. */
  readonly facts: Answers;
  /** The oracle's. Besides `facts`, they rest only on a function and those that its code leads to. */
  readonly summaries: Answers;
}

export interface Reads {
  /** The functions that were asked about, or whose name or body was looked at, if only for its size. */
  readonly seen: Set<number>;
  /** Those whose code or list of calls was looked into. */
  readonly opened: Set<number>;
  /** The functions that an answer named, as the entries of a table. */
  readonly named: Set<number>;
  /** What the call graph told the driver, which remembers nothing from one function to the next. */
  readonly own: Answers;
  /** Whether it read a list that leads to functions, such as the exports. */
  hasBrowsed: boolean;
}

const GRAPH_METHODS: Record<keyof CallGraph, true> = {
  mayRecur: true,
  mayReenter: true,
  isConstant: true,
  tableEntry: true,
  weight: true,
  isLikelyKernel: true,
};
const ORACLE_METHODS = ["ofCallee", "neverReturns", "fixedResult"] satisfies (keyof EffectOracle)[];

type Method = (...args: unknown[]) => unknown;

/** A `helper` is the oracle, the graph, the lifter or the verifier. Only its use of shared answers counts. */
type Reader = "pass" | "driver" | "helper";

const noAnswers = (): SharedAnswers => ({ facts: new Map(), summaries: new Map() });

/** Valid for one revision of a module. */
export class ReadRecorder {
  /** What answers each kind of question. */
  readonly #sources = new Map<string, Method>();
  /** Undefined between functions. */
  #reader: Reader | undefined;
  #reads: Reads | undefined;
  #shared = noAnswers();

  constructor(private readonly module: Module) {
    const [graph, oracle] = [callGraphOf(module), effectsIn(module)];
    for (const name of Object.keys(GRAPH_METHODS)) this.#watchAnswers(graph, name, "facts");
    for (const name of ORACLE_METHODS) this.#watchAnswers(oracle, name, "summaries");
    this.#watchFields(volatileFields(module));
    for (const handle of module.functions) this.#watchFunction(handle);
    this.#watchLists();
    const [read, entitiesOf] = [module.read.bind(module), module.entitiesOf.bind(module)];
    module.read = (handle) => {
      this.#passReads?.opened.add(handle.index);
      return read(handle);
    };
    module.entitiesOf = (kind) => this.#as("helper", () => entitiesOf(kind));
  }

  record<Result>(work: () => Result): [Result, Reads] {
    this.#reads = { seen: new Set(), opened: new Set(), named: new Set(), own: new Map(), hasBrowsed: false };
    return [this.#as("pass", work), this.#reads];
  }

  /** For the driver's own reads of the function in hand. */
  asDriver<Result>(work: () => Result): Result {
    return this.#reader === undefined ? work() : this.#as("driver", work);
  }

  /** Those that were first given since the last call. */
  takeShared(): SharedAnswers {
    const shared = this.#shared;
    this.#shared = noAnswers();
    return shared;
  }

  /**
   * The questions to which this module gives other answers, each with the function that it is about, if any. It asks
   * only about the functions that `mayDiffer` accepts.
   */
  disagreements(
    answers: Answers,
    mayDiffer: (subject: number) => boolean = () => true,
  ): { readonly question: string; readonly subject: number | undefined }[] {
    return [...answers].flatMap(([question, answer]) => {
      const [name, ...args] = revive(this.module, question) as [string, ...unknown[]];
      const subject = indexOfFunction(args[0]);
      if (subject !== undefined && !mayDiffer(subject)) return [];
      const now = this.#as("helper", () => (this.#sources.get(name) as Method)(...args));
      return describe(this.module, now) === answer ? [] : { question, subject };
    });
  }

  get #passReads(): Reads | undefined {
    return this.#reader === "pass" ? this.#reads : undefined;
  }

  #as<Result>(reader: Reader | undefined, work: () => Result): Result {
    const outer = this.#reader;
    this.#reader = reader;
    try {
      return work();
    } finally {
      this.#reader = outer;
    }
  }

  #watchFunction(handle: FunctionHandle): void {
    const { body, index } = handle;
    const see = (): unknown => this.#passReads?.seen.add(index);
    for (const key of ["name", "body"]) watch(handle, key, see);
    if (body?.kind !== "encoded") return;
    const open = (): unknown => this.#passReads?.opened.add(index);
    for (const key of ["lift", "references"] as const) {
      const method: () => unknown = body[key];
      Reflect.set(body, key, () => {
        open();
        return this.#as("helper", () => method.call(body));
      });
    }
    if (body.outline !== undefined) watch(body.outline, "calls", open);
  }

  #watchLists(): void {
    const { module } = this;
    const browse = (): void => {
      const reads = this.#passReads;
      if (reads !== undefined) reads.hasBrowsed = true;
    };
    for (const key of ["functions", "exports", "start"]) watch(module, key, browse);
    for (const segment of module.elements) watch(segment, "items", browse);
    for (const table of module.tables) watch(table, "init", browse);
  }

  #watchFields(fields: readonly VolatileField[]): void {
    this.#sources.set("field", (position) => Reflect.get(...fields[position as number]));
    for (const [position, [owner, key]] of fields.entries()) {
      let isNoted = false;
      watch(owner, key, (value) => {
        if (this.#reader === undefined || isNoted) return;
        isNoted = true;
        this.#shared.facts.set(this.#spell(["field", position]), this.#spell(value));
      });
    }
  }

  #watchAnswers(owner: object, name: string, kind: keyof SharedAnswers): void {
    const source: Method = Reflect.get(owner, name).bind(owner);
    /** By first argument, the second ones that it came with. No question has more. */
    const noted = new Map<unknown, Set<unknown>>();
    this.#sources.set(name, source);
    Reflect.set(owner, name, (...args: unknown[]): unknown => {
      if (this.#reader === undefined) return source(...args);
      const answer = this.#as("helper", () => source(...args));
      const [first, second] = args;
      const note = (answers: Answers): unknown => answers.set(this.#spell([name, ...args]), this.#spell(answer));
      if (this.#reader === "driver") note((this.#reads as Reads).own);
      else if (!noted.get(first)?.has(second)) {
        noted.set(first, (noted.get(first) ?? new Set()).add(second));
        note(this.#shared[kind]);
      }
      const [reads, subject, named] = [this.#passReads, indexOfFunction(first), indexOfFunction(answer)];
      if (subject !== undefined) reads?.seen.add(subject);
      if (named !== undefined) reads?.named.add(named);
      return answer;
    });
  }

  #spell(value: unknown): string {
    return this.#as(undefined, () => describe(this.module, value));
  }
}

function indexOfFunction(value: unknown): number | undefined {
  const entity = value as Entity | undefined;
  return entity?.kind === "function" ? entity.index : undefined;
}

function watch(owner: object, key: string, onRead: (value: unknown) => void): void {
  let value: unknown = Reflect.get(owner, key);
  Object.defineProperty(owner, key, {
    get: () => {
      onRead(value);
      return value;
    },
    set: (given: unknown) => {
      value = given;
    },
  });
}
