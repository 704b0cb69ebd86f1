import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** Real work for a module from npm, done through its package's own JavaScript, on V8. */
export interface Workload {
  readonly name: string;
  /** What one run does. */
  readonly description: string;
  /** The module as it was published. */
  original(): Uint8Array;
  /** Starts a fresh copy of the package on these bytes in place of its own. Await one start before the next. */
  start(bytes: Uint8Array): Promise<Session>;
}

export interface Session extends Work {
  readonly exports: WebAssembly.Exports;
}

export interface Work {
  /** Does the work, and returns all that it produced. Every run gives the same. */
  run(): Promise<Uint8Array>;
  /** Clears what would keep the process alive. */
  stop?(): Promise<void>;
}

interface WorkloadDefinition extends Pick<Workload, "name" | "description"> {
  /** The module's path under `node_modules`. */
  readonly file: string;
  /** Loads the package, which must call `WebAssembly.instantiate`. That gives an instance of `module`. */
  open(module: WebAssembly.Module): Promise<Work>;
}

export function defineWorkload({ name, description, file, open }: WorkloadDefinition): Workload {
  return {
    name,
    description,
    original: () => new Uint8Array(readFileSync(packageUrl(file))),
    start: async (bytes) => startInstead(await WebAssembly.compile(bytes as BufferSource), open),
  };
}

/** Starts a session on these bytes, runs it once, and returns its output. */
export async function runWorkload(workload: Workload, bytes: Uint8Array): Promise<Uint8Array> {
  const session = await workload.start(bytes);
  try {
    return await session.run();
  } finally {
    await session.stop?.();
  }
}

/** Not every package takes a module from outside, and none shows its instance, so the engine's entry is wrapped. */
async function startInstead(module: WebAssembly.Module, open: WorkloadDefinition["open"]): Promise<Session> {
  const { instantiate } = WebAssembly;
  let instance: WebAssembly.Instance | undefined;
  const substitute = async (source: unknown, imports?: WebAssembly.Imports): Promise<unknown> => {
    instance = await instantiate(module, imports);
    return source instanceof WebAssembly.Module ? instance : { instance, module };
  };
  Object.assign(WebAssembly, { instantiate: substitute });
  try {
    const work = await open(module);
    if (instance === undefined) throw new Error("the package started without the module that it was given");
    return { ...work, exports: instance.exports };
  } finally {
    Object.assign(WebAssembly, { instantiate });
  }
}

export function packageUrl(path: string): URL {
  return new URL(`../../node_modules/${path}`, import.meta.url);
}

let importCount = 0;

/** A new copy of an ES module, since these packages keep their one instance in a variable. */
export function importFresh<Exports>(path: string): Promise<Exports> {
  return import(`${packageUrl(path).href}?copy=${importCount++}`);
}

/** The same for a CommonJS module. */
export function requireFresh<Exports>(path: string): Exports {
  const require = createRequire(import.meta.url);
  const resolved = require.resolve(fileURLToPath(packageUrl(path)));
  delete require.cache[resolved];
  return require(resolved);
}
