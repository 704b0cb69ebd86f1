// Writes one run of a task: its tests, the values that it fetches, a copy of its own code, and the cells that it fills.
import { Polynomial } from "@reknit/analysis";
import type { Block, Edge, Instruction, Successor, Value, Variable } from "@reknit/ir-core";
import type { Predicate, Reference } from "../describe/nest.js";
import type { Placement } from "../plan/cells.js";
import type { Plan } from "../plan/plan.js";
import { type Cell, type Forwarding, isReload, type Source, type Task } from "../values/tasks.js";
import type { Position, Writer } from "./position.js";

/** The locals of the cells that are not in memory. */
export class Locals {
  readonly #variables = new Map<Cell, Variable[]>();

  constructor(
    private readonly plan: Plan,
    private readonly writer: Writer,
  ) {}

  of({ cell, scope }: Placement, at: Position): Variable {
    const level = this.plan.schedule.order.strip?.level;
    const copy = level !== undefined && scope.includes(level) ? (at.indices.get(level)?.ahead ?? 0) : 0;
    const variables = this.#variables.get(cell) ?? [];
    this.#variables.set(cell, variables);
    variables[copy] ??= this.writer.builder.variable(cell.type);
    return variables[copy];
  }
}

export class TaskWriter {
  #values = new Map<Value, Value>();

  constructor(
    private readonly plan: Plan,
    private readonly writer: Writer,
    private readonly locals: Locals,
    private readonly task: Task,
    private readonly at: Position,
  ) {}

  write(tests: readonly Predicate[] = this.task.tests.filter((test) => !this.at.passed.has(test))): void {
    if (tests.length > 0) {
      const { instruction, index } = tests[0].edge;
      this.writer.when(this.value(instruction.args[0]), index === 0, () => this.write(tests.slice(1)));
      return;
    }
    for (const value of this.task.sources.keys()) this.value(value);
    for (const [cell, value] of this.#copyBlocks()) {
      const placement = this.#placementOf(cell);
      const store = placement.home?.stores.get(this.task);
      if (store === undefined) this.writer.builder.set(this.locals.of(placement, this.at), value);
      else this.writer.access(store, [value], this.at);
    }
  }

  /** What stands for a value of the old nest here. */
  value(old: Value): Value {
    const source = this.task.sources.get(old);
    if (source !== undefined && !this.#values.has(old)) this.#values.set(old, this.#fetch(old, source));
    return this.#values.get(old) ?? old;
  }

  #placementOf(cell: Cell): Placement {
    return this.plan.placements.find((placement) => placement.cell === cell) as Placement;
  }

  #load(reference: Reference): Value {
    return this.writer.access(reference, [], this.at) as Value;
  }

  #fetch(old: Value, source: Source): Value {
    const { writer, at } = this;
    switch (source.kind) {
      case "polynomial":
        return writer.expand(source.polynomial, old.type as "i32" | "i64", at);
      case "recomputed": {
        const args = source.instruction.args.map((arg) => this.value(arg));
        return writer.builder.emit(source.instruction.op, args, source.instruction.imm).results[old.index];
      }
      case "reloaded":
        return this.#load(source.reload.load);
      case "forwarded":
        return this.#forward(old, source);
      case "cell": {
        const placement = this.#placementOf(source.cell);
        const load = placement.home?.loads.get(this.task);
        return load === undefined ? writer.builder.get(this.locals.of(placement, at)) : this.#load(load);
      }
    }
  }

  /** A start that is a reload has the same address as the later iterations, so it needs no test. */
  #forward(old: Value, { level, reload, starts }: Forwarding): Value {
    if (starts.every(isReload)) return this.#load(reload.load);
    const { writer } = this;
    const { builder } = writer;
    const values = starts.map((start) => (isReload(start) ? undefined : this.value(start)));
    const done = writer.expand(Polynomial.iteration(level.loop).minus(level.first), "i32", this.at);
    const join = builder.addBlock();
    const result = builder.fn.addParam(join, old.type);
    for (const [step, value] of values.entries()) {
      if (value === undefined) continue;
      const next = builder.addBlock();
      builder.brIf(writer.binary("ne", done, step), next, { target: join, args: [value] });
      builder.switchTo(next);
    }
    builder.br(join, [this.#load(reload.load)]);
    builder.switchTo(join);
    return result;
  }

  /** Returns what each cell is to get. */
  #copyBlocks(): [Cell, Value][] {
    const { statement, params, writes } = this.task;
    const { builder } = this.writer;
    const written = (exit: number): Value[] =>
      [...writes.values()].map((values) => this.value(values[exit] ?? values[0]));
    const twins = new Map<Block, Block>(statement.blocks.slice(1).map((block) => [block, builder.addBlock()]));
    for (const param of [...params].sort((a, b) => a.index - b.index)) {
      this.#values.set(param, builder.fn.addParam(twins.get(param.block) as Block, param.type));
    }
    const end = builder.addBlock();
    const results = [...writes.keys()].map((cell): [Cell, Value] => [cell, builder.fn.addParam(end, cell.type)]);
    const successorFor = (edge: Edge): Successor => {
      const target = twins.get(edge.target);
      if (target === undefined) return { target: end, args: written(Math.max(0, statement.exits.indexOf(edge))) };
      return {
        target,
        args: edge.target.params.flatMap((param) => (params.has(param) ? [this.value(edge.args[param.index])] : [])),
      };
    };
    for (const block of statement.blocks) {
      builder.switchTo(twins.get(block) ?? builder.block);
      for (const instruction of block.instructions().slice(0, -1)) this.#copy(instruction);
      const { terminator } = block;
      const ways = this.plan.nest.onward(block);
      if (this.task.instructions.has(terminator)) {
        const branch = builder.emit(
          terminator.op,
          [this.value(terminator.args[0])],
          terminator.imm,
          ways.map(successorFor),
        );
        builder.fn.setWeights(branch, terminator.weights);
      } else builder.emit("br", [], undefined, [successorFor(ways[0] ?? statement.exits[0])]);
    }
    if (statement.blocks.length === 0) builder.br(end, written(0));
    builder.switchTo(end);
    return results;
  }

  #copy(instruction: Instruction): void {
    if (!this.task.instructions.has(instruction)) return;
    const reference = this.task.references.find(
      (each) => each.instruction === instruction && each.access !== undefined,
    );
    const value = (arg: Value): Value => this.value(arg);
    const results =
      reference === undefined
        ? this.writer.builder.copy(instruction, value).results
        : [this.writer.access(reference, instruction.args.slice(1).map(value), this.at) as Value];
    for (const result of instruction.results) this.#values.set(result, results[result.index]);
  }
}
