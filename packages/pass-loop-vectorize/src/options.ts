import { type FunctionContext, type OptionValues, option } from "@reknit/ir-core";

export const options = {
  unroll: option.int({ default: 4, min: 1, max: 8, description: "Most copies of a vector loop's body" }),
  headStart: option.int({
    default: 16,
    min: 0,
    max: 64,
    description: "Scalar iterations that a search makes before it turns to vectors",
  }),
  force: option.boolean({ default: false, description: "Vectorize wherever it is legal, whether or not it pays" }),
};

export type Options = OptionValues<typeof options>;
export type Context = FunctionContext<Options>;
