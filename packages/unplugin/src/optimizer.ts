import { readdirSync } from "node:fs";
import { dirname, join, posix, relative, resolve } from "node:path";
import { createFilter } from "@rollup/pluginutils";
import { moveSources } from "reknit";
import { flagsOf, type Options } from "./options.js";
import { type Companion, type Optimized, runOpt, shortHash } from "./run-opt.js";

const DEFAULT_CACHE = "node_modules/.cache/reknit";

/** How a bundler talks to its user. */
export interface Log {
  info(text: string): void;
  warn(text: string): void;
}

/** A run uses as many cores as repay it, so runs take turns. */
let lastRun: Promise<unknown> = Promise.resolve();

/** What the plugins share: the modules of one project, each optimized once in a build. */
export class Optimizer {
  readonly #filter: (path: string) => boolean;
  readonly #runs = new Map<string, Promise<Optimized>>();
  /** The latest result for each path. It outlasts the build, as a module in the bundler's own cache does. */
  readonly #results = new Map<string, Optimized>();

  constructor(
    private readonly root: string,
    private readonly options: Options,
  ) {
    this.#filter = createFilter(options.include, options.exclude, { resolve: root });
  }

  includes(path: string): boolean {
    return path.endsWith(".wasm") && this.#filter(path);
  }

  startBuild(): void {
    this.#runs.clear();
  }

  /** The files that a watched build should follow for this module. */
  dependenciesOf(path: string): string[] {
    const { profile = [], config } = this.options;
    const configs = config ?? readdirSync(this.root).filter((name) => name.startsWith("reknit.config."));
    return [path, profile, configs || []].flat().map((each) => resolve(this.root, each));
  }

  /** A folder that only this module, with these options, has. */
  folderFor(path: string): string {
    const key = shortHash(JSON.stringify([relative(this.root, path), flagsOf(this.options)]));
    return resolve(this.root, this.options.cache || DEFAULT_CACHE, "modules", key);
  }

  async optimize(path: string, log: Log): Promise<Buffer> {
    let run = this.#runs.get(path);
    if (run === undefined) {
      run = lastRun.then(() => this.#run(path, log));
      lastRun = run.catch(() => {});
      this.#runs.set(path, run);
    }
    return (await run).bytes;
  }

  async #run(path: string, log: Log): Promise<Optimized> {
    const { cache = DEFAULT_CACHE } = this.options;
    const result = await runOpt(this.root, path, [...flagsOf(this.options), ...(cache ? [`--cache=${cache}`] : [])]);
    const title = relative(this.root, path);
    if (result.summary !== "") log.info(`${title}\n${result.summary.trimEnd().replace(/^/gm, "  ")}`);
    if (result.warnings !== "") log.warn(`${title}: ${result.warnings.trimEnd()}`);
    this.#results.set(path, result);
    return result;
  }

  /**
   * The files that go beside the modules among `assets`. Names count from `outDir`. Debug information gives the source
   * away, so it is published only where the bundler's own is.
   */
  companionsOf(
    assets: Iterable<readonly [name: string, read: () => Uint8Array]>,
    outDir: string,
    bundlerWritesMaps: boolean,
    log: Pick<Log, "info">,
  ): Companion[] {
    const modules = [...this.#results.values()].filter(({ companions }) => companions.length > 0);
    if (modules.length === 0 || this.options.sourceMap === false) return [];
    if (!this.options.sourceMap && !bundlerWritesMaps) {
      const names = modules.flatMap(({ companions }) => companions.map(({ name }) => name)).join(", ");
      log.info(`source maps are off, so the output goes without ${names}; \`sourceMap: true\` adds them`);
      return [];
    }
    const files = new Map<string, Companion>();
    for (const [asset, read] of assets) {
      const content = read();
      const folder = dirname(join(outDir, asset));
      for (const companion of modules.flatMap(({ bytes, companions }) => (bytes.equals(content) ? companions : []))) {
        const [name, file] = [posix.join(posix.dirname(asset), companion.name), companion.content];
        files.set(name, { name, content: typeof file === "string" ? moveSources(file, this.root, folder) : file });
      }
    }
    return [...files.values()];
  }
}
