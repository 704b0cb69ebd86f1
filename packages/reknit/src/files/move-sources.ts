import { existsSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";

export const hasScheme = (url: string): boolean => /^[a-z][a-z0-9+.-]+:/i.test(url);

/** Rewrites a source map that moves between two folders, so that the sources that it found on disk are still found. */
export function moveSources(json: string, from: string, to: string): string {
  const way = relative(resolve(to), resolve(from)).replaceAll(sep, "/");
  if (way === "") return json;
  const map: { sourceRoot?: unknown; sources: unknown[]; sourcesContent?: unknown[] } = JSON.parse(json);
  const isRelative = (path: unknown): path is string =>
    typeof path === "string" && !hasScheme(path) && !isAbsolute(path);
  const move = (path: unknown): unknown =>
    isRelative(path) && existsSync(join(from, path)) ? posix.join(way, path) : path;
  if (map.sourceRoot) map.sourceRoot = move(map.sourceRoot);
  else map.sources = map.sources.map((source, index) => (map.sourcesContent?.[index] ? source : move(source)));
  return JSON.stringify(map);
}
