import { definePass } from "@reknit/ir-core";

export const instructionsOf = (fn) => fn.blocks().flatMap((block) => block.instructions());

/** A pass that calls `edit` on each instruction with this operator. */
export function passOn(name, operator, edit) {
  return definePass({
    name,
    apiVersion: 1,
    description: name,
    runFunction(fn, context) {
      for (const it of instructionsOf(fn)) if (it.op.name === operator) edit(fn, it, context);
    },
  });
}

const swap = (fn, it, context) => {
  fn.setArgs(it, it.args.toReversed());
  context.applied(it, { code: "swapped", message: "swapped the operands" });
};

export const swapAdd = passOn("swap-add", "i32.add", swap);
export const swapSub = passOn("swap-sub", "i32.sub", swap);
