import { type Picture, prose, randomIntegers } from "./inputs.js";
import { defineWorkload, type Input, requireFresh } from "./workload.js";

interface Zxing {
  prepareZXingModule(options: { overrides: { wasmBinary: ArrayBuffer }; fireImmediately: true }): Promise<unknown>;
  writeBarcode(text: string, options: { format: string }): Promise<{ symbol: Picture }>;
  readBarcodes(picture: Picture): Promise<{ text: string; format: string; position: object }[]>;
}

const labels: Record<Input, readonly (readonly [format: string, text: string])[]> = {
  training: [
    ["EAN13", "200123456789"],
    ["Code39", "SHELF-42"],
    ["QRCode", "TICKET 0042 ROW 7 SEAT 19"],
    ["Aztec", prose(12)],
  ],
  timing: [
    ["QRCode", prose(30)],
    ["DataMatrix", prose(10)],
    ["PDF417", prose(8)],
    ["Code128", "Parcel 00731-B"],
  ],
};

/** A symbol, of one byte a module, as a camera sees it: enlarged, tilted, unevenly lit and noisy. */
function photograph(symbol: Picture, tilt: number): Picture {
  const [width, height] = [640, 480];
  const random = randomIntegers(31);
  const scale = 360 / symbol.width;
  const [cos, sin] = [Math.cos(tilt) / scale, Math.sin(tilt) / scale];
  const rowHeight = Math.max(1, Math.floor(symbol.width / symbol.height / 2));
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [(at % width) - width / 2, Math.floor(at / width) - height / 2];
    const column = Math.floor(x * cos + y * sin + symbol.width / 2);
    const row = Math.floor((y * cos - x * sin) / rowHeight + symbol.height / 2);
    const isInk = column >= 0 && column < symbol.width && symbol.data[row * symbol.width + column] === 0;
    data.fill((isInk ? 60 : 190) + x / 12 + random(16), at * 4, at * 4 + 3);
  }
  return { data, width, height };
}

export const zxing = defineWorkload({
  name: "ZXing",
  language: "C++",
  jobs: {
    training: "Reads EAN-13, Code 39, QR and Aztec barcodes from pictures",
    timing: "Reads QR, Data Matrix, PDF417 and Code 128 barcodes from pictures",
  },
  file: "zxing-wasm/dist/full/zxing_full.wasm",
  async open(_, input) {
    const library = requireFresh<Zxing>("zxing-wasm/dist/cjs/full/index.js");
    // Given no bytes, the package would download its module. These are never compiled.
    await library.prepareZXingModule({ overrides: { wasmBinary: new ArrayBuffer(8) }, fireImmediately: true });
    const pictures: Picture[] = [];
    for (const [format, text] of labels[input]) {
      const { symbol } = await library.writeBarcode(text, { format });
      pictures.push(photograph(symbol, 0.01), photograph(symbol, -0.03));
    }
    return {
      async run() {
        const found: object[] = [];
        for (const picture of pictures) {
          const barcodes = await library.readBarcodes(picture);
          found.push(barcodes.map(({ format, text, position }) => ({ format, text, position })));
        }
        return Buffer.from(JSON.stringify(found));
      },
    };
  },
});
