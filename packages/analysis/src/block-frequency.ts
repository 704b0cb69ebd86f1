import { type Block, defineAnalysis, type Edge, type Func, reversePostorder } from "@reknit/ir-core";
import { type BranchBias, branchBias } from "./branch-bias.js";
import { loops } from "./loops.js";

export interface BlockFrequency {
  /** How often the block ran, if a profile says, and otherwise a guess for one call. A fallback hardly runs. */
  of(block: Block): number;
}

/** How often a loop is taken to repeat. */
const TRIPS = 8;
const MAX_DEPTH = 6;
const RARE = 1e-4;

export const blockFrequency = defineAnalysis({
  name: "block-frequency",
  dependsOn: "code",
  compute(fn): BlockFrequency {
    const bias = fn.get(branchBias);
    if (fn.entryCount !== undefined) {
      return { of: (block) => (bias.count(block) ?? 0) * (bias.isFallback(block) ? RARE : 1) };
    }
    const frequencies = guess(fn, bias);
    return { of: (block) => frequencies[block.id] ?? 0 };
  },
});

/** Flow along forward edges. No block runs more often than the header of its loop. */
function guess(fn: Func, bias: BranchBias): Float64Array {
  const forest = fn.get(loops);
  const frequencies = new Float64Array(fn.blockIdBound);
  const isDone = new Uint8Array(fn.blockIdBound);
  frequencies[fn.entry.id] = 1;
  for (const block of fn.get(reversePostorder)) {
    const loop = forest.loopOf(block);
    const isHeader = loop?.header === block;
    const around = isHeader ? loop.parent : loop;
    const entering = Math.min(frequencies[block.id], around === undefined ? 1 : frequencies[around.header.id]);
    const frequency = isHeader && loop.depth <= MAX_DEPTH ? entering * TRIPS : entering;
    frequencies[block.id] = frequency;
    isDone[block.id] = 1;

    const { edges, weights, isGuard } = block.terminator;
    const weightOf = ({ index, target, isHandler }: Edge): number => {
      if (isGuard) return index === 0 ? 1 : RARE;
      if (weights !== undefined) return weights[index] + RARE;
      if (isHandler || bias.isDeadEnd(target)) return RARE;
      return loop === undefined || loop.contains(target) ? 1 : 1 / (TRIPS - 1);
    };
    const total = edges.reduce((sum, edge) => sum + weightOf(edge), 0);
    for (const edge of edges) {
      if (isDone[edge.target.id] === 0) frequencies[edge.target.id] += (frequency * weightOf(edge)) / total;
    }
  }
  return frequencies;
}
