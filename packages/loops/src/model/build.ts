// Builds the model of a loop, and keeps with it what only this package needs.
import {
  conditions,
  type Facts,
  type Interval,
  induction,
  type Loop,
  type Polynomial,
  sweep,
  widthOf,
} from "@reknit/analysis";
import type { Func, MemoryAccess, Value } from "@reknit/ir-core";
import { canonicalize } from "../canonicalize/canonicalize.js";
import { EXACT } from "../canonicalize/stops.js";
import { AliasChecks } from "../dependence/alias-checks.js";
import { Arrays } from "../dependence/arrays.js";
import { overwrites } from "../dependence/harms.js";
import { Iterations } from "../iterations/iterations.js";
import { instructionsOf } from "../operations.js";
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
  /**
   * The same nest with the recurrences along its rows left in registers, if it has any. That allows fewer schedules, and
   * makes them faster.
   */
  withRecurrences(): Model | undefined;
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
  const outside = (polynomial: Polynomial): Polynomial =>
    polynomial.substitute((atom) => {
      if (atom.kind !== "value" || original.parent === undefined) return undefined;
      const definition = speculation.parameters.definitionOf(atom.value);
      if (definition?.kind !== "input") return undefined;
      const { value } = definition;
      return fn.get(induction).of(value.definition === original.header ? original.entries[0].args[value.index] : value);
    });
  const aliasChecks = new AliasChecks(arrays, dimensions, typical, outside);
  const stores = references.filter(({ isStore }) => isStore);
  // A single loop keeps its order, so its values can stay in registers.
  const mayReload = (reload: Reload): boolean =>
    dimensions.length > 1 &&
    stores.every((store) => aliasChecks.avoid(store, reload.load, overwrites(store, reload)) !== undefined);
  const rangeOf = (value: Value): Interval =>
    facts.range(iterations.polynomialIn(value, root).bits(widthOf(value.type), true));
  const modelWith = (isWanted: (reload: Reload) => boolean): Model => {
    const results = new Map(
      resultsOf(root).map((value): [Value, Web] => [value, { type: value.type, members: [value] }]),
    );
    const slices = findSlices(draft, results, (reload) => isWanted(reload) && mayReload(reload));
    const statements = slices.map((slice) => close(draft, slice));
    const withRecurrences = (): Model | undefined =>
      statements.some(({ reloads }) => reloads.some(isRecurrence))
        ? modelWith((each) => !isRecurrence(each))
        : undefined;
    const { offset } = original;
    const model = {
      rangeOf,
      offset,
      dimensions,
      statements,
      facts,
      typical,
      draft,
      aliasChecks,
      results,
      count,
      withRecurrences,
    };
    verifyNest(model);
    return model;
  };
  return modelWith(() => true);
}

/** Whether it gets back what the iteration before has stored in the element before. */
function isRecurrence({ lag, origin }: Reload): boolean {
  const stride = origin.strides.at(-1)?.constant ?? 0n;
  return lag !== undefined && origin.isStore && stride * stride === BigInt(origin.op.accessBytes) ** 2n;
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
