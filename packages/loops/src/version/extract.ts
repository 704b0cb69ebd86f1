// Copies a loop into a function of its own, so that analyses and edits cost time in the size of the loop.
//
//   entry:   the arithmetic behind the loop's inputs, and the tests on them that are known to hold
//   loop:    the copy
//   stubs:   a call of a made-up function for each way out, with the values that are needed there
import { branchBias, type Loop, loops } from "@reknit/analysis";
import {
  type Block,
  type Cursor,
  createFunction,
  dominators,
  type Edge,
  type Func,
  type FunctionHandle,
  type Instruction,
  type Value,
} from "@reknit/ir-core";
import { cloneBlocks } from "@reknit/transform";
import { instructionsOf } from "../operations.js";
import type { Parameters } from "./parameters.js";

/** How deep, and how much, arithmetic from before the loop is copied for one input. */
const MAX_SLICE_DEPTH = 12;
const MAX_SLICE_SIZE = 600;
const MAX_DOMINATORS = 48;
const MAX_TESTS = 12;

/** A way out of the copy, and where it leads in the original function. */
export interface Exit {
  /** Undefined if it must never be taken. */
  readonly target: Block | undefined;
  /** The loop's values that are used from there on. The stub passes them after the target's arguments. */
  readonly outputs: readonly Value[];
}

const stubCallees: FunctionHandle[] = [];

/** The exits of one copy. A call survives every clean-up, and keeps its operands and the writes before it alive. */
export class Exits {
  readonly #all: Exit[] = [];

  constructor(private readonly fn: Func) {}

  add(exit: Exit): Exit {
    this.#all.push(exit);
    return exit;
  }

  /** Ends the cursor's block. */
  take(cursor: Cursor, exit: Exit, args: readonly Value[], isDeadEnd: boolean): void {
    const index = this.#all.indexOf(exit);
    const type = { ...this.fn.handle.type, params: [], results: [] };
    stubCallees[index] ??= { kind: "function", index, name: `exit${index}`, import: undefined, body: undefined, type };
    cursor.emit("call", args, stubCallees[index]);
    if (isDeadEnd) cursor.unreachable();
    else cursor.return();
  }

  takenBy({ imm }: Instruction): Exit | undefined {
    return imm.kind === "function" && stubCallees[imm.index] === imm ? this.#all[imm.index] : undefined;
  }

  /** The exit that a block takes, or jumps on to. */
  after(start: Block): Exit | undefined {
    const passed = new Set([start]);
    for (const { terminator } of passed) if (terminator.op.name === "br") passed.add(terminator.edges[0].target);
    const call = [...passed].at(-1)?.terminator.previous;
    return call && this.takenBy(call);
  }
}

/** A function that belongs to no module's list, and has no parameters yet. */
export function scratchFunction({ module, handle }: Func): Func {
  return createFunction(module, { ...handle, body: undefined, type: { ...handle.type, params: [], results: [] } });
}

export interface Extraction {
  readonly header: Block;
  /** Where the tests that are known to hold would lead if they failed. */
  readonly impossible: Exit;
}

/** With `isReentered`, the copy may start at any iteration, so nothing is known of its first. */
export function extract(fn: Func, loop: Loop, parameters: Parameters, exits: Exits, isReentered: boolean): Extraction {
  const copy = parameters.fn;
  const importer = new Importer(fn, loop, parameters);
  const [entry] = loop.entries;
  const isPlainEntry = !isReentered && loop.entries.length === 1 && entry.outputs.length === 0;
  const isAtHand = (arg: Value): boolean =>
    arg.instruction?.isConstant || encloses(fn, entry.block, loop) || encloses(fn, arg.block, loop);
  const entryArgs = loop.header.params.map((param) => {
    const arg = entry.args[param.index];
    return isPlainEntry && isAtHand(arg) ? importer.value(arg) : parameters.input(param);
  });

  const twins = cloneBlocks(copy, loop.blocks());
  for (const original of instructionsOf(loop)) {
    const made = twins.instruction(original);
    for (const user of [made, ...made.edges]) {
      const originalArgs = (user.kind === "edge" ? original.edges[user.index] : original).args;
      for (const [index, arg] of originalArgs.entries())
        if (loop.isInvariant(arg)) copy.setArg(user, index, importer.value(arg));
    }
  }
  const isDeadEnd = deadEndsOf(fn, loop);
  for (const [target, outputs] of outputsOf(loop)) {
    const stub = copy.addBlock();
    const args = [...target.params.map(({ type }) => copy.addParam(stub, type)), ...outputs.map(twins.value)];
    exits.take(copy.atEnd(stub), exits.add({ target, outputs }), args, isDeadEnd(target));
    for (const { instruction, index } of loop.exits.filter((edge) => edge.target === target))
      copy.redirect(twins.instruction(instruction).edges[index], stub);
  }

  const impossible = exits.add({ target: undefined, outputs: [] });
  const tests = knownTests(fn, loop).filter(({ instruction }) => importer.bearsOnInputs(instruction.args[0]));
  const imported = tests
    .slice(-MAX_TESTS)
    .map(({ instruction, index }) => ({ index, test: importer.value(instruction.args[0]) }));
  const nowhere = copy.addBlock();
  exits.take(copy.atEnd(nowhere), impossible, [], true);
  let block = copy.entry;
  for (const { test, index } of imported) {
    const next = copy.addBlock(block);
    copy.atEnd(block).brIf(test, index === 0 ? next : nowhere, index === 0 ? nowhere : next);
    block = next;
  }
  copy.atEnd(block).br(twins.block(loop.header), entryArgs);
  if (fn.entryCount !== undefined) copy.entryCount = loop.entries.reduce((sum, edge) => sum + timesTaken(fn, edge), 0);
  return { header: twins.block(loop.header), impossible };
}

/** Go's failed checks return, and only their weights tell them apart. Even among dead ends, one way out is the usual one. */
function deadEndsOf(fn: Func, { exits, backEdges }: Loop): (target: Block) => boolean {
  const bias = fn.get(branchBias);
  const isTested = ({ block }: Edge): boolean => backEdges.some((edge) => edge.block === block);
  const isUnexpected = (edge: Edge): boolean => {
    const { source, index } = bias.of(edge.instruction) ?? {};
    if (source === "hint")
      return index !== edge.index && (!isTested(edge) || edge.target.instructions().some(({ op }) => op.calls));
    return source === "profile" && edge.instruction.weights?.[edge.index] === 0;
  };
  const isDeadEnd = (target: Block): boolean =>
    bias.isDeadEnd(target) || exits.every((edge) => edge.target !== target || isUnexpected(edge));
  const usual = exits.some(({ target }) => !isDeadEnd(target)) ? undefined : (exits.find(isTested) ?? exits[0])?.target;
  return (target) => target !== usual && isDeadEnd(target);
}

function timesTaken(fn: Func, { instruction, index, block }: Edge): number {
  return (instruction.isGuard ? undefined : instruction.weights?.[index]) ?? fn.get(branchBias).count(block) ?? 0;
}

/** Brings values from before the loop into the copy: integer arithmetic as it is written, and the rest as inputs. */
class Importer {
  readonly #values = new Map<Value, Value>();

  constructor(
    private readonly fn: Func,
    private readonly loop: Loop,
    private readonly parameters: Parameters,
  ) {}

  value(original: Value, depth = 0): Value {
    let value = this.#values.get(original);
    if (value !== undefined) return value;
    const copy = this.parameters.fn;
    const instruction = this.#arithmeticOf(original, depth);
    value =
      instruction === undefined
        ? this.parameters.input(original)
        : copy.atEnd(copy.entry).copy(instruction, (arg) => this.value(arg, depth + 1)).results[0];
    this.#values.set(original, value);
    this.parameters.originals.set(value, original);
    return value;
  }

  bearsOnInputs(value: Value, depth = MAX_SLICE_DEPTH - 3): boolean {
    if (value.instruction?.op.category === "constant") return false;
    if (this.#values.has(value)) return true;
    return this.#arithmeticOf(value, depth)?.args.some((arg) => this.bearsOnInputs(arg, depth + 1)) ?? false;
  }

  #arithmeticOf({ instruction, block }: Value, depth: number): Instruction | undefined {
    if (instruction?.op.category === "constant") return instruction;
    if (!instruction?.op.pure || depth >= MAX_SLICE_DEPTH || this.#values.size > MAX_SLICE_SIZE) return undefined;
    const isInteger = [...instruction.args, ...instruction.results].every(
      ({ type }) => type === "i32" || type === "i64",
    );
    return isInteger && encloses(this.fn, block, this.loop) ? instruction : undefined;
  }
}

/** Another loop may get a second version, which gives only the values that were used after it. */
function encloses(fn: Func, block: Block, { header }: Loop): boolean {
  return fn.get(loops).loopOf(block)?.contains(header) ?? true;
}

/** The edges that every way into the loop has taken, the nearest last. */
function knownTests(fn: Func, loop: Loop): Edge[] {
  const tree = fn.get(dominators);
  const edges: Edge[] = [];
  let block: Block | undefined = loop.header;
  for (let steps = 0; block !== undefined && steps < MAX_DOMINATORS; steps++, block = tree.parent(block)) {
    const around = fn.get(loops).loopOf(block);
    const [edge, other] = around?.header === block ? around.entries : block.incoming;
    if (edge?.instruction.op.name === "br_if" && other === undefined && encloses(fn, edge.block, loop))
      edges.unshift(edge);
  }
  return edges;
}

/** For each block that the loop leaves for, the loop's values that are alive there. */
function outputsOf(loop: Loop): Map<Block, Value[]> {
  const outputs = new Map(loop.exits.map(({ target }): [Block, Value[]] => [target, []]));
  const values = [
    ...loop.blocks().flatMap(({ params }) => params),
    ...instructionsOf(loop).flatMap(({ results }) => results),
  ];
  for (const value of values) {
    const alive = new Set(value.uses().flatMap(({ user }) => (loop.contains(user.block) ? [] : [user.block])));
    for (const block of alive) {
      outputs.get(block)?.push(value);
      for (const edge of block.incoming) if (!loop.contains(edge.block)) alive.add(edge.block);
    }
  }
  return outputs;
}
