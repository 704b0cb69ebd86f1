import { createContext, Script } from "node:vm";
import type { Signature } from "../api.js";
import type { Backend, CheckedHost, Compiled, ExportNames, GlobalType, Link, Machine } from "../backend.js";
import { readInterface } from "../binary/read-interface.js";
import { EngineError, isStackOverflow, messageOf } from "../errors.js";
import type { Outcome, Threw, TrapKind } from "../outcome.js";
import { toNumber, type Value, type ValueType } from "../values.js";
import {
  adaptExport,
  adaptImport,
  globalAccessor,
  type JsFunction,
  needsCarrier,
  raiseTrap,
  readPayload,
  tableReader,
  thrower,
} from "./adapters.js";
import { fromCarriers, fromResult, toCarriers, toResult } from "./values.js";

/** V8 names a trap only in its message. The first match wins. */
const trapMessages: readonly (readonly [RegExp, TrapKind])[] = [
  [/unreachable/, "unreachable"],
  [/\btable|element segment/, "table-out-of-bounds"],
  [/memory access|data segment/, "memory-out-of-bounds"],
  [/by zero/, "divide-by-zero"],
  [/divide result unrepresentable/, "integer-overflow"],
  [/float unrepresentable/, "invalid-conversion"],
  [/signature mismatch/, "signature-mismatch"],
  [/null function/, "null-call"],
  [/null/, "null-reference"],
  [/unaligned/, "unaligned-atomic"],
  [/Atomics\.wait/, "wait-on-unshared"],
  [/array element/, "array-out-of-bounds"],
  [/illegal cast/, "cast-failure"],
  [/too large/, "allocation-too-large"],
];

function compile(bytes: Uint8Array): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes as Uint8Array<ArrayBuffer>);
  } catch (error) {
    throw new EngineError(
      "compile",
      `V8 refused the module: ${messageOf(error).replace("WebAssembly.Module(): ", "")}`,
    );
  }
}

export const v8Backend: Backend<WebAssembly.Module, unknown> = {
  compile: (bytes) => ({ code: compile(bytes), ...readInterface(bytes) }),
  release: () => {},
  createMachine: (names) => new V8Machine(names),
};

let watchdog: { script: Script; context: { run?: () => unknown } } | undefined;

/** A script's timeout is the one way to stop an endless loop on the calling thread. */
function withinBudget<Result>(fuel: number | undefined, run: () => Result): Result {
  if (fuel === undefined) return run();
  watchdog ??= { script: new Script("run()"), context: createContext() };
  watchdog.context.run = run;
  const timeout = Math.min(2000 + Math.ceil(fuel / 100_000), 2 ** 31 - 1);
  return watchdog.script.runInContext(watchdog.context, { timeout, displayErrors: false });
}

class V8Machine implements Machine<WebAssembly.Module, unknown> {
  readonly #names: ExportNames<unknown>;
  /** The adapter of each function that was called and each global or table that was read. */
  readonly #adapters = new Map<unknown, JsFunction>();

  constructor(names: ExportNames<unknown>) {
    this.#names = names;
  }

  instantiate(
    module: Compiled<WebAssembly.Module>,
    links: readonly Link<unknown>[],
    fuel: number | undefined,
  ): unknown[] | Outcome {
    try {
      const imports = this.#importObject(module, links);
      const { exports } = withinBudget(fuel, () => new WebAssembly.Instance(module.code, imports));
      return module.exports.map(({ name }) => exports[name]);
    } catch (error) {
      const outcome = error instanceof WebAssembly.LinkError ? undefined : this.#outcomeOf(error);
      if (!outcome) throw new EngineError("link", messageOf(error));
      return outcome;
    }
  }

  /** Two imports may share a name and differ in type. V8 reads them in order, so a getter serves each in turn. */
  #importObject(module: Compiled<WebAssembly.Module>, links: readonly Link<unknown>[]): WebAssembly.Imports {
    const values = links.map((link) => {
      if (link.kind === "constant") return this.#constant(link.type, link.value);
      return link.kind === "host" ? this.#host(link.run, link.signature) : link.handle;
    });
    let next = 0;
    const imports: WebAssembly.Imports = Object.create(null);
    for (const entry of module.imports) {
      imports[entry.module] ??= {};
      Object.defineProperty(imports[entry.module], entry.name, { configurable: true, get: () => values[next++] });
    }
    return imports;
  }

  #constant({ type }: GlobalType, value: Value): unknown {
    return value.type === "ref" || !needsCarrier(type) ? toResult([value], this.#names) : toNumber(value);
  }

  #host(run: CheckedHost, signature: Signature): JsFunction {
    return adaptImport((...args) => {
      const outcome = run(fromCarriers(args, signature.params, this.#names));
      if (outcome.kind === "returned") return toResult(outcome.values, this.#names);
      if (outcome.kind === "trapped") return raiseTrap();
      const tag = this.#names.get("tag", outcome.tag);
      return thrower(tag.handle, tag.signature)(...toCarriers(outcome.payload, this.#names));
    }, signature);
  }

  call(callee: unknown, signature: Signature, args: readonly Value[], fuel: number | undefined): Outcome {
    const adapter = this.#adapter(callee, () => adaptExport(callee, signature));
    const carriers = toCarriers(args, this.#names);
    try {
      const result = withinBudget(fuel, () => adapter(...carriers));
      return { kind: "returned", values: fromResult(result, signature.results, this.#names) };
    } catch (error) {
      const outcome = this.#outcomeOf(error);
      if (!outcome) throw new EngineError("use", `V8 could not make the call: ${messageOf(error)}`);
      return outcome;
    }
  }

  #outcomeOf(error: unknown): Outcome | undefined {
    if (error instanceof WebAssembly.Exception) return this.#threw(error);
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return { kind: "out-of-fuel" };
    if (isStackOverflow(error)) return { kind: "trapped", trap: "stack-overflow" };
    if (!(error instanceof WebAssembly.RuntimeError)) return undefined;
    const trap = trapMessages.find(([pattern]) => pattern.test(error.message))?.[1];
    return trap && { kind: "trapped", trap };
  }

  #threw(exception: WebAssembly.Exception): Threw {
    const tag = this.#names.tag.find(({ handle }) => exception.is(handle as WebAssembly.Tag));
    if (!tag) return { kind: "threw", tag: undefined, payload: [] };
    const payload = fromResult(readPayload(exception, tag.handle, tag.signature), tag.signature.params, this.#names);
    return { kind: "threw", tag: tag.name, payload };
  }

  #adapter(handle: unknown, create: () => JsFunction): JsFunction {
    const adapter = this.#adapters.get(handle) ?? create();
    this.#adapters.set(handle, adapter);
    return adapter;
  }

  getGlobal(global: unknown, type: GlobalType): Value {
    const result = needsCarrier(type.type)
      ? this.#adapter(global, () => globalAccessor(global, type, "get"))()
      : (global as WebAssembly.Global).value;
    return fromResult(result, [type.type], this.#names)[0];
  }

  setGlobal(global: unknown, type: GlobalType, value: Value): void {
    globalAccessor(global, type, "set")(...toCarriers([value], this.#names));
  }

  memorySize(memory: unknown): number {
    return (memory as WebAssembly.Memory).buffer.byteLength;
  }

  readMemory(memory: unknown, offset: number, length: number): Uint8Array {
    return new Uint8Array((memory as WebAssembly.Memory).buffer, offset, length).slice();
  }

  writeMemory(memory: unknown, offset: number, bytes: Uint8Array): void {
    new Uint8Array((memory as WebAssembly.Memory).buffer, offset, bytes.length).set(bytes);
  }

  tableSize(table: unknown): number {
    return Number((table as WebAssembly.Table).length);
  }

  tableGet(table: unknown, element: ValueType, index: number): Value {
    const jsTable = table as { length: number | bigint; get(index: number | bigint): unknown };
    const is64 = typeof jsTable.length === "bigint";
    const address = is64 ? BigInt(index) : index;
    const result = needsCarrier(element)
      ? this.#adapter(table, () => tableReader(table, element, is64))(address)
      : jsTable.get(address);
    return fromResult(result, [element], this.#names)[0];
  }

  dispose(): void {}
}
