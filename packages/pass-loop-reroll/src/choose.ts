// Which of the loops that could replace some code is smallest. Each is built, measured and taken back.
import { estimateBytes, type Repeat, type SearchBudget } from "@reknit/analysis";
import type { Block, Func, Instruction } from "@reknit/ir-core";
import { blocksRolledUp, type LoopStyle, rollUp } from "@reknit/transform";

const STYLES: readonly LoopStyle[] = ["pointers", "offset", "counter"];
/** No other style makes up for a loss of this many bytes. */
const HOPELESS = -20;
/** In instructions: what V8 adds to each iteration, and that with the counter and its test. */
const STACK_CHECK = 2;
const LOOP_OVERHEAD = STACK_CHECK + 2;
/** More values than this do not stay in registers from one iteration to the next. */
const REGISTERS = 6;

export interface Choice {
  readonly repeat: Repeat;
  readonly style: LoopStyle;
  /** An estimate, in bytes. */
  readonly saving: number;
  /** How many percent more work the loop does than the code that it replaces. */
  readonly slowdown: number;
}

/** About the least `slowdown` of a loop for copies of so much work, of which it keeps so much. */
export function leastSlowdown(work: number, kept: number): number {
  return 100 * ((kept + LOOP_OVERHEAD) / Math.max(1, work) - 1);
}

/** The best first. */
export function rank(fn: Func, repeats: readonly Repeat[], budget: SearchBudget): Choice[] {
  const choices: Choice[] = [];
  for (const repeat of repeats) {
    const touched = blocksRolledUp(repeat);
    const before = estimateBytes(touched);
    const work = workIn(touched);
    budget.charge(before / 8);
    for (const style of STYLES) {
      const { bytes, slowdown } = measure(fn, repeat, style, touched, work);
      choices.push({ repeat, style, saving: before - bytes, slowdown });
      if (before - bytes < HOPELESS) break;
    }
  }
  return choices.sort((a, b) => b.saving - a.saving);
}

function measure(
  fn: Func,
  repeat: Repeat,
  style: LoopStyle,
  touched: ReadonlySet<Block>,
  work: readonly Instruction[],
): { bytes: number; slowdown: number } {
  const { blockIdBound, instructionIdBound } = fn;
  let result = { bytes: 0, slowdown: 0 };
  fn.attempt(() => {
    rollUp(fn, repeat, style);
    const blocks = new Set([...touched].filter((block) => !block.isRemoved));
    for (const { outgoing } of blocks)
      for (const { target } of outgoing) if (target.id >= blockIdBound) blocks.add(target);
    const slowdown = slowdownOf(repeat, {
      removed: work.filter(({ isRemoved }) => isRemoved).length,
      added: workIn(blocks).filter(({ id }) => id >= instructionIdBound).length,
      carried: Math.max(0, ...[...blocks].map(({ id, params }) => (id >= blockIdBound ? params.length : 0))),
    });
    result = { bytes: estimateBytes(blocks), slowdown };
    return false;
  });
  return result;
}

/** Constants and jumps cost next to nothing. */
function workIn(blocks: Iterable<Block>): Instruction[] {
  return [...blocks].flatMap((block) => block.instructions().filter(({ args }) => args.length > 0));
}

function slowdownOf(
  { copies, pieces, traits }: Repeat,
  { removed, added, carried }: Record<"removed" | "added" | "carried", number>,
): number {
  const spills = 2 * Math.max(0, carried - REGISTERS);
  // What an unrolled loop loses includes its remainders, so its copies are taken to be like the new body.
  if (pieces > 0 && !traits.has("table")) return (100 * (LOOP_OVERHEAD * (1 - 1 / copies) + spills)) / added;
  return 100 * ((added + STACK_CHECK + spills) / Math.max(1, removed / copies) - 1);
}
