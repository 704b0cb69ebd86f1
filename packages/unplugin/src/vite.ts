import { dirname, relative, resolve } from "node:path";
import { normalizePath } from "@rollup/pluginutils";
import type { Plugin } from "vite";
import { Optimizer } from "./optimizer.js";
import { checkOptions, type Options } from "./options.js";
import { importHooks, originalOf, Redirector } from "./redirector.js";
import { rewriteReferences } from "./references.js";

/** Optimizes the WebAssembly modules of `vite build`. The dev server serves them as they are. */
export default function reknit(options: Options = {}): Plugin {
  checkOptions(options);
  let redirector: Redirector;
  let root: string;
  // Each worker is a build of its own, whose assets then join the main one.
  const redirecting = (): Plugin => ({
    name: "reknit",
    ...importHooks(() => redirector),
    transform(code, id) {
      // For a server, Vite leaves `new URL` to be resolved at run time.
      if (this.environment.config.consumer !== "client") return undefined;
      return rewriteReferences(code, async (reference, query) => {
        const path = await redirector.find(this, reference, id);
        if (path === undefined) return undefined;
        const copy = normalizePath(relative(dirname(id), await redirector.writeCopy(this, path)));
        return `new URL(${JSON.stringify(`./${copy}${query}`)}, import.meta.url)`;
      });
    },
  });
  return {
    ...redirecting(),
    apply: "build",
    config: () => ({ worker: { plugins: () => [redirecting()] } }),
    configResolved(config) {
      root = config.root;
      redirector = new Redirector(new Optimizer(config.configFile ? dirname(config.configFile) : root, options));
    },
    buildStart: () => redirector.optimizer.startBuild(),
    generateBundle(output, bundle) {
      // Servers look an asset up in the manifest by the path of its source.
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset") continue;
        file.originalFileNames = file.originalFileNames.map((name) => {
          const original = originalOf(resolve(root, name));
          return original === undefined ? name : normalizePath(relative(root, original));
        });
      }
      redirector.emitCompanions(this, output, bundle);
    },
  };
}

export { reknit as "module.exports" };
