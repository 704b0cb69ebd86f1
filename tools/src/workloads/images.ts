import { readFileSync } from "node:fs";
import { landscape, type Picture, picture } from "./inputs.js";
import { defineWorkload, type Input, importFresh, packageUrl, type Workload } from "./workload.js";

interface Codec {
  encode(pixels: Uint8ClampedArray, width: number, height: number, options: object): Uint8Array;
  decode(file: Uint8Array, ...options: unknown[]): Picture;
}

interface Format {
  readonly package: string;
  readonly encoder: string;
  /** Changes to the package's default options, one file each. */
  readonly settings: Readonly<Record<Input, readonly object[]>>;
  /** What `decode` takes after the file. */
  readonly decodeOptions: readonly unknown[];
}

const jpeg: Format = {
  package: "@jsquash/jpeg",
  encoder: "enc/mozjpeg_enc",
  settings: {
    training: [{ quality: 85 }, { quality: 70, progressive: false }],
    timing: [{}, { quality: 92, progressive: false, baseline: true }, { quality: 40, trellis_multipass: true }],
  },
  decodeOptions: [false],
};

const webp: Format = {
  package: "@jsquash/webp",
  encoder: "enc/webp_enc",
  settings: {
    training: [{ quality: 85 }, { lossless: 1, method: 1, quality: 50 }],
    timing: [{}, { quality: 40, method: 5, use_sharp_yuv: 1 }, { lossless: 1, method: 2 }],
  },
  decodeOptions: [],
};

const avif: Format = {
  package: "@jsquash/avif",
  encoder: "enc/avif_enc",
  settings: { training: [{ quality: 70, speed: 9 }], timing: [{ speed: 7 }] },
  decodeOptions: [8],
};

const jpegXl: Format = {
  package: "@jsquash/jxl",
  encoder: "enc/jxl_enc",
  settings: { training: [{ quality: 90, effort: 3 }], timing: [{ effort: 5 }] },
  decodeOptions: [],
};

/** The package's `encode` picks a build by itself, so each build's own loader is called, as `encode` calls it. */
async function loadCodec(format: Format, build: string, module: WebAssembly.Module): Promise<Codec> {
  const loader = await importFresh<{ default(options: object): Promise<Codec> }>(`${format.package}/codec/${build}.js`);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object => {
      WebAssembly.instantiate(module, imports).then(done).catch(reject);
      return {};
    };
    loader.default({ noInitialRun: true, instantiateWasm }).then(resolve, reject);
  });
}

async function openEncoder(
  format: Format,
  build: string,
  module: WebAssembly.Module,
  input: Input,
): Promise<() => Uint8Array[]> {
  const codec = await loadCodec(format, build, module);
  const { defaultOptions } = await importFresh<{ defaultOptions: object }>(`${format.package}/meta.js`);
  const { data, width, height } = input === "training" ? landscape(560, 400) : picture(320, 240);
  return () => format.settings[input].map((each) => codec.encode(data, width, height, { ...defaultOptions, ...each }));
}

function encoder(name: string, format: Format, build: string): Workload {
  return defineWorkload({
    name,
    language: "C",
    jobs: {
      training: "Encodes a landscape at two settings",
      timing: "Encodes a translucent test card at three other settings",
    },
    file: `${format.package}/codec/${build}.wasm`,
    async open(module, input) {
      const encodeAll = await openEncoder(format, build, module, input);
      return { run: async () => Buffer.concat(encodeAll()) };
    },
  });
}

function decoder(name: string, format: Format, build: string): Workload {
  const files: Partial<Record<Input, Uint8Array[]>> = {};
  const workload = defineWorkload({
    name,
    language: "C",
    jobs: { training: "Decodes the encoder's landscapes", timing: "Decodes the encoder's test cards" },
    file: `${format.package}/codec/${build}.wasm`,
    async open(module, input) {
      const codec = await loadCodec(format, build, module);
      const decode = (file: Uint8Array): Uint8Array => new Uint8Array(codec.decode(file, ...format.decodeOptions).data);
      return {
        run: async () => Buffer.concat(Array.from({ length: 12 }, () => (files[input] ?? []).map(decode)).flat()),
      };
    },
  });
  return {
    ...workload,
    async start(bytes, input = "timing") {
      // The published encoder makes the input, before the decoder's module stands in for every other.
      const published = readFileSync(packageUrl(`${format.package}/codec/${format.encoder}.wasm`));
      files[input] ??= (await openEncoder(format, format.encoder, await WebAssembly.compile(published), input))();
      return workload.start(bytes, input);
    },
  };
}

const webpSimd = encoder("webp SIMD encoder", webp, "enc/webp_enc_simd");

export const imageCodecs: readonly Workload[] = [
  encoder("jpeg encoder", jpeg, jpeg.encoder),
  decoder("jpeg decoder", jpeg, "dec/mozjpeg_dec"),
  { ...encoder("webp encoder", webp, webp.encoder), simdBuild: webpSimd },
  webpSimd,
  decoder("webp decoder", webp, "dec/webp_dec"),
  decoder("AVIF decoder", avif, "dec/avif_dec"),
  decoder("JPEG XL decoder", jpegXl, "dec/jxl_dec"),
];
