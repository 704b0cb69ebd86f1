// Loop-invariant code motion: what every iteration computes alike is computed once, before the loop.
//
//   loop(%i):                                 %step = i32.load %settings
//     %step = i32.load %settings       =>     br loop(0)
//     %next = i32.add %i, %step             loop(%i):
//     br_if %next, loop(%next), done          %next = i32.add %i, %step
//                                             br_if %next, loop(%next), done
import { type EffectOracle, Effects, effects, type Loop, loops } from "@reknit/analysis";
import { definePass, type Instruction, option, type Value } from "@reknit/ir-core";
import { ensurePreheader } from "@reknit/transform";

export default definePass({
  name: "hoist",
  apiVersion: 1,
  description: "Move invariant work, loads included, out of loops",
  options: {
    maxMoved: option.int({ default: 64, min: 0, description: "The most instructions to move out of one loop" }),
  },
  runFunction(fn, context) {
    for (const { header } of context.get(loops).innermostFirst()) {
      // Asking again shows this loop with the preheaders that its inner loops have gained.
      const loop = context.get(loops).loopOf(header) as Loop;
      const invariant = findInvariant(loop, context.get(effects)).slice(0, context.options.maxMoved);
      const work = invariant.filter((instruction) => !isConstant(instruction));
      if (work.length === 0) {
        context.missed(loop, { code: "nothing-invariant", message: "no work in this loop can move out of it" });
        continue;
      }
      const jump = ensurePreheader(fn, loop).terminator;
      for (const instruction of invariant) fn.move(instruction, jump);
      const code = work.some(({ op }) => op.accessBytes > 0) ? "hoisted-load" : "hoisted";
      context.applied(loop, { code, message: `moved ${work.length} instructions out of the loop` });
    }
  },
});

function isConstant({ op, args }: Instruction): boolean {
  return op.pure && args.length === 0;
}

/** The instructions that may run before the loop, in an order in which they can. */
function findInvariant(loop: Loop, oracle: EffectOracle): Instruction[] {
  const wholeLoop = oracle.ofBlocks(loop.blocks());
  const moving = new Set<Instruction | undefined>();
  const isInvariant = (value: Value): boolean => loop.isInvariant(value) || moving.has(value.instruction);
  let staying = Effects.none;

  for (const block of loop.blocks()) {
    for (const instruction of block.instructions()) {
      const own = oracle.of(instruction);
      const repeatsItself =
        !instruction.isTerminator &&
        instruction.args.every(isInvariant) &&
        !own.writesState &&
        !own.isAtomic &&
        !wholeLoop.clobbers(own);
      // A load can trap. It may still go first if it was bound to run, with nothing visible before it.
      const isBoundToRun = block === loop.header && !oracle.conflict(staying, own);
      if (repeatsItself && (isBoundToRun || oracle.maySpeculate(instruction))) moving.add(instruction);
      else staying = staying.union(own);
    }
  }
  return [...moving] as Instruction[];
}
