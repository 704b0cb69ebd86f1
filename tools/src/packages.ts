import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repositoryRoot = fileURLToPath(new URL("../..", import.meta.url));
export const reknitProgram: string = join(repositoryRoot, "packages/reknit/bin/reknit.js");

export interface PublishedPackage {
  readonly name: string;
  readonly version: string;
  /** An absolute path. */
  readonly folder: string;
  /** Its dependencies and peer dependencies. */
  readonly dependencies: readonly string[];
}

/** The packages that go to npm. */
export function publishedPackages(): PublishedPackage[] {
  const folders = [...readdirSync(join(repositoryRoot, "packages")).map((name) => join("packages", name)), "fuzz"];
  return folders.map((path) => {
    const folder = join(repositoryRoot, path);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const { name, version, dependencies, peerDependencies } = manifest;
    return { name, version, folder, dependencies: Object.keys({ ...dependencies, ...peerDependencies }) };
  });
}
