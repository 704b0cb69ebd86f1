import { prose, serverLog } from "./inputs.js";
import { defineWorkload, importFresh, requireFresh } from "./workload.js";

interface Brotli {
  default(module: WebAssembly.Module): Promise<unknown>;
  compress(bytes: Uint8Array, options: { quality: number }): Uint8Array;
  decompress(bytes: Uint8Array): Uint8Array;
}

export const brotli = defineWorkload({
  name: "brotli-wasm",
  language: "Rust",
  jobs: {
    training: "Compresses a server's log at qualities 2, 6 and 10, and decompresses it",
    timing: "Compresses prose at qualities 1, 5, 9 and 11, and decompresses it",
  },
  file: "brotli-wasm/pkg.web/brotli_wasm_bg.wasm",
  async open(module, input) {
    const codec = await importFresh<Brotli>("brotli-wasm/pkg.web/brotli_wasm.js");
    await codec.default(module);
    const text = Buffer.from(input === "training" ? serverLog(3000) : prose(30000));
    const qualities = input === "training" ? [2, 6, 10] : [1, 5, 9, 11];
    const roundTrip = (quality: number): Uint8Array[] => {
      // The best qualities are slow enough to drown the others.
      const packed = codec.compress(quality >= 10 ? text.subarray(0, 30000) : text, { quality });
      return [packed, codec.decompress(packed)];
    };
    return { run: async () => Buffer.concat(qualities.flatMap(roundTrip)) };
  },
});

interface Zstd {
  init(): Promise<void>;
  compress(bytes: Uint8Array, level: number): Uint8Array;
  decompress(bytes: Uint8Array): Uint8Array;
}

export const zstd = defineWorkload({
  name: "zstd",
  language: "C",
  jobs: {
    training: "Compresses prose at levels 2, 3, 7 and 17, and decompresses it",
    timing: "Compresses a server's log at levels 1, 3, 9 and 19, and decompresses it",
  },
  file: "@bokuweb/zstd-wasm/dist/common/zstd.wasm",
  async open(_, input) {
    const codec = requireFresh<Zstd>("@bokuweb/zstd-wasm/dist/common/index.node.js");
    await codec.init();
    const text = Buffer.from(input === "training" ? prose(120000) : serverLog(8000));
    const levels = input === "training" ? [2, 3, 7, 17] : [1, 3, 9, 19];
    const roundTrip = (level: number): Uint8Array[] => {
      const packed = codec.compress(level >= 16 ? text.subarray(0, 60000) : text, level);
      return [packed, codec.decompress(packed)];
    };
    return { run: async () => Buffer.concat(levels.flatMap(roundTrip)) };
  },
});
