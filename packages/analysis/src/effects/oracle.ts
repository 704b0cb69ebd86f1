import { type Block, defineAnalysis, type FunctionHandle, type Instruction, type Module } from "@reknit/ir-core";
import { Effects } from "./effects.js";
import { InstructionEffects } from "./instruction.js";
import type { IntegerConstant } from "./results.js";
import { Summaries } from "./summaries.js";

/** Answers every "may these swap?", "may this go?" and "may this run early?" for the code of one module. */
export interface EffectOracle {
  /** What an instruction may do. Where a branch or a return leads is not an effect. */
  of(instruction: Instruction): Effects;
  /** The union over all instructions of these blocks. Cycles among the blocks are the caller's business. */
  ofBlocks(blocks: Iterable<Block>): Effects;
  /** What a call of this function may do. */
  ofCallee(handle: FunctionHandle): Effects;
  /** Whether every call of this function is known to trap, throw or run for ever. */
  neverReturns(handle: FunctionHandle): boolean;
  /** The integer that this function gives whenever it returns, if it is small enough to be read and has just one. */
  fixedResult(handle: FunctionHandle): IntegerConstant | undefined;
  /** Whether the order of two pieces of code can show. Operands are the caller's business. */
  conflict(a: Effects, b: Effects): boolean;
  /** Whether two neighbours, neither of which uses the other, may change places. Never true of a terminator. */
  maySwap(a: Instruction, b: Instruction): boolean;
  /** Whether it may be removed once its results are unused. */
  mayDrop(instruction: Instruction): boolean;
  /** Whether it may run where it would not have. If it reads state, its result still depends on where it stands. */
  maySpeculate(instruction: Instruction): boolean;
}

class Oracle implements EffectOracle {
  readonly #instructions = new InstructionEffects();
  #summaries: Summaries | undefined;

  constructor(
    private readonly module: Module,
    private readonly readsCallees: boolean,
  ) {}

  of(instruction: Instruction): Effects {
    const { op, imm } = instruction;
    if (!op.calls) return this.#instructions.of(instruction);
    return imm.kind === "function" ? this.ofCallee(imm) : Effects.anything;
  }

  ofBlocks(blocks: Iterable<Block>): Effects {
    let all = Effects.none;
    for (const block of blocks) {
      for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
        all = all.union(this.of(instruction));
        if (all === Effects.anything) return all;
      }
    }
    return all;
  }

  ofCallee(handle: FunctionHandle): Effects {
    return this.readsCallees ? this.#currentSummaries().effectsOf(handle) : Effects.anything;
  }

  neverReturns(handle: FunctionHandle): boolean {
    return this.readsCallees && this.#currentSummaries().neverReturns(handle);
  }

  fixedResult(handle: FunctionHandle): IntegerConstant | undefined {
    return this.readsCallees ? this.#currentSummaries().results.fixedResult(handle) : undefined;
  }

  conflict(a: Effects, b: Effects): boolean {
    return a.conflictsWith(b, this.module.assumptions.trapsNeverHappen);
  }

  maySwap(a: Instruction, b: Instruction): boolean {
    if (a.isTerminator || b.isTerminator) return false;
    return a.op.pure || b.op.pure || !this.conflict(this.of(a), this.of(b));
  }

  mayDrop(instruction: Instruction): boolean {
    return this.#isInvisible(instruction, this.module.assumptions.trapsNeverHappen);
  }

  maySpeculate(instruction: Instruction): boolean {
    // That traps never happen says nothing of paths where the instruction did not run.
    return this.#isInvisible(instruction, false) && !this.of(instruction).writesState;
  }

  #isInvisible(instruction: Instruction, ignoreTraps: boolean): boolean {
    if (instruction.op.pure) return true;
    if (instruction.isTerminator) return false;
    const { writesVisibly, mayThrow, mayDiverge, isAtomic, mayTrap } = this.of(instruction);
    return !(writesVisibly || mayThrow || mayDiverge || isAtomic) && (ignoreTraps || !mayTrap);
  }

  #currentSummaries(): Summaries {
    if (this.#summaries?.revision !== this.module.revision) {
      this.#summaries = new Summaries(this.module, this.#instructions);
    }
    return this.#summaries;
  }
}

const oracles = { summarized: new WeakMap<Module, Oracle>(), opaque: new WeakMap<Module, Oracle>() };

/** A module's oracle. With `opaque` calls it never reads a callee, and takes every call to do anything. */
export function effectsIn(module: Module, calls: "summarized" | "opaque" = "summarized"): EffectOracle {
  let oracle = oracles[calls].get(module);
  if (oracle === undefined) {
    oracle = new Oracle(module, calls === "summarized");
    oracles[calls].set(module, oracle);
  }
  return oracle;
}

/** The oracle of the function's module, with summaries of callees. It follows edits, so it may be kept. */
export const effects = defineAnalysis({ name: "effects", dependsOn: "shape", compute: (fn) => effectsIn(fn.module) });
