// The assembler is a WebAssembly component, which the build copies to `dist/wasm-tools/`.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";

type Parse = (text: string) => Uint8Array;

const folder = new URL("../wasm-tools/", import.meta.url);

function unavailable(): never {
  throw new Error("it stopped unexpectedly");
}

/** Assembling needs no more of WASI than this, so the component gets no files or streams. */
const provided: Readonly<Record<string | symbol, unknown>> = {
  getEnvironment: () => [],
  getRandomBytes: (length: bigint) => randomBytes(Number(length)),
};
const anyInterface = new Proxy({}, { get: (_, name) => provided[name] ?? unavailable });

async function load(): Promise<Parse> {
  const { instantiate } = await import(new URL("wasm-tools-instantiation.js", folder).href);
  const compile = async (name: string): Promise<unknown> => WebAssembly.compile(await readFile(new URL(name, folder)));
  const { tools } = await instantiate(compile, new Proxy({}, { get: () => anyInterface }));
  return tools.parse;
}

let loading: Promise<Parse> | undefined;

export function loadAssembler(): Promise<Parse> {
  loading ??= load();
  return loading;
}
