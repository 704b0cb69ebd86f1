import { isCyclic } from "./shape.js";
import type { Outputs, RepeatTrait, Template } from "./template.js";

/** What shows in the template and its outputs, and those of `more` that are true. */
export function traitsOf(
  { shape, expressions }: Template,
  outputs: Outputs,
  more: Partial<Record<RepeatTrait, boolean>>,
): Set<RepeatTrait> {
  const all: Partial<Record<RepeatTrait, boolean>> = {
    branches: shape.destinations.some((links) => links.length > 1),
    "inner-loop": shape.segments.some((_, position) => isCyclic(shape, position)),
    "side-exit": shape.hasSideExits,
    recurrence: expressions.some(({ kind }) => kind === "carried"),
    "live-out": [...outputs.passed, ...outputs.replaced.values()].some(
      ({ expression }) => expression.kind !== "invariant",
    ),
    simd: expressions.some(({ type }) => type === "v128"),
    ...more,
  };
  return new Set((Object.keys(all) as RepeatTrait[]).filter((trait) => all[trait]));
}
