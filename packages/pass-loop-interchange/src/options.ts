import { type OptionValues, option } from "@reknit/ir-core";

export const options = {
  minTrips: option.int({ default: 8, min: 0, description: "Run the original if the new inner loop is shorter" }),
  minIterations: option.int({ default: 256, min: 0, description: "Run the original if the whole nest is shorter" }),
  unroll: option.int({ default: 4, min: 1, max: 16, description: "Most copies of the new inner loop's body" }),
  strip: option.int({ default: 16, min: 0, max: 64, description: "Most columns whose values stay in locals at once" }),
  force: option.boolean({ default: false, description: "Reorder even where it does not pay, for testing" }),
};

export type Options = OptionValues<typeof options>;
