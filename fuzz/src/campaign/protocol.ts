// What a campaign and its worker processes say to each other.
import type { CheckName, PassOptions, StoredCase } from "../case/case.js";
import type { Failing } from "../check/examine.js";
import type { Stage } from "../check/fault.js";
import type { SeedFile } from "../seeds/files.js";
import type { CaseResult, Origin } from "./session.js";

/** A pass under test, as a worker process can load it. */
export interface PassSource {
  readonly name: string;
  /** The URL of a module whose default export is the pass. It may also export `generators`, a list of its own. */
  readonly specifier: string;
  /** Options that every case uses. The others vary. */
  readonly options?: PassOptions;
}

export interface Setup {
  readonly seed: number;
  readonly passes: readonly PassSource[];
  readonly preload: readonly string[];
  readonly generators: readonly string[] | undefined;
  readonly checks: readonly CheckName[];
  readonly corpus: readonly StoredCase[];
  readonly seedFiles: readonly SeedFile[];
}

export type Job =
  | { readonly kind: "setup"; readonly setup: Setup }
  | { readonly kind: "run"; readonly origins: readonly Origin[] }
  | { readonly kind: "shrink"; readonly origin: Origin; readonly failing: Failing }
  /** Runs a case with a report before each step, so that the last one places a crash or a hang. */
  | { readonly kind: "trace"; readonly origin: Origin };

export type Report =
  | ({ readonly kind: "case" } & CaseResult)
  | { readonly kind: "shrunk"; readonly failing: Failing }
  | { readonly kind: "stored"; readonly case: StoredCase }
  | { readonly kind: "stage"; readonly stage: Stage; readonly culprit: string }
  | { readonly kind: "alive" }
  /** The job cannot be done, through no fault of the code under test. */
  | { readonly kind: "refused"; readonly isInputError: boolean; readonly message: string }
  | { readonly kind: "done"; readonly cpuSeconds: number; readonly residentBytes: number };
