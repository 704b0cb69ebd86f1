// What the guard must check for a schedule to do what the original does.
import type { Direction } from "@reknit/analysis";
import { commonLength, endOf, type Nest, type Reference, type Statement } from "../describe/nest.js";
import { placeOf, Refusal, type RefusalCode } from "../refusal.js";
import type { Reload, Task } from "../values/tasks.js";
import { type Placement, placeCells } from "./cells.js";
import type { Harm, Hazards, Need } from "./hazards.js";
import { allows, type Schedule } from "./schedule.js";

export interface Legal {
  readonly placements: readonly Placement[];
  readonly needs: readonly Need[];
  /** A task's own accesses, its reloads, and those of the cells that live in memory. */
  referencesOf(task: Task): Reference[];
}

function mayBeEqual(vector: readonly Direction[], depths: number): boolean {
  return vector.slice(0, depths).every((direction) => allows(direction, "="));
}

export function checkLegality(nest: Nest, tasks: readonly Task[], schedule: Schedule, hazards: Hazards): Legal {
  const needs: Need[] = [];
  const avoid = (a: Reference, b: Reference, isHarmful: Harm, code: RefusalCode): void => {
    const found = hazards.avoid(a, b, isHarmful);
    const places = [a, b].flatMap(({ instruction }) => (instruction === undefined ? [] : [placeOf(instruction)]));
    if (found === undefined) throw new Refusal(code, [...new Set(places)].join(" and ") || undefined);
    needs.push(...found);
  };
  const own = tasks.flatMap(({ references }) => references);
  const placements = placeCells(nest, tasks, schedule, (placement, store) =>
    own.every((other) => hazards.avoid(other, store, disturbs(other, placement, store)) !== undefined),
  );
  const owners = new Map<Reference, Placement>();
  for (const placement of placements) {
    const { home } = placement;
    for (const reference of home ? [...home.loads.values(), ...home.stores.values()] : [])
      owners.set(reference, placement);
  }
  const all = [...own, ...owners.keys()];
  const stores = all.filter(({ isStore }) => isStore);

  for (const [index, a] of all.entries()) {
    for (const b of all.slice(index)) {
      if ((!a.isStore && !b.isStore) || (a.commutes !== undefined && a.commutes === b.commutes)) continue;
      // Within one iteration of its scope, a cell's order has been checked already.
      const scope = owners.get(a) === owners.get(b) ? owners.get(a)?.scope.length : undefined;
      const isOneValue = (vector: readonly Direction[]): boolean =>
        scope !== undefined && vector.slice(0, scope).every((each) => each === "=");
      avoid(a, b, (vector) => !isOneValue(vector) && schedule.reverses(a, b, vector), "dependence");
    }
  }
  for (const reload of tasks.flatMap(({ reloads }) => reloads)) {
    for (const store of stores) avoid(store, reload.load, overwrites(store, reload), "no-place-for-value");
  }
  for (const placement of placements) {
    const store = placement.home?.store;
    if (store === undefined) continue;
    for (const other of all) {
      if (owners.get(other) !== placement) avoid(other, store, disturbs(other, placement, store), "no-place-for-value");
    }
  }
  const original = nest.references.filter(({ isStore }) => isStore);
  for (const load of nest.hoisted)
    for (const store of [...original, ...nest.sunk]) avoid(load, store, () => true, "dependence");
  for (const store of nest.sunk) for (const other of nest.references) avoid(store, other, () => true, "dependence");
  for (const [index, slot] of nest.slots.entries()) {
    for (const other of [...nest.references, ...nest.hoisted, ...nest.sunk, ...nest.slots.slice(0, index)])
      avoid(slot, other, () => true, "dependence");
  }
  return { placements, needs, referencesOf: (task) => all.filter(({ statement }) => statement === task.statement) };
}

/** Whether a store may come between the origin of a reload and the reload, in the original order. */
function overwrites(store: Reference, { load, origin, lag }: Reload): Harm {
  const comesFirst = (vector: readonly Direction[], from: number): boolean => {
    for (const direction of vector.slice(from)) {
      if (allows(direction, "<")) return true;
      if (!allows(direction, "=")) return false;
    }
    return store.position < load.position;
  };
  const shared = commonLength(origin.statement.levels, load.statement.levels);
  if (lag === undefined)
    return (vector) => store.position > origin.position && mayBeEqual(vector, shared) && comesFirst(vector, shared);
  const depth = shared - 1;
  return (vector, distance) => {
    if (vector.length < shared || !mayBeEqual(vector, depth)) return false;
    if (allows(vector[depth], "=") && comesFirst(vector, shared)) return true;
    const isNoLaterThanOrigin = store.position <= origin.position && (lag === 1 || distance?.(depth) === BigInt(lag));
    return allows(vector[depth], "<") && !isNoLaterThanOrigin;
  };
}

/** Whether an access may touch a cell's home after the cell is first written, and before `store` takes the place back. */
function disturbs(other: Reference, { scope, writers }: Placement, store: Reference): Harm {
  const follows = (writer: Statement): boolean =>
    commonLength(writer.levels, other.statement.levels) > scope.length ||
    (other.position >= endOf(writer) && !areExclusive(writer, other.statement));
  // The statement of `store` has read the cell before it stores anything, as to both halves of a symmetric matrix.
  const isAfterLastRead = other.isStore && other.instruction !== undefined && other.statement === store.statement;
  const isBetween = other.position < store.position && !isAfterLastRead && writers.some(follows);
  return (vector) => isBetween && mayBeEqual(vector, scope.length);
}

function areExclusive(a: Statement, b: Statement): boolean {
  return a.predicates.some(({ edge }) =>
    b.predicates.some((other) => other.edge !== edge && other.edge.instruction === edge.instruction),
  );
}
