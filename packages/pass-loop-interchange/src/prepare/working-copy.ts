import { type Loop, type LoopForest, loops } from "@reknit/analysis";
import {
  type Block,
  type Cursor,
  dominators,
  type Func,
  type GlobalHandle,
  type Instruction,
  type Value,
} from "@reknit/ir-core";
import {
  ensurePreheader,
  foldConstants,
  numberValues,
  removeDeadCode,
  removeRedundantParams,
  splitEdge,
  versionRegion,
} from "@reknit/transform";
import { Refusal } from "../refusal.js";
import type { Capability } from "../remarks.js";

/**
 * A copy of a nest, reached through a chain of guards that each fall back to the original. It is simplified under what
 * the guards check, then described, and at last replaced: it never runs itself.
 */
export class WorkingCopy {
  /** Loads that now run once, before the nest. That is right only if no store of the nest can reach them. */
  readonly hoistedLoads: Instruction[] = [];
  /** For each place that is now a variable, its stores after the nest. No other access may reach that place. */
  readonly slotStores: Instruction[][] = [];
  /** For each global that the nest leaves alone, the one read of it that now stands before the nest. */
  readonly hoistedGlobals = new Map<GlobalHandle, Instruction>();
  /** What has been done to it, for the remarks. */
  readonly used = new Set<Capability>();
  /** Where the ways that were cut off now end, each with why. The original does not trap there. */
  readonly detours = new Map<Block, Refusal>();
  /** Stores whose first run has been left out. That is right only if they move after the nest. */
  readonly skippedStores: Instruction[] = [];
  /** The way to the original. */
  readonly fallback: Block;
  readonly #entry: Block;
  #known: { readonly forest: LoopForest; readonly root: Loop } | undefined;

  constructor(
    readonly fn: Func,
    original: Loop,
  ) {
    const { fastEntry, fallbackEntry } = versionRegion(fn, original, (cursor) => cursor.i32(1));
    this.#entry = fastEntry;
    this.fallback = fallbackEntry;
  }

  /** Its outermost loop, as it is now. */
  get root(): Loop {
    const forest = this.fn.get(loops);
    if (this.#known?.forest === forest) return this.#known.root;
    const tree = this.fn.get(dominators);
    const all = forest.outermostFirst();
    const inside = new Set(all.filter((loop) => tree.dominates(this.#entry, loop.header)));
    const roots = [...inside].filter((loop) => loop.parent === undefined || !inside.has(loop.parent));
    // If the outermost loop has lost its way back, its first part would run ahead of the guards, and again after one fails.
    const isSame = roots.length === 1 && (this.#known === undefined || roots[0].contains(this.#known.root.header));
    if (!isSame) throw new Refusal("irregular-flow");
    this.#known = { forest, root: roots[0] };
    return roots[0];
  }

  /** Its loops, each before its children. */
  loops(): Loop[] {
    const found = [this.root];
    for (const loop of found) found.push(...loop.children);
    return found;
  }

  /** Gives `edit` each loop as it is by then, each after its children, and tidies up. */
  editLoops(edit: (loop: Loop) => void): void {
    const { revision } = this.fn;
    for (const { header } of this.loops().reverse()) {
      const loop = this.loops().find((each) => each.header === header);
      if (loop !== undefined) edit(loop);
    }
    if (this.fn.revision !== revision) this.tidy();
  }

  /** The jump into the nest, which comes after every guard so far. */
  door(): Instruction {
    return ensurePreheader(this.fn, this.root).terminator;
  }

  /** Adds a guard just before `door`. Nothing has been written by then, so the original can start afresh. */
  require(door: Instruction, test: (cursor: Cursor) => Value): Instruction {
    const { fn } = this;
    const holds = test(fn.before(door));
    const head = door.block;
    const rest = fn.splitBefore(door);
    fn.remove(head.terminator);
    return fn.atEnd(head).brIf(holds, rest, this.fallback);
  }

  /** A block for a way out that the guard must rule out, or else refuse for this reason. */
  addDetour(refusal: Refusal): Block {
    const stop = this.fn.addBlock(this.fallback);
    this.fn.atEnd(stop).unreachable();
    this.detours.set(stop, refusal);
    return stop;
  }

  /** Gives each loop a block of its own before it, and the nest one after it. */
  separateLoops(): void {
    for (const loop of this.loops()) ensurePreheader(this.fn, loop);
    const { root } = this;
    const exit = root.backEdges[0].instruction.edges.find((edge) => !root.contains(edge.target));
    if (exit !== undefined) splitEdge(this.fn, exit);
  }

  /** Every clean-up that leaves the blocks alone. */
  tidy(): void {
    const { fn } = this;
    fn.removeUnreachableBlocks();
    removeRedundantParams(fn);
    foldConstants(fn);
    numberValues(fn);
    removeRedundantParams(fn);
    removeDeadCode(fn);
  }
}
