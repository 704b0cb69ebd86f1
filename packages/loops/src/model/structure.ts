// Cuts a canonical nest into fragments without loops, which become statements once they are closed. Recursion follows
// the nesting of loops and tests, which is bounded.
import type { Loop } from "@reknit/analysis";
import type { Block, Edge } from "@reknit/ir-core";
import type { Flow } from "../canonicalize/flow.js";
import { Refusal } from "../refusal.js";
import type { Dimension, Place, Predicate } from "./nest.js";

/** Code without a loop, entered at its first block. It may have no blocks, and only pass values on. */
export interface Fragment extends Place {
  readonly predecessors: Fragment[];
  /** In reverse postorder. */
  readonly blocks: Block[];
  /** The blocks that run whenever it does. */
  readonly spine: Set<Block>;
  /** The edges by which it gives values to the parameters of a loop or a join. */
  exits: readonly Edge[];
}

/** The fragment that enters a loop, its first, and the one that takes its back edge. */
export interface Ends {
  readonly before: Fragment;
  readonly top: Fragment;
  readonly bottom: Fragment;
}

export interface Structure {
  readonly fragments: readonly Fragment[];
  readonly ends: ReadonlyMap<Dimension, Ends>;
  readonly owners: ReadonlyMap<Block, Fragment>;
  /** The way that each predicate takes. */
  readonly edges: ReadonlyMap<Predicate, Edge>;
}

/** What the structure is made of. */
export interface Makers {
  dimensionOf(loop: Loop): Dimension;
  predicateFor(edge: Edge, dimensions: readonly Dimension[]): Predicate;
}

type Around = Pick<Place, "dimensions" | "predicates">;

export function findStructure(flow: Flow, root: Loop, makers: Makers): Structure {
  const parser = new Parser(flow, makers);
  const [entry] = root.entries;
  parser.follow(entry, parser.open({ dimensions: [], predicates: [] }, []), flow.exitOf(root).target);
  if (parser.owners.size !== root.blockCount) throw new Refusal("irregular-flow");
  return parser;
}

class Parser implements Structure {
  readonly fragments: Fragment[] = [];
  readonly ends = new Map<Dimension, Ends>();
  readonly owners = new Map<Block, Fragment>();
  readonly edges = new Map<Predicate, Edge>();

  constructor(
    private readonly flow: Flow,
    private readonly makers: Makers,
  ) {}

  open({ dimensions, predicates }: Around, predecessors: Fragment[]): Fragment {
    const index = this.fragments.length;
    this.fragments.push({ index, dimensions, predicates, predecessors, blocks: [], spine: new Set(), exits: [] });
    return this.fragments[index];
  }

  /** Goes on from an edge until `stop` or the back edge, and returns the fragments that get there. */
  follow(start: Edge, first: Fragment, stop: Block | undefined): Fragment[] {
    let [edge, fragment] = [start, first];
    const loop = this.flow.loopHeadedBy(edge.target);
    if (edge.target !== stop && loop !== undefined) {
      fragment.exits = [edge];
      const bottom = this.#enter(loop, fragment);
      edge = this.flow.exitOf(loop);
      fragment = this.open(fragment, [bottom]);
      if (edge.target !== stop && this.flow.forest.loopOf(edge.target) !== loop.parent) throw new Refusal("early-exit");
    }
    if (edge.target === stop || (fragment.blocks.length === 0 && edge.args.length > 0)) {
      fragment.exits = [edge];
      if (edge.target === stop) return [fragment];
      fragment = this.open(fragment, [fragment]);
    }
    return this.#through(edge.target, fragment, stop);
  }

  #through(start: Block, fragment: Fragment, stop: Block | undefined): Fragment[] {
    this.#claim(start, fragment);
    fragment.spine.add(start);
    const edges = this.flow.onward(start);
    if (edges.length === 0) {
      fragment.exits = this.flow.forest.loopOf(start)?.backEdges ?? [];
      if (stop !== undefined || fragment.exits[0]?.block !== start) throw new Refusal("irregular-flow");
      return [fragment];
    }
    if (edges.length === 1) return this.follow(edges[0], fragment, stop);

    const { blocks, join, hasLoop } = this.flow.fork(start);
    if (!hasLoop) {
      for (const inner of blocks) this.#claim(inner, fragment);
      if (join !== stop) return this.#through(join, fragment, stop);
      fragment.exits = [start, ...blocks].flatMap((each) => each.outgoing).filter((edge) => edge.target === join);
      return [fragment];
    }
    if (start.terminator.op.name !== "br_if") throw new Refusal("irregular-flow");
    const { dimensions, predicates } = fragment;
    const ends = edges.flatMap((edge) => {
      const predicate = this.makers.predicateFor(edge, dimensions);
      this.edges.set(predicate, edge);
      return this.follow(edge, this.open({ dimensions, predicates: [...predicates, predicate] }, [fragment]), join);
    });
    return join === stop ? ends : this.#through(join, this.open(fragment, ends), stop);
  }

  /** Gives the loop's last fragment. */
  #enter(loop: Loop, before: Fragment): Fragment {
    const dimension = this.makers.dimensionOf(loop);
    const top = this.open({ dimensions: dimension.path, predicates: before.predicates }, [before]);
    const [bottom] = this.#through(loop.header, top, undefined);
    top.predecessors.push(bottom);
    this.ends.set(dimension, { before, top, bottom });
    return bottom;
  }

  #claim(block: Block, fragment: Fragment): void {
    if (this.owners.has(block)) throw new Refusal("irregular-flow");
    this.owners.set(block, fragment);
    fragment.blocks.push(block);
  }
}
