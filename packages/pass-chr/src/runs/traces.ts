// A trace is the path that control most likely takes through one iteration of a loop, or through code outside loops.
// Where a branch goes either way, the trace takes in all its arms as far as they meet again.
import { type BranchBias, branchBias, type LoopForest, loops, reversePostorder } from "@reknit/analysis";
import type { Block, Edge, Func } from "@reknit/ir-core";

const MAX_ARM_BLOCKS = 12;

export interface Step {
  readonly block: Block;
  /** Every path along the trace passes it. Otherwise it is in an arm. */
  readonly isOnSpine: boolean;
  /** The edges that enter it from earlier steps. */
  readonly entries: readonly Edge[];
  /** How likely control is to get here from the spine's previous step. */
  readonly probability: number;
}

export type Trace = readonly Step[];

/** Traces whose spines cover the blocks that usually run, each once. */
export function findTraces(fn: Func, biasThreshold: number): Trace[] {
  const finder = new TraceFinder(fn, biasThreshold);
  const traces: Trace[] = [];
  for (const block of fn.get(reversePostorder)) if (finder.isFree(block)) traces.push(finder.follow(block));
  return traces;
}

/** The trace that starts at one block, whatever leads to it. */
export function traceFrom(fn: Func, block: Block, biasThreshold: number): Trace {
  return new TraceFinder(fn, biasThreshold).follow(block);
}

interface Arrival {
  readonly entries: Edge[];
  probability: number;
}

class TraceFinder {
  readonly #bias: BranchBias;
  readonly #forest: LoopForest;
  readonly #ranks: Int32Array;
  readonly #isTaken: Uint8Array;

  constructor(
    fn: Func,
    private readonly biasThreshold: number,
  ) {
    this.#bias = fn.get(branchBias);
    this.#forest = fn.get(loops);
    this.#ranks = new Int32Array(fn.blockIdBound);
    this.#isTaken = new Uint8Array(fn.blockIdBound);
    for (const [rank, block] of fn.get(reversePostorder).entries()) this.#ranks[block.id] = rank;
  }

  isFree(block: Block): boolean {
    return this.#isTaken[block.id] === 0 && !this.#bias.isFallback(block);
  }

  follow(start: Block): Trace {
    const trace: Step[] = [];
    let steps: Step[] | undefined = [{ block: start, isOnSpine: true, entries: [], probability: 1 }];
    while (steps !== undefined) {
      const { block }: Step = steps[steps.length - 1];
      if (!this.isFree(block)) break;
      this.#isTaken[block.id] = 1;
      trace.push(...steps);
      steps = this.#stepsToJoin(block);
    }
    return trace;
  }

  /** The arms after a block, in order, and then the block where they meet. */
  #stepsToJoin(from: Block): Step[] | undefined {
    const steps: Step[] = [];
    const frontier = new Map<Block, Arrival>();
    this.#advance(from, 1, frontier);
    while (frontier.size > 0 && frontier.size + steps.length <= MAX_ARM_BLOCKS) {
      const [block, arrival] = [...frontier].reduce((a, b) => (this.#ranks[a[0].id] < this.#ranks[b[0].id] ? a : b));
      frontier.delete(block);
      steps.push({ block, isOnSpine: frontier.size === 0, ...arrival });
      if (frontier.size === 0) return steps;
      this.#advance(block, arrival.probability, frontier);
    }
    return undefined;
  }

  #advance(block: Block, probability: number, frontier: Map<Block, Arrival>): void {
    for (const [edge, share] of this.#likelyEdges(block)) {
      const { target } = edge;
      const loop = this.#forest.loopOf(target);
      if (this.#ranks[target.id] <= this.#ranks[block.id] || loop !== this.#forest.loopOf(block)) continue;
      const arrival = frontier.get(target) ?? { entries: [], probability: 0 };
      arrival.entries.push(edge);
      arrival.probability += probability * share;
      frontier.set(target, arrival);
    }
  }

  #likelyEdges({ terminator, outgoing }: Block): [Edge, number][] {
    if (terminator.op.throws || outgoing.length === 0) return [];
    if (terminator.op.calls || outgoing.length === 1) return [[outgoing[0], 1]];
    const bias = this.#bias.of(terminator);
    if (bias !== undefined && bias.probability >= this.biasThreshold) return [[outgoing[bias.index], bias.probability]];
    const weights = bias === undefined || terminator.weights === undefined ? outgoing.map(() => 1) : terminator.weights;
    const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
    // An arm that leaves the function at once will not meet the others.
    const staying = outgoing.filter(({ target }) => target.outgoing.length > 0 || target.incoming.length > 1);
    return staying.map((edge) => [edge, weights[edge.index] / total]);
  }
}
