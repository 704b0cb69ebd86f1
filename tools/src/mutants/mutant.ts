import { readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { repositoryRoot } from "../packages.js";

interface Edit {
  /** Must occur exactly once. Any white space matches any other. */
  readonly find: string;
  readonly replace: string;
}

/** A realistic bug, as a patch to built JavaScript. It is applied as the file loads, so no package holds a switch. */
export interface Mutant extends Edit {
  readonly name: string;
  /** Relative to the package's `dist`. */
  readonly file: string;
  /** A second edit of that file. */
  readonly and?: Edit;
  /** In place of the list's. */
  readonly campaign?: readonly string[];
  /** For a fault that only a large program can show. */
  readonly mostInstructions?: number;
}

/** The default export of a file in `list/`, which is named after a folder in `packages/`, or `probes` or `history`. */
export interface MutantList {
  /** The flags of the `reknit fuzz` campaign that should find them. */
  readonly campaign: readonly string[];
  readonly mutants: readonly Mutant[];
}

export interface ListedMutant extends Mutant {
  readonly campaign: readonly string[];
  /** The package's folder and the mutant's name. */
  readonly title: string;
  readonly path: string;
}

/** The flags that fuzz one of the small passes in `probes/`, which put shared code to work outside any real pass. */
export function probe(name: string, generators?: string): string[] {
  const path = fileURLToPath(new URL(`./probes/${name}.js`, import.meta.url));
  return ["--passes", "none", "--plugin", path, ...(generators ? ["--generators", generators] : [])];
}

export async function allMutants(): Promise<ListedMutant[]> {
  const folder = new URL("./list/", import.meta.url);
  // By their sources, since a build leaves the output of a deleted list behind.
  const owners = readdirSync(join(repositoryRoot, "tools/src/mutants/list")).map((name) => basename(name, ".ts"));
  const all: ListedMutant[] = [];
  for (const owner of owners) {
    const list: MutantList = (await import(new URL(`${owner}.js`, folder).href)).default;
    for (const mutant of list.mutants) {
      const built = owner === "probes" ? "tools/dist/mutants/probes" : `packages/${owner}/dist`;
      const path = join(repositoryRoot, built, mutant.file);
      all.push({ campaign: list.campaign, ...mutant, title: `${owner}: ${mutant.name}`, path });
    }
  }
  return all;
}

/** The file's text with the bug in it. Throws if the patch no longer fits. */
export function patched(mutant: ListedMutant): string {
  const { title, path, and } = mutant;
  const apply = (source: string, { find, replace }: Edit): string => {
    const words = find.trim().split(/\s+/);
    const pattern = new RegExp(words.map((word) => word.replace(/[^\w]/g, "\\$&")).join("\\s+"), "g");
    const count = source.match(pattern)?.length ?? 0;
    if (count !== 1) throw new Error(`the mutant "${title}" matches ${count} places in ${path}; it must match one`);
    return source.replace(pattern, () => replace);
  };
  return (and ? [mutant, and] : [mutant]).reduce(apply, readFileSync(path, "utf8"));
}

/** The environment in which a Node process has the bug. The patched file is kept in `folder`. */
export function planting(mutant: ListedMutant, folder: string): NodeJS.ProcessEnv {
  const source = join(folder, "mutated.js");
  writeFileSync(source, patched(mutant));
  return {
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${new URL("./plant.js", import.meta.url)}`,
    REKNIT_MUTANT: pathToFileURL(realpathSync(mutant.path)).href,
    REKNIT_MUTANT_SOURCE: source,
  };
}
