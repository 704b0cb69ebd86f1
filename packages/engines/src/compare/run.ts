import type { CompiledModule, Engine, Instance, Store } from "../api.js";
import { EngineError } from "../errors.js";
import { runStart } from "../expose/start.js";
import { LinkedProgram } from "../host/program.js";
import type { HostCallObserver } from "../host/stubs.js";
import type { Outcome } from "../outcome.js";
import type { CompareOptions, Invocation } from "./compare.js";

/** One of the two modules, ready to run. */
export interface Side {
  readonly engine: Engine;
  readonly module: CompiledModule;
  /** In place of the engine's own budget. */
  readonly fuel?: number;
}

/** One run of one side. Its steps are the start and then each invocation. */
export class Run {
  /** Absent if instantiation trapped. */
  readonly program: LinkedProgram | undefined;
  /** What WASI was given to write, until someone takes it. */
  readonly output: Record<"stdout" | "stderr", Uint8Array[]> = { stdout: [], stderr: [] };
  observe: HostCallObserver | undefined;
  readonly #failure: Outcome | undefined;
  readonly #fuel: number | undefined;
  readonly #setup: CompareOptions["setup"];

  constructor(store: Store, { module, fuel }: Side, options: CompareOptions) {
    this.#fuel = fuel;
    this.#setup = options.setup;
    const instance = (): Instance => {
      if (!this.program) throw new EngineError("use", "the instance is still starting");
      return this.program.instance;
    };
    const wasi = options.wasi && {
      ...options.wasi,
      repeatable: true,
      stdout: (bytes: Uint8Array) => void this.output.stdout.push(bytes),
      stderr: (bytes: Uint8Array) => void this.output.stderr.push(bytes),
    };
    const imports = options.imports?.(instance);
    try {
      this.program = new LinkedProgram(store, module, { wasi, imports, observe: (call) => this.observe?.(call) });
    } catch (error) {
      if (!(error instanceof EngineError && error.outcome)) throw error;
      this.#failure = error.outcome;
    }
  }

  /** What exports the state that the host can see: the instance, and the stand-ins for its imports. */
  get instances(): readonly (Instance | undefined)[] {
    return [this.program?.instance, this.program?.environment];
  }

  /** Makes a call, or without one starts the module. */
  step(invocation: Invocation | undefined): Outcome {
    if (!this.program) return this.#failure as Outcome;
    const { instance } = this.program;
    if (invocation) return instance.call(invocation.name, invocation.args, this.#fuel);
    const outcome = runStart(instance, this.#fuel);
    if (outcome.kind === "returned") this.#setup?.(instance);
    return outcome;
  }
}

/** Gives `use` a fresh run of each side. */
export function withRuns<Result>(
  sides: readonly Side[],
  options: CompareOptions,
  use: (runs: readonly Run[]) => Result,
): Result {
  const stores = sides.map(({ engine }) => engine.createStore());
  try {
    return use(sides.map((side, at) => new Run(stores[at], side, options)));
  } finally {
    for (const store of stores) store.dispose();
  }
}
