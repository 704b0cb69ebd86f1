import { type FunctionContext, type OptionValues, option } from "@reknit/ir-core";

export const options = {
  maxBytes: option.int({ default: 1500, min: 0, description: "With a profile, the largest copy of a callee" }),
  smallBytes: option.int({ default: 60, min: 0, description: "Without one, the largest copy for a call in a loop" }),
  maxDepth: option.int({ default: 6, min: 1, max: 32, description: "How many levels of calls are followed" }),
  force: option.boolean({ default: false, description: "Inline whether or not it pays, for testing" }),
};

export type Options = OptionValues<typeof options>;
export type Context = FunctionContext<Options>;
