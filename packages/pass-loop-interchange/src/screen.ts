// The cheap look at a nest, before anything is copied. Most loops of a real module end here.
import { effects, induction, type Loop, loops, type Polynomial } from "@reknit/analysis";
import { type Block, dominators, type Func, type Instruction, type Value } from "@reknit/ir-core";
import { isSmallCall } from "./prepare/inline.js";
import { placeOf, Refusal } from "./refusal.js";

const MAX_BLOCKS = 300;
const MAX_INSTRUCTIONS = 3000;
const MAX_DEPTH = 10;
const MAX_DOMINATORS = 32;
/** From this stride on, a loop wastes at least half of each cache line. */
const FAR_BYTES = 32n;

const PLAIN_OPERATORS = new Set(["br", "br_if", "br_table", "global.get", "global.set", "memory.size"]);
const DIVISION = /^i(?:32|64)\.(?:div|rem)_/;

export function instructionsOf(loop: Loop): Instruction[] {
  return loop.blocks().flatMap((block) => block.instructions());
}

export function isAccess({ op }: Instruction): boolean {
  return op.accessBytes > 0 && !op.atomic;
}

export function isDivision({ op }: Instruction): boolean {
  return DIVISION.test(op.name);
}

/** Whether it can be dropped, repeated or moved at will. */
export function isPure(fn: Func, instruction: Instruction): boolean {
  return instruction.op.pure || (!instruction.isTerminator && fn.get(effects).of(instruction).isPure);
}

/** An allow-list: an operator that this pass has never heard of is refused. */
export function checkOperation(fn: Func, instruction: Instruction): void {
  const { op } = instruction;
  if (op.pure || PLAIN_OPERATORS.has(op.name) || isAccess(instruction) || isDivision(instruction)) return;
  if (isPure(fn, instruction)) return;
  if (op.calls) throw new Refusal("call", placeOf(instruction));
  if (!op.traps.includes("invalid-conversion")) throw new Refusal("side-effect", placeOf(instruction));
  if (!fn.module.assumptions.trapsNeverHappen) throw new Refusal("may-trap", placeOf(instruction));
}

export function checkShape(root: Loop): Instruction[] {
  if (root.blockCount > MAX_BLOCKS) throw new Refusal("too-large");
  if (root.isIrreducible) throw new Refusal("irregular-flow");
  const instructions = instructionsOf(root);
  if (instructions.length > MAX_INSTRUCTIONS) throw new Refusal("too-large");
  return instructions;
}

/** Refuses a loop unless moving it inward might pay and might be allowed. Edits nothing. */
export function screen(fn: Func, root: Loop, isForced: boolean): void {
  const instructions = checkShape(root);
  const forest = fn.get(loops);
  if (root.blocks().some((block) => (forest.loopOf(block)?.depth ?? 0) - root.depth >= MAX_DEPTH))
    throw new Refusal("too-large");
  for (const instruction of instructions) if (!instruction.op.calls) checkOperation(fn, instruction);
  for (const instruction of instructions) {
    if (instruction.op.calls && !isSmallCall(instruction)) checkOperation(fn, instruction);
  }
  const inner = instructions.filter((instruction) => forest.loopOf(instruction.block) !== root);
  const verdicts = inner.flatMap((instruction) => {
    const indices = isAccess(instruction) ? instruction.args.slice(0, 1) : instruction.op.calls ? instruction.args : [];
    return indices
      .filter(({ type }) => type === "i32" || type === "i64")
      .map((index) => walkOf(fn, root, instruction, index));
  });
  if (!isForced && !verdicts.includes("across"))
    throw new Refusal(verdicts.includes("scattered") ? "irregular-address" : "already-in-order");
  if (isFallback(fn, root.header)) throw new Refusal("already-versioned");
}

/** `across` if an inner loop takes long steps through memory where the root takes shorter ones. */
function walkOf(fn: Func, root: Loop, user: Instruction, index: Value): "along" | "across" | "scattered" {
  const address = fn.get(induction).of(index);
  const strideIn = (loop: Loop): bigint => {
    const stride = estimateStride(fn, address, loop);
    return stride < 0n ? -stride : stride;
  };
  const outer = strideIn(root);
  if (outer === 0n) return "along";
  // A call's argument may count elements, not bytes.
  const far = user.op.calls ? 4n : FAR_BYTES;
  let loop = fn.get(loops).loopOf(user.block);
  const isLoaded = address.leaves.some(
    (leaf) => leaf.kind === "value" && !loop?.isInvariant(leaf.value) && leaf.value.instruction?.op.accessBytes,
  );
  for (; loop !== undefined && loop !== root; loop = loop.parent) {
    const inner = strideIn(loop);
    // Where the inner loop starts at the outer counter, the outer loop seems to walk down the diagonal.
    if (inner >= far && inner !== outer && inner + FAR_BYTES > outer) return "across";
    if (inner > 0n && !isShort(fn, loop)) break;
  }
  return isLoaded && outer < FAR_BYTES ? "scattered" : "along";
}

/** A loop over a pixel's channels, say. */
function isShort(fn: Func, { exits }: Loop): boolean {
  return exits.some((exit) => (fn.get(induction).exitCount(exit)?.backEdges.constant ?? FAR_BYTES) < FAR_BYTES);
}

const MAX_ESTIMATE_DEPTH = 4;

/** Looks through what hides a counter before the nest is prepared: clamps, merges and steps loaded in the loop. */
function estimateStride(fn: Func, address: Polynomial, loop: Loop): bigint {
  const integers = fn.get(induction);
  const forest = fn.get(loops);
  const known = [new Map<Value, bigint>(), new Map<Value, bigint>()];
  const evaluate = (polynomial: Polynomial, step: number, depth: number): bigint =>
    polynomial.evaluate((leaf) => {
      if (leaf.kind === "iteration") return leaf.loop.header === loop.header ? BigInt(16 + 16 * step) : 16n;
      if (leaf.kind !== "value" || loop.isInvariant(leaf.value) || depth === MAX_ESTIMATE_DEPTH) return 1000n;
      const result = known[step].get(leaf.value) ?? follow(leaf.value, step, depth + 1);
      known[step].set(leaf.value, result);
      return result;
    });
  const follow = (value: Value, step: number, depth: number): bigint => {
    const inside = (arg: Value): bigint => evaluate(integers.of(arg), step, depth);
    const { definition } = value;
    if (definition.kind === "instruction") {
      const isThrough = definition.op.name === "select" || isDivision(definition);
      const arm = isThrough ? definition.args.slice(0, 2).find((arg) => integers.of(arg).variesIn(loop)) : undefined;
      return arm === undefined ? 1000n : inside(arm);
    }
    if (definition.kind === "edge") return 1000n;
    const owner = forest.loopOf(definition);
    if (owner?.header !== definition)
      return BigInt(Math.max(...definition.incoming.map((edge) => Number(inside(edge.args[value.index])))));
    const start = inside(owner.entries[0].args[value.index]);
    const increment = integers.of(owner.backEdges[0].args[value.index]).minus(integers.of(value));
    const isStep = !increment.leaves.some((leaf) => leaf.kind === "value" && leaf.value === value);
    return owner === loop && isStep ? start + BigInt(16 * step) * increment.evaluate() : start;
  };
  const distance = evaluate(address, 1, 0) - evaluate(address, 0, 0);
  return (distance + (distance < 0n ? -15n : 15n)) / 16n;
}

/** A guard's mark does not survive encoding, but few other branches around a loop ask for the memory's size. */
function isFallback(fn: Func, header: Block): boolean {
  const tree = fn.get(dominators);
  let block: Block | undefined = header;
  for (let steps = 0; block !== undefined && steps < MAX_DOMINATORS; steps++, block = tree.parent(block)) {
    const here = block;
    const entries = here.incoming.filter((edge) => !tree.dominates(here, edge.block));
    const failsGuard = ({ instruction, index }: (typeof entries)[number]): boolean =>
      instruction.isGuard ? index === 1 : instruction.op.name === "br_if" && checksMemorySize(instruction.args[0]);
    if (entries.some(failsGuard) && entries.every(({ instruction }) => instruction.op.name === "br_if")) return true;
  }
  return false;
}

function checksMemorySize(test: Value): boolean {
  const seen = new Set([test]);
  let isConjunction = false;
  for (const { instruction } of seen) {
    if (instruction?.op.name === "memory.size") return isConjunction;
    if (seen.size > 500) break;
    isConjunction ||= instruction?.op.name === "i32.and";
    if (instruction?.op.pure) for (const arg of instruction.args) seen.add(arg);
  }
  return false;
}
