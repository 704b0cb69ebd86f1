import { type Engine, EngineError, type Export, type ImportEntry, type Instance, type Store } from "@reknit/engines";
import type { Action } from "./commands.js";
import type { Ending } from "./expectations.js";

/** An instance of the script. It has no `instance` once the interpreter has met code in it that it cannot run. */
interface Slot {
  instance: Instance | undefined;
}

/** The instances of one script on one engine. A method returns undefined where the interpreter has to sit out. */
export class Session {
  readonly #store: Store;
  /** By identifier. The key `undefined` holds the latest. */
  readonly #slots = new Map<string | undefined, Slot>();
  readonly #registered = new Map<string, Slot>();

  constructor(
    readonly engine: Engine,
    spectest: Uint8Array,
  ) {
    this.#store = engine.createStore();
    this.#registered.set("spectest", { instance: this.#store.instantiate(spectest) });
  }

  /** Called before each module, so that the actions after one that failed do not reach the one before it. */
  forget(id: string | undefined): void {
    this.#slots.delete(id);
    this.#slots.delete(undefined);
  }

  instantiate(id: string | undefined, bytes: Uint8Array): Ending | undefined {
    const slot: Slot = { instance: undefined };
    const resolve = ({ module, name }: ImportEntry): Export | undefined => {
      const provider = this.#registered.get(module);
      if (provider && !provider.instance) throw new EngineError("unsupported", "it imports from an absent instance");
      return provider?.instance?.exports.get(name);
    };
    const ending = attempt(() => {
      slot.instance = this.#store.instantiate(bytes, resolve);
      return { kind: "returned", values: [] };
    });
    if (ending === undefined || ending.kind === "returned") this.#slots.set(id, slot).set(undefined, slot);
    return ending;
  }

  register(name: string, id: string | undefined): void {
    this.#registered.set(name, this.#slot(id));
  }

  perform({ instance: id, name, args }: Action): Ending | undefined {
    const slot = this.#slot(id);
    const { instance } = slot;
    if (!instance) return undefined;
    const ending = attempt(() =>
      args ? instance.call(name, args) : { kind: "returned", values: [instance.global(name).get()] },
    );
    // The call was cut short, so the instance's state is no longer the one that the script goes on from.
    if (ending === undefined) slot.instance = undefined;
    return ending;
  }

  dispose(): void {
    this.#store.dispose();
  }

  #slot(id: string | undefined): Slot {
    const slot = this.#slots.get(id);
    if (!slot) throw new Error(`there is no instance ${id ?? "to act on"}`);
    return slot;
  }
}

function attempt(run: () => Ending): Ending | undefined {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    if (error.stage === "unsupported") return undefined;
    if (error.stage === "link") return { kind: "unlinkable", message: error.message };
    if (error.outcome) return error.outcome;
    throw error;
  }
}
