import { posix } from "node:path";

/** From the top down. A package may import only from the rows below its own. */
const layers: readonly (readonly string[])[] = [
  ["@reknit/unplugin"],
  ["reknit"],
  ["@reknit/fuzz"],
  ["@reknit/engines"],
  ["@reknit/driver"],
  [
    "@reknit/pass-loop-reroll",
    "@reknit/pass-chr",
    "@reknit/pass-loop-interchange",
    "@reknit/pass-loop-tile",
    "@reknit/pass-loop-vectorize",
    "@reknit/pass-jump-threading",
    "@reknit/pass-simplify",
    "@reknit/pass-inline",
  ],
  ["@reknit/source-wasm", "@reknit/target-wasm", "@reknit/interpreter", "@reknit/debug-info"],
  ["@reknit/loops"],
  ["@reknit/transform"],
  ["@reknit/analysis"],
  ["@reknit/ir-core"],
];

const rowOf = (name: string): number => layers.findIndex((row) => row.includes(name));

/** From the driver down, packages run in a browser. */
export function isPortable(name: string): boolean {
  return rowOf(name) >= rowOf("@reknit/driver");
}

export interface SourceFile {
  /** From the package's `src` folder, with forward slashes. */
  readonly path: string;
  readonly text: string;
}

/** The one import that passes by an entry: the types of what `rollUp` builds a loop from, which users must not see. */
const PRIVATE_TYPES = 'import type { Expression, LoopPlan } from "../../../analysis/dist/repeats/template.js";';

const IMPORT = /(?:^import|\sfrom) "([^"]+)";|\bimport\("([^"]+)"\)/gm;

/** What is wrong with a package's imports, a line for each. */
export function importFaults(name: string, declared: readonly string[], files: readonly SourceFile[]): string[] {
  if (rowOf(name) < 0) return [`${name} has no row in the table of layers`];
  return files.flatMap(({ path, text }) =>
    [
      ...withoutTemplates(name === "@reknit/transform" ? text.replace(PRIVATE_TYPES, "") : text).matchAll(IMPORT),
    ].flatMap(([, fixed, dynamic]) => {
      const fault = importFault(name, declared, path, fixed ?? dynamic);
      return fault === undefined ? [] : `${name}/src/${path} imports ${fixed ?? dynamic}, ${fault}`;
    }),
  );
}

/** Source that a package writes out for its users has imports of its own. */
export function withoutTemplates(text: string): string {
  return text.replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\[\s\S])*`/g, (token) =>
    token[0] === '"' ? token : "",
  );
}

function importFault(name: string, declared: readonly string[], path: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) {
    return posix.join(posix.dirname(path), specifier).startsWith("..") ? "which is outside its sources" : undefined;
  }
  if (specifier.startsWith("node:")) return isPortable(name) ? "but it must run in a browser" : undefined;
  const target = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  if (rowOf(target) >= 0 && target !== specifier) return "which is not a public entry";
  if (rowOf(target) >= 0 && rowOf(target) <= rowOf(name)) return "which is not below it";
  return declared.includes(target) ? undefined : "which its package.json does not declare";
}
