// Safe languages reach their arrays through small functions, such as a typed array's `get`, whose checks and addresses
// must be seen to be moved. Those are inlined into the copy of a loop only.
import { branchBias, loops, reversePostorder } from "@reknit/analysis";
import type { Block, EncodedBody, Func, FunctionHandle, Instruction, Module } from "@reknit/ir-core";
import { inlineCall, removeRedundantParams } from "@reknit/transform";
import { usualBlocks } from "./cold-exits.js";
import type { Speculation } from "./speculation.js";

const MAX_BYTES = 1500;
/** For a function that only works out an index and hands it on. */
const MAX_WRAPPER_BYTES = 200;
const MAX_INSTRUCTIONS = 160;
const MAX_DEPTH = 3;
const MAX_INLINED = 4000;

/** A function whose usual path, which runs when every index is in range, is short. */
export interface Accessor {
  /** All its instructions. */
  readonly size: number;
  readonly hasCheck: boolean;
  /** These two are about the usual path. */
  readonly hasLoop: boolean;
  readonly callees: readonly FunctionHandle[];
}

/** Bytes never change, so what they show serves every caller. */
const described = new WeakMap<EncodedBody, Accessor | undefined>();

/** Without reading the callee: whether a call could be that of an accessor. */
export function isSmallCall({ op, imm }: Instruction): boolean {
  return op.calls && imm.kind === "function" && isSmall(imm);
}

/** How many checks these blocks make through calls of accessors without loops. */
export function checksInCallees({ module }: Func, blocks: readonly Block[]): number {
  const counts = new Map<FunctionHandle, number>();
  const countIn = (callees: readonly FunctionHandle[], depth: number): number =>
    callees.reduce((sum, callee) => {
      if (!counts.has(callee) && depth > 0) {
        const accessor = mayCheck(callee, depth) ? accessorOf(module, callee) : undefined;
        counts.set(
          callee,
          accessor === undefined || accessor.hasLoop
            ? 0
            : Number(accessor.hasCheck) + countIn(accessor.callees, depth - 1),
        );
      }
      return sum + (counts.get(callee) ?? 0);
    }, 0);
  return countIn(calleesIn(blocks), MAX_DEPTH);
}

/** Inlines the accessors on the loop's usual path that `isWanted` accepts, and theirs. */
export function inlineAccessors(
  speculation: Speculation,
  isWanted: (call: Instruction, accessor: Accessor) => boolean,
): void {
  const { fn, outer } = speculation;
  let room = MAX_INLINED;
  for (let depth = 0, revision = -1; depth < MAX_DEPTH && revision !== fn.revision; depth++) {
    revision = fn.revision;
    const bias = fn.get(branchBias);
    const calls = callsIn(usualBlocks(fn, speculation.root.blocks())).filter((call) => {
      const callee = call.imm as FunctionHandle;
      const accessor = callee.index === outer.handle.index ? undefined : accessorOf(fn.module, callee);
      if (accessor === undefined || accessor.size > room || !isWanted(call, accessor)) return false;
      room -= accessor.size;
      return true;
    });
    for (const call of calls.reverse()) {
      inlineCall(fn, call, fn.module.read(call.imm as FunctionHandle) as Func, bias.count(call.block));
      speculation.used.add("inlined");
    }
    fn.removeUnreachableBlocks();
  }
  threadFlags(speculation);
  removeRedundantParams(fn);
}

/** `a && b` often arrives as a flag that is 0 on one path and `b` on the other. This lets the first path skip the test. */
function threadFlags({ fn, root }: Speculation): void {
  const forest = fn.get(loops);
  for (const block of root.blocks()) {
    const { first, params, outgoing } = block;
    const isTestOfFlag = first?.op.name === "br_if" && params.length === 1 && first.args[0] === params[0];
    if (!isTestOfFlag || params[0].useCount > 1 || forest.loopOf(block)?.header === block) continue;
    for (const edge of block.incoming.slice()) {
      const flag = edge.args[0].instruction?.imm;
      if (flag?.kind !== "i32") continue;
      const { target, args } = outgoing[flag.value === 0 ? 1 : 0];
      fn.redirect(edge, target, args);
    }
  }
}

function isSmall({ body }: FunctionHandle): boolean {
  return body !== undefined && (body.kind === "encoded" ? body.bytes.length : body.instructionIdBound) <= MAX_BYTES;
}

function accessorOf(module: Module, handle: FunctionHandle): Accessor | undefined {
  const { body } = handle;
  if (body === undefined || !isSmall(handle)) return undefined;
  if (body.kind !== "encoded") return describe(body);
  if (!described.has(body)) described.set(body, describe(module.read(handle)));
  return described.get(body);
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

function describe(ir: Func | undefined): Accessor | undefined {
  if (ir === undefined) return undefined;
  const [forest, all] = [ir.get(loops), ir.get(reversePostorder)];
  const usual = usualBlocks(ir, all);
  const sizeOf = (blocks: readonly Block[]): number =>
    blocks.reduce((sum, block) => sum + block.instructions().length, 0);
  if (ir.get(branchBias).isDeadEnd(ir.entry) || forest.isIrreducible || sizeOf(usual) > MAX_INSTRUCTIONS)
    return undefined;
  const hasLoop = usual.some((block) => forest.loopOf(block));
  return { size: sizeOf(all), hasCheck: usual.length < all.length, hasLoop, callees: calleesIn(usual) };
}

/** The direct calls. */
function callsIn(blocks: readonly Block[]): Instruction[] {
  return blocks.flatMap((block) => block.instructions().filter(({ op, imm }) => op.calls && imm.kind === "function"));
}

function calleesIn(blocks: readonly Block[]): FunctionHandle[] {
  return callsIn(blocks).map(({ imm }) => imm as FunctionHandle);
}
