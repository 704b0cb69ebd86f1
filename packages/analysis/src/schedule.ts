// Where an engine computes each value. Some keep the order of the code. Others, such as Cranelift and the V8 of Node 20,
// reduce the code, sink a pure instruction to just before its first use, past any call, and then hoist it out of each
// loop in which it is invariant.
import {
  type Block,
  dominators,
  type Edge,
  type Func,
  type Instruction,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";
import { isWorthALocal } from "./code-size.js";
import { loops } from "./loops.js";
import { isMovable, type ReducedCode, reducedCode } from "./reduced-code.js";

export interface InstructionSchedule extends Pick<ReducedCode, "takes" | "leaderOf"> {
  /** What runs in the block, from last to first, without the constants that take no room. */
  backwards(block: Block): readonly Instruction[];
  /** The block that computes a leader. */
  blockOf(value: Value): Block;
}

/** Past this many steps up the dominator tree, instructions stay where they are. */
const MAX_STEPS = 4_000_000;

/** The arguments that an edge has to pass. */
export function passedOn(edge: Edge, code: Pick<ReducedCode, "takes" | "leaderOf">): readonly Value[] {
  const { args, target } = edge;
  if (args.length === 0) return args;
  if (!code.takes(edge)) return [];
  for (const param of target.params) {
    if (code.leaderOf(param) === undefined) return args.filter((_, index) => code.leaderOf(target.params[index]));
  }
  return args;
}

export function writtenSchedule(fn: Func): InstructionSchedule {
  /** By value id. */
  const isRepeated = new Uint8Array(fn.valueIdBound);
  for (const block of fn.blocks()) {
    for (let at = block.first; at !== undefined; at = at.next) {
      if (at.isConstant && !hasLocal(at)) isRepeated[at.results[0].id] = 1;
    }
  }
  return {
    backwards(block) {
      const order: Instruction[] = [];
      for (let at = block.last; at !== undefined; at = at.previous) {
        if (!at.isConstant || at.op.callsRuntime || isRepeated[at.results[0].id] === 0) order.push(at);
      }
      return order;
    },
    blockOf: ({ block }) => block,
    takes: () => true,
    leaderOf: (value) => (isRepeated[value.id] === 1 ? undefined : value),
  };
}

function hasLocal(constant: Instruction): boolean {
  const [value] = constant.results;
  if (!isWorthALocal(constant, value.useCount)) return false;
  return isWorthALocal(constant, [...value.uses()].filter(({ user }) => user.kind === "instruction").length);
}

export function lateSchedule(fn: Func): InstructionSchedule {
  const [tree, forest, code] = [fn.get(dominators), fn.get(loops), fn.get(reducedCode)];
  const earliest = earliestBlocks(fn, code);
  const isDropped = (at: Instruction): boolean => {
    if (at.results.length !== 1) return false;
    const leader = code.leaderOf(at.results[0]);
    return leader === undefined ? isMovable(at) : leader !== at.results[0];
  };
  /** By instruction id: the instruction that stays, before which it runs. */
  const anchors = new Array<Instruction | undefined>(fn.instructionIdBound).fill(undefined);
  /** By the id of an anchor, from last to first. */
  const sunk = new Array<Instruction[] | undefined>(fn.instructionIdBound).fill(undefined);
  const ranks = new Int32Array(fn.instructionIdBound);
  let [rank, steps] = [0, 0];
  const beforeBoth = (a: Instruction, b: Instruction): Instruction => {
    if (a.block === b.block) return ranks[a.id] > ranks[b.id] ? a : b;
    const block = tree.commonDominator(a.block, b.block) as Block;
    steps += tree.depth(a.block) - tree.depth(block);
    return block === a.block ? a : block === b.block ? b : block.terminator;
  };
  const note = (value: Value, anchor: Instruction): void => {
    const instruction = code.leaderOf(value)?.instruction;
    if (instruction === undefined || !isMovable(instruction) || steps > MAX_STEPS) return;
    anchors[instruction.id] = beforeBoth(anchors[instruction.id] ?? anchor, anchor);
  };
  const outOfLoops = (anchor: Instruction, definingBlock: Block): Instruction => {
    let result = anchor;
    for (
      let loop = forest.loopOf(result.block);
      loop?.contains(definingBlock) === false;
      loop = forest.loopOf(result.block)
    ) {
      result = (tree.parent(loop.header) as Block).terminator;
      steps++;
    }
    return result;
  };
  for (const block of fn.get(reversePostorder).toReversed()) {
    if (!code.reaches(block)) continue;
    for (let at = block.last; at !== undefined; at = at.previous) {
      if (isDropped(at)) continue;
      ranks[at.id] = rank++;
      const wanted = steps > MAX_STEPS ? undefined : anchors[at.id];
      const anchor = wanted && outOfLoops(wanted, earliest[at.results[0].id] as Block);
      anchors[at.id] = anchor;
      if (anchor !== undefined) {
        sunk[anchor.id] ??= [];
        sunk[anchor.id]?.push(at);
      }
      for (const arg of at.args) note(arg, anchor ?? at);
      for (const edge of at.edges) for (const arg of passedOn(edge, code)) note(arg, at);
    }
  }
  return {
    backwards(block) {
      const order: Instruction[] = [];
      for (let at = code.reaches(block) ? block.last : undefined; at !== undefined; at = at.previous) {
        if (anchors[at.id] !== undefined || isDropped(at)) continue;
        order.push(at);
        const before = sunk[at.id];
        if (before !== undefined) for (const each of before) order.push(each);
      }
      return order;
    },
    blockOf: ({ instruction, block }) => (instruction && anchors[instruction.id]?.block) ?? block,
    takes: (edge) => code.takes(edge),
    leaderOf: (value) => code.leaderOf(value),
  };
}

/** By value id, for the result of a movable instruction: the highest block in which all its operands are known. */
function earliestBlocks(fn: Func, code: ReducedCode): (Block | undefined)[] {
  const tree = fn.get(dominators);
  const earliest = new Array<Block | undefined>(fn.valueIdBound).fill(undefined);
  for (const block of tree.preorder) {
    for (let at = block.first; at !== undefined; at = at.next) {
      if (!isMovable(at) || code.leaderOf(at.results[0]) !== at.results[0]) continue;
      let lowest = fn.entry;
      for (const arg of at.args) {
        const leader = code.leaderOf(arg);
        const definingBlock = leader && (earliest[leader.id] ?? leader.block);
        if (definingBlock !== undefined && tree.depth(definingBlock) > tree.depth(lowest)) lowest = definingBlock;
      }
      earliest[at.results[0].id] = lowest;
    }
  }
  return earliest;
}
