// States what happens in any iteration of a nest in terms of what is known before it.
import {
  type BranchBias,
  type ByteRange,
  branchBias,
  type Condition,
  conditions,
  dominators,
  type ExitCount,
  type Induction,
  induction,
  type Loop,
  type LoopForest,
  loops,
  Polynomial,
  type Span,
  sweep,
} from "@reknit/analysis";
import type { Block, DominatorTree, Edge, Func, Instruction, MemoryAccess } from "@reknit/ir-core";
import { otherEdge } from "./checks.js";
import { withoutMasks } from "./masks.js";
import { accessRange, bitsOf } from "./ranges.js";

/** For a loop whose count nothing tells. */
const ASSUMED_TRIPS = 24;
const MAX_DOMINATORS = 256;

/** The bytes that a store may touch in any iteration, provided that `when` holds. */
export interface Footprint {
  readonly range: ByteRange;
  readonly when: Condition;
}

export class Iterations {
  readonly #integers: Induction;
  readonly #forest: LoopForest;
  readonly #tree: DominatorTree;
  readonly #bias: BranchBias;
  readonly #limits = new Map<Loop, (ExitCount & { readonly exit: Edge }) | undefined>();

  /** The function must not be edited while this is in use. */
  constructor(
    fn: Func,
    private readonly root: Loop,
  ) {
    this.#integers = fn.get(induction);
    this.#forest = fn.get(loops);
    this.#tree = fn.get(dominators);
    this.#bias = fn.get(branchBias);
  }

  /** A condition under which this edge is taken every time; `never` if there is none that is likely to hold. */
  alwaysTaken(edge: Edge): Condition {
    const condition = withoutMasks(this.#integers.conditionOn(edge), this.root);
    if (this.#variesWithCounters(condition) && this.#isSkippedAtTimes(edge.block)) return conditions.never;
    return this.#always(condition, edge.block);
  }

  footprint(store: Instruction, checks: readonly Edge[]): Footprint | undefined {
    const range = accessRange(this.#integers, store);
    if (!range.start.variesIn(this.root)) return { range, when: conditions.always };
    for (const check of checks) {
      const footprint = this.#withinCheck(store, check);
      if (footprint !== undefined) return footprint;
    }
    const spans = this.#spansAround(store.block);
    const { value, when } = sweep.unwrapped(range.start, (of) => of.variesIn(this.root));
    const [least, greatest] = [sweep.least(value, spans), sweep.greatest(value, spans)];
    if (least === undefined || greatest === undefined) return undefined;
    const needs = [this.#always(when, store.block), this.#countsHold(store.block, [value]), least.when, greatest.when];
    return {
      range: { memory: range.memory, start: least.value, end: greatest.value.plus(store.op.accessBytes) },
      when: conditions.all(needs),
    };
  }

  /** How often a block is likely to run each time the nest does. */
  frequency(block: Block): number {
    const entered = this.root.entries.reduce((sum, edge) => sum + (this.#bias.count(edge.block) ?? 0), 0);
    if (entered > 0) return (this.#bias.count(block) ?? 0) / entered;
    return this.#loopsAround(block).reduce((product, loop) => {
      const known = this.#limitOf(loop)?.backEdges.constant;
      return product * (known === undefined ? ASSUMED_TRIPS : Number(known) + (this.#isAfterTest(block, loop) ? 0 : 1));
    }, 1);
  }

  #always(condition: Condition, block: Block): Condition {
    const swept = sweep.always(condition, this.#spansAround(block));
    return conditions.all([swept, this.#countsHold(block, conditions.polynomialsIn(condition))]);
  }

  /** What the counts rest on, for the loops whose iterations these polynomials depend on. */
  #countsHold(block: Block, polynomials: readonly Polynomial[]): Condition {
    const around = this.#loopsAround(block);
    const spans = this.#spansAround(block);
    const named = [...polynomials];
    const needs: Condition[] = [];
    for (let level = around.length - 1; level >= 0; level--) {
      const limit = this.#limitOf(around[level]);
      if (limit === undefined || !named.some((each) => namesIteration(each, around[level]))) continue;
      needs.push(sweep.always(limit.when, spans.slice(0, level)));
      named.push(limit.backEdges, ...conditions.polynomialsIn(limit.when));
    }
    return conditions.all(needs);
  }

  /** A store at `base + scale * index`, after a check that `index < length`, stays inside that array. */
  #withinCheck({ op, imm, args, block }: Instruction, check: Edge): Footprint | undefined {
    const isBefore = check.block !== block && this.#tree.dominates(check.block, block);
    if (!isBefore || this.root.contains(otherEdge(check).target)) return undefined;
    if (!this.#forest.loopOf(check.block)?.contains(block)) return undefined;
    const [index, length] = indexAndLength(check) ?? [];
    if (index === undefined || length === undefined || index.type !== args[0].type) return undefined;
    const width = bitsOf(index);
    const [address, position, count] = [args[0], index, length].map((value) => this.#integers.of(value));
    if (count.variesIn(this.root)) return undefined;
    for (const scale of ELEMENT_SIZES) {
      const base = address.minus(position.times(scale)).wrapped(width);
      if (base.variesIn(this.root)) continue;
      const { memory, offset } = imm as MemoryAccess;
      const first = base.bits(width, false);
      const last = first.plus(count.bits(width, false).minus(1).times(scale));
      return {
        range: { memory, start: first.plus(offset), end: last.plus(offset).plus(op.accessBytes) },
        when: conditions.atLeast((1n << BigInt(width)) - 1n, last),
      };
    }
    return undefined;
  }

  /** Outermost first. */
  #loopsAround(block: Block): Loop[] {
    const around: Loop[] = [];
    for (let loop = this.#forest.loopOf(block); loop !== this.root.parent; loop = loop?.parent)
      around.push(loop as Loop);
    return around.reverse();
  }

  #spansAround(block: Block): Span[] {
    return this.#loopsAround(block).map((loop) => {
      const limit = this.#limitOf(loop);
      // With no count, the last iteration can only be named by itself, which no invariant bound can use.
      if (limit === undefined) return { loop, first: Polynomial.zero, last: Polynomial.iteration(loop) };
      return { loop, first: Polynomial.zero, last: limit.backEdges.minus(this.#isAfterTest(block, loop) ? 1 : 0) };
    });
  }

  /** Whether the loop's last iteration leaves before it gets to the block. */
  #isAfterTest(block: Block, loop: Loop): boolean {
    const test = this.#limitOf(loop)?.exit.block;
    return test !== undefined && block !== test && this.#tree.dominates(test, block);
  }

  /** The count of the exit that the loop is meant to leave by. Whichever it does leave by, it runs no longer. */
  #limitOf(loop: Loop): (ExitCount & { readonly exit: Edge }) | undefined {
    if (this.#limits.has(loop)) return this.#limits.get(loop);
    const own = loop.exits.filter((exit) => this.#forest.loopOf(exit.block) === loop);
    const planned = own.filter(({ target }) => !this.#bias.isDeadEnd(target));
    const [limit] = planned.flatMap((exit) => {
      const count = this.#integers.exitCount(exit);
      return count === undefined ? [] : [{ ...count, exit }];
    });
    this.#limits.set(loop, limit);
    return limit;
  }

  #variesWithCounters(condition: Condition): boolean {
    const varying = conditions.polynomialsIn(condition).flatMap(({ leaves }) => leaves);
    const isVarying = (atom: (typeof varying)[number]): boolean => Polynomial.product(1n, [atom]).variesIn(this.root);
    return varying.some(isVarying) && varying.filter(isVarying).every(({ kind }) => kind === "iteration");
  }

  /** Behind `if (i > 0)`, the iterations in which `a[i - 1]` would fail are just those that skip it. */
  #isSkippedAtTimes(block: Block): boolean {
    let at: Block | undefined = block;
    for (let left = MAX_DOMINATORS; left > 0 && at !== undefined && at !== this.root.header; left--) {
      const [entry] = at.incoming;
      if (at.incoming.length === 1 && entry.instruction.op.name === "br_if") {
        const loop = this.#forest.loopOf(entry.block);
        const staysInLoop = entry.instruction.edges.every(({ target }) => loop?.contains(target));
        if (staysInLoop && this.#variesWithCounters(this.#integers.conditionOn(entry))) return true;
      }
      at = this.#tree.parent(at);
    }
    return false;
  }
}

const ELEMENT_SIZES = [1, 2, 4, 8, 16, 3, 12, 24, 32];

function namesIteration({ leaves }: Polynomial, loop: Loop): boolean {
  return leaves.some((atom) => atom.kind === "iteration" && atom.loop.header === loop.header);
}

/** The two sides, if the edge is taken exactly when one is below the other, unsigned. */
function indexAndLength({ instruction, index }: Edge): Instruction["args"] | undefined {
  const test = instruction.args[0].instruction;
  const relation = test?.op.isInteger ? test.op.mnemonic : undefined;
  if (relation === (index === 0 ? "lt_u" : "ge_u")) return test?.args;
  return relation === (index === 0 ? "gt_u" : "le_u") ? test?.args.toReversed() : undefined;
}
