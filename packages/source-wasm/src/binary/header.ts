import { checkLimit } from "../limits.js";
import type { ByteReader } from "./byte-reader.js";

const MAGIC = "\0asm";
const COMPONENT_VERSION = 0x0d;

/** How a kind of file begins, and what to say of it. The first match wins. */
type Signs = readonly (readonly [start: string | RegExp, description: string])[];

/** What people pass by mistake. */
const foreignFiles: Signs = [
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
];

const textForms: Signs = [
  [/^\s*(;;|\(;|\(\s*[a-z@])/, "WebAssembly text; give it the extension .wat, or assemble it first"],
  [/^rir \d/m, "Reknit IR text; give it the extension .rir"],
];

/** Reads the magic number and the version, and names any other kind of file for what it is. */
export function readHeader(reader: ByteReader): void {
  if (reader.remaining === 0) reader.fail("not a WebAssembly module: the file is empty");
  if (!MAGIC.startsWith(String.fromCharCode(...reader.bytes.subarray(0, MAGIC.length)))) {
    const other = describe(reader.bytes, [...foreignFiles, ...textForms]);
    reader.fail(`not a WebAssembly module: ${other ?? 'it does not begin with the magic number "\\0asm"'}`);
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

/** Names a file that holds no module in any form, such as gzip data or a web page, and says what to do about it. */
export function describeForeignFile(bytes: Uint8Array): string | undefined {
  return describe(bytes, foreignFiles);
}

function describe(bytes: Uint8Array, signs: Signs): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 256)).replace(/^\xef\xbb\xbf/, "");
  const match = signs.find(([sign]) => (typeof sign === "string" ? start.startsWith(sign) : sign.test(start)));
  return match && `this is ${match[1]}`;
}
