// Checks often sit in small functions, such as a typed array's `get`. Those are inlined into the fast loop only.
import { branchBias, loops, reversePostorder } from "@reknit/analysis";
import type { Block, Func, FunctionHandle, Instruction } from "@reknit/ir-core";
import { calleeOf, inlineCall } from "@reknit/transform";
import { countInstructions } from "../budget.js";
import { usualBlocks } from "./checks.js";

const MAX_BYTES = 1500;
const MAX_INSTRUCTIONS = 160;
const MAX_DEPTH = 3;
const MAX_INLINED = 4000;

interface Callee {
  readonly ir: Func;
  /** What runs when every index is in range. It is small and has no loop. */
  readonly usual: readonly Block[];
  readonly size: number;
  readonly hasCheck: boolean;
}

/** Reads the callees of one function, each once. */
export class Accessors {
  readonly #known = new Map<FunctionHandle, Callee | undefined>();

  constructor(private readonly fn: Func) {}

  /** Whether these blocks call a small function that makes a check, itself or through others. */
  areCalledIn(blocks: readonly Block[], depth: number = MAX_DEPTH): boolean {
    const callees = new Set(depth === 0 ? [] : callsIn(blocks).flatMap((call) => this.#calleeOf(call) ?? []));
    return [...callees].some(({ hasCheck, usual }) => hasCheck || this.areCalledIn(usual, depth - 1));
  }

  /** Inlines the small calls in a loop, and theirs. With `cutsArms`, only a callee's usual blocks need be small. */
  inlineInto(header: Block, cutsArms: boolean): void {
    const { fn } = this;
    let room = MAX_INLINED;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const loop = fn.get(loops).loopOf(header);
      for (const call of callsIn(usualBlocks(fn, loop?.blocks() ?? [])).reverse()) {
        const callee = this.#calleeOf(call);
        if (callee === undefined || (!cutsArms && callee.size > MAX_INSTRUCTIONS)) continue;
        room -= callee.size;
        if (room < 0) return;
        inlineCall(fn, call, callee.ir);
      }
    }
  }

  #calleeOf(call: Instruction): Callee | undefined {
    const { imm } = call;
    if (imm.kind !== "function" || imm === this.fn.handle) return undefined;
    if (!this.#known.has(imm)) {
      const { body } = imm;
      const bytes = body?.kind === "encoded" ? body.bytes.length : (body?.instructionIdBound ?? 0);
      const ir = bytes <= MAX_BYTES ? calleeOf(this.fn, call) : undefined;
      this.#known.set(imm, ir && describe(ir));
    }
    return this.#known.get(imm);
  }
}

function describe(ir: Func): Callee | undefined {
  const [forest, bias, all] = [ir.get(loops), ir.get(branchBias), ir.get(reversePostorder)];
  const usual = usualBlocks(ir, all);
  if (bias.isDeadEnd(ir.entry) || forest.isIrreducible || usual.some((block) => forest.loopOf(block))) return undefined;
  if (countInstructions(usual) > MAX_INSTRUCTIONS) return undefined;
  return { ir, usual, size: countInstructions(all), hasCheck: usual.length < all.length };
}

function callsIn(blocks: readonly Block[]): Instruction[] {
  return blocks.flatMap((block) => block.instructions().filter(({ op }) => op.calls));
}
