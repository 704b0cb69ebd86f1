export { Optimization, optimize, type Share } from "./optimization.js";
export type { CopiedFunction, OptimizeOptions, OptimizeResult } from "./options.js";
