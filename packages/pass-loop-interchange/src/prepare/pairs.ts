// Of a loop with two trips, compilers leave a flag for the first in place of a counter. Written out twice, it needs none.
import { conditions, induction, type Loop } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { cloneBlocks, ensurePreheader, repairSsa, takeEdge } from "@reknit/transform";
import { instructionsOf } from "../operations.js";
import { holdsFor } from "../samples.js";
import { finalExit } from "./rotate.js";
import type { WorkingCopy } from "./working-copy.js";

const MAX_INSTRUCTIONS = 100;

export function unrollPairs(copy: WorkingCopy): void {
  const { fn } = copy;
  copy.editLoops((loop) => {
    const exit = loop === copy.root || loop.children.length > 0 ? undefined : finalExit(fn, loop);
    if (exit === undefined || !runsTwice(fn, loop) || fn.get(induction).exitCount(exit) !== undefined) return;
    if (instructionsOf(loop).length > MAX_INSTRUCTIONS) return;
    const [blocks, [back]] = [loop.blocks(), loop.backEdges];
    const preheader = ensurePreheader(fn, loop);
    const first = cloneBlocks(fn, blocks, preheader);
    const onward = first.instruction(back.instruction).edges[back.index];
    fn.redirect(preheader.outgoing[0], first.block(loop.header));
    fn.redirect(onward, loop.header);
    takeEdge(fn, onward);
    takeEdge(fn, exit);
    repairSsa(fn, first.values);
  });
}

function runsTwice(fn: Func, { header, entries, backEdges: [back] }: Loop): boolean {
  const goesOn = fn.get(induction).conditionOn(back);
  const [leaf, ...others] = conditions.polynomialsIn(goesOn).flatMap(({ leaves }) => leaves);
  if (leaf === undefined || others.length > 0 || entries.length > 1) return false;
  let values: (number | undefined)[] = [];
  if (leaf.kind === "iteration" && leaf.loop.header === header) values = [0, 1];
  if (leaf.kind === "value" && leaf.value.definition === header) {
    const constants = [entries[0], back].map(({ args }) => args[leaf.value.index].instruction?.imm);
    values = constants.map((imm) => (imm?.kind === "i32" ? imm.value : undefined));
  }
  const [first, second] = values;
  if (first === undefined || second === undefined) return false;
  return holdsFor(goesOn, () => BigInt(first)) && !holdsFor(goesOn, () => BigInt(second));
}
