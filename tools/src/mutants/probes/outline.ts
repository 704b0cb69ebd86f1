import { loops } from "@reknit/analysis";
import { type Block, definePass } from "@reknit/ir-core";
import { mayOutline, outlineRegion } from "@reknit/transform";

const isLeaf = (block: Block): boolean => mayOutline(block) && block.instructions().every(({ op }) => !op.calls);

export default definePass({
  name: "outline",
  apiVersion: 1,
  description: "Move a loop of each function into a function of its own",
  runModule(module, context) {
    for (const handle of module.functions.slice()) {
      const fn = context.edit(handle);
      const candidates = fn?.get(loops).outermostFirst() ?? [];
      const loop = candidates.findLast((each) => each.depth <= 2 && each.blocks().every(isLeaf));
      if (fn !== undefined && loop !== undefined) outlineRegion(fn, loop);
    }
  },
});
