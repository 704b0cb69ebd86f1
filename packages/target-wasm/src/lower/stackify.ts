// Turns each node's instructions into stack code. It works from the last instruction up, with a list of the operands
// that are still owed. A value reaches its first user on the stack if it can wait there while the code in between
// runs, or failing that if its instruction may move down past that code. All else goes through a variable.
import { type EffectOracle, effectsIn } from "@reknit/analysis";
import { type Instruction, isRefType, refType, signatureOf, type Value, type ValueType } from "@reknit/ir-core";
import type { BuiltGraph } from "./build-graph.js";
import type { Uses } from "./count-uses.js";
import type { Catch, Graph, Node, Variable } from "./graph.js";
import { APPLY, CAST, DROP, GET, RUN, resultsOf, SET, type Step, step, TEE } from "./steps.js";

/** How many instructions one with effects may move past. */
const MAX_MOVE = 64;
/** Among the owed operands, stands for a cast of the one below. */
const OWED_CAST = -1;

export function stackify(graph: Graph, built: BuiltGraph, uses: Uses): void {
  const stackifier = new Stackifier(graph, built.variableOf, uses);
  for (const node of built.nodes) {
    if (node.catches === undefined) stackifier.run(node);
    else receive(node, node.catches, graph, uses);
  }
}

/** A landing starts with what was caught on the stack. */
function receive(landing: Node, { tag, payload, exception }: Catch, graph: Graph, { counts }: Uses): void {
  const keepsException = counts[exception] > 0;
  const caught = keepsException ? [...payload, exception] : payload;
  landing.takes = [...(tag?.type.params ?? []), ...(keepsException ? [graph.types[exception]] : [])];
  landing.code = caught.map((variable) => (counts[variable] > 0 ? step(SET, variable) : DROP)).reverse();
}

function isNonNull(type: ValueType): boolean {
  return type !== "i32" && isRefType(type) && type !== refType(type.heap);
}

function hasNonNull(values: readonly Value[]): boolean {
  for (let index = 0; index < values.length; index++) if (isNonNull(values[index].type)) return true;
  return false;
}

class Stackifier {
  private readonly oracle: EffectOracle;
  /** By variable: one more than the position of its instruction in the current body, or 0. */
  private readonly places: Int32Array;
  /** By variable of the current body: its uses there that have no code yet. */
  private readonly usesLeft: Int32Array;
  private readonly owed: Variable[] = [];
  /** For each owed operand, the last place that defines it or one below it. */
  private readonly floors: number[] = [];
  /** An instruction is taken out once it has its code. */
  private body: (Instruction | undefined)[] = [];
  /** Last step first. */
  private code: Step[] = [];
  private hasHandlers = false;

  constructor(
    private readonly graph: Graph,
    private readonly variableOf: Int32Array,
    private readonly uses: Uses,
  ) {
    this.oracle = effectsIn(graph.fn.module, "opaque");
    this.places = new Int32Array(graph.types.length);
    this.usesLeft = new Int32Array(graph.types.length);
  }

  run(node: Node): void {
    const { body } = node;
    for (let index = 0; index < body.length; index++) {
      this.countOperands(body[index].args);
      const results = resultsOf(body[index]);
      for (let at = 0; at < results.length; at++) this.places[results[at].id] = index + 1;
    }
    this.countOperands(node.operands);
    this.body = body;
    this.code = [];
    this.hasHandlers = node.handlers.length > 0;
    this.oweAll(node.operands, node.ending === "jump" ? this.graph.exit.takes : undefined);
    for (;;) {
      while (body.length > 0 && this.body[body.length - 1] === undefined) body.pop();
      if (this.owed.length > 0) this.supplyOperand();
      else if (body.length > 0) this.place(body.length, 0);
      else break;
    }
    node.code = this.code.reverse();
  }

  private countOperands(values: readonly Value[]): void {
    for (let index = 0; index < values.length; index++) {
      const variable = this.variableOf[values[index].id];
      if (this.places[variable] > 0) this.usesLeft[variable]++;
    }
  }

  private supplyOperand(): void {
    const variable = this.owed[this.owed.length - 1];
    const constant = variable === OWED_CAST ? undefined : this.uses.constants[variable];
    if (variable === OWED_CAST || constant !== undefined) {
      this.code.push(constant === undefined ? CAST : step(RUN, constant.id));
      this.settle(1);
      return;
    }
    const place = this.places[variable];
    const count = place > 0 && this.usesLeft[variable] === 1 ? this.owedResults(place) : 0;
    if (count > 0 && place < this.body.length && (this.floors[this.owed.length - count - 1] ?? 0) < place) {
      this.place(this.body.length, 0);
    } else if (count > 0 && (place === this.body.length || this.maySink(place, variable))) {
      this.place(place, count);
    } else {
      this.code.push(step(GET, variable));
      this.settle(1);
    }
  }

  /** How many of the topmost owed operands an instruction would leave on the stack, in the right order. */
  private owedResults(place: number): number {
    const results = resultsOf(this.body[place - 1] as Instruction);
    if (results.length === 1) return 1;
    const { owed } = this;
    const count = results.findIndex((result) => result.id === owed[owed.length - 1]) + 1;
    const fits = ({ id }: Value, index: number): boolean => {
      if (index >= count) return this.usesLeft[id] === 0;
      return index === count - 1 || (owed[owed.length - count + index] === id && this.uses.counts[id] === 1);
    };
    return results.every(fits) ? count : 0;
  }

  private maySink(place: number, variable: Variable): boolean {
    const instruction = this.body[place - 1] as Instruction;
    // A handler may read the variable, so it must be set before the call.
    if (this.hasHandlers && this.uses.counts[variable] > 1) return false;
    if (instruction.op.pure) return true;
    if (this.body.length - place > MAX_MOVE) return false;
    for (let index = place; index < this.body.length; index++) {
      const other = this.body[index];
      if (other !== undefined && !this.oracle.maySwap(instruction, other)) return false;
    }
    return true;
  }

  /** Writes an instruction whose first `stacked` results are the topmost owed operands. */
  private place(place: number, stacked: number): void {
    const instruction = this.body[place - 1] as Instruction;
    const { counts } = this.uses;
    this.body[place - 1] = undefined;
    this.settle(stacked);
    const results = resultsOf(instruction);
    // What never goes through a local keeps its own type.
    const top = stacked > 0 && this.code[this.code.length - 1] === CAST ? results[stacked - 1] : undefined;
    if (top !== undefined && counts[top.id] === 1 && isNonNull(top.type)) this.code.pop();
    for (let index = 0; index < results.length; index++) {
      const { id } = results[index];
      this.places[id] = 0;
      if (index >= stacked) this.code.push(counts[id] > 0 ? step(SET, id) : DROP);
      else if (counts[id] > 1) this.code.push(step(TEE, id));
    }
    const { op, imm, args } = instruction;
    const mirror = args.length === 2 && this.isBetterSwapped(args) ? op.swapped : undefined;
    this.code.push(mirror === undefined || mirror === op ? step(RUN, instruction.id) : step(APPLY, mirror.id));
    if (mirror !== undefined) this.oweAll([args[1], args[0]], undefined);
    else this.oweAll(args, hasNonNull(args) ? signatureOf(op, imm)?.params : undefined);
  }

  private isBetterSwapped(args: readonly Value[]): boolean {
    const first = this.variableOf[args[0].id];
    const second = this.variableOf[args[1].id];
    return this.places[second] > 0 && this.usesLeft[second] === 1 && this.places[first] > this.places[second];
  }

  private oweAll(values: readonly Value[], expected: readonly ValueType[] | undefined): void {
    for (let index = 0; index < values.length; index++) {
      const variable = this.variableOf[values[index].id];
      const floor = Math.max(this.places[variable], this.floors.length > 0 ? this.floors[this.floors.length - 1] : 0);
      this.owed.push(variable);
      this.floors.push(floor);
      if (expected === undefined || !isNonNull(expected[index])) continue;
      if (isNonNull(this.graph.types[variable]) || this.uses.constants[variable] !== undefined) continue;
      this.owed.push(OWED_CAST);
      this.floors.push(floor);
    }
  }

  private settle(count: number): void {
    for (let left = count; left > 0; left--) {
      const variable = this.owed.pop() as Variable;
      this.floors.pop();
      if (variable !== OWED_CAST && this.places[variable] > 0) this.usesLeft[variable]--;
    }
  }
}
