// Makes every function tell the host when it is entered, by calling a new import with its index in the input.
import { definePass, type FunctionHandle, type Module, option } from "@reknit/ir-core";

const options = {
  module: option.string({ default: "trace", description: "The module that the import comes from" }),
  name: option.string({ default: "enter", description: "The import's name" }),
};

function findHook(
  module: Module,
  wanted: { readonly module: string; readonly name: string },
): FunctionHandle | undefined {
  const imports = module.imports.filter((entity) => entity.kind === "function");
  return imports.find((handle) => handle.import?.module === wanted.module && handle.import.name === wanted.name);
}

export default definePass({
  name: "trace-calls",
  apiVersion: 1,
  description: "Call an imported function on entry to each function",
  options,
  // Adding an import moves every function's index. The IR holds handles, so the target renumbers for us.
  runModule(module, context) {
    if (findHook(module, context.options) !== undefined) return;
    module.addFunction({ name: "trace", type: { params: ["i32"], results: [] }, import: { ...context.options } });
  },
  runFunction(fn, context) {
    const cursor = fn.before(fn.entry.instructions()[0]);
    cursor.emit("call", [cursor.i32(fn.handle.index)], findHook(fn.module, context.options));
    context.applied(fn.entry, { code: "traced", message: "entry is traced" });
  },
});
