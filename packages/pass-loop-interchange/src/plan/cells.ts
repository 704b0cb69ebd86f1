// Decides where each cell lives under a schedule: in a local, in a local for each copy of a strip, or in the memory
// that its loop is about to overwrite anyway.
import type { Direction } from "@reknit/analysis";
import { isRefType } from "@reknit/ir-core";
import {
  commonLength,
  endOf,
  isPrefix,
  type Level,
  type Nest,
  type Reference,
  type Statement,
  startOf,
} from "../describe/nest.js";
import { Refusal } from "../refusal.js";
import { reductionIn } from "../values/reductions.js";
import { accessLike, alwaysRuns, wholeAccess } from "../values/residence.js";
import type { Cell, Task } from "../values/tasks.js";
import { estimateStride } from "./cost.js";
import type { Schedule } from "./schedule.js";

export interface Placement {
  readonly cell: Cell;
  /** The loops each of whose iterations has a value of its own. */
  readonly scope: readonly Level[];
  readonly writers: readonly Statement[];
  /** Whether its updates run in a new order. */
  readonly isReduction: boolean;
  /** Absent for a local. */
  readonly home?: Home;
}

export interface Home {
  /** The store that overwrites the place once the cell is done with it. */
  readonly store: Reference;
  readonly loads: ReadonlyMap<Task, Reference>;
  readonly stores: ReadonlyMap<Task, Reference>;
}

/** `isFree` says whether nothing else uses a place while the cell would. */
export function placeCells(
  nest: Nest,
  tasks: readonly Task[],
  schedule: Schedule,
  isFree: (placement: Placement, store: Reference) => boolean,
): Placement[] {
  const taken = new Set<Reference>();
  return [...new Set(tasks.flatMap(({ reads }) => [...reads]))].map((cell) => {
    // A local must start with some value, for the path that skips the new loops.
    if (isRefType(cell.type) && !cell.type.nullable) throw new Refusal("no-place-for-value");
    const users = tasks.filter(({ reads, writes }) => reads.has(cell) || writes.has(cell));
    const statements = users.map(({ statement }) => statement);
    const scope = statements
      .map(({ levels }) => levels)
      .reduce((all, levels) => all.slice(0, commonLength(all, levels)));
    const writers = users.filter(({ writes }) => writes.has(cell)).map(({ statement }) => statement);
    const placement = { cell, scope, writers, isReduction: checkOrder(nest, cell, users, scope, schedule) };
    const around = schedule.shared(statements).map(({ level }) => level);
    if (scope.every((level) => around.includes(level))) return placement;

    const store = homesFor(nest, placement, statements).find((each) => !taken.has(each) && isFree(placement, each));
    if (store === undefined) throw new Refusal("no-place-for-value");
    taken.add(store);
    const accesses = (kind: "load" | "store"): Map<Task, Reference> =>
      new Map(
        users.flatMap((task) => {
          const { statement, reads, writes } = task;
          const op = (kind === "load" ? reads : writes).has(cell) ? wholeAccess(cell.type, kind) : undefined;
          return op ? [[task, accessLike(store, op, statement, (kind === "load" ? startOf : endOf)(statement))]] : [];
        }),
      );
    return { ...placement, home: { store, loads: accesses("load"), stores: accesses("store") } };
  });
}

/** Refuses unless each read of the cell sees what it did. Says whether that rests on a reduction. */
function checkOrder(
  nest: Nest,
  cell: Cell,
  users: readonly Task[],
  scope: readonly Level[],
  schedule: Schedule,
): boolean {
  let isReduction = false;
  for (const [index, a] of users.entries()) {
    for (const b of users.slice(index)) {
      if (!a.writes.has(cell) && !b.writes.has(cell)) continue;
      const length = commonLength(a.statement.levels, b.statement.levels);
      const vector = Array.from({ length }, (_, depth): Direction => (depth < scope.length ? "=" : "*"));
      const [first, second] = [a, b].map(({ statement }) => ({ statement, position: statement.index }));
      if (!schedule.reverses(first, second, vector) || (a === b && isLastValue(nest, cell, a))) continue;
      const kind = reductionIn(nest, a, cell);
      if (kind === undefined || kind !== reductionIn(nest, b, cell)) throw new Refusal("carried-value");
      isReduction = true;
    }
  }
  return isReduction;
}

/** In a box of iterations, the same one comes last in every order. */
function isLastValue({ root }: Nest, cell: Cell, { statement, tests, reads }: Task): boolean {
  const isBox = statement.levels.every(({ first, last }) => !first.variesIn(root) && !last.variesIn(root));
  return isBox && !reads.has(cell) && tests.every(({ edge }) => root.isInvariant(edge.instruction.args[0]));
}

/** Other threads would see the partial values in a shared memory. */
function homesFor(nest: Nest, { cell, scope, writers }: Placement, users: readonly Statement[]): Reference[] {
  const bytes = wholeAccess(cell.type, "store")?.accessBytes ?? Infinity;
  const spread = ({ strides }: Reference): number =>
    Math.min(...strides.slice(-1).map((stride) => estimateStride(stride, nest.typical)));
  return nest.references
    .filter((store) => {
      const { statement, op, imm, access } = store;
      return (
        store.isStore &&
        access !== undefined &&
        alwaysRuns(store) &&
        op.accessBytes >= bytes &&
        !imm.memory.shared &&
        statement.levels.at(-1) === scope.at(-1) &&
        users.every(({ index }) => index <= statement.index) &&
        writers.every((writer) => writer !== statement && isPrefix(statement.predicates, writer.predicates))
      );
    })
    .sort((a, b) => spread(a) - spread(b));
}
