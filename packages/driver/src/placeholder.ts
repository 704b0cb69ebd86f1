import { buildFunction, type FunctionHandle, type Module } from "@reknit/ir-core";

/** Adds a function whose code the target will be given ready lowered. Until then it only traps. */
export function addPlaceholder(module: Module, fields: Parameters<Module["addFunction"]>[0]): FunctionHandle {
  const handle = module.addFunction(fields);
  buildFunction(module, handle, (builder) => builder.unreachable());
  return handle;
}
