// Which way branches go: from their weights, which a profile or a hint gives, and otherwise from where they lead.
import {
  type Block,
  defineAnalysis,
  type Edge,
  type Func,
  type FunctionHandle,
  type Instruction,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";
import { effectsIn } from "./effects/oracle.js";

/** The likeliest way of a branch or a select. */
export interface Bias {
  /** The position of the edge; for a select, 0 for its first operand and 1 for its second. */
  readonly index: number;
  /** An estimate. A few counts that all agree give less than many. */
  readonly probability: number;
  readonly source: "profile" | "hint" | "guard" | "dead-end";
}

/** What is known of the ways that control takes through a function. */
export interface BranchBias {
  /** Undefined if nothing is known, or the instruction makes no choice. */
  of(instruction: Instruction): Bias | undefined;
  /** Whether every path from the block soon ends in a trap, a throw or a call that never returns. */
  isDeadEnd(block: Block): boolean;
  /** Whether the block runs only after some guard has failed. */
  isFallback(block: Block): boolean;
  /** How often the block ran, if a profile says. Both versions behind a guard have the original's count. */
  count(block: Block): number | undefined;
}

/** For a way whose alternatives are all failures. */
const NEARLY_CERTAIN = 0.9999;
const MAX_BYTES = { failure: 512, wrapper: 48 };
const MAX_WRAPPERS = 2;

/** The bias of a function's branches and selects, and the counts of its blocks. */
export const branchBias = defineAnalysis({
  name: "branch-bias",
  dependsOn: "code",
  compute(fn): BranchBias {
    const deadEnds = findDeadEnds(fn);
    const usual = reachWithoutFallbacks(fn);
    const counts = fn.entryCount === undefined ? undefined : countBlocks(fn, fn.entryCount);
    const isDeadEnd = (block: Block): boolean => deadEnds[block.id] === 1;
    return {
      of: (instruction) => weighedBias(instruction, counts !== undefined, assumedBias(instruction, isDeadEnd)),
      isDeadEnd,
      isFallback: (block) => usual[block.id] === 0,
      count: (block) => counts?.[block.id],
    };
  },
});

function assumedBias({ op, edges, isGuard }: Instruction, isDeadEnd: (block: Block) => boolean): Bias | undefined {
  if (isGuard) return { index: 0, probability: NEARLY_CERTAIN, source: "guard" };
  if (op.name !== "br_if" && op.name !== "br_table") return undefined;
  const alive = edges.filter((edge) => !isDeadEnd(edge.target));
  return alive.length === 1 ? { index: alive[0].index, probability: NEARLY_CERTAIN, source: "dead-end" } : undefined;
}

const CHOICES: ReadonlySet<string> = new Set(["br_if", "br_table", "select", "select_typed"]);

function weighedBias({ op, weights }: Instruction, areCounts: boolean, assumed: Bias | undefined): Bias | undefined {
  if (weights === undefined || !CHOICES.has(op.name)) return assumed;
  const total = sum(weights);
  if (total === 0 || assumed?.source === "guard") return assumed;
  const index = weights.reduce((best, weight, position) => (weight > weights[best] ? position : best), 0);
  if (!areCounts) return { index, probability: weights[index] / total, source: "hint" };
  const probability = (weights[index] + 0.5) / (total + 1);
  const isConfirmed = assumed?.index === index && weights[index] === total && assumed.probability > probability;
  return isConfirmed ? assumed : { index, probability, source: "profile" };
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

const isUsed = ({ useCount }: Value): boolean => useCount > 0;

/** Reading a callee is dear, so only one that looks like a failure routine, or a wrapper of one, is read. */
function mayStop({ body }: FunctionHandle, depth = MAX_WRAPPERS): boolean {
  if (body?.kind !== "encoded") return body !== undefined;
  const { outline, bytes } = body;
  if (outline === undefined || bytes.length > MAX_BYTES.failure) return false;
  if (outline.stopCount > 0 || (outline.loopDepth > 0 && outline.choiceCount === 0)) return true;
  if (depth === 0 || bytes.length > MAX_BYTES.wrapper) return false;
  return outline.calls.some(({ callee }) => callee.kind === "function" && mayStop(callee, depth - 1));
}

function findDeadEnds(fn: Func): Uint8Array {
  const oracle = effectsIn(fn.module);
  const isDead = new Uint8Array(fn.blockIdBound);
  // A call whose result is used is expected back, so its callee need not be read.
  const stops = ({ op, imm, results }: Instruction): boolean =>
    op.throws ||
    op.name === "unreachable" ||
    (op.calls && imm.kind === "function" && !results.some(isUsed) && mayStop(imm) && oracle.neverReturns(imm));
  // Successors come first, except around a cycle, which may do any amount of work before it ends.
  for (const block of fn.get(reversePostorder).toReversed()) {
    let dead = block.outgoing.length > 0 && block.outgoing.every((edge) => isDead[edge.target.id] === 1);
    for (let at = block.last; at !== undefined && !dead; at = at.previous) dead = stops(at);
    isDead[block.id] = dead ? 1 : 0;
  }
  return isDead;
}

function reachWithoutFallbacks(fn: Func): Uint8Array {
  const reached = new Uint8Array(fn.blockIdBound);
  const pending = [fn.entry];
  for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
    if (reached[block.id] === 1) continue;
    reached[block.id] = 1;
    for (const edge of block.outgoing) if (edge.index === 0 || !edge.instruction.isGuard) pending.push(edge.target);
  }
  return reached;
}

/**
 * A block that ends in a counted branch has that branch's total. The others get what flows in, and a second sweep adds
 * what flows around loops: each loop that can be left has a counted branch to stop it from piling up.
 */
function countBlocks(fn: Func, entryCount: number): Float64Array {
  const counts = new Float64Array(fn.blockIdBound);
  const isCounted = ({ weights, isGuard }: Instruction): boolean => weights !== undefined && !isGuard;
  const flow = ({ instruction, block, index, isHandler }: Edge): number => {
    if (isCounted(instruction)) return instruction.weights?.[index] ?? 0;
    if (instruction.isGuard || instruction.op.calls) return index === 0 ? counts[block.id] : 0;
    return isHandler ? 0 : counts[block.id] / instruction.edges.length;
  };
  for (let sweep = 0; sweep < 2; sweep++) {
    for (const block of fn.get(reversePostorder)) {
      const { terminator, incoming } = block;
      if (isCounted(terminator)) counts[block.id] = sum(terminator.weights ?? []);
      else counts[block.id] = block === fn.entry ? entryCount : sum(incoming.map(flow));
    }
  }
  return counts;
}
