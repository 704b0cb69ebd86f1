// A copy of a loop that may be edited on assumptions. Each edit records what it assumes as an obligation, and `commit`
// turns them all into one guard. The original function is not touched until then, so giving up costs nothing.
import {
  type Atom,
  type ByteRange,
  type Condition,
  conditions,
  induction,
  type Loop,
  type LoopForest,
  loops,
  Polynomial,
  widthOf,
} from "@reknit/analysis";
import {
  type Block,
  type Func,
  type Instruction,
  InvariantError,
  type MemoryAccess,
  type Value,
} from "@reknit/ir-core";
import { ensurePreheader, foldConstants, numberValues, removeDeadCode, removeRedundantParams } from "@reknit/transform";
import type { Capability } from "../capabilities.js";
import { isDivision, isPlainLoad } from "../operations.js";
import { Refusal } from "../refusal.js";
import { type Exit, Exits, type Extraction, extract, scratchFunction } from "./extract.js";
import { type Operand, type Operation, Parameters, type Rows } from "./parameters.js";

const MAX_ROWS = 2 ** 28;
/** Of operations that polynomials do not follow, one inside another. */
const MAX_DEPTH = 32;

/** A range of bytes, or with `rows` one for each of them. */
export interface Bytes extends ByteRange {
  readonly rows?: Rows;
}

export type Obligation =
  /** For every row, if it names rows. A `size` only says that the fast version is worth running, and is tested first. */
  | { readonly kind: "holds" | "size"; readonly condition: Condition }
  | { readonly kind: "never-taken"; readonly exit: Exit; readonly refusal: Refusal }
  | { readonly kind: "in-bounds" | "unwritten"; readonly bytes: Bytes }
  /** Nothing else touches them. With `isLoopOnly`, the code in front of the loop may. */
  | { readonly kind: "exclusive"; readonly bytes: Bytes; readonly isLoopOnly: boolean }
  /** If the two are one, its rows are apart from each other. */
  | { readonly kind: "apart"; readonly written: Bytes; readonly other: Bytes };

export class Speculation {
  /** The copy, as a function of its own. */
  readonly fn: Func;
  readonly parameters: Parameters;
  readonly exits: Exits;
  readonly extraction: Extraction;
  /** The way into the original loop, as if there were no copy. */
  readonly fallback: Exit;
  /** The same, for good: a test that takes a loop would be too dear to fail again in every iteration. */
  readonly lastFallback: Exit;
  /** The way into the original loop, at the iteration that its arguments describe. */
  readonly resume: Exit;
  /** What has been done to the copy, for remarks. */
  readonly used = new Set<Capability>();
  /** How many iterations a copy of the original makes before the guard. Only for a loop that `mayStartOver`. */
  headStart = 0;
  readonly #obligations: Obligation[] = [];
  readonly #checked = new Set<Value>();
  readonly #standIns = new Map<Value, Value | undefined>();
  #depth = 0;
  #known: { readonly forest: LoopForest | undefined; readonly root: Pick<Loop, "header"> };

  /** With `isReentered`, the original tries the guard again after each of its iterations. */
  constructor(
    readonly outer: Func,
    readonly original: Loop,
    readonly isReentered = false,
  ) {
    this.fn = scratchFunction(outer);
    this.parameters = new Parameters(this.fn);
    this.exits = new Exits(this.fn);
    this.extraction = extract(outer, original, this.parameters, this.exits, isReentered);
    this.fallback = this.exits.add({ target: original.header, outputs: [] });
    this.lastFallback = isReentered ? this.exits.add({ ...this.fallback }) : this.fallback;
    this.resume = this.exits.add({ target: original.header, outputs: [] });
    this.#known = { forest: undefined, root: this.extraction };
  }

  get obligations(): readonly Obligation[] {
    return this.#obligations;
  }

  oblige(obligation: Obligation): void {
    if (!("condition" in obligation) || obligation.condition !== conditions.always) this.#obligations.push(obligation);
  }

  require(condition: Condition): void {
    this.oblige({ kind: "holds", condition });
  }

  /** The loop as it is now. */
  get root(): Loop {
    const forest = this.fn.get(loops);
    const { header } = this.#known.root;
    if (this.#known.forest === forest) return this.#known.root as Loop;
    // Rerolling builds a new loop. If only an inner one is left, part of the body now runs once, outside it.
    const root = forest.roots.find((loop) => (header.isRemoved ? forest.roots.length === 1 : loop.contains(header)));
    if (root === undefined) throw new Refusal("irregular-flow");
    this.#known = { forest, root };
    return root;
  }

  /** Its loops, each before its children. */
  loops(): Loop[] {
    const found = [this.root];
    for (const loop of found) found.push(...loop.children);
    return found;
  }

  /** Gives `edit` each loop as it is by then, each after its children, and tidies up. */
  editLoops(edit: (loop: Loop) => void): void {
    const { revision } = this.fn;
    for (const { header } of this.loops().reverse()) {
      const loop = this.fn.get(loops).loopOf(header);
      if (loop?.header === header) edit(loop);
    }
    if (this.fn.revision !== revision) this.tidy();
  }

  /** The jump into the loop. */
  preheaderTerminator(): Instruction {
    return ensurePreheader(this.fn, this.root).terminator;
  }

  /** A block to send cold edges to. Unless the guard can rule them all out, the loop is refused for this reason. */
  coldExit(refusal: Refusal): Block {
    const exit = this.exits.add({ target: undefined, outputs: [] });
    const stub = this.fn.addBlock();
    this.exits.take(this.fn.atEnd(stub), exit, [], true);
    this.oblige({ kind: "never-taken", exit, refusal });
    return stub;
  }

  /**
   * A parameter that the guard computes as an instruction would, behind a check that this cannot trap. A load must not
   * change while the loop runs, unless `isOnEntry` says that only its value on entry is wanted.
   */
  precompute(
    like: Pick<Instruction, "op" | "imm" | "offset">,
    type: Value["type"],
    operands: readonly Operand[],
    isOnEntry = false,
  ): Value {
    const { op } = like;
    if (!op.pure && !isPlainLoad(like) && !isDivision(like) && op.name !== "global.get")
      throw new InvariantError(`${op.name} cannot run ahead of a guard`);
    const value = this.parameters.operation(like, type, operands);
    const operation = this.parameters.definitionOf(value) as Operation;
    if (!this.#checked.has(value)) this.require(safeWhen(operation));
    this.#checked.add(value);
    if (isPlainLoad(like) && !isOnEntry) this.oblige({ kind: "unwritten", bytes: this.bytesOf(operation) });
    return value;
  }

  /** What computes a parameter. For a load from before the loop it is only a guess, since the memory may have changed. */
  operationBehind(parameter: Value): Operation | undefined {
    const { parameters, outer, fn } = this;
    const definition = parameters.definitionOf(parameter);
    if (definition?.kind !== "input") return definition?.kind === "operation" ? definition : undefined;
    const load = definition.value.instruction;
    if (load === undefined || !isPlainLoad(load)) return undefined;
    const { op, imm, offset, args } = load;
    const address = outer.get(induction).of(args[0]);
    const inputFor = (leaf: Atom): Value | undefined =>
      fn.entry.params.find((each) => leaf.kind === "value" && parameters.originals.get(each) === leaf.value);
    if (!address.leaves.every(inputFor)) return undefined;
    const polynomial = address.substitute((atom) =>
      atom.kind === "value" ? Polynomial.value(inputFor(atom) as Value) : undefined,
    );
    return { kind: "operation", op, imm, offset, operands: [{ type: args[0].type as "i32" | "i64", polynomial }] };
  }

  /** The same `key` gives the same rows. There may be none. */
  rows(key: string, first: Polynomial, last: Polynomial): Rows {
    this.require(
      conditions.all([conditions.between(first, 0, MAX_ROWS), conditions.between(last, -MAX_ROWS, MAX_ROWS)]),
    );
    return this.parameters.rows(key, first, last);
  }

  requireInBounds({ op, imm }: Instruction, address: Operand): void {
    this.require(safeWhen({ op, imm, operands: [address] }));
  }

  /** What one access touches. */
  bytesOf(access: Pick<Operation, "op" | "imm" | "operands">): Bytes {
    return { ...rangeOf(access), rows: this.parameters.rowsOf(access.operands)[0] };
  }

  /** A value from before the loop in terms of parameters, if a guard can compute it. */
  operandFor(value: Value): Operand | undefined {
    const { type } = value;
    if (type !== "i32" && type !== "i64") return this.#parameterFor(value);
    const polynomial = this.inParameters(this.fn.get(induction).of(value));
    return this.parameters.areKnown([polynomial]) ? { type, polynomial } : undefined;
  }

  /** The same polynomial, with parameters in place of the values from before the loop as far as there can be. */
  inParameters(polynomial: Polynomial): Polynomial {
    return polynomial.substitute((atom) => {
      if (atom.kind !== "value" || atom.value.definition === this.fn.entry) return undefined;
      const parameter = this.#parameterFor(atom.value);
      return parameter && withRangeOf(atom.value, parameter);
    });
  }

  #parameterFor(value: Value): Value | undefined {
    if (value.definition === this.fn.entry) return value;
    if (this.#standIns.has(value) || this.#depth === MAX_DEPTH) return this.#standIns.get(value);
    this.#depth++;
    const parameter = this.#define(value);
    this.#depth--;
    if (this.fn.get(loops).loopOf(value.block) === undefined) this.#standIns.set(value, parameter);
    return parameter;
  }

  #define(value: Value): Value | undefined {
    const { instruction, type, block } = value;
    if (instruction === undefined || this.fn.get(loops).loopOf(block) !== undefined) return undefined;
    const isRead =
      instruction.op.name === "global.get" ||
      (isPlainLoad(instruction) && !(instruction.imm as MemoryAccess).memory.shared);
    if (!instruction.op.pure && !isDivision(instruction) && !(isRead && seesEntryState(instruction))) return undefined;
    const operands = instruction.args.flatMap((arg) => this.operandFor(arg) ?? []);
    return operands.length < instruction.args.length ? undefined : this.precompute(instruction, type, operands, true);
  }

  /** Every clean-up that leaves the blocks alone. */
  tidy(): void {
    const { fn } = this;
    removeRedundantParams(fn);
    foldConstants(fn);
    numberValues(fn);
    removeRedundantParams(fn);
    removeDeadCode(fn);
  }
}

/** A parameter shows nothing of how it was made, so a narrow result is marked as such. */
export function withRangeOf(value: Value, parameter: Value): Polynomial {
  const { min, max } = Polynomial.value(value).range();
  return Polynomial.value(parameter).bits((min < 0n ? max - min : max).toString(2).length, min < 0n);
}

function seesEntryState(instruction: Instruction): boolean {
  for (
    let at: Instruction | undefined = instruction;
    at !== undefined;
    at = at.previous ?? at.block.incoming[0]?.instruction
  ) {
    if (at.op.calls || at.op.writes.length > 0 || at.block.incoming.length > 1) return false;
  }
  return true;
}

function rangeOf({ op, imm, operands: [address] }: Pick<Operation, "op" | "imm" | "operands">): ByteRange {
  const { memory, offset } = imm as MemoryAccess;
  const start = (address as Exclude<Operand, Value>).polynomial.plus(offset);
  return { memory, start, end: start.plus(op.accessBytes) };
}

function safeWhen(operation: Pick<Operation, "op" | "imm" | "operands">): Condition {
  if (isDivision(operation)) {
    const { polynomial, type } = operation.operands[1] as Exclude<Operand, Value>;
    return conditions.atLeast(polynomial.bits(widthOf(type), true), 1);
  }
  if (operation.imm.kind !== "access") return conditions.always;
  const range = rangeOf(operation);
  // The operand wraps before the offset is added.
  return conditions.all([conditions.inBounds(range), conditions.atLeast(range.start, operation.imm.offset)]);
}
