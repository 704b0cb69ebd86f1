import { type BinaryLike, createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { OptimizeResult } from "@reknit/driver";
import { messageOf } from "../failure.js";
import { loadedScripts } from "../files/loaded-scripts.js";
import type { Input } from "../files/read-input.js";
import { makeFolder, writeOutputs } from "../files/write-output.js";
import { version } from "../version.js";
import type { ResolvedOptions } from "./flags.js";

const MAX_BYTES = 512 * 2 ** 20;
const ENTRY = /^[\da-f]{64}\.reknit$/;
const DIGEST_LENGTH = 64;

const digest = (content: BinaryLike): string => createHash("sha256").update(content).digest("hex");

/** A folder of results, each under a hash of all that it was made from. An entry begins with a hash of its rest. */
export class Cache {
  /** The code is Reknit's, the config's, the plugins' and all that those import. So make this once they are loaded. */
  readonly #code: readonly string[];

  constructor(private readonly folder: string) {
    const data = Object.keys(createRequire(import.meta.url).cache).filter((path) => path.endsWith(".json"));
    const files = [...loadedScripts(), ...data].filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    this.#code = [version, process.versions.v8, ...files.map((path) => digest(readFileSync(path))).sort()];
  }

  /** The stored result, or else that of `optimize`, which is then stored. */
  async obtain(
    input: Input,
    options: ResolvedOptions,
    optimize: () => Promise<OptimizeResult>,
  ): Promise<{ result: OptimizeResult; isReused: boolean }> {
    const content = digest(input.format === "wasm" ? input.bytes : input.text);
    const path = join(this.folder, `${digest(JSON.stringify([this.#code, content, describe(options)]))}.reknit`);
    const stored = read(path);
    if (stored !== undefined) return { result: stored, isReused: true };
    const result = await optimize();
    try {
      const entry = serialize(result);
      makeFolder(this.folder);
      writeOutputs([{ path, content: Buffer.concat([Buffer.from(digest(entry)), entry]) }]);
      this.#trim();
    } catch (error) {
      process.stderr.write(`warning: the result is not cached: ${messageOf(error)}\n`);
    }
    return { result, isReused: false };
  }

  /** Drops the entries that were used longest ago. */
  #trim(): void {
    const entries = readdirSync(this.folder).flatMap((name) => {
      const path = join(this.folder, name);
      const stats = ENTRY.test(name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
      return stats === undefined ? [] : { path, size: stats.size, used: stats.mtimeMs };
    });
    let total = 0;
    for (const { path, size } of entries.sort((a, b) => b.used - a.used)) {
      total += size;
      if (total > MAX_BYTES) rmSync(path, { force: true });
    }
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

/** An entry that is missing or damaged is made anew. */
function read(path: string): OptimizeResult | undefined {
  try {
    const file = readFileSync(path);
    const entry = file.subarray(DIGEST_LENGTH);
    if (file.toString("latin1", 0, DIGEST_LENGTH) !== digest(entry)) return undefined;
    utimesSync(path, new Date(), new Date());
    return deserialize(entry);
  } catch {
    return undefined;
  }
}
