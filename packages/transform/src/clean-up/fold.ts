// One walk down the dominator tree that simplifies each instruction from what is known above it. An instruction's
// operands are final by the time it is reached, and the code that replaces it is walked next, so one walk does what
// would take a round for each step.

import { type EffectOracle, edgeFor, effectsIn, Numbering, Range, resultRange } from "@reknit/analysis";
import {
  type Block,
  type Constant,
  constantOf,
  type DominatorTree,
  dominators,
  type Edge,
  type Func,
  fieldOf,
  type Immediate,
  type Instruction,
  isRefType,
  reversePostorder,
  type Value,
} from "@reknit/ir-core";
import { takeEdge } from "../edges.js";
import { type Accesses, AccessTracker } from "./accesses.js";
import type { ChangeListener, CleanUpChange } from "./changes.js";
import { removeUnused } from "./dead-code.js";
import { asConstant, evaluate } from "./evaluate.js";
import { PathFacts } from "./path-facts.js";
import { foldReference } from "./references.js";
import { Rewriter } from "./rewrite.js";
import { Sharing, type SharingPolicy } from "./sharing.js";

export interface FoldOptions {
  /** Fold constants and apply the rules. */
  readonly algebra: boolean;
  /** Learn from branches, and take those that are decided. */
  readonly branches: boolean;
  readonly memory: boolean;
  /** With `memory`, keep what locations hold in parameters around loops. */
  readonly carries?: boolean;
  readonly sharing: SharingPolicy;
  readonly onChange?: ChangeListener;
}

/** Replaces operations whose result is a constant or has a simpler form. Says whether there were any. */
export function foldConstants(fn: Func): boolean {
  const { revision } = fn;
  fold(fn, { algebra: true, branches: false, memory: false, sharing: "none" });
  return fn.revision !== revision;
}

/**
 * Replaces each operation that repeats one which dominates it. Constants stay where they are, since they cost nothing
 * to repeat. Says whether anything went.
 */
export function numberValues(fn: Func): boolean {
  const { revision } = fn;
  fold(fn, { algebra: false, branches: false, memory: false, sharing: "all" });
  return fn.revision !== revision;
}

/** Returns what it found out about the accesses that are left. */
export function fold(fn: Func, options: FoldOptions): Accesses | undefined {
  return new Folder(fn, options).run();
}

class Folder {
  readonly #tree: DominatorTree;
  readonly #oracle: EffectOracle;
  readonly #numbering: Numbering;
  readonly #facts: PathFacts;
  readonly #rewriter: Rewriter;
  readonly #sharing: Sharing;
  readonly #tracker: AccessTracker | undefined;
  /** By block id. */
  readonly #isVisited: Uint8Array;
  /** By the id of a block parameter: the union of the ranges that have come to it so far. */
  readonly #arrivals = new Map<number, Range>();

  constructor(
    private readonly fn: Func,
    private readonly options: FoldOptions,
  ) {
    this.#tree = fn.get(dominators);
    this.#oracle = effectsIn(fn.module, "opaque");
    this.#numbering = new Numbering(fn);
    this.#facts = new PathFacts(fn.module, this.#numbering);
    this.#rewriter = new Rewriter(fn, this.#numbering, this.#facts, options.memory);
    this.#sharing = new Sharing(this.#tree, options.sharing);
    this.#tracker = options.memory
      ? new AccessTracker(fn, this.#numbering, this.#facts, options.carries ?? false)
      : undefined;
    this.#isVisited = new Uint8Array(fn.blockIdBound);
  }

  run(): Accesses | undefined {
    const { fn } = this;
    // With children in reverse postorder, a block comes after all its predecessors but those that close a cycle.
    const children = new Array<Block[] | undefined>(fn.blockIdBound).fill(undefined);
    for (const block of fn.get(reversePostorder).toReversed()) {
      const parent = this.#tree.parent(block);
      if (parent === undefined) continue;
      children[parent.id] ??= [];
      children[parent.id]?.push(block);
    }
    const pending: (Block | number)[] = [fn.entry];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (typeof next === "number") {
        this.#facts.forgetSince(next);
        continue;
      }
      pending.push(this.#facts.mark);
      if (this.options.branches && this.#isCutOff(next)) fn.removeBlock(next);
      else this.#visitBlock(next);
      for (const child of children[next.id] ?? []) pending.push(child);
    }
    if (this.options.branches) fn.removeUnreachableBlocks();
    for (const [load, value] of this.#tracker?.finish() ?? []) this.#replace("carried", load, value, Infinity);
    return this.#tracker?.accesses;
  }

  #isCutOff(block: Block): boolean {
    const parent = this.#tree.parent(block);
    if (parent === undefined) return false;
    return parent.isRemoved || block.incoming.every((edge) => this.#tree.dominates(block, edge.block));
  }

  #visitBlock(block: Block): void {
    const entries = block.incoming.filter((edge) => this.#isVisited[edge.block.id] === 1);
    if (this.options.branches && entries.length === 1) {
      const closesCycle = (edge: Edge): boolean => edge === entries[0] || this.#tree.dominates(block, edge.block);
      if (block.incoming.every(closesCycle)) this.#facts.assumeTaken(entries[0]);
    }
    if (this.options.algebra && entries.length > 0) for (const param of block.params) this.#visitParam(param, entries);
    this.#tracker?.enter(block, entries);
    for (let instruction = block.first; instruction !== undefined; ) {
      const { next } = instruction;
      instruction = this.#visit(instruction) ?? next;
    }
    this.#tracker?.leave(block);
    this.#isVisited[block.id] = 1;
    if (this.options.algebra) for (const edge of block.outgoing) this.#passArguments(edge);
  }

  #passArguments({ target, args }: Edge): void {
    if (this.#isVisited[target.id] === 1) return;
    for (let index = 0; index < args.length; index++) {
      const { id } = target.params[index];
      const before = this.#arrivals.get(id);
      if (before !== undefined && before === before.all) continue;
      const range = this.#facts.rangeOf(args[index]);
      if (range !== undefined) this.#arrivals.set(id, before?.union(range) ?? range);
    }
  }

  #visitParam(param: Value, entries: readonly Edge[]): void {
    const { incoming } = param.block;
    const first = entries[0].args[param.index];
    let range = this.#arrivals.get(param.id);
    let isRedundant = this.options.branches && first.definition.kind !== "edge";
    for (let at = 0; at < incoming.length && (isRedundant || range !== range?.all); at++) {
      const arg = incoming[at].args[param.index];
      if (arg === param) continue;
      isRedundant &&= arg === first;
      if (this.#isVisited[incoming[at].block.id] === 0) range = range?.union(rangeByForm(arg) ?? range.all);
    }
    if (isRedundant) this.fn.replaceAllUses(param, first);
    if (range !== undefined) this.#facts.narrow(isRedundant ? first : param, range);
  }

  /** Returns the instruction to go on with, unless that is the next. */
  #visit(instruction: Instruction): Instruction | undefined {
    const { op, imm, args, results } = instruction;
    if (op.category === "constant") return undefined;
    if (op.calls) this.#sharing.passCall();
    if (op.name === "br_if" || op.name === "br_table") return this.#visitBranch(instruction);
    const touchesState = op.writes.length > 0 || (op.reads.length > 0 && !isImmutable(imm));
    if (touchesState || op.calls || results.length !== 1) return this.#visitEffect(instruction);

    const [result] = results;
    if (this.options.algebra) {
      const made = this.fn.instructionIdBound;
      const known = args.length === 1 && isRefType(args[0].type) ? foldReference(this.fn, instruction) : undefined;
      if (typeof known === "number") return this.#replaceWithConstant(instruction, constantOf("i32", known));
      if (known !== undefined) return this.#replace("algebra", instruction, known, made);
      const constant = args.length > 0 && args.length < 3 ? evaluateOn(instruction) : undefined;
      if (constant !== undefined) return this.#replaceWithConstant(instruction, constant);
      const simpler = op.category === "select" ? this.#simplifySelect(instruction) : undefined;
      if (simpler === result) return firstSince(instruction, made) ?? instruction;
      const rewritten = simpler ?? (args.length > 0 ? this.#rewrite(instruction) : undefined);
      if (rewritten !== undefined) return this.#replace("algebra", instruction, rewritten, made);
    }
    const number = this.#numbering.add(instruction);
    const range = this.options.algebra ? (this.#facts.resultOf(instruction) ?? rangeByForm(result)) : undefined;
    const only = range && this.#facts.narrow(result, range).only;
    if (only !== undefined && args.length > 0 && this.#oracle.mayDrop(instruction)) {
      return this.#replaceWithConstant(instruction, constantOf(result.type as "i32" | "i64", only));
    }
    const earlier = args.length > 0 ? this.#sharing.replacementFor(instruction, number) : undefined;
    return earlier && this.#replace("repeat", instruction, earlier, Infinity);
  }

  #visitEffect(instruction: Instruction): Instruction | undefined {
    const { op, results } = instruction;
    const made = this.fn.instructionIdBound;
    if (this.#tracker !== undefined) {
      const store = op.category === "store" ? this.#rewrite(instruction) : undefined;
      if (store !== undefined) return this.#replace("algebra", instruction, store, made);
      const sum = op.category === "load" || op.category === "store" ? this.#tracker.foldOffset(instruction) : undefined;
      if (sum !== undefined) {
        this.options.onChange?.("offset", instruction);
        this.#release([sum]);
        return instruction;
      }
      const known = this.#tracker.visit(instruction);
      if (known !== undefined) return this.#replace(known === instruction ? "store" : "load", instruction, known, made);
    }
    if (op.category === "load" && this.options.algebra) this.#learnLoad(results[0]);
    return undefined;
  }

  #learnLoad(result: Value): void {
    const range = rangeByForm(result);
    if (range !== undefined) this.#facts.narrow(result, range);
  }

  #visitBranch(branch: Instruction): Instruction | undefined {
    if (!this.options.algebra) return undefined;
    const edge = this.options.branches ? edgeFor(branch, this.#facts.rangeOf(branch.args[0]) as Range) : undefined;
    if (edge !== undefined) {
      this.options.onChange?.("branch", branch);
      takeEdge(this.fn, edge);
      return undefined;
    }
    const made = this.fn.instructionIdBound;
    if (branch.op.name !== "br_if" || !this.#simplifyCondition(branch, 0)) return undefined;
    return firstSince(branch, made) ?? branch;
  }

  /** Gives the select's own result if it was changed in place. */
  #simplifySelect(select: Instruction): Value | undefined {
    const [first, second, condition] = select.args;
    const truth = this.#facts.rangeOf(condition)?.truth;
    if (truth !== undefined) return truth ? first : second;
    if (this.#numbering.of(first) === this.#numbering.of(second)) return first;
    if (this.#simplifyCondition(select, 2)) return select.results[0];
    if (condition.instruction?.op.name !== "i32.eqz" || condition.useCount > 1) return undefined;
    this.options.onChange?.("algebra", select);
    this.fn.setArgs(select, [second, first, condition.instruction.args[0]]);
    if (select.weights !== undefined) this.fn.setWeights(select, select.weights.toReversed());
    this.#release([condition]);
    return select.results[0];
  }

  #simplifyCondition(user: Instruction, index: number): boolean {
    const condition = user.args[index];
    const simpler = this.#rewriter.rewriteCondition(condition, user);
    if (simpler === undefined) return false;
    this.options.onChange?.("algebra", user);
    this.fn.setArg(user, index, simpler);
    this.#release([condition]);
    return true;
  }

  #rewrite(instruction: Instruction): Value | Instruction | undefined {
    const rewritten = this.#rewriter.rewrite(instruction);
    const load = rewritten && this.#rewriter.replacedAccess;
    if (load !== undefined && load !== instruction) {
      this.fn.remove(load);
      this.#learnLoad(rewritten as Value);
    }
    return rewritten;
  }

  #replaceWithConstant(instruction: Instruction, constant: Constant): undefined {
    this.#replace("constant", instruction, this.fn.before(instruction).constant(constant), Infinity);
    return undefined;
  }

  /** Removes an instruction, and returns the first of those before it whose ids are at least `made`. */
  #replace(change: CleanUpChange, old: Instruction, by: Value | Instruction, made: number): Instruction | undefined {
    this.options.onChange?.(change, old);
    // A load that a rule has made stands where the walk has already been.
    const isBehind = !("kind" in by) && by.instruction?.op.category === "load";
    const first = isBehind ? undefined : firstSince(old, made);
    if (!("kind" in by)) this.fn.replaceAllUses(old.results[0], by);
    this.fn.remove(old);
    this.#release(old.args.slice());
    return first;
  }

  /** Removes at once what has lost its last use, since the rules count uses. */
  #release(values: Value[]): void {
    removeUnused(this.fn, values, (each) => each.op.reads.length === 0 && this.#oracle.mayDrop(each));
  }
}

/** The first of the instructions just before this one whose ids are at least `made`, constants aside. */
function firstSince(instruction: Instruction, made: number): Instruction | undefined {
  let first: Instruction | undefined;
  for (let at = instruction.previous; at !== undefined && at.id >= made; at = at.previous) {
    if (at.op.category !== "constant") first = at;
  }
  return first;
}

function isImmutable(imm: Immediate): boolean {
  return (imm.kind === "global" ? imm : fieldOf(imm))?.mutable === false;
}

function evaluateOn({ op, args }: Instruction): Constant | undefined {
  const first = asConstant(args[0]);
  const second = first && asConstant(args[args.length - 1]);
  return first && second && evaluate(op, first, second);
}

/** What a value's own instruction says of it, whatever its other operands than constants are. */
function rangeByForm(value: Value): Range | undefined {
  const { instruction } = value;
  if (instruction === undefined) return undefined;
  const { op, imm, args } = instruction;
  if (imm.kind === "i32" || imm.kind === "i64") return Range.of(imm);
  if (imm.kind === "global") {
    const [step, ...rest] = imm.mutable ? [] : (imm.init ?? []);
    const initial = step !== undefined && rest.length === 0 ? step.imm : undefined;
    return initial?.kind === "i32" || initial?.kind === "i64" ? Range.of(initial) : undefined;
  }
  if (imm.kind !== "none") return resultRange(op);
  const [first, second] = args.map((arg) => {
    const constant = asConstant(arg);
    if (constant !== undefined && "value" in constant) return Range.of(constant);
    return arg.type === "i32" ? Range.i32 : arg.type === "i64" ? Range.i64 : undefined;
  });
  return resultRange(op, first, second);
}
