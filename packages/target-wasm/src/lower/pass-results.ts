// Hands a value to a join on the stack, as the result of its scope, where that is shorter than a variable:
//
//   if  a, set x  else  b, set x  end  get x        if (result)  a  else  b  end
//
// When both ways out of a branch do nothing else, it becomes a `select`.
import { isRefType, operators } from "@reknit/ir-core";
import { biasOf, endWithJump, type Graph, type Jump, NONE, type Node, redirect, type Variable } from "./graph.js";
import { skipEmptyNodes } from "./simplify.js";
import { ACCESS_SIZE } from "./sizes.js";
import { lastEmptyStack } from "./stack-depth.js";
import {
  APPLY,
  canBeCaught,
  GET,
  GET_LAST,
  isGet,
  kindOf,
  NUMBER,
  operandOf,
  operatorOf,
  popCount,
  pushCount,
  RUN,
  SET,
  type Step,
  step,
  TEE,
  touches,
} from "./steps.js";
import { parallelCopy } from "./write-copies.js";

/** How many steps a value may wait on the stack, and how many variables are tried for each join. */
const MAX_WAIT = 64;
const MAX_CANDIDATES = 3;

/** A carried value needs a `drop` after the `br_if`, or an `else`. */
const CARRY_SIZE = 1;
/** A jump that cannot carry the value goes through a node that reads it, which needs a scope and a jump. */
const READER_SIZE = 5;
const IMPOSSIBLE = -(2 ** 28);

/** Returns the order with the nodes that this has added, and without those that it has emptied. */
export function passResults(graph: Graph, order: Node[]): Node[] {
  const passer = new ResultPasser(graph);
  const isPlaced = new Uint8Array(graph.nodes.length);
  for (const node of order) {
    if (node.incoming.length > 1 && node.incoming.every((jump) => isPlaced[jump.from.id] === 1)) passer.visit(node);
    isPlaced[node.id] = 1;
  }
  const { readers } = passer;
  if (!passer.hasEmptied && readers.size === 0) return order;
  skipEmptyNodes(graph);
  const all = readers.size === 0 ? order : order.flatMap((node) => [node, ...(readers.get(node) ?? [])]);
  return all.filter((node) => node.incoming.length > 0 || node === graph.entry || node === graph.exit);
}

class ResultPasser {
  hasEmptied = false;
  /** The added nodes, by the node that they follow. */
  readonly readers = new Map<Node, Node[]>();

  constructor(private readonly graph: Graph) {}

  visit(join: Node): void {
    if (join.catches !== undefined) return;
    if (join !== this.graph.exit && !this.isWrapped(join)) {
      let best: Variable | undefined;
      let bestGain = -1;
      for (const variable of this.candidates(join)) {
        let gain = this.gainOnEntry(join, variable);
        for (const jump of join.incoming) gain += this.gainOnJump(jump, variable);
        if (gain > bestGain) [best, bestGain] = [variable, gain];
      }
      if (best !== undefined) this.pass(join, best);
    }
    if (join.takes.length !== 1) return;
    for (const { from, to } of join.incoming) if (to === join) this.carryInstead(from, join);
  }

  /** The scope that picks a node's handlers must open on an empty stack, and can hand on only one value. */
  private isWrapped(node: Node): boolean {
    return node.throws && this.graph.hasHandlers;
  }

  /** Variables that a predecessor sets for the join's sake. */
  private candidates({ incoming }: Node): Variable[] {
    const found: Variable[] = [];
    const add = (variable: Variable): void => {
      if (found.length < MAX_CANDIDATES && !found.includes(variable)) found.push(variable);
    };
    for (const { from } of incoming) {
      if (from.ending !== "jump") continue;
      const { code } = from;
      for (let index = code.length - 1; index >= Math.max(0, code.length - MAX_WAIT / 4); index--) {
        if (kindOf(code[index]) === SET && this.finalSet(from, operandOf(code[index])) === index)
          add(operandOf(code[index]));
      }
    }
    return found;
  }

  /** The `SET` whose value could stay on the stack until the node ends, or -1. */
  private finalSet({ code, handlers }: Node, variable: Variable): number {
    const { instructions } = this.graph;
    let depth = 0;
    for (let index = code.length - 1; index >= Math.max(0, code.length - MAX_WAIT); index--) {
      if (touches(code[index], variable)) return kindOf(code[index]) === SET && depth === 0 ? index : -1;
      const op = handlers.length > 0 ? operatorOf(code[index], instructions) : undefined;
      if (op !== undefined && canBeCaught(op)) break;
      depth += popCount(code[index], instructions) - pushCount(code[index], instructions);
    }
    return -1;
  }

  /** The read that a value could wait for on the stack from the node's start, or -1. */
  private firstGet({ code }: Node, variable: Variable): number {
    const { instructions } = this.graph;
    let depth = 0;
    for (let index = 0; index < Math.min(code.length, MAX_WAIT); index++) {
      if (touches(code[index], variable)) {
        return isGet(code[index]) && (depth === 0 || (depth === 1 && this.mirrorAt(code, index + 1))) ? index : -1;
      }
      depth += pushCount(code[index], instructions) - popCount(code[index], instructions);
    }
    return -1;
  }

  private mirrorAt(code: readonly Step[], index: number): Step | undefined {
    const op = index < code.length ? operatorOf(code[index], this.graph.instructions) : undefined;
    const mirror = op?.swapped;
    return mirror && step(APPLY, mirror.id);
  }

  private gainOnEntry(join: Node, variable: Variable): number {
    const read = this.firstGet(join, variable);
    if (read < 0) return -ACCESS_SIZE;
    return kindOf(join.code[read]) === GET_LAST ? ACCESS_SIZE : 0;
  }

  private gainOnJump(jump: Jump, variable: Variable): number {
    const { from } = jump;
    if (from.catches !== undefined) return IMPOSSIBLE;
    if (from.ending === "jump") return this.finalSet(from, variable) < 0 ? -ACCESS_SIZE : ACCESS_SIZE;
    const move = from.moves.find(({ target, owner }) => target === variable && owner === jump);
    if (!this.mayCarry(from, move?.source ?? step(GET, variable))) return -ACCESS_SIZE - READER_SIZE;
    return (move === undefined ? -ACCESS_SIZE : ACCESS_SIZE) - CARRY_SIZE;
  }

  /** Whether the step gives the same value before the branch's condition as after the branch. */
  private mayCarry(node: Node, source: Step): boolean {
    if (node.ending !== "branch" || this.isWrapped(node)) return false;
    if (node.conditionStart < 0) node.conditionStart = lastEmptyStack(node, this.graph);
    if (node.conditionStart < 0) return false;
    if (!isGet(source)) return true;
    const variable = operandOf(source);
    const isWrite = (other: Step): boolean => touches(other, variable) && !isGet(other);
    return (
      !node.moves.some((move) => move.target === variable) && node.code.findLastIndex(isWrite) < node.conditionStart
    );
  }

  private pass(join: Node, variable: Variable): void {
    for (const jump of join.incoming.slice()) {
      const { from } = jump;
      if (from.ending === "jump") {
        const set = this.finalSet(from, variable);
        from.code = set < 0 ? from.code.concat(step(GET, variable)) : from.code.toSpliced(set, 1);
        this.hasEmptied ||= from.code.length === 0;
      } else {
        const move = from.moves.find(({ target, owner }) => target === variable && owner === jump);
        const source = move?.source ?? step(GET, variable);
        if (this.mayCarry(from, source)) {
          jump.carries = source;
          from.moves = from.moves.filter((other) => other !== move);
        } else this.addReader(jump, variable);
      }
    }
    const read = this.firstGet(join, variable);
    const code = join.code.slice();
    if (read < 0) code.unshift(step(SET, variable));
    else {
      if (this.depthBefore(code, read) === 1) code[read + 1] = this.mirrorAt(code, read + 1) as Step;
      if (kindOf(code.splice(read, 1)[0]) === GET) code.unshift(step(TEE, variable));
    }
    join.code = code;
    join.takes = [this.graph.types[variable]];
    this.hasEmptied ||= code.length === 0;
  }

  private addReader(jump: Jump, variable: Variable): void {
    const { from, to } = jump;
    const reader = this.graph.addNode(from.rank + 1);
    reader.code = [step(GET, variable)];
    endWithJump(reader, to);
    redirect(jump, reader);
    if (this.readers.get(from)?.push(reader) === undefined) this.readers.set(from, [reader]);
  }

  private depthBefore(code: readonly Step[], end: number): number {
    const { instructions } = this.graph;
    let depth = 0;
    for (const earlier of code.slice(0, end))
      depth += pushCount(earlier, instructions) - popCount(earlier, instructions);
    return depth;
  }

  /** A node that only pushes the join's value is left out, and the branch before it carries that. */
  private carryInstead(node: Node, join: Node): void {
    if (node.ending !== "jump" || node.code.length !== 1 || node.incoming.length !== 1 || node.takes.length > 0) return;
    const [source] = node.code;
    const [jump] = node.incoming;
    const isConstant = kindOf(source) === RUN && this.graph.instructions[operandOf(source)].op.pure;
    if (!(isConstant || isGet(source) || kindOf(source) === NUMBER) || !this.mayCarry(jump.from, source)) return;
    jump.carries = source;
    jump.to = join;
    this.hasEmptied = true;
    this.selectInstead(jump.from);
  }

  private selectInstead(node: Node): void {
    const [first, second] = node.jumps;
    if (first.to !== second.to || first.carries === undefined || second.carries === undefined) return;
    // A branch that is easy to predict is faster than a select.
    if (isRefType(first.to.takes[0]) || biasOf(first, second) !== undefined) return;
    node.code = node.code
      .toSpliced(node.conditionStart, 0, first.carries, second.carries)
      .concat(step(APPLY, operators.select.id), parallelCopy(node.moves));
    first.carries = undefined;
    node.moves = NONE;
    node.ending = "jump";
    node.jumps = [first];
  }
}
