import { buildFunction, type FunctionHandle, InputError, Module, type Signature } from "@reknit/ir-core";
import { wasmTarget } from "@reknit/target-wasm";
import { FunctionGenerator } from "./generate.js";
import { parse } from "./parse.js";

function signature(paramCount: number): Signature {
  return { params: Array.from({ length: paramCount }, () => "i32"), results: ["i32"] };
}

/** Throws `InputError`, with the line and column, for a faulty program. */
export function compileToIr(source: string): Module {
  const definitions = parse(source);
  const module = new Module();
  const error = module.addTag({ name: "error", type: { params: ["i32"], results: [] } });
  // No function can have this name, so it is free.
  module.addExport("throw", error);
  const print = module.addFunction({ name: "print", type: signature(1), import: { module: "env", name: "print" } });

  // All are declared first, so that a call may come before its callee.
  const functions = new Map<string, FunctionHandle>([["print", print]]);
  const handles = definitions.map(({ name, params }) => {
    if (functions.has(name.text)) throw new InputError(`there is already a function ${name.text}`, name);
    const handle = module.addFunction({ name: name.text, type: signature(params.length) });
    functions.set(name.text, handle);
    module.addExport(name.text, handle);
    return handle;
  });
  for (const [index, definition] of definitions.entries()) {
    buildFunction(module, handles[index], (builder) => {
      new FunctionGenerator(builder, { functions, error }).generate(definition);
    });
  }
  return module;
}

export function compile(source: string, exceptions: "legacy" | "exnref"): Uint8Array {
  return wasmTarget({ exceptions }).emit(compileToIr(source));
}
