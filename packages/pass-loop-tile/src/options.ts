import { type OptionValues, option } from "@reknit/ir-core";
import type { LoopContext } from "@reknit/loops";

export const options = {
  copies: option.int({ default: 12, min: 1, max: 32, description: "Most copies of a loop's body in one block" }),
  tile: option.int({
    default: 0,
    min: 0,
    max: 1024,
    description: "Cut every blocked nest into tiles of this many indices; with 0 the cost model chooses",
  }),
  force: option.boolean({
    default: false,
    description: "Take any legal blocking, whether or not it pays, for testing",
  }),
};

export type Context = LoopContext<OptionValues<typeof options>>;
