import type { PassOptions, Program } from "../case/case.js";
import type { Random } from "../random.js";

/** A family of programs. */
export interface Generator {
  readonly name: string;
  /** Its share of a campaign's time, against the other generators'. The default is 10. */
  readonly weight?: number;
  /**
   * The passes that it is written for, by name, each with the options that make the pass act even on code that is
   * too small to repay it. Most cases run one of these passes, with those options.
   */
  readonly aims?: Readonly<Record<string, PassOptions>>;
  /** Must depend on `random` alone. The first call should be a typical one, since profiles weigh it most. */
  generate(random: Random): Program;
}
