export { runCampaign } from "./campaign/campaign.js";
export type { CampaignOptions } from "./campaign/options.js";
export type { PassSource } from "./campaign/protocol.js";
export { formatSummary } from "./campaign/report.js";
export { type Counts, type Finding, mergeSummaries, parseSummary, type Summary } from "./campaign/summary.js";
export {
  allChecks,
  type Call,
  type CheckName,
  type MemoryFill,
  type MemoryWrite,
  type PassOptions,
  type Program,
  type StoredCase,
} from "./case/case.js";
export { type CaseFile, parseCaseFile } from "./case/format.js";
export type { Fault } from "./check/fault.js";
export type { Generator } from "./generators/generator.js";
export { generators } from "./generators/index.js";
export type { Code, Int32, Linear } from "./generators/toolkit/code.js";
export { convert, drawElement, drawFill, type Element } from "./generators/toolkit/elements.js";
export { drawCount, type Extent, placeExtents } from "./generators/toolkit/inputs.js";
export {
  countedLoop,
  drawLoopShape,
  type Iteration,
  type LoopRange,
  type LoopShape,
} from "./generators/toolkit/loops.js";
export { drawFloat, drawInteger, drawOperand } from "./generators/toolkit/numbers.js";
export { Scaffold } from "./generators/toolkit/scaffold.js";
export { type FuzzPassOptions, fuzzPass } from "./kit/fuzz-pass.js";
export { type PassTest, type PassTestResult, testPass } from "./kit/test-pass.js";
export type { Random } from "./random.js";
export { type ReduceCaseOptions, type Reduced, reduceCase } from "./reduce/reduce-case.js";
