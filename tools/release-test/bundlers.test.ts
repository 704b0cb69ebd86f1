// Builds projects with the manual's configs, and Reknit from tarballs. The bundlers are the checkout's own.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, extname, join, resolve } from "node:path";
import { inspectDebugInfo } from "@reknit/debug-info";
import { optimize } from "@reknit/driver";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { frontEnd } from "../../packages/debug-info/test/front-end.ts";
import { trapLines } from "../../packages/debug-info/test/modules.ts";
import { repositoryRoot } from "../dist/packages.js";
import { useChromium } from "./chromium.ts";
import { codeBlocks, columns, emptyFolder, shell } from "./outside.ts";

const root = emptyFolder();
const newPage = useChromium();
const manual = codeBlocks(readFileSync(join(repositoryRoot, "docs/bundlers.md"), "utf8"), "js");

/** With a custom section that is too large for Vite to inline. */
const padded = (bytes) => Buffer.concat([bytes, Uint8Array.of(0, 0x80, 0x20), new Uint8Array(4096)]);
const input = padded(readFileSync(columns));
const mapped = optimize(frontEnd(), { passes: [], sourceMap: { url: "sum.wasm.map" } });

const pageFor = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

const webpack = `node -e 'require("webpack")(require("./webpack.config.js"), (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString()); })'`;
const bundlers = {
  vite: { config: "vite.config.js", build: "node ../node_modules/vite/bin/vite.js build" },
  webpack: { config: "webpack.config.js", build: webpack },
  rollup: { config: "rollup.config.mjs", build: "node ../node_modules/rollup/dist/bin/rollup -c" },
  esbuild: { config: "build.mjs", build: "node build.mjs" },
};

beforeAll(async () => {
  // It imports a script beside it, as a module from `wasm-pack --target bundler` does.
  const linked = `(import "./host.js" "seven" (func $seven (result i32)))
    (func (export "answer") (result i32) (i32.mul (call $seven) (i32.add (i32.const 2) (i32.const 4))))`;
  await shell(
    root,
    `node "$REKNIT/tools/dist/release/pack.js" tarballs && npm init -y && npm install ./tarballs/*.tgz
    ln -s "$REKNIT"/packages/unplugin/node_modules/{${Object.keys(bundlers)}} node_modules
    echo '${linked}' > linked.wat && npx reknit opt linked.wat -o linked.wasm --passes none
    npx reknit opt "${columns}" -o expected.wasm`,
  );
});

function project(name, bundler, files) {
  const folder = join(root, name);
  const write = (path, content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [path, content] of Object.entries({
    "package.json": "{}",
    "index.html": pageFor("/src/index.js"),
    ...files,
  }))
    write(path, content);
  const { config, build } = bundlers[bundler];
  const configure = (edit) => write(config, edit(manual.find((block) => block.startsWith(`// ${config}`))));
  const dist = join(folder, "dist");
  const list = () => readdirSync(dist, { recursive: true }).map((path) => join(dist, path));
  return {
    ...{ folder, dist, write, configure, list },
    modules: () => list().filter((path) => path.endsWith(".wasm")),
    build(edit = (text) => text) {
      configure(edit);
      return shell(folder, `rm -rf dist; ${build} 2>&1`);
    },
  };
}

async function resultInBrowser(dist) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    const path = join(dist, url);
    if (!existsSync(path)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": types[extname(path)] }).end(readFileSync(path));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => server.close());
  const { page, problems } = await newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  await page.waitForFunction("globalThis.result").catch((error) => problems.push(error.message));
  expect(problems).toEqual([]);
  return page.evaluate("globalThis.result");
}

const app = () => ({
  "src/columns.wasm": input,
  "src/linked.wasm": padded(readFileSync(join(root, "linked.wasm"))),
  "src/host.js": "export const seven = () => 7;",
  "src/glue.js": `export async function demo() {
    const { instance } = await WebAssembly.instantiateStreaming(fetch(new URL("columns.wasm", import.meta.url)));
    return instance.exports.demo(300);
  }`,
  "src/worker.js": 'import { demo } from "./glue.js"; demo().then(postMessage);',
  "src/index.js": `import { demo } from "./glue.js";
    import { answer } from "./linked.wasm";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const inWorker = new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
    globalThis.result = Promise.all([demo(), inWorker, answer(), 'new URL("columns.wasm", import.meta.url)']);`,
});

test.each(["vite", "webpack"])(
  "%s builds a page that runs optimized modules, named for their options",
  async (name) => {
    const files = app();
    const it = project(`${name}-page`, name, files);
    const withManifest = (text) => text.replace("export default {", "$& build: { manifest: true },");
    expect(await it.build(withManifest)).toMatch(/src\/columns\.wasm\n[\s\S]*loop-interchange +fired/);
    if (name === "webpack") it.write("dist/index.html", pageFor("/main.js"));
    else expect(JSON.parse(readFileSync(join(it.dist, ".vite/manifest.json")))).toHaveProperty(["src/columns.wasm"]);
    const pixel = (await WebAssembly.instantiate(input)).instance.exports.demo(300);
    expect(await resultInBrowser(it.dist)).toEqual([pixel, pixel, 42, 'new URL("columns.wasm", import.meta.url)']);

    const [small, large, ...others] = it.modules().sort((a, b) => readFileSync(a).length - readFileSync(b).length);
    expect(others).toEqual([]);
    expect(readFileSync(small).length).toBeLessThan(files["src/linked.wasm"].length);
    expect(readFileSync(large)).toEqual(padded(readFileSync(join(root, "expected.wasm"))));
    expect(readFileSync(join(it.folder, "src/columns.wasm"))).toEqual(input);

    const twice = 'reknit({ exclude: /columns/ }), reknit({ include: "src/col*", preset: "-Os" })';
    const log = await it.build((text) => text.replace("reknit()", twice));
    expect(log.match(/\w+\.wasm(?=\n.* cache +reused)/g)).toEqual(["linked.wasm"]);
    expect(it.modules()).toHaveLength(2);
    expect(it.modules()).toContain(small);
    expect(it.modules()).not.toContain(large);
  },
);

describe.each([
  ["vite", "export default {", "build: { sourcemap: true, assetsInlineLimit: 0 },"],
  ["webpack", "module.exports = {", 'devtool: "source-map",'],
  ["rollup", "output: {", "sourcemap: true,"],
  ["esbuild", "build({", "sourcemap: true,"],
])("%s", (name, opening, setting) => {
  test("puts a module's source map beside it, where it finds the sources", async () => {
    const it = project(`${name}-map`, name, {
      "src/sum.wasm": mapped.bytes,
      "src/sum.wasm.map": mapped.sourceMap,
      "src/sum.c": "",
      "src/index.js":
        {
          vite: 'import url from "./sum.wasm?url"; console.log(url);',
          esbuild: 'import url from "./sum.wasm"; console.log(url);',
        }[name] ?? 'console.log(new URL("./sum.wasm", import.meta.url));',
    });
    await it.build((text) => text.replace(opening, `$& ${setting}`));
    const [asset] = it.modules();
    const bytes = readFileSync(asset);
    expect(bytes.length).not.toBe(mapped.bytes.length);
    const content = readFileSync(join(dirname(asset), inspectDebugInfo(bytes).sourceMapUrl), "utf8");
    const [division, load] = trapLines(bytes, { sourceMap: { content } });
    expect([division, resolve(dirname(asset), load)]).toEqual(["ratio.c:3", join(it.folder, "src/sum.c:4")]);
  });
});

test("Vite's aliases and ?init lead to the optimized module too", async () => {
  const it = project("vite-alias", "vite", {
    "src/a.wasm": input,
    "src/index.js": 'import init from "@/a.wasm?init"; console.log(init, new URL("@/a.wasm", import.meta.url));',
  });
  await it.build((text) => text.replace("export default {", '$& resolve: { alias: { "@": "/src" } },'));
  expect(it.modules().map((path) => readFileSync(path))).toEqual([padded(readFileSync(join(root, "expected.wasm")))]);
});

test("a source map is not published unasked, and what is wrong fails the build", async () => {
  const it = project("unasked", "esbuild", {
    "src/sum.wasm": mapped.bytes,
    "src/sum.wasm.map": mapped.sourceMap,
    "src/index.js": 'import url from "./sum.wasm"; console.log(url);',
  });
  await it.build();
  expect(
    it
      .list()
      .map((path) => extname(basename(path)))
      .sort(),
  ).toEqual([".js", ".wasm"]);
  await expect(it.build((text) => text.replace("reknit()", "reknit({ simd: true })"))).rejects.toThrow('not "simd"');
  it.write("src/sum.wasm", "<!doctype html>");
  await expect(it.build()).rejects.toThrow(/src\/sum\.wasm: not a WebAssembly module: this is an HTML/);
});

test("Vite's dev server and webpack's development mode leave modules alone", async () => {
  const files = { "src/a.wasm": input, "src/index.js": 'console.log(new URL("./a.wasm", import.meta.url));' };
  const served = project("vite-dev", "vite", files);
  served.configure((text) => text);
  served.write(
    "serve.mjs",
    `import { createServer } from "vite";
    const server = await createServer({ server: { middlewareMode: true, ws: false } });
    console.log((await server.transformRequest("/src/index.js")).code);
    await server.close();`,
  );
  expect(await shell(served.folder, "node serve.mjs")).toContain('"/src/a.wasm"');
  const developed = project("webpack-dev", "webpack", files);
  await developed.build((text) => text.replace("module.exports = {", '$& mode: "development",'));
  expect(developed.modules().map((path) => readFileSync(path))).toEqual([input]);
});
