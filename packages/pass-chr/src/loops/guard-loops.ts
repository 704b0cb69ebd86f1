import { blockFrequency, branchBias, type Loop, loops } from "@reknit/analysis";
import type { Func, Value } from "@reknit/ir-core";
import { checksInCallees, Speculation, splice } from "@reknit/loops";
import { cleanUp } from "@reknit/transform";
import { type Budget, countInstructions } from "../budget.js";
import { leastHotCount } from "../heat.js";
import type { Context } from "../options.js";
import { type RefusalCode, refusal } from "../reasons.js";
import { foldIntoOne } from "../runs/merge-runs.js";
import { findChecks, isForeseeable } from "./checks.js";
import { type Ambition, SAVED, specialize } from "./specialize.js";

const MAX_LOOP_BLOCKS = 400;
const MAX_LOOP_INSTRUCTIONS = 2500;
/** How many instructions may be copied to save one in each iteration. */
const COPY_PER_GAIN = 80;
const LONG_BODY = { checks: 4, instructions: 64 };

/** Moves checks in front of loops: of the outermost that allows it, and then of the inner ones for what is left. */
export function guardLoops(fn: Func, context: Context, budget: Budget): void {
  if (new LoopGuarder(fn, context, budget, 0, 1).run(fn.get(loops).roots)) cleanUp(fn);
}

class LoopGuarder {
  /** `fn` may be the fast version of a loop, which has been copied `copies` times and is entered `runs` times. */
  constructor(
    private readonly fn: Func,
    private readonly context: Context,
    private readonly budget: Budget,
    private readonly copies: number,
    private readonly runs: number,
  ) {}

  /** Says whether it changed anything. */
  run(outermost: readonly Loop[]): boolean {
    const { fn, context } = this;
    const done: Speculation[] = [];
    const inside = new Set(outermost);
    for (const loop of outermost.length === 0 ? [] : this.#inOrder()) {
      if (!inside.has(loop)) continue;
      const result = this.#guard(loop);
      if (typeof result === "string") context.missed(loop, refusal(result));
      if (typeof result === "object") done.push(result);
      else for (const child of loop.children) inside.add(child);
    }
    splice(fn, done);
    return done.length > 0;
  }

  /** Outer loops before inner ones, and the nests that run most before the rest. */
  #inOrder(): Loop[] {
    const forest = this.fn.get(loops);
    const bias = this.fn.get(branchBias);
    const heat = new Map<Loop | undefined, number>();
    for (const loop of forest.innermostFirst()) {
      heat.set(loop, Math.max(heat.get(loop) ?? 0, bias.count(loop.header) ?? loop.depth));
      heat.set(loop.parent, Math.max(heat.get(loop.parent) ?? 0, heat.get(loop) ?? 0));
    }
    const usual = forest.outermostFirst().filter(({ header }) => !bias.isFallback(header));
    return usual.sort((a, b) => (heat.get(b) ?? 0) - (heat.get(a) ?? 0));
  }

  /** Tries with less and less ambition. If none succeeds, it gives the reason why the first did not. */
  #guard(loop: Loop): Speculation | RefusalCode | undefined {
    const { fn, context } = this;
    if (loop.blockCount > MAX_LOOP_BLOCKS) return "loop-too-large";
    const callChecks = checksInCallees(fn, loop.blocks());
    const hope = this.#hopeFor(loop) + SAVED.call * callChecks;
    if (hope === 0 || this.#isBetterMerged(loop, hope)) return undefined;
    let first = this.#objection(loop, hope);
    for (
      let ambition: Ambition | undefined = first ? undefined : { cutsArms: true, hoistsLoads: true };
      ambition !== undefined;
    ) {
      const speculation = new Speculation(fn, loop);
      const outcome = specialize(speculation, ambition, callChecks > 0, context.options);
      if (outcome.kind === "specialized") {
        const kind = callChecks > 0 ? "accessors" : outcome.loads > 0 ? "loads" : "checks";
        const loads = outcome.loads > 0 ? ` and ${outcome.loads} of its loads` : "";
        const message = `one guard before the loop replaces ${outcome.removed} of its checks${loads}`;
        if (!this.#pay(speculation, hope)) return first ?? "growth-budget";
        context.applied(loop, { code: `guarded-${kind}`, message });
        this.#guardInner(speculation);
        return speculation;
      }
      first ??= outcome.code;
      ambition = outcome.next;
    }
    return first;
  }

  #pay({ fn: fast, original }: Speculation, hope: number): boolean {
    const frequency = this.fn.get(blockFrequency);
    const most = original.blocks().reduce((highest, block) => Math.max(highest, frequency.of(block)), 0);
    return this.budget.spend(countInstructions(fast.blocks()), hope * most * this.runs);
  }

  #guardInner({ fn: fast, original }: Speculation): void {
    const frequency = this.fn.get(blockFrequency);
    // A profile's counts are those of the whole run already.
    const entries =
      fast.entryCount === undefined ? original.entries.reduce((sum, { block }) => sum + frequency.of(block), 0) : 1;
    const inner = fast.get(loops).roots.flatMap(({ children }) => children);
    new LoopGuarder(fast, this.context, this.budget, this.copies + 1, this.runs * entries).run(inner);
  }

  /** The instructions that a guard might save, by a quick look, if each block of the loop ran once. */
  #hopeFor(loop: Loop): number {
    const { fn, context } = this;
    const isLoadedBound = (side: Value): boolean =>
      !loop.isInvariant(side) && side.instruction?.args.length !== 0 && isForeseeable(fn, loop, side, true);
    let hope = 0;
    for (const { instruction } of findChecks(fn, loop, context.options.biasThreshold)) {
      const [test] = instruction.args;
      if (isForeseeable(fn, loop, test)) hope += SAVED.check;
      if ((test.instruction?.args ?? [test]).some(isLoadedBound)) hope += SAVED.load;
    }
    return hope;
  }

  /**
   * One test in a long body costs next to nothing. A guard would save only that, and is larger; and where it leaves a
   * long straight loop, Cranelift fills the registers with its constants.
   */
  #isBetterMerged(loop: Loop, hope: number): boolean {
    const { options } = this.context;
    if (options.force || loop.children.length > 0 || hope < SAVED.check * LONG_BODY.checks) return false;
    const count = findChecks(this.fn, loop, options.biasThreshold).length;
    if (hope !== SAVED.check * count || countInstructions(loop.blocks()) < LONG_BODY.instructions) return false;
    const { fn: trial, root } = new Speculation(this.fn, loop);
    return foldIntoOne(
      trial,
      options,
      root.header,
      findChecks(trial, root, options.biasThreshold).map(({ instruction }) => instruction),
    );
  }

  #objection(loop: Loop, hope: number): RefusalCode | undefined {
    const { fn, context } = this;
    const { options } = context;
    const bias = fn.get(branchBias);
    const blocks = loop.blocks();
    const size = countInstructions(blocks);
    const hot = leastHotCount(fn, options);
    if (blocks.every((block) => (bias.count(block) ?? Infinity) < hot)) return "cold";
    if (loop.isIrreducible) return "loop-shape";
    if (size > MAX_LOOP_INSTRUCTIONS || this.copies >= options.dupThreshold) return "too-much-code";
    if (!options.force && size > hope * COPY_PER_GAIN) return "too-much-code";
    return this.budget.allows(size) ? undefined : "growth-budget";
  }
}
