import { readFileSync } from "node:fs";
import type * as Esbuild from "esbuild-wasm";
import { defineWorkload, packageUrl, requireFresh } from "./workload.js";

function sources(): Map<string, string> {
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
  description: "Bundles, lowers and minifies TSX, JavaScript, CSS and JSON, with source maps",
  file: "esbuild-wasm/esbuild.wasm",
  async open(module) {
    // The Node build would run its own module in a child process. The browser build needs only this global.
    Object.assign(globalThis, { self: globalThis });
    const bundler = requireFresh<typeof Esbuild>("esbuild-wasm/lib/browser.js");
    await bundler.initialize({ wasmModule: module, worker: false });
    const plugins = [serve(sources())];
    const bundle = async (options: Esbuild.BuildOptions): Promise<Uint8Array[]> => {
      const common = { entryPoints: ["main.tsx"], bundle: true, outdir: "/out", sourcemap: true, plugins };
      const { outputFiles } = await bundler.build({ ...common, ...options, logLevel: "silent", write: false });
      return outputFiles.map(({ contents }) => contents);
    };
    return {
      async run() {
        const modern = await bundle({ format: "esm", minify: true });
        const lowered = await bundle({ format: "iife", target: ["es2016", "chrome60"] });
        return Buffer.concat([...modern, ...lowered]);
      },
      stop: () => bundler.stop(),
    };
  },
});
