// What is left of a function once an optimizing engine has folded constant branches, shared equal values and dropped
// the unused ones. The function itself is not changed.
import {
  type Block,
  defineAnalysis,
  dominators,
  type Edge,
  type Func,
  type Instruction,
  type Value,
} from "@reknit/ir-core";
import { Numbering } from "./numbering.js";
import { Range } from "./ranges/range.js";
import { edgeFor, resultRange } from "./ranges/transfer.js";

export interface ReducedCode {
  reaches(block: Block): boolean;
  takes(edge: Edge): boolean;
  /** The value that stands for it: itself or an equal one above it. None for one that takes no room. */
  leaderOf(value: Value): Value | undefined;
}

/** Whether an engine is free to choose where it runs. */
export function isMovable({ op }: Instruction): boolean {
  return op.pure && !op.callsRuntime;
}

export const reducedCode = defineAnalysis({
  name: "reduced code",
  dependsOn: "code",
  compute: (fn): ReducedCode => new Reducer(fn),
});

class Reducer implements ReducedCode {
  /** By block id. */
  readonly #isReached: Uint8Array;
  readonly #onlyEdges: (Edge | undefined)[];
  /** By value id. */
  readonly #constants: (Range | undefined)[];
  readonly #leaders: (Value | undefined)[];
  readonly #isNeeded: Uint8Array;

  constructor(fn: Func) {
    this.#isReached = new Uint8Array(fn.blockIdBound);
    this.#onlyEdges = new Array(fn.blockIdBound).fill(undefined);
    this.#constants = new Array(fn.valueIdBound).fill(undefined);
    this.#leaders = new Array(fn.valueIdBound).fill(undefined);
    this.#isNeeded = new Uint8Array(fn.valueIdBound);
    this.#foldBranches(fn);
    this.#markNeeded(this.#shareValues(fn));
  }

  reaches({ id }: Block): boolean {
    return this.#isReached[id] === 1;
  }

  takes(edge: Edge): boolean {
    return this.reaches(edge.block) && (this.#onlyEdges[edge.block.id] ?? edge) === edge;
  }

  leaderOf({ id }: Value): Value | undefined {
    const leader = this.#leaders[id];
    return leader !== undefined && this.#isNeeded[leader.id] === 1 ? leader : undefined;
  }

  #foldBranches(fn: Func): void {
    const constants = this.#constants;
    const pending = [fn.entry];
    this.#isReached[fn.entry.id] = 1;
    // A block is reached only after all that dominate it, so its operands are known.
    for (const block of pending) {
      for (let at = block.first; at !== undefined; at = at.next) {
        if (at.results.length === 1) constants[at.results[0].id] = this.#evaluate(at);
      }
      const { terminator } = block;
      const isBranch = terminator.op.name === "br_if" || terminator.op.name === "br_table";
      const operand = isBranch ? constants[terminator.args[0].id] : undefined;
      this.#onlyEdges[block.id] = operand && edgeFor(terminator, operand);
      for (const edge of block.outgoing) {
        if (!this.takes(edge) || this.reaches(edge.target)) continue;
        this.#isReached[edge.target.id] = 1;
        pending.push(edge.target);
      }
    }
  }

  #evaluate({ op, imm, args }: Instruction): Range | undefined {
    const known = imm.kind === "global" && !imm.mutable && imm.init?.length === 1 ? imm.init[0].imm : imm;
    if (known.kind === "i32" || known.kind === "i64") return Range.of(known);
    if (!op.pure || args.length === 0 || args.length > 2) return undefined;
    const [first, second] = [this.#constants[args[0].id], this.#constants[args[args.length - 1].id]];
    const range = first && second && resultRange(op, first, second);
    return range?.only === undefined ? undefined : range;
  }

  /** Gives the instructions that stay, whether or not their results are used. */
  #shareValues(fn: Func): Instruction[] {
    const [tree, numbering, leaders] = [fn.get(dominators), new Numbering(fn), this.#leaders];
    /** By number. In preorder, once the latest does not dominate, no earlier one does. */
    const latest = new Map<number, Value>();
    const fixed: Instruction[] = [];
    for (const block of tree.preorder) {
      if (!this.reaches(block)) continue;
      for (const param of block.params) leaders[param.id] = param;
      for (let at = block.first; at !== undefined; at = at.next) {
        if (isRepeatable(at)) {
          const [result] = at.results;
          // A scalar constant is made afresh where it is used, but a vector is kept.
          if (this.#constants[result.id] !== undefined || (at.isConstant && result.type !== "v128")) continue;
          const number = at.isConstant ? numbering.of(result) : numbering.add(at);
          const earlier = latest.get(number);
          if (earlier !== undefined && tree.dominates(earlier.block, block)) {
            leaders[result.id] = earlier;
            continue;
          }
          latest.set(number, result);
        }
        for (const result of at.results) leaders[result.id] = result;
        if (!isMovable(at)) fixed.push(at);
      }
    }
    return fixed;
  }

  #markNeeded(fixed: readonly Instruction[]): void {
    const pending: Value[] = [];
    const need = ({ id }: Value): void => {
      const leader = this.#leaders[id];
      if (leader === undefined || this.#isNeeded[leader.id] === 1) return;
      this.#isNeeded[leader.id] = 1;
      pending.push(leader);
    };
    for (const { args } of fixed) for (const arg of args) need(arg);
    while (pending.length > 0) {
      const { definition, index } = pending.pop() as Value;
      if (definition.kind === "instruction") for (const arg of definition.args) need(arg);
      if (definition.kind !== "block") continue;
      for (const edge of definition.incoming) if (this.takes(edge)) need(edge.args[index]);
    }
  }
}

/** Whether equal operands give it an equal result. It may trap, as a division does. */
function isRepeatable({ op, args, results }: Instruction): boolean {
  const touchesState = op.calls || op.callsRuntime || op.reads.length + op.writes.length > 0;
  return !touchesState && results.length === 1 && args.length <= 3;
}
