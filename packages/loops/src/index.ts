export { cyclesOf } from "./codegen/lanes/costs.js";
export { LINE_BYTES } from "./cost/cache.js";
export type { Estimate } from "./cost/cost.js";
export { strideOf } from "./cost/strides.js";
export { Iterations } from "./iterations/iterations.js";
export { type Checked, defineLoopPass, type LoopContext, type LoopPassDefinition } from "./loop-pass.js";
export {
  type Dimension,
  isBoundBy,
  mostTrips,
  type Nest,
  type Reference,
  type Statement,
  sizeOf,
} from "./model/nest.js";
export { checkShape, isAccess, isPlainLoad, placeKey } from "./operations.js";
export { orRefusal, Refusal } from "./refusal.js";
export { hasLanes, isInnermost, type LoopNode, pathsOf, type Schedule, statementsIn } from "./schedule/schedule.js";
export { permute, tile, unroll, unrollAndJam, vectorize } from "./schedule/transforms.js";
export { checksInCallees, inlineAccessors, isSmallCall } from "./version/accessors.js";
export { cutColdEdges, inRangeWay, otherEdge } from "./version/cold-exits.js";
export { commit } from "./version/commit.js";
export { hoistInvariants } from "./version/hoist.js";
export { promoteGlobals } from "./version/promote.js";
export { Speculation } from "./version/speculation.js";
export { splice } from "./version/splice.js";
