import type { Export, ExportEntry, Instance, MemoryExport, Signature } from "./api.js";
import type { Machine } from "./backend.js";
import { EngineError, messageOf } from "./errors.js";
import type { Outcome } from "./outcome.js";
import { type Argument, quote, toValue, type Value, type ValueType } from "./values.js";

/** What an export needs of its store. */
interface Owner<Handle> {
  readonly machine: Machine<never, Handle>;
  call(callee: Handle, signature: Signature, args: readonly Value[], fuel: number | undefined): Outcome;
}

export function toValues(given: readonly Argument[], types: readonly ValueType[], role: string, name: string): Value[] {
  if (given.length !== types.length) {
    const expected = `${types.length} ${role}${types.length === 1 ? "" : "s"} (${types.join(" ")})`;
    throw new EngineError("use", `${quote(name)} has ${expected}, but was given ${given.length}`);
  }
  return given.map((argument, index) => {
    try {
      return toValue(argument, types[index]);
    } catch (error) {
      throw new EngineError("use", `${role} ${index + 1} of ${quote(name)}: ${messageOf(error)}`);
    }
  });
}

export function createExport<Handle>(owner: Owner<Handle>, entry: ExportEntry, handle: Handle): Export {
  switch (entry.kind) {
    case "function": {
      const { kind, signature, name } = entry;
      const call = (args: readonly Argument[] = [], fuel?: number): Outcome =>
        owner.call(handle, signature, toValues(args, signature.params, "parameter", name), fuel);
      return { kind, signature, call };
    }
    case "memory":
      return createMemory(owner, entry.name, handle);
    case "global": {
      const { kind, type, mutable, name } = entry;
      const set = (value: Argument): void => {
        if (!mutable) throw new EngineError("use", `the global ${quote(name)} is immutable`);
        owner.machine.setGlobal(handle, entry, toValues([value], [type], "value", name)[0]);
      };
      return { kind, type, mutable, set, get: () => owner.machine.getGlobal(handle, entry) };
    }
    case "table": {
      const size = (): number => owner.machine.tableSize(handle);
      const get = (index: number): Value => {
        checkRange(entry.name, index, 1, size());
        return owner.machine.tableGet(handle, entry.element, index);
      };
      return { kind: "table", size, get };
    }
    case "tag":
      return { kind: "tag", signature: entry.signature };
  }
}

function createMemory<Handle>(owner: Owner<Handle>, name: string, handle: Handle): MemoryExport {
  const byteLength = (): number => owner.machine.memorySize(handle);
  return {
    kind: "memory",
    byteLength,
    read(offset = 0, length = byteLength() - offset): Uint8Array {
      checkRange(name, offset, length, byteLength());
      return length === 0 ? new Uint8Array() : owner.machine.readMemory(handle, offset, length);
    },
    write(offset: number, bytes: Uint8Array): void {
      checkRange(name, offset, bytes.length, byteLength());
      if (bytes.length > 0) owner.machine.writeMemory(handle, offset, bytes);
    },
  };
}

function checkRange(name: string, start: number, length: number, size: number): void {
  if (Number.isInteger(start) && Number.isInteger(length) && start >= 0 && length >= 0 && start + length <= size)
    return;
  throw new EngineError("use", `${start} to ${start + length} is outside ${quote(name)}, whose size is ${size}`);
}

export function createInstance(exports: ReadonlyMap<string, Export>, dispose: () => void): Instance {
  function find<Kind extends Export["kind"]>(kind: Kind, name: string | undefined): Extract<Export, { kind: Kind }> {
    const found = name === undefined ? [...exports.values()].find((item) => item.kind === kind) : exports.get(name);
    if (found?.kind === kind) return found as Extract<Export, { kind: Kind }>;
    const others = [...exports].filter(([, item]) => item.kind === kind).map(([other]) => quote(other));
    if (others.length === 0 || name === undefined) throw new EngineError("use", `the module exports no ${kind}`);
    const list = others.slice(0, 12).join(", ") + (others.length > 12 ? ` and ${others.length - 12} more` : "");
    throw new EngineError("use", `the module exports no ${kind} named ${quote(name)}; it has ${list}`);
  }
  return {
    exports,
    call: (name, args, fuel) => find("function", name).call(args, fuel),
    memory: (name) => find("memory", name),
    global: (name) => find("global", name),
    table: (name) => find("table", name),
    dispose,
  };
}
