import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const fromRoot = (path) => fileURLToPath(new URL(path, import.meta.url));
const folders = ["fuzz", ...readdirSync(fromRoot("packages")).map((name) => `packages/${name}`)];

// A test may use any package, the engines above all, without making it a dependency of the one under test.
const alias = folders.map((folder) => {
  const { name, exports } = JSON.parse(readFileSync(fromRoot(`${folder}/package.json`), "utf8"));
  return { find: new RegExp(`^${name}$`), replacement: fromRoot(`${folder}/${exports["."].default}`) };
});

export default defineConfig({
  resolve: { alias },
  test: {
    projects: [
      {
        extends: true,
        test: { name: "main", include: ["{packages,examples}/*/test/**/*.test.ts", "{fuzz,tools}/test/**/*.test.ts"] },
      },
      // These take minutes, or install the packages outside the repository and need the npm registry, Chromium and compilers.
      {
        extends: true,
        test: {
          name: "release",
          include: ["tools/release-test/*.test.ts"],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
    // Built packages load natively, so that tests and workers share one copy of each.
    server: { deps: { external: [/\/dist\//] } },
    // The default leaves a core idle, which is half of a small CI machine.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
