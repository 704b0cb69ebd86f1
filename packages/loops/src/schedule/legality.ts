// What the guard must check for a schedule to do what the original does.
import type { Need } from "../dependence/alias-checks.js";
import { type Harm, overwrites } from "../dependence/harms.js";
import type { Model } from "../model/build.js";
import { names, type Reference, type Scalar, type Statement } from "../model/nest.js";
import { Refusal, type RefusalCode } from "../refusal.js";
import { remembered } from "../remembered.js";
import { reversal } from "./order.js";
import { checkParts, isCut, splitOf } from "./parts.js";
import { disturbs, type Placement, placeScalars } from "./scalars.js";
import { fixedBy, pathsOf, type Schedule, statementsIn } from "./schedule.js";

export interface Legal {
  readonly placements: ReadonlyMap<Scalar, Placement>;
  readonly needs: Need[];
}

/** Leaves the order within a vector's lanes to `planVectors`. */
export function checkLegality(model: Model, schedule: Schedule): Legal {
  const { aliasChecks, statements } = model;
  checkParts(schedule);
  checkWindows(schedule);
  const needs: Need[] = [];
  const avoid = (a: Reference, b: Reference, isHarmful: Harm, code: RefusalCode): void => {
    const found = aliasChecks.avoid(a, b, isHarmful);
    if (found === undefined) throw new Refusal(code, a.pattern.instruction, b.pattern.instruction);
    needs.push(...found);
  };
  const own = statements.flatMap(({ references }) => references);
  const placements = placeScalars(model, schedule, (placement, store) =>
    own.every((other) => aliasChecks.avoid(other, store, disturbs(other, placement, store)) !== undefined),
  );
  const owners = new Map<Reference, Placement>();
  for (const placement of placements.values()) {
    const { slot } = placement;
    for (const reference of slot ? [...slot.loads.values(), ...slot.stores.values()] : [])
      owners.set(reference, placement);
  }
  const all = [...own, ...owners.keys()];
  // The parts of a statement share its references, except those to slots.
  const runs = statementsIn(schedule).flatMap((statement) =>
    [...statement.references, ...[...owners.keys()].filter(({ place }) => place === statement)].map((reference) => ({
      reference,
      statement,
    })),
  );
  const reversals = new Map<Statement, Map<Statement, Harm>>();
  for (const [index, { reference: a, statement }] of runs.entries()) {
    const byOther = remembered(reversals, statement, () => new Map<Statement, Harm>());
    for (const { reference: b, statement: other } of runs.slice(index)) {
      if ((!a.isStore && !b.isStore) || (a.commutes !== undefined && a.commutes === b.commutes)) continue;
      // Within one iteration of its scope, a scalar's order has been checked already.
      const scope = owners.get(a) === owners.get(b) ? owners.get(a)?.scope.length : undefined;
      const isOneValue: Harm = (vector) => scope !== undefined && vector.slice(0, scope).every((each) => each === "=");
      const reverses = remembered(byOther, other, () => reversal(schedule, statement, other));
      avoid(a, b, (vector, meeting) => !isOneValue(vector) && reverses(vector, meeting), "dependence");
    }
  }
  for (const reload of statements.flatMap(({ reloads }) => reloads)) {
    for (const store of all)
      if (store.isStore) avoid(store, reload.load, overwrites(store, reload), "no-place-for-value");
  }
  for (const placement of placements.values()) {
    const store = placement.slot?.store;
    for (const other of store === undefined ? [] : all) {
      if (owners.get(other) !== placement)
        avoid(other, store as Reference, disturbs(other, placement, store as Reference), "no-place-for-value");
    }
  }
  return { placements, needs };
}

/** Copies and lanes test no bounds, so all that bounds their dimension must be settled by the loop that makes the window. */
function checkWindows(schedule: Schedule): void {
  for (const [{ dimensions }, path] of pathsOf(schedule)) {
    const split = splitOf(path);
    for (const { index } of path.filter(({ mode }) => mode !== "serial")) {
      const settled = [
        index,
        ...fixedBy(
          path.slice(
            0,
            path.findLastIndex((node) => node.index === index && node.mode === "serial"),
          ),
        ),
      ];
      const isOpen = dimensions.some((dimension) =>
        [dimension.first, dimension.last, ...dimension.constraints].some((bound) => {
          const tied = dimensions.filter((each) => each === dimension || names(bound, each));
          return (
            tied.includes(index) && tied.some((each) => !settled.includes(each)) && !isCut(split, dimension, bound)
          );
        }),
      );
      if (isOpen) throw new Refusal("irregular-bounds");
    }
  }
}
