import type { OptimizeOptions } from "@reknit/driver";
import type { Pass } from "@reknit/ir-core";

type Settings = Pick<
  OptimizeOptions,
  | "goal"
  | "rewriteAll"
  | "exceptions"
  | "simd"
  | "keepDebug"
  | "stripDebug"
  | "trapsNeverHappen"
  | "fastMath"
  | "lastPageUnused"
  | "maxGrowth"
  | "only"
  | "skip"
>;

/** The default export of `reknit.config.js` or `reknit.config.ts`. Flags win over it. */
export interface Config extends Settings {
  /** The whole pipeline in place of the preset: passes, or the names of built-in ones and plugins. */
  readonly passes?: readonly (string | Pass | (() => Pass))[];
  /** Passes that run after the rest, unless `passes` or `--passes` places them. */
  readonly plugins?: readonly (Pass | (() => Pass))[];
  /** A back end in place of the built-in one. */
  readonly target?: OptimizeOptions["target"];
}

/** Gives a config file its types. */
export function defineConfig(config: Config): Config {
  return config;
}
