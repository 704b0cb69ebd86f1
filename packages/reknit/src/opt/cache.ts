import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import type { OptimizeResult } from "@reknit/driver";
import { messageOf } from "../failure.js";
import { loadedScripts } from "../files/loaded-scripts.js";
import type { Input } from "../files/read-input.js";
import { version } from "../version.js";
import { digest, Entries } from "./entries.js";
import type { ResolvedOptions } from "./flags.js";

/** A folder of whole results, each under all that it was made from, and of the driver's work on single functions. */
export class Cache {
  /** The code is Reknit's, the config's, the plugins' and all that those import. So make this once they are loaded. */
  readonly #code: string;

  constructor(private readonly folder: string) {
    const data = Object.keys(createRequire(import.meta.url).cache).filter((path) => path.endsWith(".json"));
    const files = [...loadedScripts(), ...data].filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    const hashes = files.map((path) => digest(readFileSync(path))).sort();
    this.#code = digest(JSON.stringify([version, process.versions.v8, hashes]));
  }

  /** The stored result, or else that of `optimize`, which is then stored. */
  async obtain(
    input: Input,
    options: ResolvedOptions,
    optimize: (entries: Entries) => Promise<OptimizeResult>,
  ): Promise<{ result: OptimizeResult; isReused: boolean }> {
    const entries = new Entries({ folder: this.folder, code: this.#code });
    const key = JSON.stringify([digest(input.format === "wasm" ? input.bytes : input.text), describe(options)]);
    const stored = entries.read(key) as OptimizeResult | undefined;
    if (stored !== undefined) return { result: stored, isReused: true };
    const result = await optimize(entries);
    entries.write(key, result);
    try {
      entries.save();
    } catch (error) {
      process.stderr.write(`warning: the result is not cached: ${messageOf(error)}\n`);
    }
    return { result, isReused: false };
  }
}

/** The options as they came out, since a config may compute them. */
function describe({ passes, externalDebugInfo: dwarf, ...rest }: ResolvedOptions): unknown {
  return [
    passes.map(({ name, options }) => [name, options]),
    dwarf?.url,
    dwarf?.content && digest(dwarf.content),
    rest,
  ];
}
