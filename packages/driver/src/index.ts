export { Optimization, optimize, type Share } from "./optimize.js";
export type { CacheStore, CopiedFunction, OptimizeOptions, OptimizeResult } from "./options.js";
export { type ProfileRecording, profileOfCounters, readProfile, recordProfile } from "./profile/collect.js";
export type { FunctionProfile, Profile } from "./profile/format.js";
export { type GuardSite, instrumentGuards } from "./profile/guards.js";
export { type InstrumentResult, instrument } from "./profile/instrument.js";
export { mergeProfiles } from "./profile/merge.js";
export { parseProfile } from "./profile/parse.js";
