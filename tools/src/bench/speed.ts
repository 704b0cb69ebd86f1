// The builds that the suites of whole programs compare for speed.
import { nativeWasmOpt, reknitOpt } from "./compilers.js";
import type { Builds } from "./published.js";

export type SpeedBuild = "profiled" | "plain" | "peer";

export const speedHeadings: Readonly<Record<SpeedBuild, string>> = {
  profiled: "`-O --profile`",
  plain: "`-O`",
  peer: "wasm-opt -O3",
};

/** `profile` is the text of one. */
export function buildForSpeed(input: Uint8Array, profile: string): Builds<SpeedBuild> {
  return {
    input,
    profiled: reknitOpt(input, "-O", profile),
    plain: reknitOpt(input, "-O"),
    peer: nativeWasmOpt(input, "-O3"),
  };
}
