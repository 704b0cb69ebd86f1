import { branchBias } from "@reknit/analysis";
import {
  type Block,
  type Callee,
  callOperator,
  type Edge,
  type Func,
  type FunctionHandle,
  type Immediate,
  type Instruction,
  InvariantError,
  type Operator,
  operators,
  reversePostorder,
  type Successor,
  UnsupportedError,
  type Value,
} from "@reknit/ir-core";
import { cloneBlocks } from "./clone.js";

/** The IR of the function that a direct call names, or undefined if that is an import or cannot be lifted. */
export function calleeOf(fn: Func, { op, imm }: Pick<Instruction, "op" | "imm">): Func | undefined {
  if (!op.calls || imm.kind !== "function" || imm.body === undefined) return undefined;
  try {
    return fn.module.lift(imm);
  } catch (error) {
    if (error instanceof UnsupportedError) return undefined;
    throw error;
  }
}

/**
 * Replaces a direct call, with handlers or without, or a tail call, with a copy of the callee, and returns the blocks of
 * that copy. `callee` comes from `calleeOf`, and may serve many calls. What follows the call moves to a new block, so
 * inline the calls of a long block from last to first. With a profile, the copy's counts are scaled to `count`, which is
 * how often the call ran: give it to spare an analysis of the whole function.
 */
export function inlineCall(fn: Func, call: Instruction, callee: Func, count?: number): Block[] {
  if (!call.op.calls || call.imm !== callee.handle || callee === fn) {
    throw new InvariantError("inlineCall needs a direct call, and separate IR for its callee");
  }
  const calls = fn.entryCount === undefined ? undefined : (count ?? fn.get(branchBias).count(call.block));
  const continuation = call.op.ends === "always" ? undefined : makeContinuation(fn, call);
  const copy = cloneBlocks(fn, callee.get(reversePostorder), call.block, call);
  const blocks = [...copy.blocks.values()];
  if (calls !== undefined) scaleWeights(fn, blocks, callee.entryCount ? calls / callee.entryCount : undefined);
  const handlers = call.edges.slice(1);
  if (continuation !== undefined) for (const block of blocks) leaveThrough(fn, block, continuation);
  const added = handlers.length === 0 ? [] : blocks.flatMap((block) => addHandlers(fn, block, handlers));
  fn.before(call).br(copy.block(callee.entry), call.args);
  fn.remove(call);
  return blocks.concat(added);
}

/** Without a factor the weights go, since a hint's ratio must not be taken for a count. */
function scaleWeights(fn: Func, blocks: readonly Block[], factor: number | undefined): void {
  // Counts that contradict each other would otherwise multiply without bound, level by level.
  const scale = (weight: number): number => Math.min(Math.ceil(weight * (factor ?? 0)), Number.MAX_SAFE_INTEGER);
  for (const instruction of blocks.flatMap((block) => block.instructions())) {
    if (instruction.weights === undefined) continue;
    fn.setWeights(instruction, factor === undefined ? undefined : instruction.weights.map(scale));
  }
}

/**
 * Tests an indirect call's index, and calls `callee` directly where it is `index`. The caller must know that the table
 * holds that function there, with the call's type. Gives the direct call, and the indirect one that takes the rest.
 */
export function promoteCall(
  fn: Func,
  call: Instruction,
  index: number,
  callee: FunctionHandle,
  weights?: readonly [number, number],
): { direct: Instruction; indirect: Instruction } {
  const { op, args, imm } = call;
  if (imm.kind !== "indirect") throw new InvariantError("promoteCall needs an indirect call");
  const isTail = op.ends === "always";
  const continuation = isTail ? undefined : makeContinuation(fn, call);
  const handlers = call.edges.slice(1).map(successorLike);
  const emit = (operator: Operator, operands: readonly Value[], target: Immediate): Instruction => {
    const cursor = fn.atEnd(fn.addBlock(call.block));
    cursor.offset = call.offset;
    if (continuation === undefined) return cursor.emit(operator, operands, target);
    if (handlers.length > 0) {
      return cursor.emit(operator, operands, target, [
        { target: continuation, args: (outputs) => outputs },
        ...handlers,
      ]);
    }
    const made = cursor.emit(operator, operands, target);
    cursor.br(continuation, made.results);
    return made;
  };
  const indirect = emit(op, args, { kind: "indirect", type: imm.type, table: imm.table });
  const direct = emit(isTail ? operators.return_call : operators.call, args.slice(0, -1), callee);
  const cursor = fn.before(call);
  const { addressType } = imm.table;
  const isExpected = cursor.op(`${addressType}.eq`, [args[args.length - 1], cursor[addressType](index)]);
  cursor.brIf(isExpected, direct.block, indirect.block, weights);
  fn.remove(call);
  return { direct, indirect };
}

/** A block that takes the call's results as parameters and goes on as the call did. The call is left last in its own. */
function makeContinuation(fn: Func, call: Instruction): Block {
  if (call.next !== undefined) {
    const rest = fn.splitBefore(call.next);
    fn.remove(call.block.terminator);
    for (const result of call.results) fn.replaceAllUses(result, fn.addParam(rest, result.type));
    return rest;
  }
  const [returning] = call.edges;
  const rest = fn.addBlock(call.block);
  const results = returning.outputs.map((output) => fn.addParam(rest, output.type));
  fn.atEnd(rest).br(returning.target, argsWith(returning, results));
  return rest;
}

function argsWith(edge: Edge, outputs: readonly Value[]): Value[] {
  return edge.args.map((arg) => (arg.definition === edge ? outputs[arg.index] : arg));
}

function successorLike(edge: Edge): Successor {
  return { target: edge.target, tag: edge.tag, args: (outputs) => argsWith(edge, outputs) };
}

function leaveThrough(fn: Func, { terminator }: Block, continuation: Block): void {
  const { op, args, imm } = terminator;
  const isTailCall = op.calls && op.ends === "always";
  if (op.name !== "return" && !isTailCall) return;
  const cursor = fn.before(terminator);
  cursor.br(continuation, isTailCall ? cursor.emit(callOperator(imm as Callee), args, imm).results : args);
  fn.remove(terminator);
}

/** Sends what the block's calls and throws do not catch to these handlers, and returns the blocks that this took. */
function addHandlers(fn: Func, block: Block, handlers: readonly Edge[]): Block[] {
  const added: Block[] = [];
  for (const instruction of block.instructions().reverse()) {
    const { op, args, imm, edges } = instruction;
    if (!(op.calls || op.throws) || edges.some((edge) => edge.isHandler && edge.tag === undefined)) continue;
    const successors = [...edges, ...handlers].map(successorLike);
    if (!instruction.isTerminator) {
      const rest = makeContinuation(fn, instruction);
      successors.unshift({ target: rest, args: (outputs) => outputs });
      added.push(rest);
    }
    fn.before(instruction).emit(op, args, imm, successors);
    fn.remove(instruction);
  }
  return added;
}
