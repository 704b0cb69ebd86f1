// Sparse conditional constant propagation. It takes every value to be constant and every edge to be dead until it is
// shown otherwise, and so finds the block parameters that stay constant around a loop.
import { edgeFor, Range } from "@reknit/analysis";
import {
  type Block,
  type Constant,
  type Edge,
  type Func,
  type Instruction,
  sameImmediate,
  type Value,
} from "@reknit/ir-core";
import type { ChangeListener } from "./changes.js";
import { asConstant, evaluate } from "./evaluate.js";

const VARIES = "varies";

/** Undefined for a value that no code which can run has given yet. */
type State = Constant | typeof VARIES | undefined;

/** Replaces the parameters that are constant on every path that can run. Folding does the rest. */
export function propagateConstants(fn: Func, onChange?: ChangeListener): void {
  const blocks = fn.blocks();
  const passesConstant = ({ args }: Edge): boolean => args.some((arg) => asConstant(arg) !== undefined);
  if (!blocks.some((block) => block.params.length > 0 && block.incoming.some(passesConstant))) return;
  const { states } = new Propagation(fn);
  for (const block of blocks) {
    for (const param of block.params) {
      const state = states[param.id];
      if (state === undefined || state === VARIES || param.useCount === 0) continue;
      const first = block.first as Instruction;
      onChange?.("constant", first);
      fn.replaceAllUses(param, fn.before(first).constant(state));
    }
  }
}

class Propagation {
  /** By value id. */
  readonly states: State[];
  /** By block id. */
  readonly #isReached: Uint8Array;
  /** By block id: the one edge out of it that is taken so far, or -2 for none, or -1 for all. */
  readonly #taken: Int32Array;
  readonly #blocks: Block[];
  /** The values that were taken to be constant, and have turned out to vary. */
  readonly #fallen: Value[] = [];

  constructor(fn: Func) {
    this.states = new Array<State>(fn.valueIdBound).fill(undefined);
    this.#isReached = new Uint8Array(fn.blockIdBound);
    this.#taken = new Int32Array(fn.blockIdBound).fill(-2);
    for (const param of fn.entry.params) this.states[param.id] = VARIES;
    this.#isReached[fn.entry.id] = 1;
    this.#blocks = [fn.entry];
    for (;;) {
      const value = this.#fallen.pop();
      if (value !== undefined) {
        this.#revisitUses(value);
        continue;
      }
      const block = this.#blocks.pop();
      if (block === undefined) break;
      for (let at = block.first; at !== undefined; at = at.next) this.#visit(at);
    }
  }

  #revisitUses(value: Value): void {
    for (const { user, index } of value.uses()) {
      const taken = this.#taken[user.block.id];
      if (taken === -2) continue;
      if (user.kind === "instruction") this.#visit(user);
      else if (taken === -1 || taken === user.index) this.#lower(user.target.params[index], VARIES);
    }
  }

  #visit(instruction: Instruction): void {
    if (instruction.isTerminator) this.#visitTerminator(instruction);
    else for (const result of instruction.results) this.#lower(result, this.#evaluate(instruction));
  }

  #evaluate({ op, imm, args }: Instruction): State {
    if (op.category === "constant") return imm as Constant;
    if (op.category === "select") {
      const condition = this.states[args[2].id];
      if (typeof condition !== "object" || condition.kind !== "i32") return VARIES;
      return this.states[args[condition.value === 0 ? 1 : 0].id];
    }
    if (imm.kind !== "none" || args.length === 0 || args.length > 2) return VARIES;
    const [first, second] = [this.states[args[0].id], this.states[args[args.length - 1].id]];
    return (typeof first === "object" && typeof second === "object" && evaluate(op, first, second)) || VARIES;
  }

  #visitTerminator(terminator: Instruction): void {
    const { op, args, edges, block } = terminator;
    const index = op.name === "br_if" || op.name === "br_table" ? this.states[args[0].id] : undefined;
    const only = typeof index === "object" && index.kind === "i32" ? edgeFor(terminator, Range.of(index)) : undefined;
    const taken = only?.index ?? -1;
    if (this.#taken[block.id] === taken) return;
    this.#taken[block.id] = taken;
    for (const edge of only === undefined ? edges : [only]) {
      const { target } = edge;
      for (const param of target.params) this.#lower(param, this.states[edge.args[param.index].id] ?? VARIES);
      if (this.#isReached[target.id] === 0) this.#blocks.push(target);
      this.#isReached[target.id] = 1;
    }
  }

  #lower(value: Value, state: State): void {
    const before = this.states[value.id];
    if (before === undefined) this.states[value.id] = state;
    else if (before !== VARIES && (typeof state !== "object" || !sameImmediate(before, state))) {
      this.states[value.id] = VARIES;
      this.#fallen.push(value);
    }
  }
}
