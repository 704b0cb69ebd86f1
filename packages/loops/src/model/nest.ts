// A loop nest as plain data: closed statements, each with the loops and the tests around it.
import { type Access, type Facts, type Polynomial, type Span, sweep } from "@reknit/analysis";
import type { Func, Instruction, MemoryAccess, Operator, Value, ValueType } from "@reknit/ir-core";
import type { AccessPattern } from "../iterations/patterns.js";
import type { Sample } from "../samples.js";

/** A loop of the original nest. Its `iteration` atom stands for its index, which lies from `first` to `last`. */
export interface Dimension extends Span {
  /** The dimensions from the outermost down to this one. */
  readonly path: readonly Dimension[];
  /** At least zero for just the indices that run, as where a bound is a minimum. They name no inner dimension. */
  readonly constraints: readonly Polynomial[];
}

/** A test with a loop on at least one of its ways. */
export interface Predicate {
  /** The two ways of one test have the same branch. */
  readonly branch: Pick<Instruction, "op" | "offset">;
  readonly holds: boolean;
  /** Those around the test, and those of them with which its outcome may change. */
  readonly dimensions: readonly Dimension[];
  readonly changesWith: readonly Dimension[];
}

/** Where a statement stands in the original nest. */
export interface Place {
  /** Orders statements as the text does. */
  readonly index: number;
  readonly dimensions: readonly Dimension[];
  readonly predicates: readonly Predicate[];
}

/** A load or a store: one of the original code, or one that the model adds. */
export interface Reference {
  readonly op: Operator;
  readonly imm: MemoryAccess;
  readonly isStore: boolean;
  readonly place: Place;
  /** Orders references as the text does. */
  readonly position: number;
  /** That of the original access to these bytes. */
  readonly pattern: AccessPattern;
  readonly isOriginal: boolean;
  /** Undefined if only bounds on the address are known. It counts from `row.base`, if there is one. */
  readonly access: Access | undefined;
  /** A base that is loaded for each index of one dimension. */
  readonly row?: { readonly base: Polynomial; readonly dimension: Dimension; readonly index: Polynomial };
  /** By dimension of its place; an estimate where `access` is undefined. */
  readonly strides: readonly Polynomial[];
  /** Whether it runs whenever its statement does. */
  readonly alwaysRuns: boolean;
  /** Whether it is in bounds whenever its statement runs. */
  readonly isAlwaysInBounds: boolean;
  /** Its runs in the first iterations, which `access` and `pattern` leave out. */
  readonly starts?: readonly Reference[];
  /** References with the same one may run in any order, as increments of counters may. */
  readonly commutes?: string;
}

/** A load that gets a value back from where `origin` found it or put it. */
export interface Reload {
  readonly load: Reference;
  readonly origin: Reference;
  /** Set if the origin ran in an earlier iteration of its innermost loop: how many iterations earlier. */
  readonly lag?: number;
}

/** Carries values between statements, or between runs of one. A schedule decides where it lives. */
export interface Scalar {
  readonly type: ValueType;
}

export type Input =
  /** A value from before the nest. */
  | { readonly kind: "parameter"; readonly value: Value }
  | { readonly kind: "index"; readonly polynomial: Polynomial }
  | { readonly kind: "scalar"; readonly scalar: Scalar }
  /** The operand of this access, and of nothing else. */
  | { readonly kind: "address"; readonly reference: Reference };

/** Code without loops that uses nothing but its inputs, one for each parameter of `body`. */
export interface ClosedRegion {
  readonly body: Func;
  readonly inputs: readonly Input[];
  readonly references: ReadonlyMap<Instruction, Reference>;
}

/** A predicate that the dimensions do not imply. Its region gives an i32. */
export interface Test {
  readonly predicate: Predicate;
  readonly region: ClosedRegion;
}

export interface Statement extends Place {
  readonly tests: readonly Test[];
  /** It gives a value for each of `outputs`, and with `mayLeave` then a flag that ends the loop before this run. */
  readonly region: ClosedRegion;
  readonly outputs: readonly Scalar[];
  readonly mayLeave: boolean;
  /** Those of its region and of its tests. */
  readonly references: readonly Reference[];
  readonly reloads: readonly Reload[];
}

/** A nest of loops, or a single loop. */
export interface Nest {
  /** The original loop's offset in the input, so that a nest can be the place of a remark. */
  readonly offset: number | undefined;
  /** Each before those inside it. */
  readonly dimensions: readonly Dimension[];
  /** In the order of the text. The first and the last may stand outside every dimension. */
  readonly statements: readonly Statement[];
  /** What holds once the guard has passed. */
  readonly facts: Facts;
  /** Sizes to expect at run time. */
  readonly typical: Sample;
}

/** More than a statement can have instructions. */
const POSITIONS_PER_STATEMENT = 2 ** 16;

/** References that together cover every run of this one. */
export function runsOf(reference: Reference): Reference[] {
  return [reference, ...(reference.starts ?? [])];
}

export function startOf({ index }: Place): number {
  return index * POSITIONS_PER_STATEMENT;
}

export function endOf(place: Place): number {
  return startOf(place) + POSITIONS_PER_STATEMENT - 1;
}

/** How many items two lists start with in common. */
export function commonLength<Item>(a: readonly Item[], b: readonly Item[]): number {
  const differing = a.findIndex((item, position) => item !== b[position]);
  return differing < 0 ? a.length : differing;
}

export function isPrefix<Item>(prefix: readonly Item[], list: readonly Item[]): boolean {
  return commonLength(prefix, list) === prefix.length;
}

/** The most iterations that one run of a dimension's loop has. */
export function mostTrips({ first, last, path }: Dimension): Polynomial | undefined {
  return sweep.greatest(last.minus(first).plus(1), path.slice(0, -1))?.value;
}

export function names(polynomial: Polynomial, { loop }: Span): boolean {
  return polynomial.leaves.some((leaf) => leaf.kind === "iteration" && leaf.loop.header === loop.header);
}

/** Whether its bounds depend on another dimension. */
export function isBoundBy({ first, last, constraints }: Dimension, other: Dimension): boolean {
  return [first, last, ...constraints].some((bound) => names(bound, other));
}

/** Whether all the iterations of these dimensions make a box. */
export function isBox(dimensions: readonly Dimension[]): boolean {
  return dimensions.every((each) => !each.path.slice(0, -1).some((outer) => isBoundBy(each, outer)));
}

export function scalarsReadBy({ region, tests }: Statement): Scalar[] {
  const inputs = [region, ...tests.map((test) => test.region)].flatMap((each) => each.inputs);
  return inputs.flatMap((input) => (input.kind === "scalar" ? [input.scalar] : []));
}

/** Who uses a scalar, and the dimensions each of whose iterations has a value of its own. */
export function usesOf(
  scalar: Scalar,
  statements: readonly Statement[],
): Record<"users" | "readers" | "writers", Statement[]> & { scope: readonly Dimension[] } {
  const writers = statements.filter(({ outputs }) => outputs.includes(scalar));
  const readers = statements.filter((statement) => scalarsReadBy(statement).includes(scalar));
  const users = statements.filter((statement) => writers.includes(statement) || readers.includes(statement));
  const scope = users.map(({ dimensions }) => dimensions).reduce((all, each) => all.slice(0, commonLength(all, each)));
  return { users, readers, writers, scope };
}

/** About how many instructions a run takes. */
export function sizeOf({ region }: Statement): number {
  const code = region.body.blocks().flatMap((block) => block.instructions());
  const fetched = region.inputs.filter(({ kind }) => kind === "index" || kind === "scalar");
  return (
    code.filter(({ op }) => op.name !== "br" && op.name !== "return" && op.category !== "constant").length +
    fetched.length
  );
}
