export { Optimization, optimize, type Share } from "./optimization.js";
export type { CopiedFunction, OptimizeOptions, OptimizeResult } from "./options.js";
export { type ProfileRecording, readProfile, recordProfile } from "./profile/collect.js";
export { type FunctionProfile, type Profile, parseProfile } from "./profile/format.js";
export { type InstrumentResult, instrument } from "./profile/instrument.js";
export { mergeProfiles } from "./profile/merge.js";
