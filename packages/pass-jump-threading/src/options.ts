import { type FunctionContext, type OptionValues, option } from "@reknit/ir-core";

export const options = {
  maxCopy: option.int({
    default: 8,
    min: 0,
    description: "The instructions that may be copied to skip one branch; four times as many to skip a dispatcher",
  }),
  dispatchers: option.boolean({ default: true, description: "Thread jumps through the headers of loops" }),
  copyLoops: option.boolean({ default: true, description: "Copy loops that are entered in the middle, where it pays" }),
  force: option.boolean({ default: false, description: "Ignore what a change costs; maxCopy still applies" }),
};

export type Options = OptionValues<typeof options>;
export type Context = FunctionContext<Options>;
