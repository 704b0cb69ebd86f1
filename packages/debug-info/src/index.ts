export {
  type Companion,
  DebugInfo,
  type DebugLoss,
  type DebugOptions,
  type DebugOutput,
  inspectDebugInfo,
} from "./debug-info.js";
