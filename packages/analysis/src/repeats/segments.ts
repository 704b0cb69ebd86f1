// Code as a graph of segments. A segment is a run of pure operations and loads, whose order does not matter, up to an
// anchor, whose place does: an effect or a branch. Jumps that do nothing are left out, so block boundaries do not show.

import type { Immediate, Instruction, Operator, Value } from "@reknit/ir-core";
import { type Block, defineAnalysis, dominators, type Edge, type Func } from "@reknit/ir-core";
import { oppositeOf } from "../words/comparisons.js";
import { immediateKey } from "../words/terms.js";

const MAX_CASES = 32;

export interface Segment {
  readonly start: Instruction;
  readonly body: readonly Instruction[];
  readonly anchor: Instruction;
  /** The block that it begins, if several edges enter that. */
  readonly join: Block | undefined;
  /** Equal for anchors that could be copies of each other. Undefined for one that has handlers. */
  readonly token: string | undefined;
  /** Whether the links of its `br_if` are the edges in reverse. */
  readonly isFlipped: boolean;
}

/** A way from an anchor to the next segment. */
export interface Link {
  /** The pure operations, jumps and edges on the way. */
  readonly through: readonly (Instruction | Edge)[];
  /** The last edge, if the target is a join. */
  readonly arrival: Edge | undefined;
  readonly target: Segment;
}

/** Whether the operator has no effect when its second operand is this constant. */
export function isPureWith(op: Operator, imm: Immediate, second: bigint | undefined): boolean {
  if (op.pure) return true;
  if (imm.kind === "global") return !imm.mutable;
  return op.traps[0] === "divide-by-zero" && second !== undefined && second !== 0n && second !== -1n;
}

export function isPure({ op, imm, args }: Instruction): boolean {
  if (op.pure) return true;
  const second = args[1]?.instruction?.imm;
  return isPureWith(op, imm, second !== undefined && "value" in second ? BigInt(second.value) : undefined);
}

/** Another thread may write a shared memory at any time, so its loads are anchors. */
export function isPlainLoad({ op, imm }: Instruction): boolean {
  return imm.kind === "access" && op.writes.length === 0 && !op.atomic && !imm.memory.shared;
}

const isAnchor = (instruction: Instruction): boolean => !isPure(instruction) && !isPlainLoad(instruction);

/** Whether it is a jump or a branch with few enough ways to follow each. */
export function isBranch({ op, imm }: Instruction): boolean {
  return imm.kind === "cases" ? imm.cases.length <= MAX_CASES : op.name === "br" || op.name === "br_if";
}

/** A branch's condition without the negations around it, and whether there was an odd number of them. */
export function conditionOf(branch: Instruction): { value: Value; isNegated: boolean } {
  let [value] = branch.args;
  let isNegated = false;
  while (value.instruction?.op.name === "i32.eqz") {
    [value] = value.instruction.args;
    isNegated = !isNegated;
  }
  return { value, isNegated };
}

function isFlipped(branch: Instruction): boolean {
  const { value, isNegated } = conditionOf(branch);
  return isNegated !== (oppositeOf(value.instruction?.op) !== undefined);
}

/** Makes segments and links as they are asked for. */
export class Segmentation {
  readonly #segments = new Map<Instruction, Segment>();
  readonly #links = new Map<Segment, readonly Link[]>();
  readonly #positions = new Map<Instruction, number>();

  constructor(readonly fn: Func) {}

  /** The segment that an instruction is in. */
  around(instruction: Instruction): Segment {
    let start = instruction;
    while (start.previous !== undefined && !isAnchor(start.previous)) start = start.previous;
    return this.#from(start);
  }

  linksOf(segment: Segment): readonly Link[] {
    let links = this.#links.get(segment);
    if (links === undefined) {
      const { anchor } = segment;
      const edges = segment.isFlipped ? anchor.edges.toReversed() : anchor.edges;
      links = anchor.next === undefined ? edges.map((edge) => this.#follow(edge)) : [this.#follow(anchor.next)];
      this.#links.set(segment, links);
    }
    return links;
  }

  isLoopHeader(block: Block): boolean {
    if (block.incoming.length < 2 || block.incoming.length > 64) return false;
    const tree = this.fn.get(dominators);
    return block.incoming.some((edge) => tree.dominates(block, edge.block));
  }

  /** Whether the value is there whenever the instruction is about to run. */
  isDefinedBefore(value: Value, instruction: Instruction): boolean {
    const { block } = instruction;
    if (value.block !== block) return this.fn.get(dominators).dominates(value.block, block);
    if (value.instruction === undefined) return value.definition === block;
    if (!this.#positions.has(instruction)) {
      for (const [position, member] of block.instructions().entries()) this.#positions.set(member, position);
    }
    return (this.#positions.get(value.instruction) as number) < (this.#positions.get(instruction) as number);
  }

  #from(start: Instruction): Segment {
    let segment = this.#segments.get(start);
    if (segment !== undefined) return segment;
    const body: Instruction[] = [];
    let anchor = start;
    for (; !isAnchor(anchor); anchor = anchor.next as Instruction) body.push(anchor);
    const join = start.previous === undefined && start.block.incoming.length > 1 ? start.block : undefined;
    const hasHandlers = anchor.edges.some((edge) => edge.isHandler);
    segment = {
      start,
      body,
      anchor,
      join,
      isFlipped: anchor.op.name === "br_if" && isFlipped(anchor),
      token: hasHandlers ? undefined : `${anchor.op.id} ${immediateKey(anchor.imm)}`,
    };
    this.#segments.set(start, segment);
    return segment;
  }

  #follow(from: Edge | Instruction): Link {
    const through: (Instruction | Edge)[] = [];
    for (let at = from; ; ) {
      const target = this.#from(at.kind === "edge" ? (at.target.first as Instruction) : at);
      if (at.kind === "edge" && target.join !== undefined) return { through, arrival: at, target };
      if (at.kind === "edge") through.push(at);
      const { anchor, body } = target;
      // The jump into a loop stays, so that a copy can begin with a loop.
      if (anchor.op.name !== "br" || !body.every(isPure) || this.#entersLoop(anchor.edges[0])) {
        return { through, arrival: undefined, target };
      }
      for (const instruction of body) through.push(instruction);
      through.push(anchor);
      [at] = anchor.edges;
    }
  }

  #entersLoop({ target, block }: Edge): boolean {
    return this.isLoopHeader(target) && !this.fn.get(dominators).dominates(target, block);
  }
}

export const segmentation = defineAnalysis({
  name: "segmentation",
  dependsOn: "code",
  compute: (fn): Segmentation => new Segmentation(fn),
});
