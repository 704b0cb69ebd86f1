import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin, PluginBuild } from "esbuild";
import writeFileAtomic from "write-file-atomic";
import { Optimizer } from "./optimizer.js";
import { checkOptions, type Options } from "./options.js";
import { shortHash } from "./run-opt.js";

/** Optimizes the WebAssembly modules that an esbuild build imports. Its `loader` for `.wasm` then takes them. */
export default function reknit(options: Options = {}): Plugin {
  checkOptions(options);
  return { name: "reknit", setup: (build) => install(build, options) };
}

export { reknit as "module.exports" };

function install(build: PluginBuild, options: Options): void {
  const { absWorkingDir: root = process.cwd(), logLevel = "warning" } = build.initialOptions;
  const optimizer = new Optimizer(root, options);
  // Nothing else lists the files that were written.
  build.initialOptions.metafile = true;
  const info = (text: string): void => {
    if (["info", "debug", "verbose"].includes(logLevel)) process.stderr.write(`reknit: ${text}\n`);
  };

  build.onStart(() => optimizer.startBuild());
  build.onLoad({ filter: /\.wasm$/, namespace: "file" }, async ({ path }) => {
    if (!optimizer.includes(path)) return undefined;
    const [watchFiles, warnings] = [optimizer.dependenciesOf(path), [] as { text: string }[]];
    try {
      const contents = await optimizer.optimize(path, { info, warn: (text) => warnings.push({ text }) });
      return { contents, loader: "default", warnings, watchFiles };
    } catch (error) {
      return { errors: [{ text: (error as Error).message }], watchFiles };
    }
  });
  build.onEnd(({ metafile, outputFiles }) => {
    const { sourcemap, write } = build.initialOptions;
    const read = (path: string): Uint8Array =>
      outputFiles?.find((file) => file.path === path)?.contents ?? readFileSync(path);
    const names = Object.keys(metafile?.outputs ?? {}).filter((name) => name.endsWith(".wasm"));
    const assets = names.map((name) => [name, () => read(resolve(root, name))] as const);
    for (const { name, content } of optimizer.companionsOf(assets, root, Boolean(sourcemap), { info })) {
      const [path, contents] = [resolve(root, name), Buffer.from(content)];
      if (write === false) outputFiles?.push({ path, contents, hash: shortHash(contents), text: `${content}` });
      else writeFileAtomic.sync(path, contents, { fsync: false });
    }
  });
}
