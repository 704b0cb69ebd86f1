import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, sep } from "node:path";
import { fileURLToPath } from "node:url";

/** A module is profiled on its training input, and timed on the other. They are different jobs. */
export type Input = "training" | "timing";

/** Real work for a module from npm, done through its package's own JavaScript, on V8. */
export interface Workload {
  readonly name: string;
  readonly language: "C" | "C++" | "Rust" | "Go";
  /** What one run does with each input. */
  readonly jobs: Readonly<Record<Input, string>>;
  /** The same work on its makers' SIMD build, whose floats may round otherwise. */
  readonly simdBuild?: Workload;
  /** The module as it was published. */
  original(): Uint8Array;
  /** Starts a fresh copy of the package on these bytes in place of its own. Await one start before the next. */
  start(bytes: Uint8Array, input?: Input): Promise<Session>;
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

interface WorkloadDefinition extends Pick<Workload, "name" | "language" | "jobs"> {
  /** The module's path under `node_modules`. */
  readonly file: string;
  /** Takes the module out of that file, if it is embedded there. */
  extract?(file: Buffer): Uint8Array;
  /** Loads the package. Its first `WebAssembly.instantiate` gives an instance of `module`, whatever it asks for. */
  open(module: WebAssembly.Module, input: Input): Promise<Work>;
}

export function defineWorkload({ file, extract = (bytes) => bytes, open, ...about }: WorkloadDefinition): Workload {
  return {
    ...about,
    original: () => new Uint8Array(extract(readFileSync(packageUrl(file)))),
    async start(bytes, input = "timing") {
      const module = await WebAssembly.compile(bytes as BufferSource);
      return startInstead(module, () => open(module, input));
    },
  };
}

/** Starts a session on these bytes, runs it once, and returns its output. */
export async function runWorkload(workload: Workload, bytes: Uint8Array, input?: Input): Promise<Uint8Array> {
  const session = await workload.start(bytes, input);
  try {
    return await session.run();
  } finally {
    await session.stop?.();
  }
}

/** Not every package takes a module from outside, and none shows its instance, so the engine's entries are wrapped. */
async function startInstead(module: WebAssembly.Module, open: () => Promise<Work>): Promise<Session> {
  const { instantiate, Instance } = WebAssembly;
  let instance: WebAssembly.Instance | undefined;
  const substitute = async (source: unknown, imports?: WebAssembly.Imports): Promise<unknown> => {
    // Later modules are the package's plugins, such as a grammar.
    Object.assign(WebAssembly, { instantiate });
    instance = await instantiate(module, imports);
    return source instanceof WebAssembly.Module ? instance : { instance, module };
  };
  const construct = (_: unknown, [source, imports]: ConstructorParameters<typeof Instance>): WebAssembly.Instance => {
    const made = new Instance(source, imports);
    if (source === module) instance = made;
    return made;
  };
  Object.assign(WebAssembly, { instantiate: substitute, Instance: new Proxy(Instance, { construct }) });
  try {
    const work = await open();
    if (instance === undefined) throw new Error("the package started without the module that it was given");
    return { ...work, exports: instance.exports };
  } finally {
    Object.assign(WebAssembly, { instantiate, Instance });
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

/** The same for a CommonJS module, with the rest of its folder. */
export function requireFresh<Exports>(path: string): Exports {
  const require = createRequire(import.meta.url);
  const resolved = require.resolve(fileURLToPath(packageUrl(path)));
  for (const file of Object.keys(require.cache)) {
    if (file.startsWith(dirname(resolved) + sep)) delete require.cache[file];
  }
  return require(resolved);
}
