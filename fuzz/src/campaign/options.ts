import type { CheckName } from "../case/case.js";
import type { PassSource } from "./protocol.js";
import type { Finding, Summary } from "./summary.js";

/** What a campaign tests, for how long, and where it writes. */
export interface CampaignOptions {
  /** With none, it tests the back end, the lifter and the interpreter. */
  readonly passes: readonly PassSource[];
  /** Where `summary.json` and the reproducers go. */
  readonly out: string;
  /** The same seed and passes give the same cases, whatever the threads. */
  readonly seed: number;
  /** How many cases to generate, in all shards together. */
  readonly cases?: number;
  /** When to stop generating. With neither this nor `cases`, it runs until `signal`. */
  readonly seconds?: number;
  /** Takes only the cases whose number leaves `index` when divided by `count`. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** The number of worker processes. The default is one for each core. */
  readonly threads?: number;
  /** Names. The default is all. */
  readonly generators?: readonly string[];
  /** The default is all. */
  readonly checks?: readonly CheckName[];
  /** Case files, or folders of them, to check first. Their findings are not shrunk or written again. */
  readonly replay?: readonly string[];
  /** Reproducers, or folders of them. Each that still fails is listed as known. Only a pass that throws is excused. */
  readonly known?: readonly string[];
  /**
   * A folder of cases to check again and vary. Cases that reach something new are added to it.
   * Its `.wasm` files are drawn from, as the generator `modules`.
   */
  readonly corpus?: string;
  /** Stops at this many distinct findings. */
  readonly maxFindings?: number;
  /** A worker that is silent for this long has hung. The default is 60. */
  readonly timeoutSeconds?: number;
  /** URLs of modules that each worker imports before the passes. */
  readonly preload?: readonly string[];
  /** Stops the campaign, which still writes its summary. */
  readonly signal?: AbortSignal;
  /** The command that replays a reproducer. */
  replayCommand?(file: string): string;
  /** Writes each of the campaign's files, with the folders above it, in place of the built-in way. */
  writeFile?(path: string, text: string): void;
  /** Called after each batch of cases. */
  onProgress?(summary: Summary): void;
  /** Called for a new finding, which may yet be shrunk and so get another file. */
  onFinding?(finding: Finding): void;
}

/** The options, with the way to write files settled. */
export type CampaignSettings = CampaignOptions & Required<Pick<CampaignOptions, "writeFile">>;
