import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import type { OptimizeResult } from "@reknit/driver";
import { type Pass, printable } from "@reknit/ir-core";
import { messageOf } from "../failure.js";
import { loadedScripts } from "../files/loaded-scripts.js";
import type { Input } from "../files/read-input.js";
import { version } from "../version.js";
import { digest, Entries } from "./entries.js";
import type { ResolvedOptions } from "./flags.js";

const STARTED = Date.now() - 1000 * process.uptime();

/** A folder of whole results, each under all that it was made from, and of the driver's work on single functions. */
export class Cache {
  /** The code is Reknit's, the config's, the plugins' and all that those import. So make this once they are loaded. */
  readonly #files: readonly string[];
  readonly #code: string;

  constructor(
    private readonly folder: string,
    passes: readonly Pass[],
  ) {
    // The engine knows nothing of JSON, and forgets a CommonJS script that has no function left.
    const loaded = new Set([...loadedScripts(), ...Object.keys(createRequire(import.meta.url).cache)]);
    this.#files = [...loaded].filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    const hashes = this.#files.map((path) => `${relative(".", path)} ${digest(readFileSync(path))}`).sort();
    // A config may choose among passes of one name.
    const chosen = passes.map(({ goal, optional, mayChange, runModule, runFunction, factory }) =>
      [factory.definition.description, goal, optional, mayChange, runModule, runFunction].map(String),
    );
    this.#code = digest(JSON.stringify([version, process.versions.v8, hashes, chosen]));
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
      // Its hash may be of other code than this thread or a worker ran.
      const edited = this.#files.find(isEdited);
      if (edited !== undefined) throw new Error(`${printable(edited)} changed during the run`);
      entries.save();
    } catch (error) {
      process.stderr.write(`warning: the result is not cached: ${messageOf(error)}\n`);
    }
    return { result, isReused: false };
  }
}

/** Either time alone can mislead: a new link moves the one, and an archive may have set the other in the future. */
function isEdited(path: string): boolean {
  const { ctimeMs, mtimeMs } = statSync(path);
  return Math.min(ctimeMs, mtimeMs) > STARTED;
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
