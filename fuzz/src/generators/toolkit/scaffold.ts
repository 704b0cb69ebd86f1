import {
  constantOf,
  createFunction,
  type FunctionHandle,
  type GlobalHandle,
  type MemoryHandle,
  Module,
  type NumberType,
  operators,
  type Signature,
  type TagHandle,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import { Code } from "./code.js";

export type DataType = NumberType | "v128";

/** A module under construction. Its parts are made on first use and exported, so that all state is compared. */
export class Scaffold {
  readonly module = new Module();
  readonly #made = new Map<string, unknown>();
  readonly #memoryKind: "plain" | "bytes" | "shared" | "wide";

  /** `unusualness` multiplies the odds of a shared or a 64-bit memory. */
  constructor(random: Random, unusualness = 1) {
    this.#memoryKind = random.part("memory").weighted([
      [45, "plain"],
      [1, "bytes"],
      [2 * unusualness, "shared"],
      [unusualness, "wide"],
    ]);
  }

  get memory(): MemoryHandle {
    return this.once("memory", () => {
      const [shared, addressType] = [
        this.#memoryKind === "shared",
        this.#memoryKind === "wide" ? "i64" : "i32",
      ] as const;
      // With pages of one byte it ends a little early, at an odd address.
      const size = this.#memoryKind === "bytes" ? { pageSize: 1n, min: 65_531n, max: 65_600n } : { min: 1n, max: 2n };
      const memory = this.module.addMemory({ name: "memory", ...size, shared, addressType });
      this.module.addExport("memory", memory);
      return memory;
    });
  }

  /** Makes something the first time that its name is asked for. */
  once<Made>(name: string, make: () => Made): Made {
    if (!this.#made.has(name)) this.#made.set(name, make());
    return this.#made.get(name) as Made;
  }

  /** A helper function. The same name gives the same function. */
  define(name: string, type: Signature, build: (code: Code) => void): FunctionHandle {
    return this.once(name, () => {
      const handle = this.module.addFunction({ name, type });
      const code = new Code(createFunction(this.module, handle), this);
      build(code);
      code.finish();
      this.module.setBody(handle, code.fn);
      return handle;
    });
  }

  /** The exported function `run`, which takes these `i32` parameters and returns an `i32`. Gives what `build` does. */
  defineRun<Plan>(params: readonly string[], build: (code: Code) => Plan): Plan {
    let plan: Plan | undefined;
    const run = this.define("run", { params: params.map(() => "i32"), results: ["i32"] }, (code) => {
      for (const param of code.params) param.name = params[param.index];
      plan = build(code);
    });
    this.module.addExport("run", run);
    return plan as Plan;
  }

  /** An import whose calls are traced. It returns a number from 0 to 7 that differs from call to call. */
  host(type: NumberType = "i32"): FunctionHandle {
    const name = `host_${type}`;
    const fields = { name, type: { params: [type], results: ["i32" as const] }, import: { module: "env", name } };
    return this.once(name, () => this.module.addFunction(fields));
  }

  global(type: DataType, name = `seen_${type}`, initial = 0): GlobalHandle {
    return this.once(name, () => {
      const imm = type === "v128" ? { kind: type, bits: BigInt(initial) } : constantOf(type, initial);
      const init = [{ op: operators[`${type}.const`], imm }];
      const global = this.module.addGlobal({ name, type, mutable: true, init });
      this.module.addExport(name, global);
      return global;
    });
  }

  tag(...payload: readonly NumberType[]): TagHandle {
    const name = ["tag", ...payload].join("_");
    return this.once(name, () => {
      const tag = this.module.addTag({ name, type: { params: payload, results: [] } });
      this.module.addExport(name, tag);
      return tag;
    });
  }
}
