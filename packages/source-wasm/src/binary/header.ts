import { checkLimit } from "../limits.js";
import type { ByteReader } from "./byte-reader.js";

const MAGIC = "\0asm";
const COMPONENT_VERSION = 0x0d;

/** What people pass by mistake, by how it begins. The first match wins. */
const lookalikes: readonly (readonly [start: string | RegExp, description: string])[] = [
  ["\x1f\x8b", "gzip data; decompress it first"],
  ["\x28\xb5\x2f\xfd", "Zstandard data; decompress it first"],
  ["\xfd7zXZ", "xz data; decompress it first"],
  ["PK\x03\x04", "a zip archive; extract the module first"],
  ["PK\x05\x06", "an empty zip archive"],
  ["!<arch>\n", "a static library; link it into a module first, with wasm-ld for example"],
  ["\x7fELF", "a native ELF binary; compile for a wasm32 or wasm64 target"],
  ["\xcf\xfa\xed\xfe", "a native Mach-O binary; compile for a wasm32 or wasm64 target"],
  ["BC\xc0\xde", "LLVM bitcode; compile and link it into a module first"],
  ["version https://git-lfs", "a Git LFS pointer; fetch the real file with `git lfs pull`"],
  ["AGFzbQ", "a module in base64; decode it first"],
  [/^\s*<(!doctype|!--|html|head|body|title|h1|\?xml)/i, "an HTML or XML page, perhaps from a download that failed"],
  [/^\s*(;;|\(;|\(\s*[a-z@])/, "WebAssembly text; give it the extension .wat, or assemble it first"],
  [/^rir \d/m, "Reknit IR text; give it the extension .rir"],
];

/** Reads the magic number and the version, and names any other kind of file for what it is. */
export function readHeader(reader: ByteReader): void {
  if (reader.remaining === 0) reader.fail("not a WebAssembly module: the file is empty");
  const start = String.fromCharCode(...reader.bytes.subarray(0, 256));
  if (!MAGIC.startsWith(start.slice(0, MAGIC.length))) {
    reader.fail(`not a WebAssembly module: ${describeOther(start.replace(/^\xef\xbb\xbf/, ""))}`);
  }
  checkLimit("bytes in a module", reader.remaining, 0);
  const header = reader.take(8);
  const version = header[4] | (header[5] << 8);
  const layer = header[6] | (header[7] << 8);
  if (layer === 1) reader.fail("this is a WebAssembly component, not a core module; only `opt` takes one", 4);
  if (version !== 1 || layer !== 0) reader.fail(`unknown binary version ${version + layer * 0x10000}`, 4);
}

export function isComponent(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === MAGIC && bytes[6] === 1 && bytes[7] === 0;
}

export function readComponentHeader(reader: ByteReader): void {
  const start = reader.position;
  const header = reader.take(8);
  if (!isComponent(header)) reader.fail(`${reader.subject} does not begin as a component does`, start);
  const version = header[4] | (header[5] << 8);
  if (version !== COMPONENT_VERSION) reader.fail(`unknown version ${version} of the component format`, start + 4);
}

function describeOther(start: string): string {
  const match = lookalikes.find(([sign]) => (typeof sign === "string" ? start.startsWith(sign) : sign.test(start)));
  return match === undefined ? 'it does not begin with the magic number "\\0asm"' : `this is ${match[1]}`;
}
