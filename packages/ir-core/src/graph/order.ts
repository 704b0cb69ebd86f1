import { defineAnalysis } from "../plugin/analysis.js";
import type { Block } from "./nodes.js";

/** The reachable blocks, each before its successors except along edges that close a cycle. */
export const reversePostorder = defineAnalysis({
  name: "reverse-postorder",
  dependsOn: "shape",
  compute(fn): readonly Block[] {
    const order: Block[] = [];
    // The edges of a block are followed last to first, which leaves the first earliest in the result.
    const edgesLeft = new Int32Array(fn.blockIdBound).fill(-1);
    const stack = [fn.entry];
    edgesLeft[fn.entry.id] = fn.entry.outgoing.length;
    while (stack.length > 0) {
      const block = stack[stack.length - 1];
      if (edgesLeft[block.id] === 0) {
        order.push(block);
        stack.pop();
        continue;
      }
      const { target } = block.outgoing[--edgesLeft[block.id]];
      if (edgesLeft[target.id] !== -1) continue;
      edgesLeft[target.id] = target.outgoing.length;
      stack.push(target);
    }
    return order.reverse();
  },
});
