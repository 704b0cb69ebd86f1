import { loadEngine } from "@reknit/engines";
import { InputError, verifyFunction } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";

export const wasmtime = await loadEngine("wasmtime");
export const v8 = await loadEngine("v8");

/** Node 20's V8 judges legacy exceptions, but lacks GC and more, which valid modules may combine with them. */
export const BEYOND_V8 = /--experimental-wasm|--wasm-|invalid (value|block|local) type|memory|memories/i;

export const assemble = (fields: string) => wasmtime.wat2wasm(`(module ${fields})`);

/** The verified IR of the module's last function. */
export function liftLast(bytes: Uint8Array) {
  const module = readModule(bytes);
  const fn = module.lift(module.functions[module.functions.length - 1]);
  verifyFunction(fn);
  return fn;
}

export const lift = (fields: string) => liftLast(assemble(fields));

export const instructionsOf = (fn: ReturnType<typeof lift>) => fn.blocks().flatMap((block) => block.instructions());

/** The error that reading gives, if any. */
export function refusal(bytes: Uint8Array) {
  try {
    readModule(bytes);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export const leb = (value: number): number[] =>
  value < 0x80 ? [value] : [(value % 0x80) | 0x80, ...leb(Math.floor(value / 0x80))];
export const sized = (bytes: readonly number[]) => [...leb(bytes.length), ...bytes];
export const name = (text: string) => sized([...new TextEncoder().encode(text)]);
export const section = (id: number, bytes: readonly number[]) => [id, ...sized(bytes)];
export const binary = (...sections: number[][]) =>
  new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, ...sections.flat()]);

/** A module whose one function has no parameters or results, and these bytes for its locals and code. */
export const withBody = (body: readonly number[]) =>
  binary(section(1, [1, 0x60, 0, 0]), section(3, [1, 0]), section(10, [1, ...sized(body)]));

/** Gives a function that returns seeded integers below its argument. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return (bound: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}
