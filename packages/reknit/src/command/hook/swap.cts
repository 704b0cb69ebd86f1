// Swaps the module at each entry of the WebAssembly API, in this thread's own context and in every `vm` context.
import util = require("node:util");
import vm = require("node:vm");
import intercept = require("./intercept.cjs");

import type Session = require("./session.cjs");

interface Instance {
  readonly exports: Readonly<Record<string, unknown>>;
}

function swapModule(session: Session, plan: Session.Plan, onInstance: (instance: Instance) => void): void {
  /** Gives the replacement for a module that is looked for, and otherwise what it was given. */
  const swap = (source: unknown): unknown => {
    const bytes = bytesOf(source);
    if (bytes === undefined) return source;
    const isTarget = plan.targets.some(({ file, size }) => size === bytes.length && session.read(file)?.equals(bytes));
    session.report(isTarget ? "compiled" : `other ${bytes.length}`);
    return (isTarget && session.read(plan.replacement)) || source;
  };
  const swapResponse = async (source: unknown): Promise<unknown> => {
    const response = (await source) as Response;
    // What is wrong with anything else is for the engine to say.
    if (typeof response?.clone !== "function" || response.bodyUsed || !response.ok) return response;
    const body = await response.clone().arrayBuffer();
    const swapped = swap(body);
    const { constructor: Made, status, headers } = response;
    return swapped === body ? response : new (Made as typeof Response)(swapped as ArrayBuffer, { status, headers });
  };
  // A compiled module may have come from another thread, so an instance is known by its exports.
  const note = (made: Instance | { readonly instance: Instance }): unknown => {
    const instance = "instance" in made ? made.instance : made;
    if (plan.exports.every((name) => name in instance.exports)) onInstance(instance);
    return made;
  };

  const seen = new WeakSet<object>();
  const isNew = (object: object | undefined): object is object => !!object && !seen.has(object) && !!seen.add(object);
  const watch = (api: object | undefined): void => {
    if (!isNew(api)) return;
    for (const name of ["Module", "compile"]) {
      intercept(api, name, (proceed, [source, ...rest]) => proceed(swap(source), ...rest));
    }
    intercept(api, "instantiate", (proceed, [source, ...rest]) => proceed(swap(source), ...rest).then(note));
    intercept(api, "compileStreaming", (proceed, [source, ...rest]) => proceed(swapResponse(source), ...rest));
    intercept(api, "instantiateStreaming", (proceed, [source, ...rest]) =>
      proceed(swapResponse(source), ...rest).then(note),
    );
    intercept(api, "Instance", (proceed, args) => note(proceed(...args)));
  };
  const watchContext = (context: vm.Context): vm.Context => {
    if (isNew(context) && vm.isContext(context)) watch(vm.runInContext("globalThis.WebAssembly", context));
    return context;
  };
  watch(Reflect.get(globalThis, "WebAssembly"));
  intercept(vm, "createContext", (proceed, args) => watchContext(proceed(...args)));
  // `runInNewContext` makes its context out of our sight, and then comes here.
  intercept(vm.Script.prototype, "runInContext", (proceed, [context, ...rest]) =>
    proceed(typeof context === "object" ? watchContext(context) : context, ...rest),
  );
}

/** It may come from another context, where `instanceof` fails. */
function bytesOf(source: unknown): Uint8Array | undefined {
  const isView = ArrayBuffer.isView(source);
  if (!(isView || util.types.isAnyArrayBuffer(source)) || source.byteLength === 0) return undefined;
  return isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
}

export = swapModule;
