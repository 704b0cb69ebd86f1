// Writes the tarball of every published package to `tarballs/`, or to the folder given.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { publishedPackages, repositoryRoot } from "../packages.js";

const destination = resolve(process.argv[2] ?? join(repositoryRoot, "tarballs"));
if (process.argv[2] === undefined) rmSync(destination, { recursive: true, force: true });
const pnpm = join(repositoryRoot, "node_modules", "pnpm", "bin", "pnpm.cjs");
const filters = publishedPackages().map(({ name }) => `--filter=${name}`);
execFileSync(process.execPath, [pnpm, "-r", ...filters, "pack", "--pack-destination", destination], {
  cwd: repositoryRoot,
});
console.log(`${readdirSync(destination).filter((name) => name.endsWith(".tgz")).length} tarballs in ${destination}`);
