// Notes what the work on one function reads of the rest of the module. It watches the module's own objects, so no pass or
// analysis has to report anything. What the call graph and the effects oracle read does not count, but their answers do:
// those rest on much code, and seldom change with it.
//
// Analyses remember facts about callees, and a remembered fact reads nothing. So whatever a read could have gone into
// holds for the whole run: once a function is `opened`, its callers count as depending on its callees, and all depend on
// one that was reached by no call or reference.
import { type CallGraph, callGraphOf, type EffectOracle, effectsIn } from "@reknit/analysis";
import type { Entity, FunctionHandle, Module } from "@reknit/ir-core";
import { describe, revive, type VolatileField, volatileFields } from "./describe.js";

/** By question, as `describe` spells both. */
export type Answers = Map<string, string>;

export interface Reads {
  /** The functions that were asked about, or whose name or body was looked at, if only for its size. */
  readonly seen: Set<number>;
  /** Those whose code or list of calls was looked into. */
  readonly opened: Set<number>;
  /** The functions that an answer named, as the entries of a table. */
  readonly named: Set<number>;
  /** What the call graph said of the function itself. */
  readonly own: Answers;
  /** All other answers, and the volatile fields that were read. */
  readonly shared: Answers;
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

type Method = (...args: never[]) => unknown;

/** Valid for one revision of a module. */
export class ReadRecorder {
  /** What answers each kind of question. */
  readonly #sources = new Map<string, Method>();
  #current: { readonly handle: FunctionHandle; readonly reads: Reads } | undefined;

  constructor(private readonly module: Module) {
    const [graph, oracle] = [callGraphOf(module), effectsIn(module)];
    for (const name of Object.keys(GRAPH_METHODS)) this.#watchAnswers(graph, name, "own");
    for (const name of ORACLE_METHODS) this.#watchAnswers(oracle, name, "shared");
    this.#watchFields(volatileFields(module));
    for (const handle of module.functions) this.#watchFunction(handle);
    const read = module.read.bind(module);
    module.read = (handle) => {
      this.#current?.reads.opened.add(handle.index);
      return read(handle);
    };
  }

  record<Result>(handle: FunctionHandle, work: () => Result): [Result, Reads] {
    const reads: Reads = { seen: new Set(), opened: new Set(), named: new Set(), own: new Map(), shared: new Map() };
    this.#current = { handle, reads };
    try {
      return [work(), reads];
    } finally {
      this.#current = undefined;
    }
  }

  unrecorded<Result>(work: () => Result): Result {
    const current = this.#current;
    this.#current = undefined;
    try {
      return work();
    } finally {
      this.#current = current;
    }
  }

  /** The questions to which this module gives other answers, each with the function that it is about, if any. */
  disagreements(answers: Answers): { readonly question: string; readonly subject: number | undefined }[] {
    return [...answers].flatMap(([question, answer]) => {
      const [name, ...args] = revive(this.module, question) as [string, ...never[]];
      const now = (this.#sources.get(name) as Method)(...args);
      return describe(this.module, now) === answer ? [] : { question, subject: indexOfFunction(args[0]) };
    });
  }

  #watchFunction(handle: FunctionHandle): void {
    const { body, index } = handle;
    for (const key of ["name", "body"]) watch(handle, key, () => this.#current?.reads.seen.add(index));
    if (body?.kind !== "encoded") return;
    const open = (): unknown => this.#current?.reads.opened.add(index);
    for (const key of ["lift", "references"]) watch(body, key, open);
    if (body.outline !== undefined) watch(body.outline, "calls", open);
  }

  #watchFields(fields: readonly VolatileField[]): void {
    this.#sources.set("field", (position: number) => Reflect.get(...fields[position]));
    for (const [position, [owner, key]] of fields.entries()) {
      let spelled: [string, string] | undefined;
      watch(owner, key, (value) => {
        if (this.#current === undefined) return;
        spelled ??= this.#spell(["field", position], value);
        this.#current.reads.shared.set(...spelled);
      });
    }
  }

  /** `aboutItself` is where an answer about the current function goes. */
  #watchAnswers(owner: object, name: string, aboutItself: "own" | "shared"): void {
    const source = Reflect.get(owner, name).bind(owner);
    const spellings = new Map<unknown, [string, string]>();
    this.#sources.set(name, source);
    Reflect.set(owner, name, (...args: unknown[]): unknown => {
      const answer = this.unrecorded(() => source(...args));
      if (this.#current === undefined) return answer;
      const { handle, reads } = this.#current;
      const spelled = spellings.get(args[0]) ?? this.#spell([name, ...args], answer);
      if (args.length === 1) spellings.set(args[0], spelled);
      reads[args[0] === handle ? aboutItself : "shared"].set(...spelled);
      const [subject, named] = [args[0], answer].map(indexOfFunction);
      if (subject !== undefined) reads.seen.add(subject);
      if (named !== undefined) reads.named.add(named);
      return answer;
    });
  }

  #spell(question: readonly unknown[], answer: unknown): [string, string] {
    return this.unrecorded(() => [describe(this.module, question), describe(this.module, answer)]);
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
