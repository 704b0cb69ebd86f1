import { type FunctionContext, type OptionValues, option } from "@reknit/ir-core";

const probability = (initial: number, description: string): ReturnType<typeof option.number> =>
  option.number({ default: initial, min: 0, max: 1, description });

export const options = {
  biasThreshold: probability(0.99, "How likely a way must be for its branch or select to count as biased"),
  jointThreshold: probability(0.9, "How likely it must be that all the conditions of one test hold"),
  mergeThreshold: option.int({ default: 2, min: 1, description: "The fewest conditions worth merging" }),
  dupThreshold: option.int({ default: 3, min: 1, description: "How many times the same code may be copied" }),
  hotCount: option.int({ default: 100, min: 0, description: "With a profile, how often code must have run" }),
  hotShare: probability(0.0001, "With a profile, the share of all counted calls and branches that code must have run"),
  maxGrowth: option.number({
    default: 0.5,
    min: 0,
    description: "Instructions that a function may gain, as a share of its own, beyond the first 2,000",
  }),
  force: option.boolean({ default: false, description: "Ignore what a change costs; the thresholds still apply" }),
  loops: option.boolean({ default: true, description: "Move checks on affine indices in front of their loops" }),
};

export type Options = OptionValues<typeof options>;
export type Context = FunctionContext<Options>;
