// Works out, at the point where a merged test would stand, what later values along the trace are going to be.
import {
  areApart,
  cannotTrap,
  dominators,
  type EffectOracle,
  Effects,
  effects,
  type Term,
  VerbatimTerms,
} from "@reknit/analysis";
import type { Func, Instruction, Value } from "@reknit/ir-core";
import type { RefusalCode } from "../reasons.js";
import { samePageTest, type WrittenAccess } from "./same-page.js";
import type { Step } from "./traces.js";

const MAX_LOOKBACK = 96;
const MAX_UNFOLD_DEPTH = 6;
const MAX_DEPTH = 24;

/** What is known of a value that is computed after the test. */
export interface Forecast {
  readonly term: Term;
  /** Why it cannot be computed at the test, if so. */
  readonly obstacle: RefusalCode | undefined;
  /** The selects that must go their likely way for it to hold. */
  readonly assumes: readonly Instruction[];
  /** The tests that must pass before it is computed, lest a load in it trap. */
  readonly needs: readonly Term[];
}

/** The writes along some stretch of code. Plain stores are kept apart, since their addresses may tell more. */
class Writes {
  #others = Effects.none;
  readonly #stores: { access: WrittenAccess; effects: Effects }[] = [];

  add(made: Effects, access: WrittenAccess | undefined): void {
    if (access === undefined || made.isAtomic) this.#others = this.#others.union(made);
    else if (made.writesState) this.#stores.push({ access, effects: made });
  }

  mayChange(read: Effects, access: WrittenAccess | undefined): boolean {
    if (read.isShared || this.#others.clobbers(read)) return true;
    return this.#stores.some(
      (store) => store.effects.clobbers(read) && (access === undefined || !areApart(store.access, access)),
    );
  }
}

export class Lookahead {
  readonly table = new VerbatimTerms();
  /** The loads and the like after the test whose results are known at it. */
  readonly reads = new Map<Instruction, Forecast>();
  readonly #oracle: EffectOracle;
  readonly #forecasts = new Map<Value, Forecast>();
  readonly #earlier = new Map<Value, Term>();
  readonly #succeeded: WrittenAccess[] = [];
  /** By the term of a read: an earlier read that gave what it would give now. */
  readonly #repeats = new Map<Term, Value>();
  readonly #writes = new Writes();

  /** The test stands just before `start`. */
  constructor(
    private readonly fn: Func,
    start: Instruction,
  ) {
    this.#oracle = fn.get(effects);
    this.#lookBack(start);
  }

  forecast(value: Value): Forecast {
    return this.#forecasts.get(value) ?? { term: this.#unfold(value, 0), obstacle: undefined, assumes: [], needs: [] };
  }

  /** Goes on into the next block of the trace. */
  enter({ block, entries }: Step): void {
    const known = block.params.map((param) => {
      const arg = entries[0].args[param.index];
      const isKnown = arg.definition.kind !== "edge" && entries.every((edge) => edge.args[param.index] === arg);
      return isKnown ? this.forecast(arg) : this.#unknown(param, "condition-computed-late");
    });
    for (const param of block.params) this.#forecasts.set(param, known[param.index]);
  }

  /** Goes on past an instruction. */
  pass(instruction: Instruction): void {
    for (const result of instruction.results) this.#forecasts.set(result, this.#predict(instruction, result));
    if (!instruction.op.pure) this.#writes.add(this.#oracle.of(instruction), this.#accessOf(instruction));
  }

  /** Goes on past a select that the test will decide. */
  passDecided(select: Instruction, choice: number): void {
    const chosen = this.forecast(select.args[choice]);
    this.#forecasts.set(select.results[0], { ...chosen, assumes: [...chosen.assumes, select] });
  }

  #predict(instruction: Instruction, result: Value): Forecast {
    const { op, imm } = instruction;
    const isTerm = !op.calls && !op.atomic && op.writes.length === 0 && instruction.results.length === 1;
    if (!isTerm) return this.#unknown(result, "condition-computed-late");
    const args = instruction.args.map((arg) => this.forecast(arg));
    const operands = args.map(({ term }) => term);
    if (operands.some(({ depth }) => depth >= MAX_DEPTH)) return this.#unknown(result, "condition-computed-late");
    const term = this.table.make(op, result.type, operands, imm);
    const obstacle = args.find((arg) => arg.obstacle !== undefined)?.obstacle;
    const assumes = [...new Set(args.flatMap((arg) => arg.assumes))];
    const needs = [...new Set(args.flatMap((arg) => arg.needs))];
    if (op.pure) return { term, obstacle, assumes, needs };

    const access = this.#accessOf(instruction);
    if (obstacle !== undefined) return this.#unknown(result, obstacle);
    if (this.#writes.mayChange(this.#oracle.of(instruction), access)) {
      return this.#unknown(result, "condition-may-change");
    }
    const earlier = this.#repeats.get(term);
    const isSafe =
      access === undefined
        ? this.#oracle.maySpeculate(instruction)
        : cannotTrap(this.fn.module, access, this.#succeeded);
    if (earlier === undefined && !isSafe) {
      const test = access && samePageTest(this.table, access, this.#succeeded);
      if (test === undefined) return this.#unknown(result, "condition-may-trap");
      needs.push(test);
    }
    const value = earlier === undefined ? term : this.#unfold(earlier, 0);
    const forecast = { term: value, obstacle, assumes, needs };
    this.reads.set(instruction, forecast);
    return forecast;
  }

  #unknown(value: Value, obstacle: RefusalCode): Forecast {
    return { term: this.table.leaf(value), obstacle, assumes: [], needs: [] };
  }

  /** An address that rests on an assumption proves nothing: the load would run even when that fails. */
  #accessOf({ op, imm, args }: Instruction): WrittenAccess | undefined {
    if (imm.kind !== "access") return undefined;
    const { term, assumes } = this.forecast(args[0]);
    const operand = assumes.length === 0 ? term : this.table.leaf(args[0]);
    return { ...this.table.access(op, imm, operand), operand };
  }

  /** A value from before the test, as a term. */
  #unfold(value: Value, depth: number): Term {
    let term = this.#earlier.get(value);
    if (term !== undefined) return term;
    const { instruction } = value;
    if (instruction?.op.pure && (depth < MAX_UNFOLD_DEPTH || instruction.args.length === 0)) {
      const args = instruction.args.map((arg) => this.#unfold(arg, depth + 1));
      const isLow = args.every((arg) => arg.depth < MAX_DEPTH / 2);
      if (isLow) term = this.table.make(instruction.op, value.type, args, instruction.imm);
    }
    term ??= this.table.leaf(value);
    // A constant is cheaper to make anew than to keep.
    if (term.kind === "leaf" || term.depth > 0) term.value ??= value;
    this.#earlier.set(value, term);
    return term;
  }

  /** Notes the accesses that must have succeeded, and the reads that still hold. */
  #lookBack(start: Instruction): void {
    const tree = this.fn.get(dominators);
    const since = new Writes();
    let { block, previous: at } = start;
    for (let left = MAX_LOOKBACK; left > 0; left--) {
      if (at === undefined) {
        const above = tree.parent(block);
        if (above === undefined) return;
        if (block.incoming.length > 1) since.add(Effects.anything, undefined);
        [block, at] = [above, above.terminator];
      }
      if (!at.op.pure) this.#noteEarlier(at, since);
      at = at.previous;
    }
  }

  #noteEarlier(instruction: Instruction, since: Writes): void {
    const { op, imm, args, results } = instruction;
    const made = op.calls ? Effects.anything : this.#oracle.of(instruction);
    const access = this.#accessOf(instruction);
    if (access !== undefined) this.#succeeded.push(access);
    if (results.length === 1 && !made.writesState && !made.isAtomic && !since.mayChange(made, access)) {
      const operands = args.map((arg) => this.#unfold(arg, 0));
      const read = this.table.make(op, results[0].type, operands, imm);
      if (!this.#repeats.has(read)) this.#repeats.set(read, results[0]);
    }
    since.add(made, access);
  }
}
