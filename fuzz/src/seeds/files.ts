import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Module } from "@reknit/ir-core";
import { findCoreModules, readModule } from "@reknit/source-wasm";
import { rootsOf } from "./excerpt.js";

/** A binary in a corpus, and the generator that its cases count under. */
export interface SeedFile {
  readonly path: string;
  readonly generator: string;
}

/** A corpus's own binaries are `modules`, and those in its folder `c` are `modules/c`. */
export function findSeedFiles(corpus: string, generator = "modules"): SeedFile[] {
  if (!existsSync(corpus) || !statSync(corpus).isDirectory()) return [];
  // A Mac's archives have a hidden `._app.wasm` beside each `app.wasm`.
  const entries = readdirSync(corpus, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(corpus, entry.name);
      if (entry.isDirectory()) return findSeedFiles(path, `${generator}/${entry.name}`);
      return isBinary(path) ? [{ path, generator }] : [];
    });
}

export const isBinary = (path: string): boolean => /\.wasm$/i.test(path);

/** The module in a file, or the core modules of a component. Throws `InputError` with the file's name. */
export function readSeedFile(path: string): Module[] {
  try {
    const bytes = new Uint8Array(readFileSync(path));
    const modules = findCoreModules(bytes)?.map((core) => core.read()) ?? [readModule(bytes)];
    const usable = modules.filter((module) => rootsOf(module).length > 0);
    if (usable.length === 0) throw new InputError("it has no function that a case could call");
    return usable;
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
}
