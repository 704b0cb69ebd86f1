import { fileURLToPath } from "node:url";
import type { Compiler, WebpackPluginInstance } from "webpack";
import { Optimizer } from "./optimizer.js";
import { checkOptions, type Options } from "./options.js";
import type { LoaderOptions } from "./webpack-loader.js";

const NAME = "reknit";

/** Optimizes the WebAssembly modules of a webpack build, except in development mode and under the dev server. */
export default function reknit(options: Options = {}): WebpackPluginInstance {
  checkOptions(options);
  return { apply: (compiler) => install(compiler, options) };
}

export { reknit as "module.exports" };

function install(compiler: Compiler, options: Options): void {
  if (compiler.options.mode === "development") return;
  const optimizer = new Optimizer(compiler.context, options);
  // Merely importing the dev server sets the variable, as configs do for its types.
  const isServing = (): boolean => compiler.watchMode && process.env.WEBPACK_SERVE !== undefined;
  const info = (text: string): void => compiler.getInfrastructureLogger(NAME).info(text);
  compiler.options.module.rules.push({
    test: (path) => optimizer.includes(path) && !isServing(),
    enforce: "pre",
    loader: fileURLToPath(new URL("./webpack-loader.js", import.meta.url)),
    options: { optimizer, info } satisfies LoaderOptions,
  });

  const { Compilation, sources } = compiler.webpack;
  compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
    optimizer.startBuild();
    // By this stage, the assets have their final names.
    compilation.hooks.processAssets.tap({ name: NAME, stage: Compilation.PROCESS_ASSETS_STAGE_ANALYSE }, () => {
      const assets = compilation.getAssets().map(({ name, source }) => [name, () => source.buffer()] as const);
      const writesMaps = Boolean(compiler.options.devtool);
      for (const { name, content } of optimizer.companionsOf(assets, compiler.outputPath, writesMaps, { info })) {
        compilation.emitAsset(name, new sources.RawSource(content), { development: true, immutable: true });
      }
    });
  });
}
