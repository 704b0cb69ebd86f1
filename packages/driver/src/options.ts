import type { DebugOptions, DebugOutput } from "@reknit/debug-info";
import type { Func, Goal, Pass, Remark, Target } from "@reknit/ir-core";
import type { Profile } from "./profile/format.js";

/**
 * Where the driver keeps what it can reuse. The keys, which are long, cover the module and the options but no code: a
 * store serves one version of Reknit and of the passes.
 */
export interface CacheStore {
  /** What was last written under the key, whole, or undefined. */
  read(key: string): unknown;
  /** The value has views of the input, so keep a copy such as `structuredClone` makes. */
  write(key: string, value: unknown): void;
}

export interface OptimizeOptions extends DebugOptions {
  /** In the order they run. A factory stands for its pass with the default options. */
  readonly passes: readonly (Pass | (() => Pass))[];
  /** Without it, each pass runs for its own goal. */
  readonly goal?: Goal;
  /** Lowers every function anew, changed or not. */
  readonly rewriteAll?: boolean;
  /** The encoding of exceptions in the output. The default is the input's. */
  readonly exceptions?: "legacy" | "exnref";
  /** Allows SIMD in the output. Without it, passes use SIMD only if the input does. */
  readonly simd?: boolean;
  /** Lets passes move or drop operations that could trap. Off by default. */
  readonly trapsNeverHappen?: boolean;
  /** Lets passes reassociate float operations. Off by default. */
  readonly fastMath?: boolean;
  /** Assumes that no 32-bit memory grows into its very last page. Off by default. */
  readonly lastPageUnused?: boolean;
  /**
   * By how many percent passes may grow the module, custom sections aside. The default is 10%, and at least 16 KiB. With
   * a profile it is 10% up to 64 KiB, and at least 5% and 4 KiB.
   */
  readonly maxGrowth?: number;
  /** The only functions that passes may change: indices, ranges such as `3-7`, or names with `*` and `?`. */
  readonly only?: readonly string[];
  /** The functions that passes must leave alone, in the same form. */
  readonly skip?: readonly string[];
  /** Counts for every pass to use. A function whose bytes differ from the profiled ones gets none, with a warning. */
  readonly profile?: Profile;
  /** Also gives the functions that stay unchanged the profile's biases as branch hints. */
  readonly branchHints?: boolean;
  /**
   * Spares the work on functions that an edit left alone, and never changes the result. It is used only if every pass is
   * `cacheable`, and not with `target` or `onPass`.
   */
  readonly cache?: CacheStore;
  /** A back end in place of `@reknit/target-wasm`, to which `exceptions` and the debug options then do not apply. */
  readonly target?: Target;
  /**
   * Called after each pass on each function, again if that is optimized anew. It must not edit the function. In a
   * component, `coreModule` says whose it is.
   */
  onPass?(pass: Pass, fn: Func, changed: boolean, shown: readonly (() => string)[], coreModule?: number): void;
}

/** A function that keeps its original bytes although it was to be optimized or rewritten. */
export interface CopiedFunction {
  readonly functionIndex: number;
  readonly functionName?: string;
  /** `unsupported-operator` if it cannot be lifted; otherwise why the target cannot express it. */
  readonly code: string;
  readonly message: string;
}

export interface OptimizeResult extends DebugOutput {
  /** The input itself, if nothing changed. */
  readonly bytes: Uint8Array;
  /** Those about the whole module, then those about each function in order. Copied functions have one each. */
  readonly remarks: readonly Remark[];
  /** What was lost, the `debugLosses` included. */
  readonly warnings: readonly string[];
  /** The features that the output needs and the input did not, named as in the `target_features` section. */
  readonly gainedFeatures: readonly string[];
  /** How many functions the output defines. */
  readonly functionCount: number;
  /** The indices of the functions that were lowered from IR. */
  readonly rewritten: readonly number[];
  readonly copied: readonly CopiedFunction[];
  /** How many functions the `cache` spared all work. */
  readonly reusedCount: number;
  /** For a component: each core module's own result, in the order of the file. The fields above join these. */
  readonly coreModules?: readonly OptimizeResult[];
}
