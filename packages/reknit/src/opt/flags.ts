import type { OptimizeOptions } from "@reknit/driver";
import { loadConfig } from "../config/load-config.js";
import { Failure } from "../failure.js";
import type { Preset } from "../passes/built-in.js";
import { choosePipeline, type Pipeline, type PipelineFlags } from "../passes/pipeline.js";
import { readProfiles } from "../profiling/files.js";
import { chooseAssumptions } from "./assumptions.js";

/** The flags of `reknit opt` for one input, as plain data. */
export interface OptFlags extends Omit<PipelineFlags, "preset"> {
  readonly output: string;
  readonly O?: true;
  readonly level?: Preset;
  readonly maxGrowth?: number;
  readonly only?: readonly string[];
  readonly skip?: readonly string[];
  readonly config?: string | false;
  readonly profile?: readonly string[];
  readonly branchHints?: true;
  readonly rewriteAll?: true;
  readonly exceptions?: "legacy" | "exnref";
  readonly simd?: true;
  readonly keepDebug?: true;
  readonly stripDebug?: true;
  readonly sourceMap?: string;
  readonly externalDebugInfo?: string;
  readonly cache?: string;
  readonly threads?: number;
  readonly trapsNeverHappen?: true;
  readonly fastMath?: true;
  readonly lastPageUnused?: true;
  readonly lastPageUsed?: true;
  readonly remarks?: string;
  readonly printRemarks?: true;
  readonly report?: string;
  readonly printAfter?: readonly string[];
  readonly timePasses?: true;
  readonly bisectLimit?: number;
  readonly quiet?: true;
}

/** The flags as they were given, for any number of inputs. */
export interface CommandFlags extends Omit<OptFlags, "output"> {
  readonly output?: string;
  readonly outDir?: string;
}

export type ResolvedOptions = Omit<OptimizeOptions, keyof Pipeline> & Pipeline;

/** Loads the config file and the passes. Every thread does this for itself. */
export async function resolveOptions(flags: CommandFlags): Promise<ResolvedOptions> {
  if (flags.branchHints && flags.profile === undefined) throw new Failure(2, "--branch-hints needs --profile");
  if (flags.profile?.includes("-")) throw new Failure(2, "--profile needs a file, since each thread reads it");
  const preset = flags.level ?? (flags.O ? "-O" : undefined);
  if (preset && flags.passes) throw new Failure(2, `${preset} cannot be used with --passes`);
  const config = await loadConfig(flags.config);
  return {
    ...(await choosePipeline({ ...flags, preset }, config)),
    target: config.target,
    profile: flags.profile === undefined ? undefined : await readProfiles(flags.profile),
    maxGrowth: flags.maxGrowth ?? config.maxGrowth,
    only: flags.only ?? config.only,
    skip: flags.skip ?? config.skip,
    branchHints: flags.branchHints,
    rewriteAll: flags.rewriteAll ?? config.rewriteAll,
    exceptions: flags.exceptions ?? config.exceptions,
    simd: flags.simd ?? config.simd,
    keepDebug: flags.keepDebug ?? (!flags.stripDebug && config.keepDebug),
    stripDebug: flags.stripDebug ?? (!flags.keepDebug && config.stripDebug),
    ...chooseAssumptions(flags, config),
  };
}
