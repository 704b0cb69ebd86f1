// A nest as plain data: a list of loop-free statements, each with the loops and the tests around it.
import {
  type Access,
  type Condition,
  type Facts,
  type Footprint,
  type Loop,
  type Polynomial,
  type Span,
  sweep,
} from "@reknit/analysis";
import type { Block, Edge, Func, Instruction, MemoryAccess, Operator, Value } from "@reknit/ir-core";
import type { Sample } from "../samples.js";

/** A loop of the nest. Its `iteration` atom stands for its index, which runs from `first` to `last`. */
export interface Level extends Span {
  readonly loop: Loop;
  /** The levels from the root down to this one. */
  readonly path: readonly Level[];
  readonly exit: Edge;
  first: Polynomial;
  last: Polynomial;
  /** The statement that enters it, its first, and the one that takes its back edge. */
  readonly before: Statement;
  top: Statement;
  bottom: Statement;
}

/** A test with a loop on at least one of its ways. */
export interface Predicate {
  /** The way that is taken. */
  readonly edge: Edge;
  /** The levels around the test. */
  readonly levels: readonly Level[];
}

/** Code without a loop, entered at its first block. It may have no blocks, and only pass values on. */
export interface Statement {
  /** Its position in `nest.statements`, which is the order of the text. */
  readonly index: number;
  readonly levels: readonly Level[];
  readonly predicates: readonly Predicate[];
  readonly predecessors: Statement[];
  /** In reverse postorder. */
  readonly blocks: Block[];
  /** The blocks that run whenever it does. */
  readonly spine: Set<Block>;
  /** The edges by which it gives values to the parameters of a loop or a join. */
  exits: readonly Edge[];
}

/** A load or a store: one of the original code, or one that the plan adds. */
export interface Reference {
  readonly op: Operator;
  readonly imm: MemoryAccess;
  readonly instruction: Instruction | undefined;
  readonly isStore: boolean;
  readonly statement: Statement;
  /** Orders references as the text does. */
  readonly position: number;
  /** Undefined if only bounds on the address are known. */
  readonly access: Access | undefined;
  readonly footprint: Footprint;
  /** Whether the footprint leaves out iterations of `access` in which a test skips it. */
  readonly isClipped?: boolean;
  /** By level of the statement; an estimate where `access` is undefined. */
  readonly strides: readonly Polynomial[];
  /** References with the same one may run in any order, as increments of counters may. */
  readonly commutes?: string;
}

export interface Nest {
  readonly fn: Func;
  readonly root: Loop;
  readonly levels: readonly Level[];
  /** The first and the last stand outside every level. */
  readonly statements: readonly Statement[];
  /** Those of the statements. */
  readonly references: readonly Reference[];
  /** Those moved before or after the nest, which must meet no other that stores, or no other at all. */
  readonly hoisted: readonly Reference[];
  readonly sunk: readonly Reference[];
  /** The places that have become variables, which must meet nothing. */
  readonly slots: readonly Reference[];
  /** Sizes to expect at run time. */
  readonly typical: Sample;
  /** The values that code after the nest uses. */
  readonly results: readonly Value[];
  /** When the description is right: no early exit, no trap and no wrapping. */
  readonly when: Condition;
  /** What holds before the nest, and what holds once `when` has been checked too. */
  readonly factsOnEntry: Facts;
  readonly facts: Facts;
  statementOf(block: Block): Statement | undefined;
  /** The edges of a block that the guard has not ruled out, without a back edge. */
  onward(block: Block): readonly Edge[];
  /** The edges into a block, without the early exits that the guard has ruled out. */
  incoming(block: Block): readonly Edge[];
  /** Whether a block ends in a choice between blocks of its own statement, or between its exits. */
  branchesWithin(block: Block): boolean;
  /** In terms of a statement's indices and of invariants, if it can be. */
  polynomialOf(value: Value, statement: Statement): Polynomial | undefined;
  /** The same for the condition of a predicate. */
  conditionOf(predicate: Predicate): Condition;
}

/** More than a statement can have instructions. */
const POSITIONS_PER_STATEMENT = 2 ** 16;

export function startOf(statement: Statement): number {
  return statement.index * POSITIONS_PER_STATEMENT;
}

export function endOf(statement: Statement): number {
  return startOf(statement) + POSITIONS_PER_STATEMENT - 1;
}

/** How many items two lists start with in common. */
export function commonLength<Item>(a: readonly Item[], b: readonly Item[]): number {
  const differing = a.findIndex((item, position) => item !== b[position]);
  return differing < 0 ? a.length : differing;
}

export function isPrefix<Item>(prefix: readonly Item[], list: readonly Item[]): boolean {
  return commonLength(prefix, list) === prefix.length;
}

/** The most iterations that one run of a level has. */
export function mostTrips(level: Level): Polynomial | undefined {
  return sweep.greatest(level.last.minus(level.first).plus(1), level.path.slice(0, -1))?.value;
}

export function namesLevel(polynomial: Polynomial, { loop }: Level): boolean {
  return polynomial.leaves.some((leaf) => leaf.kind === "iteration" && leaf.loop.header === loop.header);
}
