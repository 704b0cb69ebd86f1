import { mostPages } from "@reknit/ir-core";
import type { Random } from "../random.js";
import type { Case, Program } from "./case.js";

/** What the passes may assume of a program, with a fill that helps it to be true. */
export function drawAssumptions(
  random: Random,
  { module, fill, assume: wanted }: Program,
): Pick<Case, "assume" | "fill"> {
  const hasFloats = fill === "f32" || fill === "f64";
  const mayFillAddressSpace = module.memories.some((memory) => memory.max === mostPages(memory));
  const assume = random.weighted<Case["assume"]>([
    [30, undefined],
    [mayFillAddressSpace ? 0 : 2, { lastPageUnused: true }],
    [1, { trapsNeverHappen: true }],
    [hasFloats ? 8 : 0, { fastMath: true }],
    [wanted ? 33 : 0, wanted],
  ]);
  return { assume, fill: hasFloats && assume?.fastMath ? `whole-${fill}` : fill };
}
