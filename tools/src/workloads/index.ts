import { brotli, zstd } from "./compressors.js";
import { draco } from "./draco.js";
import { esbuild } from "./esbuild.js";
import { adler32, blake3 } from "./hashes.js";
import { imageCodecs } from "./images.js";
import { lua, quickJs } from "./interpreters.js";
import { markdown } from "./markdown.js";
import { oniguruma } from "./oniguruma.js";
import { photon } from "./photon.js";
import { resvg } from "./resvg.js";
import { sqlite } from "./sqlite.js";
import { png, resizer } from "./squoosh.js";
import { tensorFlow } from "./tensors.js";
import { treeSitter } from "./tree-sitter.js";
import type { Workload } from "./workload.js";
import { zxing } from "./zxing.js";

export { type Input, runWorkload, type Session, type Workload } from "./workload.js";

export const workloads: readonly Workload[] = [
  sqlite,
  quickJs,
  lua,
  treeSitter,
  oniguruma,
  markdown,
  brotli,
  zstd,
  draco,
  ...imageCodecs,
  resvg,
  zxing,
  photon,
  tensorFlow,
  png,
  resizer,
  adler32,
  blake3,
  esbuild,
];

/** The C, C++ and Rust programs that speed and size are judged on: one module of each package. */
export const programs: readonly Workload[] = [
  sqlite,
  quickJs,
  lua,
  treeSitter,
  oniguruma,
  markdown,
  brotli,
  zstd,
  draco,
  ...["jpeg encoder", "webp decoder"].map(workloadNamed),
  resvg,
  zxing,
];

/** More scalar modules whose time goes to loops over arrays. */
export const arrayPrograms: readonly Workload[] = [
  photon,
  tensorFlow,
  ...["webp encoder", "AVIF decoder", "JPEG XL decoder"].map(workloadNamed),
  png,
  resizer,
  adler32,
];

export function workloadNamed(name: string): Workload {
  const workload = workloads.find((each) => each.name === name);
  if (workload === undefined) throw new Error(`there is no workload named ${name}`);
  return workload;
}
