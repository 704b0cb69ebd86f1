// Checks often sit in small functions, such as a typed array's `get`. Those are inlined into the fast loop only.
import { branchBias, loops, reversePostorder } from "@reknit/analysis";
import {
  type Block,
  type EncodedBody,
  type Func,
  type FunctionHandle,
  type Instruction,
  operators,
} from "@reknit/ir-core";
import { calleeOf, inlineCall } from "@reknit/transform";
import { countInstructions } from "../budget.js";
import { usualBlocks } from "./checks.js";

const MAX_BYTES = 1500;
/** For a function that only works out an index and hands it on. */
const MAX_WRAPPER_BYTES = 200;
const MAX_INSTRUCTIONS = 160;
const MAX_DEPTH = 3;
const MAX_INLINED = 4000;

/** A function whose usual path, which runs when every index is in range, is short and has no loop. */
interface Small {
  readonly size: number;
  readonly hasCheck: boolean;
  /** On the usual path. */
  readonly callees: readonly FunctionHandle[];
}

/** Bytes never change, so what they show serves every caller. */
const described = new WeakMap<EncodedBody, Small | undefined>();

/** Reads the callees of one function. */
export class Accessors {
  readonly #lifted = new Map<FunctionHandle, Func | undefined>();
  readonly #checks = new Map<FunctionHandle, number>();

  constructor(private readonly fn: Func) {}

  /** How many checks these blocks make through calls of small functions. */
  checksIn(blocks: readonly Block[]): number {
    return calleesIn(blocks).reduce((count, callee) => count + this.#checksOf(callee, MAX_DEPTH), 0);
  }

  /** Inlines the small calls in a loop, and theirs. With `cutsArms`, only a callee's usual blocks need be small. */
  inlineInto(header: Block, cutsArms: boolean): void {
    const { fn } = this;
    let room = MAX_INLINED;
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const loop = fn.get(loops).loopOf(header);
      if (loop?.header !== header) return;
      const bias = fn.get(branchBias);
      for (const call of callsIn(usualBlocks(fn, loop.blocks())).reverse()) {
        const callee = call.imm as FunctionHandle;
        const size = this.#describe(callee)?.size;
        if (size === undefined || (!cutsArms && size > MAX_INSTRUCTIONS)) continue;
        room -= size;
        if (room < 0) return;
        inlineCall(fn, call, this.#lift(callee) as Func, bias.count(call.block));
      }
    }
  }

  #checksOf(handle: FunctionHandle, depth: number): number {
    let count = this.#checks.get(handle);
    if (count !== undefined || depth === 0) return count ?? 0;
    const small = mayCheck(handle, depth) ? this.#describe(handle) : undefined;
    count = small?.hasCheck ? 1 : 0;
    for (const callee of small?.callees ?? []) count += this.#checksOf(callee, depth - 1);
    this.#checks.set(handle, count);
    return count;
  }

  #describe(handle: FunctionHandle): Small | undefined {
    const { body } = handle;
    if (body === undefined || handle === this.fn.handle) return undefined;
    if (body.kind !== "encoded") return body.instructionIdBound > MAX_BYTES ? undefined : describe(this.#lift(handle));
    if (body.bytes.length <= MAX_BYTES && !described.has(body)) described.set(body, describe(this.#lift(handle)));
    return described.get(body);
  }

  #lift(handle: FunctionHandle): Func | undefined {
    if (!this.#lifted.has(handle)) this.#lifted.set(handle, calleeOf(this.fn, { op: operators.call, imm: handle }));
    return this.#lifted.get(handle);
  }
}

/** What a function's outline allows, which spares lifting most callees. */
function mayCheck({ body }: FunctionHandle, depth: number): boolean {
  if (body?.kind !== "encoded") return body !== undefined;
  const { outline, bytes } = body;
  if (outline === undefined || bytes.length > MAX_BYTES) return false;
  if (outline.stopCount > 0) return true;
  if (depth === 1 || outline.loopDepth > 0 || bytes.length > MAX_WRAPPER_BYTES) return false;
  return body.references().some(({ entity }) => entity.kind === "function" && mayCheck(entity, depth - 1));
}

function describe(ir: Func | undefined): Small | undefined {
  if (ir === undefined) return undefined;
  const [forest, bias, all] = [ir.get(loops), ir.get(branchBias), ir.get(reversePostorder)];
  const usual = usualBlocks(ir, all);
  if (bias.isDeadEnd(ir.entry) || forest.isIrreducible || usual.some((block) => forest.loopOf(block))) return undefined;
  if (countInstructions(usual) > MAX_INSTRUCTIONS) return undefined;
  return { size: countInstructions(all), hasCheck: usual.length < all.length, callees: calleesIn(usual) };
}

/** The direct calls. */
function callsIn(blocks: readonly Block[]): Instruction[] {
  const calls: Instruction[] = [];
  for (const block of blocks) {
    for (let at = block.first; at !== undefined; at = at.next) {
      if (at.op.calls && at.imm.kind === "function") calls.push(at);
    }
  }
  return calls;
}

function calleesIn(blocks: readonly Block[]): FunctionHandle[] {
  return callsIn(blocks).map(({ imm }) => imm as FunctionHandle);
}
