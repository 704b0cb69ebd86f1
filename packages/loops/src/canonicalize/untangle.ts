// A remainder is often reached both past the main loop and through it. With a copy for each way in, the body is again
// a plain nest of tests and loops.
import type { Block, Edge } from "@reknit/ir-core";
import { cloneBlocks, repairSsa } from "@reknit/transform";
import type { Speculation } from "../version/speculation.js";
import { Flow } from "./flow.js";

/** For all the copies in one nest. */
const MAX_COPIED_INSTRUCTIONS = 150;

export function untangle(speculation: Speculation): void {
  const { fn } = speculation;
  let budget = MAX_COPIED_INSTRUCTIONS;
  for (let tangle = findTangle(speculation); tangle !== undefined; tangle = findTangle(speculation)) {
    for (const block of tangle.blocks) budget -= block.instructions().length;
    if (budget < 0) return;
    const twin = cloneBlocks(fn, tangle.blocks, tangle.blocks.at(-1));
    for (const edge of tangle.entries) fn.redirect(edge, twin.block(edge.target));
    repairSsa(fn, twin.values);
    speculation.tidy();
  }
}

/** The blocks that both ways of a test around a loop reach before they join, and how the second way enters them. */
function findTangle({ fn, root }: Speculation): { blocks: Block[]; entries: Edge[] } | undefined {
  const flow = new Flow(fn, root);
  for (const block of root.blocks()) {
    const edges = flow.onward(block);
    const fork = edges.length === 2 ? flow.fork(block) : undefined;
    if (!fork?.hasLoop) continue;
    const [first, second] = edges.map((edge) =>
      flow.fork(block, [edge], fork.join).blocks.flatMap((each) => flow.loopHeadedBy(each)?.blocks() ?? [each]),
    );
    const blocks = first.filter((each) => second.includes(each));
    if (blocks.length === 0) continue;
    const leaving = second.filter((each) => !blocks.includes(each)).flatMap(({ outgoing }) => outgoing);
    return { blocks, entries: [edges[1], ...leaving].filter(({ target }) => blocks.includes(target)) };
  }
  return undefined;
}
