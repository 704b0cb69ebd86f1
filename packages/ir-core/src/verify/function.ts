// The invariants of a function:
//
//  1. The entry block has the function's parameters, and no edge enters it.
//  2. Every block ends with a terminator, and has no other.
//  3. Every edge leads to a block of this function, with one argument of the right type for each parameter.
//  4. Every operand is defined in this function, at a point that dominates its use. An edge's outputs are used only
//     as arguments of that edge. Dominance is not asked of unreachable blocks.
//  5. Every instruction has the operands, results, edges and immediate that its operator calls for.
//  6. Weights are finite and not negative, one for each edge or for each arm of a select.
import { InvariantError } from "../errors.js";
import { type DominatorTree, dominators } from "../graph/dominator-tree.js";
import type { Func } from "../graph/function.js";
import type { Block, Instruction, User, Value } from "../graph/nodes.js";
import { displayName, printable } from "../module/entities.js";
import { instructionFault, typeMismatch } from "./instruction.js";

/** The IR breaks one of its invariants at `node`. */
export class VerifyError extends InvariantError {
  override readonly name: string = "VerifyError";

  constructor(
    fn: Func,
    readonly node: Instruction | Block,
    readonly reason: string,
  ) {
    const block = node.kind === "block" ? node : node.block;
    super(`invalid IR in ${displayName(fn.handle)}, block ${printable(block.name ?? `b${block.id}`)}: ${reason}`);
  }
}

/** Throws `VerifyError` at the first broken invariant. */
export function verifyFunction(fn: Func): void {
  const blocks = fn.blocks();
  const own = new Array<Block | undefined>(fn.blockIdBound);
  for (const block of blocks) own[block.id] = block;
  const positions = verifyShape(fn, blocks, own);
  const scope: Scope = { own, positions, tree: fn.get(dominators) };
  for (const block of blocks) {
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      let fault = operandFault(scope, instruction, instruction) ?? instructionFault(fn, instruction);
      for (const edge of instruction.edges) {
        fault ??= operandFault(scope, instruction, edge);
        const expected = edge.target.params.map((param) => param.type);
        fault ??= typeMismatch(fn.module, `edge ${edge.index}`, edge.args, expected);
      }
      if (fault !== undefined) throw new VerifyError(fn, instruction, `${instruction.op.name}: ${fault}`);
    }
  }
}

interface Scope {
  readonly own: readonly (Block | undefined)[];
  /** By instruction id: its place in its block. */
  readonly positions: Int32Array;
  readonly tree: DominatorTree;
}

function verifyShape(fn: Func, blocks: readonly Block[], own: Scope["own"]): Int32Array {
  const { entry, handle } = fn;
  if (entry.incoming.length > 0) {
    throw new VerifyError(fn, entry.incoming[0].instruction, "an edge enters the entry block");
  }
  const { params } = handle.type;
  if (entry.params.length !== params.length || entry.params.some((param) => param.type !== params[param.index])) {
    throw new VerifyError(fn, entry, "the entry block's parameters are not the function's");
  }
  const positions = new Int32Array(fn.instructionIdBound);
  for (const block of blocks) {
    let position = 0;
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      positions[instruction.id] = position++;
      if (instruction.isTerminator && instruction.next !== undefined) {
        throw new VerifyError(fn, instruction.next, `${instruction.next.op.name} follows the block's terminator`);
      }
    }
    if (!block.last?.isTerminator) throw new VerifyError(fn, block, "the block has no terminator");
    for (const edge of block.outgoing) {
      if (own[edge.target.id] === edge.target) continue;
      throw new VerifyError(fn, edge.instruction, `edge ${edge.index} leads to a block that is not in the function`);
    }
  }
  return positions;
}

function operandFault(scope: Scope, at: Instruction, user: User): string | undefined {
  for (let index = 0; index < user.args.length; index++) {
    const value = user.args[index];
    const fault = availabilityFault(scope, at, user, value);
    if (fault !== undefined) return `%${printable(value.name ?? String(value.id))} ${fault}`;
  }
  return undefined;
}

function availabilityFault(scope: Scope, at: Instruction, user: User, value: Value): string | undefined {
  const { definition, block } = value;
  if (definition.kind === "edge") return definition === user ? undefined : "is used outside the edge that defines it";
  const exists = definition.kind === "block" ? definition.params[value.index] === value : !definition.isRemoved;
  if (!exists || scope.own[block.id] !== block) return "is not defined in the function";
  if (scope.tree.position(at.block) < 0) return undefined;
  const dominates =
    block === at.block
      ? definition.kind === "block" || scope.positions[definition.id] < scope.positions[at.id]
      : scope.tree.dominates(block, at.block);
  return dominates ? undefined : "is not defined on every path to this use";
}
