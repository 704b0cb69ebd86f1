// Works back from the stores and the results to what each statement must compute, and to where it gets the rest.
import { conditions, domainOf } from "@reknit/analysis";
import type { Instruction, Value } from "@reknit/ir-core";
import type { Nest, Predicate, Reference, Statement } from "../describe/nest.js";
import { Refusal } from "../refusal.js";
import { findForwarding, findReload } from "./residence.js";
import { type Cell, isReload, type Reload, type Source, type Task } from "./tasks.js";
import { Webs } from "./webs.js";

const MAX_RECOMPUTED_DEPTH = 5;
/** These cost more than the cache misses that repeating them could save. */
const SLOW_OPERATIONS: ReadonlySet<string> = new Set(["div", "sqrt"]);

/**
 * The statements that do anything, in order. With `usesMemory`, a value is loaded again wherever it can be found.
 * Without, it stays in a cell.
 */
export function findTasks(nest: Nest, usesMemory: boolean): Task[] {
  return new Demand(nest, usesMemory).run();
}

class Demand {
  readonly #tasks = new Map<Statement, Task>();
  readonly #pending: [Value, Task][] = [];
  readonly #ownCells = new Map<Value, Cell>();
  readonly #liveCells = new Set<Cell>();
  readonly #references: ReadonlyMap<Instruction | undefined, Reference>;
  readonly #webs: Webs;

  constructor(
    private readonly nest: Nest,
    private readonly usesMemory: boolean,
  ) {
    this.#references = new Map(nest.references.map((reference) => [reference.instruction, reference]));
    const carried = nest.statements.flatMap((statement) =>
      (statement.blocks[0]?.params ?? []).filter(
        (param) =>
          nest.polynomialOf(param, statement) === undefined && !(usesMemory && findForwarding(nest, param, statement)),
      ),
    );
    this.#webs = new Webs(nest, carried);
  }

  run(): Task[] {
    const { references, results, statements } = this.nest;
    for (const { isStore, instruction, statement } of references) {
      if (isStore && instruction !== undefined) this.#keep(instruction, this.#taskOf(statement));
    }
    for (const value of results) this.#pending.push([value, this.#taskOf(statements[statements.length - 1])]);
    for (const [value, task] of this.#pending) this.#provide(value, task);
    return statements.flatMap((statement) => this.#tasks.get(statement) ?? []);
  }

  #taskOf(statement: Statement): Task {
    let task = this.#tasks.get(statement);
    if (task !== undefined) return task;
    const tests = this.#testsOf(statement);
    task = {
      statement,
      tests,
      instructions: new Set(),
      params: new Set(),
      sources: new Map(),
      reads: new Set(),
      writes: new Map(),
      references: [],
      reloads: [],
    };
    this.#tasks.set(statement, task);
    for (const { edge } of tests) this.#pending.push([edge.instruction.args[0], task]);
    for (const block of statement.blocks) {
      if (this.nest.branchesWithin(block)) this.#keep(block.terminator, task);
    }
    return task;
  }

  #testsOf({ levels, predicates }: Statement): Predicate[] {
    if (predicates.length === 0) return [];
    const facts = this.nest.facts.assuming(
      conditions.all(domainOf(levels).map((bound) => conditions.atLeast(bound, 0))),
    );
    return predicates.filter((predicate) => !facts.proves(this.nest.conditionOf(predicate)));
  }

  #keep(instruction: Instruction, task: Task): void {
    if (task.instructions.has(instruction)) return;
    task.instructions.add(instruction);
    const reference = this.#references.get(instruction);
    if (reference !== undefined) task.references.push(reference);
    for (const arg of instruction.args.slice(reference?.access === undefined ? 0 : 1)) this.#pending.push([arg, task]);
  }

  #provide(value: Value, task: Task): void {
    const { nest } = this;
    const { statement } = task;
    if (nest.root.isInvariant(value) || task.sources.has(value) || task.params.has(value)) return;
    if (nest.statementOf(value.block) === statement && value.definition !== statement.blocks[0]) {
      if (value.instruction !== undefined) this.#keep(value.instruction, task);
      else {
        task.params.add(value);
        for (const edge of nest.incoming(value.block)) this.#pending.push([edge.args[value.index], task]);
      }
      return;
    }
    const source = this.#findSource(value, statement, 0) ?? this.#ownCell(value, statement);
    task.sources.set(value, source);
    const addReload = (reload: Reload): void => {
      task.reloads.push(reload);
      task.references.push(reload.load);
    };
    switch (source.kind) {
      case "polynomial":
        return;
      case "recomputed":
        for (const arg of source.instruction.args) this.#pending.push([arg, task]);
        return;
      case "reloaded":
        addReload(source.reload);
        return;
      case "forwarded":
        addReload(source.reload);
        for (const start of source.starts) {
          if (isReload(start)) addReload(start);
          else this.#pending.push([start, task]);
        }
        return;
      case "cell":
        task.reads.add(source.cell);
        this.#fill(source.cell);
    }
  }

  #findSource(value: Value, user: Statement, depth: number): Source | undefined {
    const { nest, usesMemory } = this;
    const polynomial = nest.polynomialOf(value, user);
    if (polynomial !== undefined) return { kind: "polynomial", polynomial };
    const cell = this.#webs.holding(value, user);
    if (cell !== undefined && !this.#isStaleForTest(cell, value, user))
      return { kind: "cell", cell: this.#lastOf(cell, value, user) };
    const forwarding = usesMemory ? findForwarding(nest, value, user) : undefined;
    if (forwarding !== undefined) return forwarding;
    const reload = usesMemory ? findReload(nest, value, user) : undefined;
    if (reload !== undefined) return { kind: "reloaded", reload };

    const { instruction } = value;
    if (instruction === undefined || !instruction.op.pure || SLOW_OPERATIONS.has(instruction.op.mnemonic))
      return undefined;
    const isAtHand = (arg: Value): boolean =>
      nest.root.isInvariant(arg) ||
      (depth < MAX_RECOMPUTED_DEPTH && this.#findSource(arg, user, depth + 1) !== undefined);
    const isCheap =
      usesMemory || instruction.args.every((arg) => nest.root.isInvariant(arg) || nest.polynomialOf(arg, user));
    return isCheap && instruction.args.every(isAtHand) ? { kind: "recomputed", instruction } : undefined;
  }

  /** A statement repeats the tests around it also when they fail, and the other way may have written the cell by then. */
  #isStaleForTest(cell: Cell, value: Value, user: Statement): boolean {
    return user.predicates.some(({ edge }) => {
      if (!this.#webs.isWrittenBetween(cell, this.nest.statementOf(edge.block) as Statement, user)) return false;
      const inputs = new Set([edge.instruction.args[0]]);
      for (const input of inputs) {
        const { definition, index } = input;
        if (this.nest.root.isInvariant(input) || definition.kind === "edge") continue;
        const sources =
          definition.kind === "block" ? definition.incoming.map(({ args }) => args[index]) : definition.args;
        for (const source of sources) inputs.add(source);
      }
      return inputs.has(value);
    });
  }

  /** A web that starts afresh in each outer iteration need not last: its last value is copied out of it. */
  #lastOf(cell: Cell, value: Value, user: Statement): Cell {
    const [{ loop, bottom }] = this.nest.levels;
    if (user.levels.length > 0 || cell.members.some(({ block }) => block === loop.header)) return cell;
    return { type: value.type, members: [value], maker: bottom };
  }

  /** The statement that makes the value copies it there, so even a parameter outlives what replaces it in its web. */
  #ownCell(value: Value, user: Statement): Source {
    const maker = this.nest.statementOf(value.block);
    if (maker === user) throw new Refusal("carried-value");
    const cell = this.#ownCells.get(value) ?? { type: value.type, members: [value], maker };
    this.#ownCells.set(value, cell);
    return { kind: "cell", cell };
  }

  #fill(cell: Cell): void {
    if (this.#liveCells.has(cell)) return;
    this.#liveCells.add(cell);
    for (const statement of this.nest.statements) {
      if (cell.maker !== undefined && cell.maker !== statement) continue;
      const values = cell.maker === undefined ? this.#webs.written(cell, statement) : cell.members;
      if (values === undefined) continue;
      const task = this.#taskOf(statement);
      task.writes.set(cell, values);
      for (const value of values) this.#pending.push([value, task]);
    }
  }
}
