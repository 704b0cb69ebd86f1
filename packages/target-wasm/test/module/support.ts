import { loadEngine } from "@reknit/engines";
import { constantOf, operators } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import { expect } from "vitest";

export const wasmtime = await loadEngine("wasmtime");

export const read = (text) => readModule(wasmtime.wat2wasm(text));
export const i32 = (value) => [{ op: operators["i32.const"], imm: constantOf("i32", value) }];
export const text = (string) => [string.length, ...new TextEncoder().encode(string)];

/** A body as the lowering would hand it over. By default it is the function's own code. */
export function lowered(module, handle, fields = {}) {
  const bytes = Uint8Array.from(fields.bytes ?? handle.body.bytes);
  const defaults = { newBlockTypes: [], hints: [], referencedFunctions: [], namedTypes: [], features: [] };
  return new Map([[handle, { ...defaults, size: bytes.length, importCount: module.imports.length, ...fields, bytes }]]);
}

/** Writes a module, which must be valid, and reads it again. */
export function emit(module, bodies = new Map(), options = {}) {
  const warnings = [];
  const bytes = wasmTarget(options).emit(module, bodies, { warn: (message) => warnings.push(message) });
  expect(wasmtime.validate(bytes)).toBeUndefined();
  const output = readModule(bytes);
  const section = (wanted) => {
    const found = output.customSections.find(({ name }) => name === wanted);
    return found && [...found.bytes];
  };
  return { bytes, output, warnings, section, names: output.customSections.map(({ name }) => name) };
}

export function sectionIds(bytes) {
  const ids = [];
  for (let at = 8; at < bytes.length; ) {
    ids.push(bytes[at++]);
    let size = 0;
    for (let shift = 0; shift === 0 || bytes[at - 1] >= 0x80; shift += 7) size |= (bytes[at++] & 0x7f) << shift;
    at += size;
  }
  return ids;
}
