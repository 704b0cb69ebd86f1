// Threads the jumps that leave every loop as it is, and folds the branches that earlier ones have decided.
import { loops } from "@reknit/analysis";
import { type Block, type Func, type Instruction, reversePostorder } from "@reknit/ir-core";
import { takeEdge } from "@reknit/transform";
import { BYTES_PER_INSTRUCTION, edgeFrequency, sum } from "./cost.js";
import { followsCounters } from "./known/counters.js";
import type { Context } from "./options.js";
import { pathsOf, unfoldChoices } from "./paths/choices.js";
import { copyPaths } from "./paths/copy.js";
import { findThreads, type Thread } from "./paths/find.js";
import { refusal } from "./reasons.js";
import { UNFOLDED } from "./thread-dispatchers.js";
import { tidy } from "./tidy.js";

/** Each round is linear, and one thread may uncover the next. */
const MAX_ROUNDS = 3;
/** The blocks that a round may copy, beyond as many as there are. Even those that end up empty take time and memory. */
const SPARE_COPIES = 2000;
/** The cycles that a byte must save: in one call, or with a profile in the whole run. */
const MIN_GAIN = { guessed: 0.02, counted: 10 };

export function threadBranches(fn: Func, context: Context): void {
  const refused = new Set<Block>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { revision } = fn;
    const { maxCopy } = context.options;
    let found = findThreads(fn, "local", maxCopy);
    const choices = found.choices.filter(({ choice }) => pathsOf(choice).every((path) => path.instructions === 0));
    if (choices.length > 0) {
      unfoldChoices(fn, choices);
      for (const { choice } of choices) context.applied(choice.source, UNFOLDED);
      found = findThreads(fn, "local", maxCopy);
    }
    if (round === 0) for (const branch of found.tooFar) context.missed(branch, refusal("too-much-code"));
    const threads = chooseThreads(fn, context, found.threads, refused);
    for (const { path } of threads) {
      const { instruction } = path.steps[path.steps.length - 1].edge;
      context.applied(instruction, { code: "threaded", message: "sent a jump past this branch, whose way it knows" });
    }
    if (threads.length > 0) copyPaths(fn, threads);
    for (const edge of found.certain) {
      if (edge.instruction.isRemoved) continue;
      context.applied(edge.instruction, { code: "decided", message: "removed a branch that always goes one way" });
      takeEdge(fn, edge);
    }
    if (fn.revision !== revision) tidy(fn);
    if (threads.length === 0) return;
  }
}

/** `refused` holds the blocks whose copies have been turned down, so that each is asked for and reported once. */
function chooseThreads(fn: Func, context: Context, threads: readonly Thread[], refused: Set<Block>): Thread[] {
  let frequencyOf: ReturnType<typeof edgeFrequency> | undefined;
  const refusedNow: Block[] = [];
  let room = fn.get(reversePostorder).length + SPARE_COPIES;
  const chosen = threads.filter(({ path, entries }) => {
    room -= path.steps.length;
    if (room < 0) return false;
    const { block, instruction } = path.steps[path.steps.length - 1].edge;
    if (context.options.force) return true;
    if (context.goal === "speed" && isLoopBound(fn, instruction)) return false;
    if (path.instructions === 0) return true;
    if (context.goal === "size" || refused.has(block)) return false;
    frequencyOf ??= edgeFrequency(fn);
    const bytes = BYTES_PER_INSTRUCTION * path.instructions;
    const gain = path.cycles * sum(entries.map(frequencyOf));
    const pays = gain >= bytes * (fn.entryCount === undefined ? MIN_GAIN.guessed : MIN_GAIN.counted);
    if (pays && context.requestGrowth({ bytes, gain })) return true;
    context.missed(instruction, refusal(pays ? "growth-budget" : "cold"));
    refusedNow.push(block);
    return false;
  });
  for (const block of refusedNow) refused.add(block);
  return chosen;
}

/** A test that says whether an inner loop or its remainder runs. It costs little, and the loop passes need it in its place. */
function isLoopBound(fn: Func, { block, args }: Instruction): boolean {
  const loop = fn.get(loops).loopOf(block);
  return loop !== undefined && loop.children.length > 0 && followsCounters(args[0], loop);
}
