import { prose } from "./inputs.js";
import { defineWorkload, importFresh } from "./workload.js";

interface Brotli {
  default(module: WebAssembly.Module): Promise<unknown>;
  compress(bytes: Uint8Array, options: { quality: number }): Uint8Array;
  decompress(bytes: Uint8Array): Uint8Array;
}

export const brotli = defineWorkload({
  name: "brotli-wasm",
  description: "Compresses text at qualities 1, 5, 9 and 11, and decompresses it",
  file: "brotli-wasm/pkg.web/brotli_wasm_bg.wasm",
  async open(module) {
    const codec = await importFresh<Brotli>("brotli-wasm/pkg.web/brotli_wasm.js");
    await codec.default(module);
    const text = Buffer.from(prose(30000));
    const roundTrip = (quality: number): Uint8Array[] => {
      // The best quality is slow enough to drown the others.
      const packed = codec.compress(quality === 11 ? text.subarray(0, 30000) : text, { quality });
      return [packed, codec.decompress(packed)];
    };
    return { run: async () => Buffer.concat([1, 5, 9, 11].flatMap(roundTrip)) };
  },
});
