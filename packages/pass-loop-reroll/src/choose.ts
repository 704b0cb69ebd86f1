// Which of the loops that could replace some code is smallest. Each is built, measured and taken back.
import { estimateBytes, type Repeat, type SearchBudget } from "@reknit/analysis";
import type { Block, Func } from "@reknit/ir-core";
import { type LoopStyle, rollUp } from "@reknit/transform";

const STYLES: readonly LoopStyle[] = ["pointers", "offset", "counter"];
/** No other style makes up for a loss of this many bytes. */
const HOPELESS = -20;

export interface Choice {
  readonly repeat: Repeat;
  readonly style: LoopStyle;
  /** An estimate, in bytes. */
  readonly saving: number;
}

/** The best first. */
export function rank(fn: Func, repeats: readonly Repeat[], budget: SearchBudget): Choice[] {
  const choices: Choice[] = [];
  for (const repeat of repeats) {
    const touched = new Set([...repeat.instructions, ...repeat.plan.absorbed].map(({ block }) => block));
    touched.add(repeat.plan.entry.block);
    const before = estimateBytes(touched);
    budget.charge(before / 8);
    for (const style of STYLES) {
      const saving = before - sizeAfter(fn, repeat, style, touched);
      choices.push({ repeat, style, saving });
      if (saving < HOPELESS) break;
    }
  }
  return choices.sort((a, b) => b.saving - a.saving);
}

function sizeAfter(fn: Func, repeat: Repeat, style: LoopStyle, touched: ReadonlySet<Block>): number {
  const firstNew = fn.blockIdBound;
  let size = 0;
  fn.attempt(() => {
    rollUp(fn, repeat, style);
    const blocks = new Set([...touched].filter((block) => !block.isRemoved));
    for (const block of blocks) for (const { target } of block.outgoing) if (target.id >= firstNew) blocks.add(target);
    size = estimateBytes(blocks);
    return false;
  });
  return size;
}
