// An iterator over chunks takes `min(size, remaining)` each time. For a whole matrix that is always `size`, so the
// minimum becomes a test that the guard has to rule out, and what remains becomes a counter.
import { loops } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";
import { instructionsOf } from "../operations.js";
import { Refusal } from "../refusal.js";
import { binary } from "../structured.js";
import { exitUnless } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";

export function assumeWholeChunks(speculation: Speculation): void {
  const { fn, root } = speculation;
  const forest = fn.get(loops);
  const chunkOf = ({
    op,
    args: [first, second, test],
    results: [length],
  }: Instruction): [remaining: Value, size: Value] | undefined => {
    const comparison = op.name === "select" ? test.instruction : undefined;
    const [lesser, greater] =
      comparison?.op.mnemonic === "gt_u"
        ? comparison.args.toReversed()
        : comparison?.op.mnemonic === "lt_u"
          ? comparison.args
          : [];
    if (lesser === undefined || lesser !== first || greater !== second) return undefined;
    const [remaining, size] =
      root.isInvariant(first) || first.instruction?.op.category === "constant" ? [second, first] : [first, second];
    const loop = forest.loopOf(remaining.block);
    const next =
      loop?.header === remaining.definition ? loop.backEdges[0].args[remaining.index].instruction : undefined;
    const isFixed = root.isInvariant(size) || size.instruction?.op.category === "constant";
    return isFixed && next?.op.operation === "sub" && next.args[0] === remaining && next.args[1] === length
      ? [remaining, size]
      : undefined;
  };
  const found = instructionsOf(root).flatMap((select) => {
    const chunk = chunkOf(select);
    return chunk === undefined ? [] : [{ select, chunk }];
  });
  for (const {
    select,
    chunk: [remaining, size],
  } of found) {
    exitUnless(
      speculation,
      select,
      binary(fn.before(select), "ge_u", remaining, size),
      new Refusal("irregular-bounds", select),
    );
    fn.replaceAllUses(select.results[0], size);
  }
  if (found.length > 0) speculation.tidy();
}
