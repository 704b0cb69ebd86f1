import type * as ir from "@reknit/ir-core";
import type { ExternType, Limits, ModuleInterface } from "../api.js";
import type { ValueType } from "../values.js";

const hierarchies: Partial<Record<ir.AbstractHeapType, ValueType>> = {
  func: "funcref",
  nofunc: "funcref",
  extern: "externref",
  noextern: "externref",
  exn: "exnref",
  noexn: "exnref",
};

/** The imports and exports of an IR module. */
export function interfaceOf(module: ir.Module): ModuleInterface {
  return {
    imports: module.imports.map((handle) => ({ ...(handle.import as ir.ImportName), ...externType(module, handle) })),
    exports: module.exports.map(({ name, entity }) => ({ name, ...externType(module, entity) })),
  };
}

function externType(module: ir.Module, handle: ir.ExternalHandle): ExternType {
  const convert = (type: ir.ValueType): ValueType => {
    if (typeof type === "string") return type;
    return hierarchies[typeof type.heap === "number" ? module.types[type.heap].kind : type.heap] ?? "anyref";
  };
  switch (handle.kind) {
    case "function":
    case "tag": {
      const { params, results } = handle.type;
      return { kind: handle.kind, signature: { params: params.map(convert), results: results.map(convert) } };
    }
    case "table":
      return { kind: "table", element: convert(handle.type), limits: limitsOf(handle) };
    case "memory":
      return { kind: "memory", limits: limitsOf(handle) };
    case "global":
      return { kind: "global", type: convert(handle.type), mutable: handle.mutable };
  }
}

function limitsOf(handle: ir.MemoryHandle | ir.TableHandle): Limits {
  const { min, max, addressType } = handle;
  const limits = { min, max, shared: handle.kind === "memory" && handle.shared, is64: addressType === "i64" };
  return handle.kind === "memory" && handle.pageSize === 1n ? { ...limits, hasBytePages: true } : limits;
}
