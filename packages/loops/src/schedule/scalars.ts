// Decides where each scalar lives under a schedule: in a local, in a local for each copy or lane, or in an expansion
// slot, which is memory that its loop is about to overwrite anyway.
import type { Direction } from "@reknit/analysis";
import { isRefType } from "@reknit/ir-core";
import { strideOf } from "../cost/strides.js";
import { type Harm, mayBeEqual } from "../dependence/harms.js";
import { reductionIn } from "../dependence/reductions.js";
import {
  commonLength,
  type Dimension,
  endOf,
  isBox,
  isPrefix,
  type Nest,
  type Place,
  type Reference,
  type Scalar,
  type Statement,
  scalarsReadBy,
  startOf,
  usesOf,
} from "../model/nest.js";
import { accessLike } from "../model/reloads.js";
import { wholeAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import { reversal } from "./order.js";
import { areApart } from "./parts.js";
import { type LoopNode, pathsOf, type Schedule, sharedNodes, statementsIn } from "./schedule.js";

export interface Placement {
  /** The dimensions each of whose iterations has a value of its own. */
  readonly scope: readonly Dimension[];
  readonly users: readonly Statement[];
  readonly writers: readonly Statement[];
  /** Whether its updates run in a new order. */
  readonly isReduction: boolean;
  /** Absent for a local. */
  readonly slot?: ExpansionSlot;
}

export interface ExpansionSlot {
  /** The store that overwrites the place once the scalar is done with it. */
  readonly store: Reference;
  readonly loads: ReadonlyMap<Statement, Reference>;
  readonly stores: ReadonlyMap<Statement, Reference>;
}

/** `isFree` says whether nothing else uses a place while the scalar would. */
export function placeScalars(
  nest: Nest,
  schedule: Schedule,
  isFree: (placement: Placement, store: Reference) => boolean,
): Map<Scalar, Placement> {
  const statements = statementsIn(schedule).sort((a, b) => a.index - b.index);
  const taken = new Set<Reference>();
  const place = (scalar: Scalar): Placement => {
    // A local must start with some value, for the path that skips the new loops.
    if (isRefType(scalar.type) && !scalar.type.nullable) throw new Refusal("no-place-for-value");
    const { scope, users, readers, writers } = usesOf(scalar, statements);
    const placement = { scope, users, writers, isReduction: checkOrder(scalar, users, scope, schedule) };
    if (fitsInLocals(schedule, placement)) return placement;

    const store = slotsFor(nest, scalar, placement).find((each) => !taken.has(each) && isFree(placement, each));
    if (store === undefined) throw new Refusal("no-place-for-value");
    taken.add(store);
    const accesses = (some: readonly Statement[], kind: "load" | "store"): Map<Statement, Reference> => {
      const op = wholeAccess(scalar.type, kind) as NonNullable<ReturnType<typeof wholeAccess>>;
      return new Map(
        some.map((statement) => [
          statement,
          accessLike(store, op, statement, (kind === "load" ? startOf : endOf)(statement)),
        ]),
      );
    };
    return { ...placement, slot: { store, loads: accesses(readers, "load"), stores: accesses(writers, "store") } };
  };
  const scalars = new Set(statements.flatMap((statement) => [...scalarsReadBy(statement), ...statement.outputs]));
  return new Map([...scalars].map((scalar) => [scalar, place(scalar)]));
}

/** Whether only so many of its values are alive at once as there are copies or lanes. */
function fitsInLocals(schedule: Schedule, placement: Placement): boolean {
  return placement.users.every((user) =>
    (pathsOf(schedule).get(user) ?? [])
      .slice(sharedNodes(schedule, partnersOf(user, placement, schedule)).length)
      .every(({ index, mode }) => mode !== "serial" || !placement.scope.includes(index)),
  );
}

/** The users that may see the same values as this one. */
export function partnersOf(user: Statement, { scope, users }: Placement, schedule: Schedule): Statement[] {
  const pathOf = (statement: Statement): readonly LoopNode[] => pathsOf(schedule).get(statement) ?? [];
  return users.filter((other) => !areApart(pathOf(user), pathOf(other), scope));
}

/** Refuses unless each read of the scalar sees what it did. Says whether that rests on a reduction. */
function checkOrder(
  scalar: Scalar,
  users: readonly Statement[],
  scope: readonly Dimension[],
  schedule: Schedule,
): boolean {
  let isReduction = false;
  for (const [index, a] of users.entries()) {
    for (const b of users.slice(index)) {
      if (!a.outputs.includes(scalar) && !b.outputs.includes(scalar)) continue;
      const length = commonLength(a.dimensions, b.dimensions);
      const vector = Array.from({ length }, (_, depth): Direction => (depth < scope.length ? "=" : "*"));
      if (!reversal(schedule, a, b)(vector) || (a === b && isLastValue(scalar, a))) continue;
      const kind = reductionOf(a, scalar);
      if (kind === undefined || kind !== reductionOf(b, scalar)) throw new Refusal("carried-value");
      isReduction = true;
    }
  }
  return isReduction;
}

function reductionOf({ region, tests, outputs }: Statement, scalar: Scalar): string | undefined {
  const [input, ...tested] = [region, ...tests.map((test) => test.region)].map(({ inputs }) =>
    inputs.findIndex((each) => each.kind === "scalar" && each.scalar === scalar),
  );
  const output = outputs.indexOf(scalar);
  return input < 0 || output < 0 || tested.some((position) => position >= 0)
    ? undefined
    : reductionIn(region.body, input, output);
}

/** In a box of iterations, the same one comes last in every order. */
function isLastValue(scalar: Scalar, statement: Statement): boolean {
  const isUnconditional = statement.tests.every(({ predicate }) => predicate.changesWith.length === 0);
  return isBox(statement.dimensions) && isUnconditional && !scalarsReadBy(statement).includes(scalar);
}

/** Other threads would see the partial values in a shared memory. */
function slotsFor({ statements, typical }: Nest, scalar: Scalar, { scope, users, writers }: Placement): Reference[] {
  const bytes = wholeAccess(scalar.type, "store")?.accessBytes ?? Infinity;
  const spread = (store: Reference): number => strideOf(store, scope[scope.length - 1], typical);
  return statements
    .flatMap(({ references }) => references)
    .filter(
      ({ isStore, access, alwaysRuns, op, imm, place }) =>
        isStore &&
        access !== undefined &&
        alwaysRuns &&
        op.accessBytes >= bytes &&
        !imm.memory.shared &&
        place.dimensions.at(-1) === scope.at(-1) &&
        users.every(({ index }) => index <= place.index) &&
        writers.every(({ index, predicates }) => index !== place.index && isPrefix(place.predicates, predicates)),
    )
    .sort((a, b) => spread(a) - spread(b));
}

/** Whether an access may touch a slot after its scalar is first written, and before `store` takes the place back. */
export function disturbs(other: Reference, { scope, writers }: Placement, store: Reference): Harm {
  const follows = (writer: Statement): boolean =>
    commonLength(writer.dimensions, other.place.dimensions) > scope.length ||
    (other.position >= endOf(writer) && !areExclusive(writer, other.place));
  // The statement of `store` has read the scalar before it stores anything, as to both halves of a symmetric matrix.
  const isAfterLastRead = other.isStore && other.isOriginal && other.place.index === store.place.index;
  const isBetween = other.position < store.position && !isAfterLastRead && writers.some(follows);
  return (vector) => isBetween && mayBeEqual(vector, scope.length);
}

function areExclusive(a: Place, b: Place): boolean {
  return a.predicates.some((own) => b.predicates.some((other) => other !== own && other.branch === own.branch));
}
