import type { Func } from "../graph/function.js";

/** A token for facts about a function. Import it and hand it to `context.get` or `fn.get`. */
export interface Analysis<Result> {
  readonly name: string;
  /** What makes a result stale: an edit to blocks or edges (`shape`), or any edit at all (`code`). */
  readonly dependsOn: "shape" | "code";
  /** Must not edit the function. It may ask `fn.get` for other analyses. */
  compute(fn: Func): Result;
}

export function defineAnalysis<Result>(analysis: Analysis<Result>): Analysis<Result> {
  return Object.freeze({ ...analysis });
}
