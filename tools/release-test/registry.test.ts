import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runServer } from "verdaccio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { columns, emptyFolder, shell } from "./outside.ts";

const folder = emptyFolder();
let server = null;
let registry = "";

/** A new project that gets Reknit's packages from the local registry, and all others from the usual one. */
function project(name) {
  const path = join(folder, name);
  mkdirSync(path);
  writeFileSync(join(path, "package.json"), '{ "private": true, "type": "module" }');
  writeFileSync(
    join(path, ".npmrc"),
    `@reknit:registry=${registry}\n${registry.slice("http:".length)}:_authToken=local\n`,
  );
  return path;
}

beforeAll(async () => {
  server = await runServer({
    self_path: folder,
    configPath: join(folder, "config.yaml"),
    storage: join(folder, "storage"),
    packages: { "**": { access: "$all", publish: "$all" } },
    uplinks: {},
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  registry = `http://127.0.0.1:${server.address().port}/`;
  const publish = `for tarball in ./*.tgz; do npm publish "$tarball" --registry ${registry}; done`;
  await shell(project("publisher"), `node "$REKNIT/tools/dist/release/pack.js" . && ${publish}`);
});

afterAll(() => {
  server?.closeAllConnections();
  server?.close();
});

test("one pass and the driver install alone, and optimize a module", async () => {
  const path = project("library");
  await shell(path, "npm install @reknit/pass-loop-interchange @reknit/driver");
  const installed = readdirSync(join(path, "node_modules"), { recursive: true }).filter((file) =>
    file.endsWith("package.json"),
  );
  const expected = [
    "analysis",
    "debug-info",
    "driver",
    "ir-core",
    "loops",
    "pass-loop-interchange",
    "source-wasm",
    "target-wasm",
    "transform",
  ];
  const libraries = ["@humanwhocodes/momoa", "@jridgewell/sourcemap-codec", "@noble/hashes", "valibot"];
  const all = [...libraries, ...expected.map((name) => `@reknit/${name}`)].sort();
  expect(installed.sort()).toEqual(all.map((name) => `${name}/package.json`));
  writeFileSync(
    join(path, "main.js"),
    `import { readFileSync } from "node:fs";
    import { optimize } from "@reknit/driver";
    import interchange from "@reknit/pass-loop-interchange";
    const input = readFileSync(process.argv[2]);
    const { bytes, rewritten } = optimize(input, { passes: [interchange()] });
    const run = async (module) => (await WebAssembly.instantiate(module)).instance.exports.demo(300);
    console.log(rewritten.length, (await run(input)) === (await run(bytes)));`,
  );
  expect(await shell(path, `node main.js "${columns}"`)).toBe("1 true\n");
});

test("the command line scaffolds a plugin, which passes its tests and loads by its package name", async () => {
  const path = project("author");
  // `reknit` has no scope, so it is named by its tarball in the local registry.
  await shell(path, `npm install --allow-remote=all "$(npm view reknit dist.tarball --registry ${registry})"`);
  expect(await shell(path, "npx reknit new-plugin shifts && npm test --prefix shifts")).toMatch(/pass 3\b/);
  // Packing checks the pass's types, and compiles it.
  const compiler = 'PATH="$REKNIT/node_modules/.bin:$PATH"';
  await shell(path, `${compiler} npm pack ./shifts && npm install --allow-remote=all ./reknit-plugin-shifts-0.0.0.tgz`);
  const summary = await shell(
    path,
    `npx reknit opt "${columns}" -o out.wasm --plugin reknit-plugin-shifts --threads 2`,
  );
  expect(summary).toMatch(/loop-interchange +fired[\s\S]*shifts/);
});
