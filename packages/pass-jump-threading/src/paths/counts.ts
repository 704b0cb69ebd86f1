// Moves a profile's counts from the branches that threads skip to the threads.
import type { Edge, Func, Instruction } from "@reknit/ir-core";
import { edgeFrequency, sum } from "../cost.js";
import type { Thread } from "./find.js";
import type { Step } from "./trace.js";

export interface MovedCounts {
  /** The weights of the branches that stay in the copies. */
  readonly copied: ReadonlyMap<Step, number[]>;
  /** The weights that remain for the original branches. */
  readonly left: ReadonlyMap<Instruction, number[]>;
}

export function moveCounts(fn: Func, threads: readonly Thread[]): MovedCounts {
  const countOf = edgeFrequency(fn);
  const copied = new Map<Step, number[]>();
  let moved = new Map<Edge, number>();
  // One thread may pass the edge that another starts from, and leave it less. The second sweep sees that.
  for (let sweep = 0; sweep < 2; sweep++) {
    const earlier = moved;
    moved = new Map();
    for (const { path, entries } of threads) {
      let flow = sum(entries.map((edge) => Math.max(0, countOf(edge) - (earlier.get(edge) ?? 0))));
      for (const step of path.steps) {
        const { edges, weights = [] } = step.edge.instruction;
        const total = step.isOpen ? sum(weights) : 0;
        const shares = (step.isOpen ? edges : [step.edge]).map((edge) => {
          const share = Math.round(total > 0 ? (flow * weights[edge.index]) / total : edge === step.edge ? flow : 0);
          moved.set(edge, (moved.get(edge) ?? 0) + share);
          return share;
        });
        if (!step.isOpen) continue;
        copied.set(step, shares);
        flow = shares[step.edge.index];
      }
    }
  }
  const left = new Map<Instruction, number[]>();
  for (const [{ instruction, index }, count] of moved) {
    if (instruction.weights === undefined || instruction.isGuard) continue;
    const weights = left.get(instruction) ?? [...instruction.weights];
    weights[index] = Math.max(0, weights[index] - count);
    left.set(instruction, weights);
  }
  return { copied, left };
}
