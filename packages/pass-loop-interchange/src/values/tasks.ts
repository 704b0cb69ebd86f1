// What each statement must do once it no longer runs next to its neighbours, as plain data.
import type { Polynomial } from "@reknit/analysis";
import type { Instruction, Value, ValueType } from "@reknit/ir-core";
import type { Level, Predicate, Reference, Statement } from "../describe/nest.js";

/** A variable that carries values from one statement to another. The plan decides where it lives. */
export interface Cell {
  readonly type: ValueType;
  /** The parameters that it stands for, or else the one value that a statement makes. */
  readonly members: readonly Value[];
  /** The statement that copies that one value there. Undefined for parameters. */
  readonly maker?: Statement;
}

/** A load that gets a value back from where `origin` found it or put it. */
export interface Reload {
  readonly load: Reference;
  readonly origin: Reference;
  /** Set if the origin ran in an earlier iteration of its innermost loop: how many iterations earlier. */
  readonly lag?: number;
}

/** A loop parameter that holds what an earlier iteration loaded or stored. */
export interface Forwarding {
  readonly kind: "forwarded";
  readonly level: Level;
  readonly reload: Reload;
  /** What it is in each of the first iterations, which have no such predecessor. */
  readonly starts: readonly (Value | Reload)[];
}

/** How a statement gets a value that it does not make itself. */
export type Source =
  | { readonly kind: "polynomial"; readonly polynomial: Polynomial }
  | { readonly kind: "recomputed"; readonly instruction: Instruction }
  | { readonly kind: "reloaded"; readonly reload: Reload }
  | { readonly kind: "cell"; readonly cell: Cell }
  | Forwarding;

export interface Task {
  readonly statement: Statement;
  /** The statement's predicates that its loops' bounds do not imply. */
  readonly tests: readonly Predicate[];
  /** The part of its own code that matters. */
  readonly instructions: Set<Instruction>;
  readonly params: Set<Value>;
  /** Fetched before that code runs. */
  readonly sources: Map<Value, Source>;
  readonly reads: Set<Cell>;
  /** Written after it: the value for each of the statement's exits, or one for all. */
  readonly writes: Map<Cell, readonly Value[]>;
  /** Its own loads and stores, and its reloads. */
  readonly references: Reference[];
  readonly reloads: Reload[];
}

export function isReload(start: Value | Reload): start is Reload {
  return "origin" in start;
}

export function sizeOf({ instructions, sources }: Task): number {
  return instructions.size + sources.size;
}
