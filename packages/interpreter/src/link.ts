import {
  type ExternalHandle,
  type FunctionType,
  InputError,
  type MemoryHandle,
  printable,
  type TableHandle,
  type TrapKind,
  type ValueType,
} from "@reknit/ir-core";
import { hostCode } from "./run.js";
import type {
  Exception,
  External,
  FunctionInstance,
  MemoryInstance,
  ModuleInstance,
  RuntimeValue,
  TableInstance,
} from "./state.js";
import { Stop } from "./stop.js";
import { shiftType } from "./store.js";

/** An imported function written in JavaScript. It gives its results, an exception to throw, or a trap. */
export type HostFunction = (
  args: readonly RuntimeValue[],
) => readonly RuntimeValue[] | Exception | { readonly kind: "trapped"; readonly trap: TrapKind };

/** The store's version of one of the module's value types. */
export function storeType<Type extends ValueType>({ types }: ModuleInstance, type: Type): Type {
  return shiftType(type, types[0]?.index ?? 0);
}

/** The store's version of one of the module's function types. */
export function storeSignature({ types }: ModuleInstance, type: FunctionType): FunctionType {
  return types[type.index] as FunctionType;
}

/** Checks what was supplied for an import against the type that the module declares. */
export function link(
  instance: ModuleInstance,
  handle: ExternalHandle,
  supplied: External | HostFunction | undefined,
): External {
  if (typeof supplied === "function" && handle.kind === "function") {
    return hostFunction(instance, storeSignature(instance, handle.type), supplied);
  }
  if (typeof supplied === "object" && matches(instance, handle, supplied)) return supplied;
  const name = printable(`"${handle.import?.module}" "${handle.import?.name}"`);
  throw new InputError(`the imported ${handle.kind} ${name} ${supplied ? "has an incompatible type" : "is missing"}`);
}

function hostFunction({ store }: ModuleInstance, type: FunctionType, host: HostFunction): FunctionInstance {
  const call = (args: readonly RuntimeValue[]): readonly RuntimeValue[] | Exception => {
    const result = host(args);
    if ("trap" in result) throw new Stop(result);
    return result;
  };
  return { kind: "function", type, code: undefined, prepare: () => hostCode(store, type, call) };
}

function matches(instance: ModuleInstance, handle: ExternalHandle, supplied: External): boolean {
  const { store } = instance;
  const holds = (actual: ValueType, declared: ValueType, isWritten: boolean): boolean => {
    const expected = storeType(instance, declared);
    return store.registry.isSubtype(actual, expected) && (!isWritten || store.registry.isSubtype(expected, actual));
  };
  switch (handle.kind) {
    case "function":
      return (
        supplied.kind === "function" && store.isSubtypeDefinition(supplied.type, storeSignature(instance, handle.type))
      );
    case "tag":
      return supplied.kind === "tag" && supplied.type.canonical === storeSignature(instance, handle.type).canonical;
    case "global":
      return (
        supplied.kind === "global" &&
        supplied.mutable === handle.mutable &&
        holds(supplied.type, handle.type, handle.mutable)
      );
    case "table":
      return (
        supplied.kind === "table" &&
        withinLimits(supplied, supplied.size, handle) &&
        holds(supplied.type, handle.type, true)
      );
    case "memory":
      return (
        supplied.kind === "memory" &&
        withinLimits(supplied, supplied.byteLength / supplied.pageSize, handle) &&
        supplied.pageSize === Number(handle.pageSize) &&
        supplied.shared === handle.shared
      );
  }
}

function withinLimits(
  supplied: MemoryInstance | TableInstance,
  size: number,
  handle: MemoryHandle | TableHandle,
): boolean {
  const fitsMax = handle.max === undefined || (supplied.max !== undefined && supplied.max <= handle.max);
  return supplied.addressType === handle.addressType && size >= handle.min && fitsMax;
}
