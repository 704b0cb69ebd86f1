import { basename } from "node:path";
import type { Plugin } from "rollup";
import { Optimizer } from "./optimizer.js";
import { checkOptions, type Options } from "./options.js";
import { importHooks, Redirector } from "./redirector.js";
import { rewriteReferences } from "./references.js";

/** Optimizes the WebAssembly modules of a Rollup build. */
export default function reknit(options: Options = {}): Plugin {
  checkOptions(options);
  const redirector = new Redirector(new Optimizer(process.cwd(), options));
  return {
    name: "reknit",
    buildStart: () => redirector.optimizer.startBuild(),
    ...importHooks(() => redirector),
    // Rollup itself does not follow `new URL`, so the asset is emitted here.
    transform: {
      order: "pre",
      handler(code, id) {
        return rewriteReferences(code, async (reference) => {
          const path = await redirector.find(this, reference, id);
          if (path === undefined) return undefined;
          const source = await redirector.optimize(this, path);
          const asset = this.emitFile({ type: "asset", name: basename(path), originalFileName: path, source });
          return `new URL(import.meta.ROLLUP_FILE_URL_${asset})`;
        });
      },
    },
    generateBundle: {
      order: "post",
      handler(output, bundle) {
        redirector.emitCompanions(this, output, bundle);
      },
    },
  };
}

export { reknit as "module.exports" };
