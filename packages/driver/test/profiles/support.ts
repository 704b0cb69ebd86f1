import { readFileSync } from "node:fs";
import { instrument, optimize, readProfile } from "@reknit/driver";
import { loadEngine } from "@reknit/engines";
import { definePass } from "@reknit/ir-core";

const wasmtime = await loadEngine("wasmtime");
const beside = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

export const assemble = (text: string) => wasmtime.wat2wasm(text);
export const source = beside("scan.wat");
export const scan = assemble(source);
/** What `scan(1000)` gave in the first version of the format. It must never be regenerated. */
export const stored = beside("scan.version-1.profile");

export function instantiate(bytes: Uint8Array, report = () => {}) {
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { report } }).exports;
}

export function profileOf(wasm: Uint8Array, count: number) {
  const { bytes } = instrument(wasm);
  const exports = instantiate(bytes);
  exports.scan(count);
  return readProfile(bytes, exports);
}

/** What a pass sees: by function, its entry count and then the weights in it. */
export function countsSeen(wasm: Uint8Array, profile) {
  const seen = {};
  const watch = definePass({
    name: "watch",
    apiVersion: 1,
    description: "",
    runFunction(fn) {
      const code = fn.blocks().flatMap((block) => block.instructions());
      seen[fn.handle.name ?? fn.handle.index] = [
        fn.entryCount,
        ...code.flatMap(({ weights }) => weights?.join(":") ?? []),
      ];
    },
  });
  return { seen, ...optimize(wasm, { passes: [watch], profile }) };
}
