import { landscape, picture } from "./inputs.js";
import { defineWorkload, type Input, requireFresh } from "./workload.js";

interface Image {
  get_raw_pixels(): Uint8Array;
  free(): void;
}
type Library = Record<string, (image: Image, ...settings: unknown[]) => void> & {
  PhotonImage: new (pixels: Uint8ClampedArray, width: number, height: number) => Image;
};

/** Each is a function of the package, and what it takes after the image. */
const edits: Readonly<Record<Input, readonly (readonly [string, ...unknown[]])[]>> = {
  training: [["alter_channels", 20, -10, 5], ["desaturate"], ["box_blur"], ["solarize"], ["tint", 10, 20, 15]],
  timing: [
    ["inc_brightness", 24],
    ["adjust_contrast", 20],
    ["sepia"],
    ["swap_channels", 0, 2],
    ["gaussian_blur", 2],
    ["invert"],
    ["grayscale"],
    ["threshold", 100],
  ],
};

export const photon = defineWorkload({
  name: "Photon",
  language: "Rust",
  jobs: { training: "Applies five filters to a landscape", timing: "Applies eight other filters to a test card" },
  file: "@silvia-odwyer/photon-node/photon_rs_bg.wasm",
  async open(module, input) {
    // The package compiles its own file as it loads.
    const { Module } = WebAssembly;
    Object.assign(WebAssembly, { Module: new Proxy(Module, { construct: () => module }) });
    let library: Library;
    try {
      library = requireFresh("@silvia-odwyer/photon-node/photon_rs.js");
    } finally {
      Object.assign(WebAssembly, { Module });
    }
    const { data, width, height } = (input === "training" ? landscape : picture)(480, 320);
    const edit = ([name, ...settings]: (typeof edits)[Input][number]): Uint8Array => {
      const image = new library.PhotonImage(data, width, height);
      library[name](image, ...settings);
      const pixels = image.get_raw_pixels();
      image.free();
      return pixels;
    };
    return { run: async () => Buffer.concat(edits[input].map(edit)) };
  },
});
