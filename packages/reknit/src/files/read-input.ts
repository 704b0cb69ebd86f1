import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { InputError, type Module, parseModule } from "@reknit/ir-core";
import { describeForeignFile, findCoreModules, readModule } from "@reknit/source-wasm";
import { inFile } from "../failure.js";
import { isBinaryModule } from "./check-outputs.js";
import { fileFailure } from "./system-error.js";

/** A module as the user gave it, with `.wat` already assembled. It is plain data, so a worker can take it. */
export type Input = { readonly path: string } & (
  | { readonly format: "wasm"; readonly bytes: Uint8Array }
  | { readonly format: "rir"; readonly text: string }
);

/** Reads a file, or standard input for `-`. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const content = path === "-" ? Buffer.concat(await process.stdin.toArray()) : await readFile(path);
    return new Uint8Array(content.buffer, content.byteOffset, content.length);
  } catch (error) {
    throw fileFailure("read", path, error);
  }
}

export function decodeText(path: string, bytes: Uint8Array): string {
  return inFile(path, () => {
    const mistake = isBinaryModule(bytes) ? "this is a WebAssembly module, not text" : describeForeignFile(bytes);
    if (mistake !== undefined) throw new InputError(mistake);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw new InputError("this is not UTF-8 text; save it as UTF-8");
    }
  });
}

export async function readInput(path: string): Promise<Input> {
  const bytes = await readBytes(path);
  const format = formatOf(path, bytes);
  if (format === "wasm") return { path, format, bytes };
  const text = decodeText(path, bytes);
  if (format === "rir") return { path, format, text };
  const { assemble } = await import("../wat/assemble.js");
  const assembled = await assemble(text).catch((error) =>
    inFile(path, () => {
      throw error;
    }),
  );
  return { path, format: "wasm", bytes: assembled };
}

/** Binary goes by its first byte and text by its extension. Only standard input has to go by its first word. */
function formatOf(path: string, bytes: Uint8Array): "wasm" | "wat" | "rir" {
  if (bytes[0] === 0 || bytes.length === 0) return "wasm";
  const extension = extname(path).toLowerCase();
  if (extension === ".rir") return "rir";
  if (extension === ".wat") return "wat";
  if (path !== "-") return "wasm";
  const start = new TextDecoder().decode(bytes.subarray(0, 65536)).replace(/^\s*(;.*\s*)*/, "");
  if (start.startsWith("(")) return "wat";
  return /^(rir|func|memory|table|global|tag|type|export)\b/.test(start) ? "rir" : "wasm";
}

/** Reads and validates the module. */
export function moduleOf(input: Input): Module {
  return inFile(input.path, () => (input.format === "wasm" ? readModule(input.bytes) : parseModule(input.text)));
}

/** The core modules of a component, or else the input itself. */
export function modulesOf(input: Input): Module[] {
  const read = (): Module[] | undefined =>
    input.format === "wasm" ? findCoreModules(input.bytes)?.map((core) => core.read()) : undefined;
  return inFile(input.path, read) ?? [moduleOf(input)];
}
