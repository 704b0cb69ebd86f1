// Writes the tarball of every published package to `tarballs/`, or to the folder given. A folder for each pass repeats
// those that it needs to run, since npm would look for any that are left out in its registry.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { publishedPackages, repositoryRoot } from "../packages.js";

const destination = resolve(process.argv[2] ?? join(repositoryRoot, "tarballs"));
if (process.argv[2] === undefined) rmSync(destination, { recursive: true, force: true });
const pnpm = join(repositoryRoot, "node_modules", "pnpm", "bin", "pnpm.cjs");
const packages = publishedPackages();
const filters = packages.map(({ name }) => `--filter=${name}`);
execFileSync(process.execPath, [pnpm, "-r", ...filters, "pack", "--pack-destination", destination], {
  cwd: repositoryRoot,
});

for (const pass of packages.filter(({ name }) => name.startsWith("@reknit/pass-"))) {
  const folder = join(destination, basename(pass.folder));
  mkdirSync(folder, { recursive: true });
  const needed = new Set([pass.name, "@reknit/driver"]);
  for (const name of needed) {
    const found = packages.find((each) => each.name === name);
    if (found === undefined) continue;
    for (const dependency of found.dependencies) needed.add(dependency);
    const tarball = `${name.replace("@reknit/", "reknit-")}-${found.version}.tgz`;
    copyFileSync(join(destination, tarball), join(folder, tarball));
  }
}
console.log(`${packages.length} tarballs in ${destination}`);
