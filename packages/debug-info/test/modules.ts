import { readFileSync } from "node:fs";
import { DebugInfo } from "@reknit/debug-info";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";

export const compiled = (version) =>
  new Uint8Array(readFileSync(new URL(`compiled/dwarf-${version}.wasm`, import.meta.url)));

export const sectionOf = (bytes, name) => readModule(bytes).customSections.find((each) => each.name === name)?.bytes;

/** With other custom sections, and the same code. */
export function withSections(bytes, change) {
  const module = readModule(bytes);
  module.customSections = change(module.customSections);
  return wasmTarget().emit(module, undefined, { warn() {}, onOffsets() {} });
}

export const link = (name, url) => ({ name, bytes: Uint8Array.of(url.length, ...Buffer.from(url)), after: 11 });

/** The offset at which `sum` traps with these arguments. */
export function trapOffset(bytes, ...args) {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { added: 0, log() {} } }).exports.sum(...args);
  } catch (error) {
    return Number(/wasm-function\[\d+\]:(0x\w+)/.exec(error.stack)[1]);
  }
}

/** Where `sum` divides by zero, and where it reads outside the memory. */
export function trapLines(bytes, options) {
  const info = DebugInfo.of(readModule(bytes), options);
  const positions = [trapOffset(bytes, 0, 5, 0), trapOffset(bytes, -8, 5, 1)].map((offset) => info?.positionAt(offset));
  return positions.map((at) => at && `${at.file}:${at.line}`);
}

export const LINES = ["ratio.c:3", "sum.c:4"];
