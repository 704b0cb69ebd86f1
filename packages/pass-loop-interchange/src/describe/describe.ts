import { type Condition, conditions, effects, Facts, induction, type Loop, sweep } from "@reknit/analysis";
import type { Block, Value } from "@reknit/ir-core";
import { Flow } from "../flow.js";
import { instructionsOf, isDivision } from "../operations.js";
import type { WorkingCopy } from "../prepare/working-copy.js";
import { placeOf, Refusal } from "../refusal.js";
import { typicalSizes } from "../samples.js";
import { Domain } from "./domain.js";
import { chooseIndices } from "./indices.js";
import { mostTrips, type Nest, type Reference, type Statement } from "./nest.js";
import { draftOf, draftsOf, findUpdates, referenceOf } from "./references.js";
import { findStructure } from "./structure.js";

const MAX_REFERENCES = 200;

/** Reads a prepared nest. Edits nothing. */
export function describe(copy: WorkingCopy): Nest {
  const { fn, root } = copy;
  const integers = fn.get(induction);
  const flow = new Flow(fn, root);
  const structure = findStructure(flow, root);
  const { statements, levels, owners } = structure;
  const factsOnEntry = integers.factsAt(root.entries[0].block);
  const domain = new Domain(integers, flow, structure, factsOnEntry);
  for (const statement of statements)
    for (const block of statement.blocks) ruleOutStops(copy, domain, statement, block);

  const after = blocksAfter(flow, root);
  // Inlining a call that never returns can leave a detour's test behind the nest, where no guard rules it out.
  for (const [stop, refusal] of copy.detours) if (after.has(stop)) throw refusal;

  const drafts = statements.flatMap((statement) => draftsOf(statement, domain));
  if (drafts.length > MAX_REFERENCES) throw new Refusal("too-large");
  const slotStores = copy.slotStores.flatMap((stores) => stores.find(({ isRemoved }) => !isRemoved) ?? []);
  // Code may have been simplified because such a load never changes, and without it that could not be checked.
  if (copy.hoistedLoads.some(({ isRemoved }) => isRemoved)) throw new Refusal("dependence");
  const [early, slots] = [copy.hoistedLoads, slotStores].map((accesses) =>
    accesses.map((access) => draftOf(access, statements[0], 0, domain)),
  );
  for (const { footprint, instruction } of [...drafts, ...early, ...slots]) {
    domain.demand(footprint.when, [], Facts.none, new Refusal("irregular-address", placeOf(instruction)));
  }

  const toIndices = chooseIndices(levels, drafts, (level) => domain.lastOf(level));
  const updates = findUpdates(drafts, integers);
  const all = drafts.map((draft) => referenceOf(draft, toIndices, updates.get(draft.instruction)));
  const conditionsOf = new Map(
    statements.flatMap(({ predicates }) => predicates.map((each) => [each, domain.conditionOf(each)] as const)),
  );
  const { references, sunk } = sinkSteadyStores(all, root);
  if (!copy.skippedStores.every((store) => sunk.some(({ instruction }) => instruction === store)))
    throw new Refusal("early-exit", placeOf(copy.skippedStores[0]));
  return {
    fn,
    root,
    levels,
    statements,
    references,
    sunk,
    hoisted: early.map((draft) => referenceOf(draft, toIndices)),
    slots: slots.map((draft) => referenceOf(draft, toIndices)),
    typical: typicalSizes(levels.flatMap((level) => mostTrips(level) ?? [])),
    results: resultsOf(root, after),
    when: conditions.all(domain.needs),
    factsOnEntry,
    facts: domain.facts,
    statementOf: (block) => owners.get(block),
    onward: (block) => flow.onward(block),
    incoming: (block) =>
      block.incoming.filter(
        (edge) =>
          !root.contains(edge.block) ||
          flow.forest.loopOf(edge.block)?.contains(block) ||
          levels.some(({ exit }) => exit === edge),
      ),
    branchesWithin: (block) =>
      flow.onward(block).length > 1 &&
      !statements.some(({ predicates }) => predicates.some(({ edge }) => edge.block === block)),
    polynomialOf: (value, statement) => {
      if (value.type !== "i32" && value.type !== "i64") return undefined;
      const polynomial = domain.polynomialOf(value, statement.levels);
      return polynomial.leaves.some((leaf) => leaf.kind === "value" && !root.isInvariant(leaf.value))
        ? undefined
        : toIndices(polynomial);
    },
    conditionOf: (predicate) => conditions.map(conditionsOf.get(predicate) ?? conditions.never, toIndices),
  };
}

/** An early exit or a trap would show how far the nest has come, so the guard must exclude them all. */
function ruleOutStops({ fn, detours }: WorkingCopy, domain: Domain, statement: Statement, block: Block): void {
  const { levels } = statement;
  const { loop, exit } = levels[levels.length - 1];
  const demand = (condition: Condition, refusal: Refusal): void => {
    const tests = domain.testsBefore(block, statement);
    const facts = tests.reduce((known, test) => known.assuming(test), domain.factsIn(statement));
    const spans = domain.spansOf(statement);
    let needed = facts.reduce(condition);
    // A check on a table lookup or a clamped index holds if it does at the worst that the index can be.
    if (needed.kind === "nonnegative" && sweep.always(needed, spans) === conditions.never) {
      const extent = domain.extentIn(levels, spans, facts);
      const least = extent.bound(needed.of, -1, extent.inequalitiesOf(conditions.all(tests)));
      if (least !== undefined) needed = conditions.all([conditions.atLeast(least, 0), ...extent.needs]);
    }
    domain.demand(needed, spans, Facts.none, refusal);
  };
  for (const edge of block.outgoing) {
    if (edge === exit || loop.contains(edge.target)) continue;
    if (edge.instruction.op.name !== "br_if") throw new Refusal("early-exit", placeOf(edge.instruction));
    const refusal = detours.get(edge.target) ?? new Refusal("early-exit", placeOf(edge.instruction));
    demand(conditions.not(domain.conditionOn(edge, levels)), refusal);
  }
  if (fn.module.assumptions.trapsNeverHappen) return;
  for (const instruction of block.instructions()) {
    if (!isDivision(instruction) || !fn.get(effects).of(instruction).mayTrap) continue;
    const divisor = domain
      .polynomialOf(instruction.args[1], levels)
      .bits(instruction.args[1].type === "i32" ? 32 : 64, true);
    const isSafe = conditions.any([conditions.atLeast(divisor, 1), conditions.atLeast(-2, divisor)]);
    // A division that an invariant test skips may have any divisor.
    const tests = [
      ...statement.predicates.map((each) => domain.conditionOf(each)),
      ...domain.testsBefore(block, statement),
    ];
    demand(conditions.any([isSafe, ...tests.map(conditions.not)]), new Refusal("may-trap", placeOf(instruction)));
  }
}

/**
 * A store of a fixed value to a fixed place, such as a shadow stack's slot, leaves the same bytes however often it
 * runs. Where it surely runs, it moves after the nest; elsewhere it commutes with the like in its statement.
 */
function sinkSteadyStores(all: readonly Reference[], root: Loop): Pick<Nest, "references" | "sunk"> {
  const isFixed = ({ access }: Reference): boolean => access !== undefined && !access.address.variesIn(root);
  const isSteady = (reference: Reference): boolean => {
    const { instruction, isStore, statement } = reference;
    return (
      isStore &&
      isFixed(reference) &&
      instruction !== undefined &&
      root.isInvariant(instruction.args[1]) &&
      statement.spine.has(instruction.block)
    );
  };
  const fixed = all.filter(isFixed);
  const maySink = fixed.every((reference) => isSteady(reference) && reference.statement.predicates.length === 0);
  if (maySink) return { references: all.filter((reference) => !isFixed(reference)), sunk: fixed };
  const marked = all.map((reference) =>
    isSteady(reference) ? { ...reference, commutes: `steady ${reference.statement.index}` } : reference,
  );
  return { references: marked, sunk: [] };
}

function blocksAfter(flow: Flow, root: Loop): Set<Block> {
  const after = new Set([flow.exitOf(root).target]);
  for (const block of after) for (const { target } of block.outgoing) if (target !== root.header) after.add(target);
  return after;
}

function resultsOf(root: Loop, after: ReadonlySet<Block>): Value[] {
  const values = [
    ...root.blocks().flatMap((block) => block.params),
    ...instructionsOf(root).flatMap(({ results }) => results),
  ];
  return values.filter((value) => value.uses().some(({ user }) => after.has(user.block)));
}
