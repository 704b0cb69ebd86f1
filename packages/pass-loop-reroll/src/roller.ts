// The pass over one function: unrolled loops first, then straight-line repeats, again as long as new loops hold repeats.
import {
  branchBias,
  findRepeatSites,
  findUnrolledLoop,
  type Loop,
  loops,
  type Repeat,
  type RepeatSite,
  SearchBudget,
  survivingLoops,
} from "@reknit/analysis";
import type { Block, Func, FunctionContext, Reason, RemarkPlace } from "@reknit/ir-core";
import { cleanUp, rollUp } from "@reknit/transform";
import { type Choice, leastSlowdown, rank } from "./choose.js";
import { cutLongBlocks } from "./long-blocks.js";
import { describe, reasons } from "./remarks.js";
import { mergeReturns, returnsUnevenly } from "./returns.js";
import { sortStores } from "./sort-stores.js";

export interface Options {
  readonly hotCount: number;
  readonly maxSlowdown: number;
  readonly effort: number;
  readonly force: boolean;
}

const MAX_ROUNDS = 4;
/** No compiler unrolls a loop to more blocks than this. */
const MAX_BLOCKS = 2048;
/** Every function may search as if it had this many instructions more. */
const HEAD_START = 200;
/** Past this many instructions the search gets little for each, and must earn the rest by finding loops. */
const FULL_EFFORT = 2000;
/** How many instructions may be lowered in all to learn the true size of single loops. Past that, estimates decide. */
const MEASURING_ALLOWANCE = 6000;
/** An estimate is rarely out by more than this many bytes. */
const DOUBT = 8;
const MAX_FORCED_LOSS = 64;
/** How many later starts a loop with tables is compared with. */
const LOOK_AHEAD = 3;

/** A table is read by a row of selects. Rolling those with tables of their own would multiply the run time without end. */
function mayBeForced({ repeat, saving }: Choice): boolean {
  const isLookUp = repeat.traits.has("table") && repeat.instructions.some(({ op }) => op.category === "select");
  return saving >= (isLookUp ? DOUBT : -MAX_FORCED_LOSS);
}

export class Roller {
  readonly #budget: SearchBudget;
  readonly #reported = new Set<string>();
  /** Set by the first search that the spent budget stops, so that a remark always says where the work ended. */
  #hasGivenUp = false;
  #allowance = MEASURING_ALLOWANCE;
  #size: { revision: number; bytes: number } | undefined;
  /** How often the instructions of the input ran, by their offsets, which the rolled code keeps. */
  readonly #counts = new Map<number | undefined, number>();

  constructor(
    private readonly fn: Func,
    private readonly context: FunctionContext<Options>,
    private readonly maxSlowdown: number,
  ) {
    const size = fn.instructionIdBound;
    const share = Math.min(size, FULL_EFFORT) + size / 8;
    this.#budget = new SearchBudget(context.options.effort * (HEAD_START + share));
    const bias = fn.entryCount === undefined ? undefined : fn.get(branchBias);
    for (const block of bias === undefined ? [] : fn.blocks()) this.#noteCount(block, bias?.count(block) ?? 0);
  }

  /** Says whether it made a loop. If not, its edits are to be undone. */
  run(): boolean {
    const { fn } = this;
    if (fn.module.assumptions.trapsNeverHappen) sortStores(fn);
    cutLongBlocks(fn);
    const original = fn.revision;
    this.#rollAll();
    if (fn.revision !== original) cleanUp(fn, { numberValues: false });
    return fn.revision !== original;
  }

  /** After the first round, only what holds or touches new code is worth another look. */
  #rollAll(): void {
    const { fn } = this;
    let firstNew = 0;
    for (let round = 0; round < MAX_ROUNDS && !this.#hasGivenUp; round++) {
      const { revision, instructionIdBound } = fn;
      const isNew = ({ terminator }: Block): boolean => terminator.id >= firstNew;
      const all = fn.get(loops).innermostFirst();
      this.#rollLoops(all.filter((loop) => loop.blockCount <= MAX_BLOCKS && loop.blocks().some(isNew)));
      if (firstNew === 0) this.#rollLoopsThatReturn();
      this.#rollStraightCode(firstNew);
      if (fn.revision === revision) break;
      firstNew = instructionIdBound;
    }
  }

  #rollLoops(candidates: readonly Loop[]): void {
    const { fn } = this;
    for (const loop of survivingLoops(fn, candidates)) {
      if (this.#hasGivenUp) return;
      const found = findUnrolledLoop(fn, loop, this.#budget);
      if (found.kind === "repeat") this.#consider([found]);
      else if (found.reason.code !== "not-unrolled") this.#refuse(loop, found.reason);
    }
  }

  /** A compiler merges the returns of some copies and not of others. With all merged, the copies are alike again. */
  #rollLoopsThatReturn(): void {
    const { fn, context } = this;
    const candidates = fn.get(loops).innermostFirst().filter(returnsUnevenly);
    if (candidates.length === 0) return;
    context.attempt(() => {
      mergeReturns(fn);
      const { revision } = fn;
      this.#rollLoops(candidates);
      return fn.revision !== revision;
    });
  }

  #rollStraightCode(firstNew: number): void {
    const mayPay = (work: number, kept: number): boolean => leastSlowdown(work, kept) <= this.maxSlowdown;
    const sites = this.#hasGivenUp ? [] : findRepeatSites(this.fn, this.#budget, firstNew, mayPay);
    for (const [index, site] of sites.entries()) {
      const found = site.examine();
      if (!Array.isArray(found)) this.#refuse(site.start, found.reason);
      else if (found.length > 0) this.#consider(found, sites.slice(index + 1, index + 1 + LOOK_AHEAD));
      if (this.#hasGivenUp) return;
    }
  }

  #consider(repeats: readonly Repeat[], rivals: readonly RepeatSite[] = []): void {
    const [first] = repeats;
    const ranked = this.#rank(repeats);
    const choices = ranked.filter(this.#isQuickEnough);
    if (this.#isOutdone(choices[0], rivals)) return;
    const choice = this.#settle(choices);
    if (choice !== undefined) this.#roll(choice);
    // Any two or three stores are a repeat of sorts, and not worth a remark.
    else if (first.pieces > 0 || first.copies > 3) {
      const isTooSlow = ranked.some((each) => each.saving > 0 && !this.#isQuickEnough(each));
      this.#refuse(first, ranked.length === 0 ? reasons.hot : isTooSlow ? reasons.tooSlow : reasons.noSaving);
    }
  }

  readonly #isQuickEnough = ({ slowdown }: Choice): boolean => slowdown <= this.maxSlowdown;

  #rank(repeats: readonly Repeat[]): Choice[] {
    return rank(
      this.fn,
      repeats.filter((repeat) => !this.#isHot(repeat)),
      this.#budget,
    );
  }

  /** Tables make a loop of nearly anything, such as an odd first copy and the regular ones that are better off alone. */
  #isOutdone(best: Choice | undefined, rivals: readonly RepeatSite[]): boolean {
    if (best === undefined || best.saving <= 0 || !best.repeat.traits.has("table")) return false;
    const own = new Set(best.repeat.instructions);
    return rivals.some((site) => {
      const found = own.has(site.start) ? site.examine() : [];
      const choices = Array.isArray(found) ? this.#rank(found).filter(this.#isQuickEnough) : [];
      return choices.some(({ saving }) => saving > best.saving + DOUBT);
    });
  }

  #roll({ repeat, style, saving }: Choice): void {
    rollUp(this.fn, repeat, style);
    this.#budget.grant((this.context.options.effort * Math.max(0, saving)) / 2);
    // The analyses of the whole function are made anew.
    this.#budget.charge(2 * this.fn.blockIdBound);
    for (const reason of describe(repeat)) this.context.applied(repeat, reason);
  }

  /** The choice to make, if any. Close calls go to the back end while the function is small enough to ask it. */
  #settle(choices: readonly Choice[]): Choice | undefined {
    const { fn, context } = this;
    const [best] = choices;
    if (context.options.force) return choices.find(mayBeForced);
    const close = choices.filter(({ saving }) => saving > -DOUBT && saving >= best.saving - DOUBT).slice(0, 3);
    if (close.length === 0) return undefined;
    const work = (close.length + 1) * fn.instructionIdBound;
    if (work > this.#allowance) return best.saving > DOUBT ? best : undefined;
    this.#allowance -= work;
    if (this.#size?.revision !== fn.revision) this.#size = { revision: fn.revision, bytes: this.#sizeAfter(undefined) };
    const sizes = close.map((choice) => this.#sizeAfter(choice));
    const smallest = Math.min(...sizes);
    return smallest < this.#size.bytes ? close[sizes.indexOf(smallest)] : undefined;
  }

  #sizeAfter(choice: Choice | undefined): number {
    let size = Infinity;
    this.fn.attempt(() => {
      if (choice !== undefined) rollUp(this.fn, choice.repeat, choice.style);
      cleanUp(this.fn, { numberValues: false });
      size = this.context.encodedSize();
      return false;
    });
    return size;
  }

  #noteCount(block: Block, count: number): void {
    for (let at = block.first; at !== undefined; at = at.next) {
      const point = this.fn.module.origins.pointOf(at.offset);
      this.#counts.set(point, Math.max(count, this.#counts.get(point) ?? 0));
    }
  }

  /** For speed, only what never ran is cold enough. */
  #isHot({ instructions }: Repeat): boolean {
    const limit = this.context.goal === "speed" ? 1 : this.context.options.hotCount;
    return instructions.some(({ offset }) => (this.#counts.get(this.fn.module.origins.pointOf(offset)) ?? 0) >= limit);
  }

  #refuse(place: RemarkPlace, reason: Reason): void {
    const key = `${reason.code} ${this.fn.module.origins.pointOf(place?.offset)}`;
    if (!this.#reported.has(key)) this.context.missed(place, reason);
    this.#reported.add(key);
    if (reason.code === "search-budget" && this.#budget.isSpent) this.#hasGivenUp = true;
  }
}
