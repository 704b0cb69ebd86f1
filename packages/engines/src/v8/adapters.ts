import type { ExternType, Signature } from "../api.js";
import type { GlobalType } from "../backend.js";
import { op, valueTypeCodes } from "../binary/codes.js";
import { leb } from "../binary/extend-module.js";
import { type Definition, writeModule, zeroOf } from "../binary/write-module.js";
import { EngineError } from "../errors.js";
import type { ValueType } from "../values.js";

// JavaScript quiets signalling NaNs and cannot hold a vector or an exnref. So these cross the boundary as integers,
// their "carriers", and a small generated module converts on the WebAssembly side. An exnref's carrier says whether it
// is null, and only a null one can be handed in.

export type JsFunction = (...args: unknown[]) => unknown;

const { call, localGet, localSet } = op;
const toCarrier: Partial<Record<ValueType, number>> = { f32: 0xbc, f64: 0xbd, exnref: op.refIsNull };
const fromCarrier: Partial<Record<ValueType, number[]>> = {
  f32: [0xbe],
  f64: [0xbf],
  exnref: [op.drop, op.refNull, valueTypeCodes.exnref],
};
const carriersOf: Partial<Record<ValueType, ValueType[]>> = {
  f32: ["i32"],
  f64: ["i64"],
  v128: ["i64", "i64"],
  exnref: ["i32"],
};

export function needsCarrier(type: ValueType): boolean {
  return type in carriersOf;
}

export function carriers(types: readonly ValueType[]): ValueType[] {
  return types.flatMap((type) => carriersOf[type] ?? [type]);
}

function needsAdapter({ params, results }: Signature): boolean {
  return [...params, ...results].some(needsCarrier);
}

/** Pushes the carriers of the locals from `first` on. */
function pushCarriers(types: readonly ValueType[], first: number): number[] {
  return types.flatMap((type, at) => {
    const get = [localGet, ...leb(first + at)];
    if (type === "v128") return [0, 1].flatMap((lane) => [...get, 0xfd, 0x1d, lane]);
    return toCarrier[type] ? [...get, toCarrier[type]] : get;
  });
}

/** Pushes the values whose carriers are the locals from `first` on. */
function pushValues(types: readonly ValueType[], first: number): number[] {
  let next = first;
  const get = (): number[] => [localGet, ...leb(next++)];
  return types.flatMap((type) => {
    if (type === "v128") return [...zeroOf(type), ...[0, 1].flatMap((lane) => [...get(), 0xfd, 0x1e, lane])];
    return [...get(), ...(fromCarrier[type] ?? [])];
  });
}

function popLocals(count: number, first: number): number[] {
  return Array.from({ length: count }, (_, at) => [localSet, ...leb(first + count - 1 - at)]).flat();
}

function functionType(params: readonly ValueType[], results: readonly ValueType[]): ExternType {
  return { kind: "function", signature: { params, results } };
}

/** A function on carriers around `code`, which consumes and produces real values. */
function onCarriers({ params, results }: Signature, code: readonly number[]): Definition {
  const first = carriers(params).length;
  return {
    name: "run",
    type: functionType(carriers(params), carriers(results)),
    locals: results,
    code: [...pushValues(params, 0), ...code, ...popLocals(results.length, first), ...pushCarriers(results, first)],
  };
}

const modules = new Map<string, WebAssembly.Module>();
const maxCachedModules = 4096;

function instantiate(key: string, write: () => Uint8Array<ArrayBuffer>, imports: readonly unknown[]): JsFunction {
  let module = modules.get(key);
  if (!module) {
    if (modules.size >= maxCachedModules) modules.clear();
    module = new WebAssembly.Module(write());
    modules.set(key, module);
  }
  const byPosition = Object.fromEntries(imports.entries()) as WebAssembly.ModuleImports;
  try {
    return new WebAssembly.Instance(module, { "": byPosition }).exports.run as JsFunction;
  } catch (error) {
    // An adapter knows a reference type only by the top of its hierarchy.
    if (!(error instanceof WebAssembly.LinkError)) throw error;
    throw new EngineError("unsupported", `V8 cannot pass this typed reference to or from its host (${key})`);
  }
}

/** Makes an exported function callable with carriers. */
export function adaptExport(callee: unknown, signature: Signature): JsFunction {
  if (!needsAdapter(signature)) return callee as JsFunction;
  const { params, results } = signature;
  const write = (): Uint8Array<ArrayBuffer> =>
    writeModule([functionType(params, results)], [onCarriers(signature, [call, 0])]);
  return instantiate(`export ${params}:${results}`, write, [callee]);
}

/** Makes a JavaScript function on carriers into an import with the real signature. */
export function adaptImport(host: JsFunction, signature: Signature): JsFunction {
  if (!needsAdapter(signature)) return host;
  const { params, results } = signature;
  const write = (): Uint8Array<ArrayBuffer> => {
    const locals = carriers(results);
    const finish = [...popLocals(locals.length, params.length), ...pushValues(results, params.length)];
    const code = [...pushCarriers(params, 0), call, 0, ...finish];
    const run = { name: "run", type: functionType(params, results), locals, code };
    return writeModule([functionType(carriers(params), locals)], [run]);
  };
  return instantiate(`import ${params}:${results}`, write, [host]);
}

export function globalAccessor(global: unknown, type: GlobalType, access: "get" | "set"): JsFunction {
  const write = (): Uint8Array<ArrayBuffer> =>
    writeModule(
      [type],
      access === "get"
        ? [onCarriers({ params: [], results: [type.type] }, [0x23, 0])]
        : [onCarriers({ params: [type.type], results: [] }, [0x24, 0])],
    );
  return instantiate(`${access} ${type.type} ${type.mutable}`, write, [global]);
}

/** A function that gives the carrier of a table's element. */
export function tableReader(table: unknown, element: ValueType, is64: boolean): JsFunction {
  const limits = { min: 0n, max: undefined, shared: false, is64 };
  const read = onCarriers({ params: [is64 ? "i64" : "i32"], results: [element] }, [op.tableGet, 0]);
  return instantiate(`table ${element} ${is64}`, () => writeModule([{ kind: "table", element, limits }], [read]), [
    table,
  ]);
}

/** A function that throws its arguments with the tag. */
export function thrower(tag: unknown, signature: Signature): JsFunction {
  const write = (): Uint8Array<ArrayBuffer> =>
    writeModule([{ kind: "tag", signature }], [onCarriers(signature, [0x08, 0])]);
  return instantiate(`throw ${signature.params}`, write, [tag]);
}

/** Returns the carriers of an exception's payload, by throwing it again at a function that catches its tag. */
export function readPayload(exception: unknown, tag: unknown, signature: Signature): unknown {
  const write = (): Uint8Array<ArrayBuffer> => {
    const { params } = signature;
    const tryCall = [0x06, 0x40, call, 0];
    const catchTag = [0x07, 0, ...popLocals(params.length, 0), ...pushCarriers(params, 0), 0x0f, 0x0b];
    const code = [...tryCall, ...catchTag, 0x00];
    const run = { name: "run", type: functionType([], carriers(params)), locals: params, code };
    return writeModule([functionType([], []), { kind: "tag", signature }], [run]);
  };
  const rethrow = (): never => {
    throw exception;
  };
  return instantiate(`catch ${signature.params}`, write, [rethrow, tag])();
}

/** Raises a real trap. An error thrown from JavaScript would be taken by `catch_all`. */
export function raiseTrap(): void {
  instantiate("trap", () => writeModule([], [onCarriers({ params: [], results: [] }, [0x00])]), [])();
}
