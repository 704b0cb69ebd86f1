import { effects } from "@reknit/analysis";
import { definePass, type Instruction } from "@reknit/ir-core";

export default definePass({
  name: "reorder",
  apiVersion: 1,
  description: "Move each instruction as early as the effects analysis allows, and above a branch where it can",
  runFunction(fn, context) {
    const oracle = context.get(effects);
    const mayPass = (moving: Instruction, other: Instruction): boolean =>
      moving.args.every((arg) => arg.instruction !== other) && oracle.maySwap(other, moving);
    for (const block of fn.blocks()) {
      for (const instruction of block.instructions()) {
        while (instruction.previous && mayPass(instruction, instruction.previous)) {
          fn.move(instruction, instruction.previous);
        }
        const [entry, other] = block.incoming;
        const isFirst = instruction.previous === undefined && instruction.args.every((arg) => arg.block !== block);
        if (isFirst && !other && entry?.instruction.op.name === "br_if" && oracle.maySpeculate(instruction)) {
          fn.move(instruction, entry.instruction);
        }
      }
    }
  },
});
