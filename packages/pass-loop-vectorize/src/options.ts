import { type FunctionContext, type OptionValues, option } from "@reknit/ir-core";

export const options = {
  unroll: option.int({ default: 4, min: 1, max: 8, description: "Most copies of a vector loop's body" }),
  force: option.boolean({ default: false, description: "Vectorize wherever it is legal, whether or not it pays" }),
};

export type Options = OptionValues<typeof options>;
export type Context = FunctionContext<Options>;
