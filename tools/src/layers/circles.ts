// In a circle of imports, a file may run before what it imports has, and neither can be read without the other.
import { posix } from "node:path";
import { type SourceFile, withoutTemplates } from "./rules.js";

/** Only `import type` and `export type` are erased: `import { type A }` still loads its file. */
const VALUE_IMPORT = /^(?:import|export) (?!type )(?:[\w\s,*{}$]*\sfrom )?"(\.[^"]+)\.js";/gm;

/** A line for each import that closes a circle of value imports between a package's files. */
export function circleFaults(name: string, files: readonly SourceFile[]): string[] {
  const imports = new Map(files.map((file) => [file.path, importsOf(file)]));
  const faults: string[] = [];
  const seen = new Set<string>();
  const visit = (path: string, trail: readonly string[]): void => {
    if (trail.includes(path)) {
      faults.push(`${name}/src has a circle of imports: ${[...trail.slice(trail.indexOf(path)), path].join(" -> ")}`);
    }
    if (seen.has(path)) return;
    seen.add(path);
    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
  };
  for (const { path } of files) visit(path, []);
  return faults;
}

function importsOf({ path, text }: SourceFile): Set<string> {
  const found = [...withoutTemplates(text).matchAll(VALUE_IMPORT)];
  return new Set(found.map(([, specifier]) => `${posix.join(posix.dirname(path), specifier)}.ts`));
}
