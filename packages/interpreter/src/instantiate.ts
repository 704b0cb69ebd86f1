import {
  type ConstantExpression,
  displayName,
  type EncodedBody,
  type ExternalHandle,
  type Func,
  type FunctionHandle,
  InputError,
  type Module,
  type Signature,
  signatureOf,
  UnsupportedError,
} from "@reknit/ir-core";
import { type HostFunction, link, storeSignature, storeType } from "./link.js";
import { byteRange, elementRange } from "./operators/bulk.js";
import { kernelOf } from "./operators/table.js";
import { prepare } from "./prepare.js";
import { copySlot, i32, type Kernel, slotWords, unsigned, words } from "./registers.js";
import { freeSlot } from "./run.js";
import { type External, MemoryInstance, type ModuleInstance, TableInstance } from "./state.js";
import type { Store } from "./store.js";

/** Builds an instance, short of applying its segments and running its start function. */
export function allocate(
  store: Store,
  module: Module,
  imports: readonly (External | HostFunction | undefined)[],
): ModuleInstance {
  const types = store.addTypes(module);
  const data = module.data.map(({ bytes }) => bytes);
  const instance: ModuleInstance = {
    store,
    types,
    functions: [],
    tables: [],
    memories: [],
    globals: [],
    tags: [],
    elements: [],
    data,
  };
  for (const [index, handle] of module.imports.entries()) {
    listOf(instance, handle)[handle.index] = link(instance, handle, imports[index]);
  }
  // In this order, an initializer finds all that it may name.
  for (const handle of [module.functions, module.tags, module.globals, module.tables, module.memories].flat()) {
    listOf(instance, handle)[handle.index] ??= define(instance, module, handle);
  }
  for (const { items } of module.elements)
    instance.elements.push(Int32Array.from(items, (item) => i32(evaluate(instance, item))));
  return instance;
}

export function listOf(instance: ModuleInstance, { kind }: ExternalHandle): External[] {
  return instance[kind === "memory" ? "memories" : (`${kind}s` as const)];
}

function define(instance: ModuleInstance, module: Module, handle: ExternalHandle): External {
  const allocated = (item: External, oldSize: number): External => {
    if (oldSize < 0) throw new UnsupportedError("too-large", `${displayName(handle)} is too large for the interpreter`);
    return item;
  };
  switch (handle.kind) {
    case "function": {
      const type = storeSignature(instance, handle.type);
      return { kind: "function", type, code: undefined, prepare: () => prepare(bodyOf(module, handle), instance) };
    }
    case "tag":
      return { kind: "tag", type: storeSignature(instance, handle.type) };
    case "global": {
      if (handle.init === undefined) throw new InputError(`${displayName(handle)} has no initial value`);
      const at = evaluate(instance, handle.init);
      return {
        kind: "global",
        type: storeType(instance, handle.type),
        mutable: handle.mutable,
        slot: words.slice(at, at + slotWords),
      };
    }
    case "table": {
      const table = new TableInstance(handle, storeType(instance, handle.type));
      return allocated(table, table.grow(Number(handle.min), handle.init ? i32(evaluate(instance, handle.init)) : 0));
    }
    case "memory": {
      const memory = new MemoryInstance(handle);
      return allocated(memory, memory.grow(Number(handle.min)));
    }
  }
}

/** Instances of one module share each lifted body, so an observer meets the same instructions in all of them. */
const lifted = new WeakMap<EncodedBody, Func>();

function bodyOf(module: Module, handle: FunctionHandle): Func {
  const { body } = handle;
  if (body?.kind !== "encoded") return body ?? module.lift(handle);
  const fn = lifted.get(body) ?? module.lift(handle);
  lifted.set(body, fn);
  return fn;
}

/** Returns the position of the expression's value. */
function evaluate(instance: ModuleInstance, expression: ConstantExpression): number {
  const base = freeSlot();
  let top = base;
  for (const { op, imm } of expression) {
    const first = top - (signatureOf(op, imm) as Signature).params.length * slotWords;
    (kernelOf(op, imm, instance) as Kernel)(top, first, first + slotWords, first + 2 * slotWords);
    copySlot(first, top);
    top = first + slotWords;
  }
  return base;
}

/** Copies the active segments in and drops them. If one traps, those before it stay written. */
export function applySegments(instance: ModuleInstance, module: Module): void {
  for (const { index, mode } of module.elements) {
    if (typeof mode === "object") {
      const start = unsigned(evaluate(instance, mode.offset), mode.table.addressType === "i64");
      const items = instance.elements[index];
      elementRange(instance.tables[mode.table.index].elements, start, items.length).set(items);
    }
    if (mode !== "passive") instance.elements[index] = new Int32Array();
  }
  for (const { index, mode, bytes } of module.data) {
    if (mode === "passive") continue;
    const start = unsigned(evaluate(instance, mode.offset), mode.memory.addressType === "i64");
    byteRange(instance.memories[mode.memory.index].bytes, start, bytes.length).set(bytes);
    instance.data[index] = new Uint8Array();
  }
}
