// Groups the parameters of loops and joins that are one variable of the source, such as a sum, into one cell each.
import type { Value } from "@reknit/ir-core";
import type { Nest, Statement } from "../describe/nest.js";
import type { Cell } from "./tasks.js";

export class Webs {
  readonly #cells: Cell[];
  /** By statement: the values that a cell is sure to hold when it starts. */
  readonly #contents = new Map<Cell, ReadonlySet<Value>[]>();

  constructor(
    private readonly nest: Nest,
    params: readonly Value[],
  ) {
    const groups = new Map(params.map((param) => [param, [param]]));
    const join = (a: Value, b: Value): void => {
      const [first, second] = [groups.get(a) ?? [a], groups.get(b) ?? [b]];
      const clash = (value: Value): boolean => first.some((other) => other.definition === value.definition);
      if (first === second || second.some(clash)) return;
      const both = [...first, ...second];
      for (const value of both) groups.set(value, both);
    };
    for (const param of params) {
      for (const edge of nest.incoming(param.block)) {
        const arg = edge.args[param.index];
        if (!nest.root.isInvariant(arg)) join(param, arg);
      }
    }
    this.#cells = [...new Set(groups.values())].map((group) => ({
      type: group[0].type,
      members: group.filter((value) => params.includes(value)),
    }));
    for (const cell of this.#cells) this.#contents.set(cell, this.#trace(cell));
  }

  holding(value: Value, statement: Statement): Cell | undefined {
    return this.#cells.find((cell) => this.#contents.get(cell)?.[statement.index].has(value));
  }

  /** Whether a statement between these two in the text writes the cell, on whichever way it lies. */
  isWrittenBetween(cell: Cell, from: Statement, to: Statement): boolean {
    return this.nest.statements.slice(from.index, to.index).some((each) => this.written(cell, each) !== undefined);
  }

  /** What a statement puts in a cell, by exit. Undefined if it leaves the cell as it is. */
  written(cell: Cell, statement: Statement): Value[] | undefined {
    const args = argsFor(cell, statement);
    const held = this.#contents.get(cell)?.[statement.index];
    return args?.every((arg) => held?.has(arg)) ? undefined : args;
  }

  #trace(cell: Cell): Set<Value>[] {
    const { statements, levels } = this.nest;
    const [before, after]: Set<Value>[][] = [[], []];
    for (const statement of statements) {
      const level = levels.find(({ top }) => top === statement);
      const own = cell.members.find(({ block }) => block === statement.blocks[0]);
      const earlier = statement.predecessors.filter(({ index }) => index < statement.index);
      const [first = [], ...others] = earlier.map(({ index }) => after[index]);
      let held = [...first].filter((value) => others.every((other) => other.has(value)));
      if (level !== undefined && cell.members.some(({ block }) => level.loop.contains(block))) held = [];
      before.push(new Set(own === undefined ? held : [...held, own]));

      const args = argsFor(cell, statement);
      const keeps = args === undefined || args.every((arg) => before[statement.index].has(arg));
      after.push(keeps ? before[statement.index] : new Set(args.every((arg) => arg === args[0]) ? args : []));
    }
    return before;
  }
}

/** The last statement of a loop passes its values on even in the last iteration, for the code after the loop. */
function argsFor({ members }: Cell, { exits }: Statement): Value[] | undefined {
  const param = members.find(({ block }) => block === exits[0]?.target);
  return param && exits.map(({ args }) => args[param.index]);
}
