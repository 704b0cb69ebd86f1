// Runs code without branches on terms.
import type { Func, Immediate, Operator, TrapKind, Value } from "@reknit/ir-core";
import { all, compare, ite, literal, not, slice, splice, type Term } from "../terms.js";
import type { Trap } from "./integers.js";
import { compute, hasMeaning, Inexpressible, loaded, stored } from "./operators.js";

/** A trap's code is its place here, counted from 1. */
export const TRAPS: readonly TrapKind[] = [
  "divide-by-zero",
  "integer-overflow",
  "invalid-conversion",
  "memory-out-of-bounds",
];

export const TRAP_WIDTH = 4;

/** The part of a memory that the code reaches. It starts at address 0, so every address is a literal. */
export interface Memory {
  readonly contents: Term;
  /** How many of those bytes are in bounds. By default all are. */
  readonly size?: Term;
  /** What `memory.size` gives. */
  readonly pages?: Term;
}

export class Execution {
  /** The memory as it now is. */
  contents: Term;
  readonly #traps: Trap[] = [];

  constructor(private readonly memory: Memory = { contents: literal(0, 8) }) {
    this.contents = memory.contents;
  }

  /** The code of the first trap so far, or 0. */
  get trap(): Term {
    return this.#traps.reduceRight(
      (later, [kind, when]) => ite(when, literal(TRAPS.indexOf(kind) + 1, TRAP_WIDTH), later),
      literal(0, TRAP_WIDTH),
    );
  }

  /** What must hold for nothing to have trapped so far. */
  get survival(): Term[] {
    return this.#traps.map(([, when]) => not(when));
  }

  /** Gives the operator's results. */
  step(op: Operator, args: readonly Term[], imm?: Immediate): Term[] {
    if (op.name === "memory.size" && this.memory.pages !== undefined) return [this.memory.pages];
    if (op.accessBytes > 0 && hasMeaning(op)) return this.#access(op, args, imm);
    const { value, traps } = compute(op, args, imm);
    this.#traps.push(...traps);
    return [value];
  }

  /** Gives the function's results. */
  call(fn: Func, args: readonly Term[]): Term[] {
    const terms = new Map<Value, Term>(fn.entry.params.map((param) => [param, args[param.index]]));
    for (const { op, args: operands, imm, results } of fn.entry.instructions()) {
      const inputs = operands.map((operand) => terms.get(operand) as Term);
      if (op.name === "return") return inputs;
      for (const [index, term] of this.step(op, inputs, imm).entries()) terms.set(results[index], term);
    }
    throw new Inexpressible("the function does not return");
  }

  #access(op: Operator, [address, operand]: readonly Term[], imm: Immediate | undefined): Term[] {
    if (address.value === undefined) throw new Inexpressible(`the address of ${op.name} is computed`);
    const { offset = 0n, lane = undefined } = imm?.kind === "access" ? imm : {};
    const start = Number(address.value + offset);
    const end = start + op.accessBytes;
    const { size } = this.memory;
    if (8 * end > this.contents.width) throw new Inexpressible(`${op.name} reaches past the bytes that are modelled`);
    if (size !== undefined) this.#traps.push(["memory-out-of-bounds", compare("bvult", size, end)]);
    const old = slice(this.contents, 8 * start, 8 * op.accessBytes);
    if (op.category === "load") return [loaded(op, old, operand, lane)];
    const bytes = stored(op, operand, lane);
    const { survival } = this;
    this.contents = splice(this.contents, 8 * start, survival.length === 0 ? bytes : ite(all(survival), bytes, old));
    return [];
  }
}
