import { readFileSync } from "node:fs";
import type * as Esbuild from "esbuild-wasm";
import { textNamed } from "./inputs.js";
import { defineWorkload, type Input, packageUrl, requireFresh } from "./workload.js";

function library(): Map<string, string> {
  return new Map([
    [
      "main.tsx",
      `export * from "orders.js"; export * from "routes.js"; import "print.css"; export const version: string = "1";`,
    ],
    ["orders.js", textNamed("orders.js")],
    ["routes.js", textNamed("routes.js")],
    [
      "print.css",
      "@media print { a[href]::after { content: attr(href); color: #000000 } nav, aside { display: none } }",
    ],
  ]);
}

function application(): Map<string, string> {
  const real = (path: string): string => readFileSync(packageUrl(path), "utf8");
  return new Map([
    [
      "main.tsx",
      `import * as brotli from "brotli.js";
       import "go.js";
       import "page.css";
       import settings from "settings.json";
       enum Level { Low = 1, High = Low << 3 }
       export class Page<T> {
         #items: T[] = [];
         async *render(title?: string) { yield <h1 {...settings}>{title ?? Level.High}{this.#items?.[0]}</h1>; }
       }
       export { brotli };`,
    ],
    ["brotli.js", real("brotli-wasm/pkg.web/brotli_wasm.js")],
    ["go.js", real("esbuild-wasm/wasm_exec.js")],
    ["page.css", ".page { color: rgb(255, 0, 0); margin: 0px 0px; & > h1:hover { width: calc(2 * (3px + 4px)) } }"],
    ["settings.json", JSON.stringify({ id: "title", sizes: [1.5, 1e21, 0.000001] })],
  ]);
}

const builds: Record<Input, readonly Esbuild.BuildOptions[]> = {
  training: [{ format: "cjs" }, { format: "esm", target: "es2019" }, { format: "esm", minify: true, target: "es2020" }],
  timing: [
    { format: "esm", minify: true },
    { format: "iife", target: ["es2016", "chrome60"] },
  ],
};

/** The browser build has no file system, so a plugin serves the files. */
function serve(files: ReadonlyMap<string, string>): Esbuild.Plugin {
  return {
    name: "memory",
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path }) => ({ path, namespace: "memory" }));
      build.onLoad({ filter: /./ }, ({ path }) => ({
        contents: files.get(path),
        loader: path.split(".")[1] as Esbuild.Loader,
      }));
    },
  };
}

export const esbuild = defineWorkload({
  name: "esbuild-wasm",
  language: "Go",
  jobs: {
    training: "Bundles and minifies a JavaScript library",
    timing: "Bundles, lowers and minifies TSX, JavaScript, CSS and JSON, with source maps",
  },
  file: "esbuild-wasm/esbuild.wasm",
  async open(module, input) {
    // The Node build would run its own module in a child process. The browser build needs only this global.
    Object.assign(globalThis, { self: globalThis });
    const bundler = requireFresh<typeof Esbuild>("esbuild-wasm/lib/browser.js");
    await bundler.initialize({ wasmModule: module, worker: false });
    const plugins = [serve(input === "training" ? library() : application())];
    const bundle = async (options: Esbuild.BuildOptions): Promise<Uint8Array[]> => {
      const common = { entryPoints: ["main.tsx"], bundle: true, outdir: "/out", sourcemap: true, plugins };
      const { outputFiles } = await bundler.build({ ...common, ...options, logLevel: "silent", write: false });
      return outputFiles.map(({ contents }) => contents);
    };
    return {
      async run() {
        const files: Uint8Array[] = [];
        for (const options of builds[input]) files.push(...(await bundle(options)));
        return Buffer.concat(files);
      },
      stop: () => bundler.stop(),
    };
  },
});
