// The new nest as a tree. Each task keeps its loops, in a new order, and neighbours share the loops that they start
// with. That one rule gives both interchange and distribution:
//
//   order i k j:    clear [i j]   add [i k j]   scale [i j]    =>    for i { for j clear; for k for j add; for j scale }
import type { Direction } from "@reknit/analysis";
import { commonLength, type Level, type Statement } from "../describe/nest.js";
import type { Task } from "../values/tasks.js";

/**
 * A `loop` runs over its level. A `strip` runs over it in steps of several, and the `copies` inside it repeat their
 * code for each index of one step.
 */
export interface Step {
  readonly kind: "loop" | "strip" | "copies";
  readonly level: Level;
}

export interface Branch extends Step {
  /** The levels of the branches around it. */
  readonly outer: readonly Level[];
  readonly children: Node[];
  readonly tasks: Task[];
}

export type Node = Branch | { readonly kind: "task"; readonly task: Task };

/** A level that stays where it is as a `strip`, and also moves innermost as `copies`. */
export interface Strip {
  readonly level: Level;
  readonly width: number;
}

export interface Order {
  /** Every level of the nest. */
  readonly levels: readonly Level[];
  readonly strip?: Strip;
}

export function stepsOf({ levels }: Statement, { levels: order, strip }: Order): Step[] {
  const loops = order.filter((level) => levels.includes(level)).map((level): Step => ({ kind: "loop", level }));
  if (strip === undefined || !levels.includes(strip.level)) return loops;
  const { level } = strip;
  return [
    ...loops.map((step): Step => (step.level === level ? { kind: "strip", level } : step)),
    { kind: "copies", level },
  ];
}

/** One end of a dependence. */
export interface Place {
  readonly statement: Statement;
  readonly position: number;
}

export function allows(direction: Direction, wanted: Direction): boolean {
  return direction === "*" || direction === wanted;
}

export class Schedule {
  readonly roots: Node[] = [];
  readonly branches: Branch[] = [];
  readonly #paths = new Map<Statement, Branch[]>();

  constructor(
    tasks: readonly Task[],
    readonly order: Order,
  ) {
    let previous: Branch[] = [];
    for (const task of tasks) {
      const path: Branch[] = [];
      for (const step of stepsOf(task.statement, order)) {
        const depth = path.length;
        let branch = path[depth - 1] === previous[depth - 1] ? previous[depth] : undefined;
        if (branch?.level !== step.level || branch.kind !== step.kind) {
          branch = { ...step, outer: path.map(({ level }) => level), children: [], tasks: [] };
          (path.at(-1)?.children ?? this.roots).push(branch);
          this.branches.push(branch);
        }
        branch.tasks.push(task);
        path.push(branch);
      }
      (path.at(-1)?.children ?? this.roots).push({ kind: "task", task });
      this.#paths.set(task.statement, path);
      previous = path;
    }
  }

  /** The branches around all of these statements. */
  shared(statements: readonly Statement[]): Branch[] {
    const paths = statements.map((statement) => this.#paths.get(statement) ?? []);
    return paths.reduce((all, path) => all.slice(0, commonLength(all, path)));
  }

  /**
   * Whether two runs whose iterations relate as `vector` says may change places. Runs in different strips keep their
   * order, so only the order within one matters.
   */
  reverses(a: Place, b: Place, vector: readonly Direction[]): boolean {
    const depths = this.shared([a.statement, b.statement]).flatMap(({ kind, level }) =>
      kind === "strip" ? [] : [level.path.length - 1],
    );
    const reversesFrom = (carrier: number, direction: "<" | ">"): boolean => {
      for (const depth of depths) {
        if (depth === carrier) return false;
        if (depth < carrier) continue;
        if (allows(vector[depth], direction === "<" ? ">" : "<")) return true;
        if (!allows(vector[depth], "=")) return false;
      }
      return a.position < b.position !== (direction === "<");
    };
    for (const [carrier, direction] of vector.entries()) {
      if ((["<", ">"] as const).some((way) => allows(direction, way) && reversesFrom(carrier, way))) return true;
      if (!allows(direction, "=")) break;
    }
    return false;
  }
}
