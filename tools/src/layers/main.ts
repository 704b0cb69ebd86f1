// Holds every package's imports to the table of layers, and keeps its files out of circles.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { publishedPackages } from "../packages.js";
import { circleFaults } from "./circles.js";
import { importFaults, isPortable, type SourceFile } from "./rules.js";

function sourcesIn(folder: string): SourceFile[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(join(folder, path), "utf8") }));
}

/** `require` loads an ES module only if nothing that it imports awaits at the top level. */
function awaitsAtTopLevel(folder: string): boolean {
  try {
    createRequire(import.meta.url)(join(folder, "dist", "index.js"));
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_REQUIRE_ASYNC_MODULE") return true;
    throw error;
  }
}

const packages = publishedPackages();
const faults = packages.flatMap(({ name, folder, dependencies }) => {
  const sources = sourcesIn(join(folder, "src"));
  return [
    ...importFaults(name, dependencies, sources),
    ...circleFaults(name, sources),
    ...(isPortable(name) && awaitsAtTopLevel(folder) ? [`${name} has a top-level await`] : []),
  ];
});
console.log(faults.length === 0 ? `The imports of ${packages.length} packages follow the layers.` : faults.join("\n"));
process.exitCode = faults.length === 0 ? 0 : 1;
