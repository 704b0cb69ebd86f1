// Builds the model of a loop, and keeps with it what only this package needs.
import { conditions, type Facts, type Interval, type Loop, sweep } from "@reknit/analysis";
import type { Func, MemoryAccess, Value } from "@reknit/ir-core";
import { canonicalize } from "../canonicalize/canonicalize.js";
import { EXACT } from "../canonicalize/stops.js";
import { AliasChecks } from "../dependence/alias-checks.js";
import { Arrays } from "../dependence/arrays.js";
import { overwrites } from "../dependence/harms.js";
import { Iterations } from "../iterations/iterations.js";
import { instructionsOf, widthOf } from "../operations.js";
import { type Sample, typicalSizes } from "../samples.js";
import type { Parameters } from "../version/parameters.js";
import { close } from "./close.js";
import { findSlices } from "./demand.js";
import { Draft } from "./draft.js";
import { mostTrips, type Nest, type Reload, type Scalar } from "./nest.js";
import { verifyNest } from "./verify.js";
import type { Web } from "./webs.js";

export interface Model extends Nest {
  readonly draft: Draft;
  readonly aliasChecks: AliasChecks;
  /** The values that code after the nest uses, and the scalars in which the last statement leaves them. */
  readonly results: ReadonlyMap<Value, Scalar>;
  /** Set if the nest runs only that many of the original's iterations. */
  readonly count: Value | undefined;
  /** Bounds on an integer from before the nest, read as signed. */
  rangeOf(parameter: Value): Interval;
}

export function buildModel(fn: Func, original: Loop): Model {
  const { speculation, count, interrupt } = canonicalize(fn, original);
  const iterations = new Iterations(speculation, EXACT);
  const draft = new Draft(iterations, interrupt);
  const { root, patterns, references } = draft;
  const { dimensions } = draft.indices;
  const when = conditions.all([
    ...dimensions.map(({ loop }) => iterations.scopeOf(loop.header).when),
    ...patterns.map(({ footprint }) => footprint.when),
  ]);
  speculation.require(when);
  const facts = iterations.facts.assuming(when);

  const arrays = new Arrays(speculation, patterns, facts);
  for (const { bytes } of arrays.hulls) speculation.oblige({ kind: "in-bounds", bytes });
  for (const pattern of patterns) {
    const { footprint, rowBase, instruction } = pattern;
    // The operand of an access wraps before its offset is added.
    const { offset } = instruction.imm as MemoryAccess;
    if (offset > 0n) speculation.require(conditions.atLeast(footprint.start.plus(rowBase ?? 0), offset));
  }

  const lengths = dimensions.flatMap((dimension) => mostTrips(dimension) ?? []);
  const walks = references.map(({ place, strides, row }) =>
    place.dimensions.flatMap((each, depth) =>
      each === row?.dimension ? [undefined] : strides[depth].equals(0) ? [] : [strides[depth]],
    ),
  );
  const typical = withCount(typicalSizes(lengths, walks), speculation.parameters, count, facts);
  const aliasChecks = new AliasChecks(arrays, dimensions, typical);
  const stores = references.filter(({ isStore }) => isStore);
  // A single loop keeps its order, so its values can stay in registers.
  const mayReload = (reload: Reload): boolean =>
    dimensions.length > 1 &&
    stores.every((store) => aliasChecks.avoid(store, reload.load, overwrites(store, reload)) !== undefined);
  const results = new Map(
    resultsOf(root).map((value): [Value, Web] => [value, { type: value.type, members: [value] }]),
  );
  const statements = findSlices(draft, results, mayReload).map((slice) => close(draft, slice));
  const rangeOf = (value: Value): Interval =>
    facts.range(iterations.polynomialIn(value, root).bits(widthOf(value.type), true));
  const model = {
    rangeOf,
    offset: original.offset,
    dimensions,
    statements,
    facts,
    typical,
    draft,
    aliasChecks,
    results,
    count,
  };
  verifyNest(model);
  return model;
}

function resultsOf(root: Loop): Value[] {
  const values = [
    ...root.blocks().flatMap(({ params }) => params),
    ...instructionsOf(root).flatMap(({ results }) => results),
  ];
  return values.filter((value) => value.uses().some(({ user }) => !root.contains(user.block)));
}

/** The count is the least of its limits. */
function withCount(sample: Sample, parameters: Parameters, count: Value | undefined, facts: Facts): Sample {
  const definition = count && parameters.definitionOf(count);
  if (definition?.kind !== "least") return sample;
  const least = BigInt(
    Math.min(
      1000,
      ...definition.of.map((limit) => Number(facts.range(facts.simplify(sweep.unwrapped(limit).value)).max)),
    ),
  );
  return (leaf) => (leaf.kind === "value" && leaf.value === count ? least : sample(leaf));
}
