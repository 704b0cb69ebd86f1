import { blockFrequency, branchBias, type Loop, loops, survivingLoops } from "@reknit/analysis";
import type { Block, Func, Value } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { type Budget, countInstructions } from "../budget.js";
import { leastHotCount } from "../heat.js";
import type { Context } from "../options.js";
import { type RefusalCode, refusal } from "../reasons.js";
import { foldIntoOne } from "../runs/merge-runs.js";
import { Accessors } from "./accessors.js";
import { findChecks, isForeseeable } from "./checks.js";
import { FastLoop } from "./fast-loop.js";
import { type Ambition, type Outcome, SAVED, specialize } from "./specialize.js";

/** An attempt takes time in the size of the function, so a large one gets few, and the pass stays linear. */
const ATTEMPTS = { atLeast: 3, atMost: 64, instructionsInAll: 150_000 };
const MAX_LOOP_BLOCKS = 400;
const MAX_LOOP_INSTRUCTIONS = 2500;
/** How many instructions may be copied to save one in each iteration. */
const COPY_PER_GAIN = 80;
const LONG_BODY = { checks: 4, instructions: 64 };

/** Moves checks in front of loops: of the outermost that allows it, and then of the inner ones for what is left. */
export function guardLoops(fn: Func, context: Context, budget: Budget): void {
  const { revision } = fn;
  new LoopGuarder(fn, context, budget).run();
  if (fn.revision !== revision) cleanUp(fn);
}

class LoopGuarder {
  readonly #accessors: Accessors;
  #attemptsLeft: number;

  constructor(
    private readonly fn: Func,
    private readonly context: Context,
    private readonly budget: Budget,
  ) {
    this.#accessors = new Accessors(fn);
    const affordable = Math.floor(ATTEMPTS.instructionsInAll / fn.instructionIdBound);
    this.#attemptsLeft = Math.min(ATTEMPTS.atMost, Math.max(ATTEMPTS.atLeast, affordable));
  }

  run(): void {
    const { fn, context } = this;
    const copies = new Map<Block, number>();
    for (const loop of survivingLoops(fn, this.#inOrder())) {
      if (loop.blockCount > MAX_LOOP_BLOCKS) {
        context.missed(loop, refusal("loop-too-large"));
        continue;
      }
      const hope = this.#hopeFor(loop);
      if (hope === 0 || this.#isBetterMerged(loop, hope)) continue;
      const code = this.#objection(loop, hope, copies.get(loop.header) ?? 0) ?? this.#guard(loop, hope);
      if (code !== undefined) context.missed(loop, refusal(code));
      else for (const block of loop.blocks()) copies.set(block, (copies.get(block) ?? 0) + 1);
    }
  }

  /** Outer loops before inner ones, and the nests that run most before the rest. */
  #inOrder(): Loop[] {
    const forest = this.fn.get(loops);
    if (forest.roots.length === 0) return [];
    const bias = this.fn.get(branchBias);
    const heat = new Map<Loop | undefined, number>();
    for (const loop of forest.innermostFirst()) {
      heat.set(loop, Math.max(heat.get(loop) ?? 0, bias.count(loop.header) ?? loop.depth));
      heat.set(loop.parent, Math.max(heat.get(loop.parent) ?? 0, heat.get(loop) ?? 0));
    }
    const usual = forest.outermostFirst().filter(({ header }) => !bias.isFallback(header));
    return usual.sort((a, b) => (heat.get(b) ?? 0) - (heat.get(a) ?? 0));
  }

  /** The instructions that a guard might save, by a quick look, if each block of the loop ran once. */
  #hopeFor(loop: Loop): number {
    const { fn, context } = this;
    const isLoadedBound = (side: Value): boolean =>
      !loop.isInvariant(side) && side.instruction?.args.length !== 0 && isForeseeable(fn, loop, side, true);
    let hope = SAVED.call * this.#accessors.checksIn(loop.blocks());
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
    const { fn } = this;
    const { options } = this.context;
    if (options.force || loop.children.length > 0 || hope < SAVED.check * LONG_BODY.checks) return false;
    const checks = findChecks(fn, loop, options.biasThreshold).map(({ instruction }) => instruction);
    if (hope !== SAVED.check * checks.length || countInstructions(loop.blocks()) < LONG_BODY.instructions) return false;
    return this.#attemptsLeft-- > 0 && foldIntoOne(fn, options, loop.header, checks);
  }

  #objection(loop: Loop, hope: number, copied: number): RefusalCode | undefined {
    const { fn, context } = this;
    const { options } = context;
    const bias = fn.get(branchBias);
    const blocks = loop.blocks();
    const size = countInstructions(blocks);
    const hot = leastHotCount(fn, options);
    if (blocks.every((block) => (bias.count(block) ?? Infinity) < hot)) return "cold";
    if (loop.isIrreducible) return "loop-shape";
    if (size > MAX_LOOP_INSTRUCTIONS || copied >= options.dupThreshold) return "too-much-code";
    if (!options.force && size > hope * COPY_PER_GAIN) return "too-much-code";
    return this.budget.allows(size) ? undefined : "growth-budget";
  }

  /** Tries with less and less ambition. If none succeeds, it gives the reason why the first did not. */
  #guard(loop: Loop, hope: number): RefusalCode | undefined {
    const frequency = this.fn.get(blockFrequency);
    const gain = hope * loop.blocks().reduce((most, block) => Math.max(most, frequency.of(block)), 0);
    let first: RefusalCode | undefined;
    let ambition: Ambition | undefined = { cutsArms: true, hoistsLoads: true };
    while (ambition !== undefined && this.#attemptsLeft-- > 0) {
      const outcome = this.#attempt(loop, ambition, gain);
      if (outcome.kind === "specialized") return undefined;
      first ??= outcome.code;
      ambition = outcome.next;
    }
    return first ?? "too-many-loops";
  }

  #attempt(loop: Loop, ambition: Ambition, gain: number): Outcome {
    const { fn, context, budget } = this;
    const before = countInstructions(fn.blocks());
    let outcome = { kind: "refused", code: "growth-budget" } as Outcome;
    context.attempt(() => {
      const hasAccessors = this.#accessors.checksIn(loop.blocks()) > 0;
      const fast = new FastLoop(fn, loop);
      if (hasAccessors) this.#accessors.inlineInto(fast.header, ambition.cutsArms);
      const result = specialize(fast, ambition, context.options);
      if (result.kind === "specialized") {
        fn.removeUnreachableBlocks();
        const growth = countInstructions(fn.blocks()) - before;
        if (!budget.spend(growth, gain)) return false;
        const kind = hasAccessors ? "accessors" : result.loads > 0 ? "loads" : "checks";
        const message = `one guard before the loop replaces ${result.removed} of its checks and ${result.loads} of its loads`;
        context.applied(loop, { code: `guarded-${kind}`, message });
      }
      outcome = result;
      return result.kind === "specialized";
    });
    return outcome;
  }
}
