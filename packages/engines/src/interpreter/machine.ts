import {
  type External,
  type Failure,
  type FunctionInstance,
  type GlobalInstance,
  type HostFunction,
  Interpreter,
  type InterpreterOptions,
  type MemoryInstance,
  type RuntimeValue,
  type TableInstance,
  type TagInstance,
} from "@reknit/interpreter";
import { type GlobalHandle, InputError, type Module, UnsupportedError } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import type { Signature } from "../api.js";
import type { CheckedHost, Compiled, ExportNames, GlobalType, Link, Machine } from "../backend.js";
import { writeModule } from "../binary/write-module.js";
import { EngineError } from "../errors.js";
import type { Outcome } from "../outcome.js";
import { formatValue, type Value, type ValueType } from "../values.js";

/** Gives the interpreter's complaints the form that every engine's have. */
function reporting<Result>(stage: "link" | "use", run: () => Result): Result {
  try {
    return run();
  } catch (error) {
    if (error instanceof UnsupportedError)
      throw new EngineError("unsupported", `the interpreter cannot run this: ${error.message}`);
    throw error instanceof InputError ? new EngineError(stage, error.message) : error;
  }
}

export class InterpreterMachine implements Machine<Module, External> {
  readonly #interpreter: Interpreter;
  readonly #names: ExportNames<External>;

  constructor(names: ExportNames<External>, options: InterpreterOptions) {
    this.#interpreter = new Interpreter(options);
    this.#names = names;
  }

  instantiate(
    module: Compiled<Module>,
    links: readonly Link<External>[],
    fuel: number | undefined,
  ): External[] | Outcome {
    const imports = links.map((link, at): External | HostFunction => {
      if (link.kind === "constant") return this.#constant(module.code.imports[at] as GlobalHandle, link);
      return link.kind === "host" ? this.#host(link.run) : link.handle;
    });
    const outcome = reporting("link", () => this.#interpreter.instantiate(module.code, imports, fuel));
    return outcome.kind === "started" ? [...outcome.exports.values()] : this.#failure(outcome);
  }

  /** Only a module can make a global. So one makes a mutable one, of which we keep an immutable copy. */
  #constant({ type }: GlobalHandle, link: { type: GlobalType; value: Value }): GlobalInstance {
    if (formatValue(link.value) === "ref:null" && typeof type !== "string" && !type.nullable) {
      throw new EngineError("link", "null was given for an imported global that cannot hold it");
    }
    const maker = readModule(writeModule([], [{ name: "", type: { ...link.type, mutable: true } }]));
    const made = this.#interpreter.instantiate(maker);
    const global = (made.kind === "started" && made.exports.get("")) as GlobalInstance;
    this.setGlobal(global, link.type, link.value);
    return { ...global, type, mutable: false };
  }

  #host(run: CheckedHost): HostFunction {
    return (args) => {
      const outcome = run(args.map((value) => this.#export(value)));
      if (outcome.kind === "returned") return outcome.values.map((value) => this.#import(value));
      if (outcome.kind === "trapped") return { kind: "trapped", trap: "unreachable" };
      const tag = this.#names.get("tag", outcome.tag).handle as TagInstance;
      return { kind: "exception", tag, payload: outcome.payload.map((value) => this.#import(value)) };
    };
  }

  call(callee: External, _signature: Signature, args: readonly Value[], fuel: number | undefined): Outcome {
    const input = args.map((value) => this.#import(value));
    const outcome = reporting("use", () => this.#interpreter.call(callee as FunctionInstance, input, fuel));
    if (outcome.kind !== "returned") return this.#failure(outcome);
    return { kind: "returned", values: outcome.values.map((value) => this.#export(value)) };
  }

  #failure(failure: Failure): Outcome {
    if (failure.kind !== "threw") return failure;
    const { exception } = failure;
    const tag = this.#names.tag.find(({ handle }) => handle === exception.tag);
    return { kind: "threw", tag: tag?.name, payload: tag ? exception.payload.map((value) => this.#export(value)) : [] };
  }

  #import(value: Value): RuntimeValue {
    if (value.type !== "ref") {
      const { type: kind, ...number } = value;
      return { kind, ...number } as RuntimeValue;
    }
    if (value.kind === "null" || value.kind === "host") return value;
    if (value.kind === "function") return this.#names.get("function", value.name).handle as FunctionInstance;
    throw new EngineError("use", `${formatValue(value)} cannot be passed to the interpreter`);
  }

  #export(value: RuntimeValue): Value {
    switch (value.kind) {
      case "null":
      case "exception":
      case "struct":
      case "array":
        return { type: "ref", kind: value.kind };
      case "host":
        return { type: "ref", kind: "host", id: value.id };
      case "i31":
        return { type: "ref", ...value };
      case "function":
        return this.#names.reference(value);
      default: {
        const { kind: type, ...number } = value;
        return { type, ...number } as Value;
      }
    }
  }

  getGlobal(global: External): Value {
    return this.#export(this.#interpreter.getGlobal(global as GlobalInstance));
  }

  setGlobal(global: External, _type: GlobalType, value: Value): void {
    reporting("use", () => this.#interpreter.setGlobal(global as GlobalInstance, this.#import(value)));
  }

  memorySize(memory: External): number {
    return (memory as MemoryInstance).bytes.length;
  }

  readMemory(memory: External, offset: number, length: number): Uint8Array {
    return (memory as MemoryInstance).bytes.slice(offset, offset + length);
  }

  writeMemory(memory: External, offset: number, bytes: Uint8Array): void {
    (memory as MemoryInstance).bytes.set(bytes, offset);
  }

  tableSize(table: External): number {
    return (table as TableInstance).size;
  }

  tableGet(table: External, _element: ValueType, index: number): Value {
    return this.#export(this.#interpreter.getElement(table as TableInstance, index) ?? { kind: "null" });
  }

  dispose(): void {}
}
