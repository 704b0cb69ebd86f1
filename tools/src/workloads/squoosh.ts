// Squoosh's image tools in Rust.
import { landscape, type Picture, picture } from "./inputs.js";
import { defineWorkload, importFresh, type Workload } from "./workload.js";

interface Tool {
  default(module: WebAssembly.Module): Promise<unknown>;
  encode(pixels: Uint8Array, width: number, height: number, depth: number): Uint8Array;
  decode(file: Uint8Array): Picture;
  resize(pixels: Uint8Array, ...sizesAndSettings: (number | boolean)[]): Uint8Array;
}

const [WIDTH, HEIGHT] = [480, 320];

function tool(
  name: string,
  path: string,
  job: string,
  work: (tool: Tool, pixels: Uint8Array) => Uint8Array[],
): Workload {
  return defineWorkload({
    name,
    language: "Rust",
    jobs: { training: `${job} a landscape`, timing: `${job} a test card` },
    file: `${path}_bg.wasm`,
    async open(module, input) {
      const loaded = await importFresh<Tool>(`${path}.js`);
      await loaded.default(module);
      const pixels = new Uint8Array((input === "training" ? landscape : picture)(WIDTH, HEIGHT).data);
      return { run: async () => Buffer.concat(work(loaded, pixels)) };
    },
  });
}

export const png = tool("PNG codec", "@jsquash/png/codec/pkg/squoosh_png", "Encodes and decodes", (codec, pixels) => {
  const file = codec.encode(pixels, WIDTH, HEIGHT, 8);
  return [file, new Uint8Array(codec.decode(file).data)];
});

export const resizer = tool(
  "Resizer",
  "@jsquash/resize/lib/resize/pkg/squoosh_resize",
  "Shrinks and enlarges",
  ({ resize }, pixels) => [
    new Uint8Array(resize(pixels, WIDTH, HEIGHT, 300, 200, 3, true, true)),
    new Uint8Array(resize(pixels, WIDTH, HEIGHT, 640, 400, 1, false, false)),
  ],
);
