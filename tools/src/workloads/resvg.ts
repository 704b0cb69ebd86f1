import type * as Resvg from "@resvg/resvg-wasm";
import { randomIntegers } from "./inputs.js";
import { defineWorkload, importFresh } from "./workload.js";

const many = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join(" ");

const svg = (body: string): string => `<svg xmlns="http://www.w3.org/2000/svg" width="480" height="320">${body}</svg>`;

/** Straight lines, dashes, bars and dots, styled by CSS. */
function chart(): string {
  const random = randomIntegers(23);
  const series = (row: number): string => many(120, (at) => `${at * 4},${40 + row * 30 + random(40)}`);
  return svg(`<style>.grid { stroke: #bbb; stroke-dasharray: 3 2 } polyline { fill: none; stroke-width: 1.5 }</style>
    <linearGradient id="bar" x2="0" y2="1"><stop stop-color="teal"/><stop offset="1" stop-color="white"/></linearGradient>
    <rect width="100%" height="100%" fill="white"/>
    ${many(32, (at) => `<line class="grid" x2="480" y1="${at * 10}" y2="${at * 10}"/>`)}
    ${many(40, (at) => `<rect x="${at * 12}" y="${120 + random(180)}" width="9.5" height="200" fill="url(#bar)"/>`)}
    ${many(8, (row) => `<polyline stroke="hsl(${row * 45}, 70%, 40%)" points="${series(row)}"/>`)}
    ${many(900, () => `<circle cx="${random(480)}" cy="${random(320)}" r="${2 + random(4)}" fill="navy" fill-opacity=".4"/>`)}`);
}

/** Curves, reused and rotated shapes, a radial gradient, a clip and a blur. */
function illustration(): string {
  const random = randomIntegers(29);
  const point = (): string => `${random(480)} ${random(320)}`;
  return svg(`<defs>
      <radialGradient id="sky"><stop stop-color="#ffd"/><stop offset=".4" stop-color="#fa6"/><stop offset="1" stop-color="#527"/></radialGradient>
      <filter id="soft"><feGaussianBlur stdDeviation="3"/></filter>
      <clipPath id="frame"><rect x="8" y="8" width="464" height="304" rx="40"/></clipPath>
      <path id="petal" d="M0 0C6-9 17-8 22 0Q12 9 0 0z" stroke="#402" stroke-width=".6"/>
      <g id="flower">${many(7, (at) => `<use href="#petal" transform="rotate(${at * 51})"/>`)}</g>
    </defs>
    <g clip-path="url(#frame)">
      <rect width="480" height="320" fill="url(#sky)"/>
      <ellipse cx="150" cy="70" rx="90" ry="25" fill="white" filter="url(#soft)"/>
      ${many(40, () => `<path d="M${point()}C${point()} ${point()} ${point()}" fill="none" stroke="#263" stroke-width="3" stroke-linecap="round"/>`)}
      ${many(90, () => `<use href="#flower" transform="translate(${point()}) scale(${0.5 + random(10) / 10})" fill="rgb(240,${random(200)},150)" opacity=".85"/>`)}
    </g>`);
}

export const resvg = defineWorkload({
  name: "resvg",
  language: "Rust",
  jobs: {
    training: "Renders a chart from SVG to PNG",
    timing: "Renders an illustration with curves, a clip and a blur",
  },
  file: "@resvg/resvg-wasm/index_bg.wasm",
  async open(module, input) {
    const library = await importFresh<typeof Resvg>("@resvg/resvg-wasm/index.mjs");
    await library.initWasm(module);
    const source = input === "training" ? chart() : illustration();
    return {
      async run() {
        const drawing = new library.Resvg(source);
        const image = drawing.render();
        const file = image.asPng();
        image.free();
        drawing.free();
        return file;
      },
    };
  },
});
