export { dominators, reversePostorder } from "@reknit/ir-core";
export { type Bias, type BranchBias, branchBias } from "./branch-bias.js";
export { Effects } from "./effects/effects.js";
export { type EffectOracle, effects, effectsIn } from "./effects/oracle.js";
export { type Loop, type LoopForest, loops } from "./loops.js";
export { type PostDominators, postDominators } from "./post-dominators.js";
