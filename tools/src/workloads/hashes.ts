import type * as HashWasm from "hash-wasm";
import { prose, serverLog } from "./inputs.js";
import { defineWorkload, requireFresh, type Workload } from "./workload.js";

function hash(name: string, create: "createBLAKE3" | "createAdler32"): Workload {
  const file = `hash-wasm/dist/${name}.umd.min.js`;
  return defineWorkload({
    name,
    language: "C",
    jobs: { training: "Hashes each line of a server's log", timing: "Hashes 48 texts of a megabyte" },
    file,
    extract(script) {
      const embedded = /"(AGFzbQ[^"]+)"/.exec(script.toString());
      if (embedded === null) throw new Error(`${file} holds no module in base64`);
      return Buffer.from(embedded[1], "base64");
    },
    async open(_, input) {
      const hasher = await requireFresh<typeof HashWasm>(file)[create]();
      const text = Buffer.from(prose(130000));
      const messages =
        input === "training"
          ? serverLog(40000)
              .split("\n")
              .map((line) => Buffer.from(line))
          : Array.from({ length: 48 }, (_, start) => text.subarray(start));
      return {
        run: async () => Buffer.concat(messages.map((message) => hasher.init().update(message).digest("binary"))),
      };
    },
  });
}

export const blake3 = hash("blake3", "createBLAKE3");
export const adler32 = hash("adler32", "createAdler32");
