// The order in which a nest's statements run, as a tree.
//
// A loop node steps through one dimension. With a step above 1 it makes windows of that many indices, and a node further
// in steps through the window. That gives tile loops, unroll-and-jam and vector lanes alike:
//
//   loop j step 4 { loop i { loop j unrolled { S } } }
import { InvariantError } from "@reknit/ir-core";
import { commonLength, type Dimension, type Nest, type Statement } from "../model/nest.js";
import { Refusal } from "../refusal.js";

export interface Step {
  readonly index: Dimension;
  readonly step: number;
  /** An `unrolled` node is a copy of its body for each step, and a `vector` node runs its window in lanes. */
  readonly mode: "serial" | "unrolled" | "vector";
  /** How many steps one trip of a serial loop makes. It changes no order. */
  readonly unroll: number;
  /** Set if it runs only some of its indices. */
  readonly part?: Part;
}

/** Some of the indices of a loop whose bounds differ within the window of another dimension. */
export interface Part {
  /** Those that all of the window has, and those before and after them. */
  readonly kind: "head" | "common" | "tail";
  readonly window: Dimension;
  /** Each index of the window runs this many steps behind the one before it. */
  readonly skew: number;
}

export interface LoopNode extends Step {
  readonly kind: "loop";
  readonly body: Schedule;
}

export type Schedule =
  | { readonly kind: "statement"; readonly statement: Statement }
  | { readonly kind: "sequence"; readonly parts: readonly Schedule[] }
  | LoopNode;

/** The loop nodes around each statement, outermost first. The statements are in the order in which they run. */
export type Paths = ReadonlyMap<Statement, readonly LoopNode[]>;

const MAX_STEP = 4096;

/** A search makes schedules by the thousand, and a WeakMap of those would take most of its time. */
const PATHS = Symbol("paths");

export function pathsOf(schedule: Schedule): Paths {
  const known = (schedule as { [PATHS]?: Paths })[PATHS];
  if (known !== undefined) return known;
  const paths = new Map<Statement, readonly LoopNode[]>();
  const visit = (part: Schedule, around: readonly LoopNode[]): void => {
    if (part.kind === "statement") paths.set(part.statement, around);
    else if (part.kind === "loop") visit(part.body, [...around, part]);
    else for (const each of part.parts) visit(each, around);
  };
  visit(schedule, []);
  // It is not enumerable, so a changed copy of the node does not inherit it.
  Object.defineProperty(schedule, PATHS, { value: paths });
  return paths;
}

export function statementsIn(schedule: Schedule): Statement[] {
  return [...pathsOf(schedule).keys()];
}

/** Each before those inside it. */
export function loopsIn(schedule: Schedule): LoopNode[] {
  if (schedule.kind === "statement") return [];
  return schedule.kind === "loop" ? [schedule, ...loopsIn(schedule.body)] : schedule.parts.flatMap(loopsIn);
}

/** Whether something in it runs in lanes already. Lanes do not go around lanes. */
export function hasLanes(schedule: Schedule): boolean {
  return loopsIn(schedule).some(({ mode }) => mode === "vector");
}

/** The nodes around one of the schedule's. */
export function nodesAround(schedule: Schedule, node: LoopNode): readonly LoopNode[] {
  const path = pathsOf(schedule).get(statementsIn(node)[0]) as readonly LoopNode[];
  return path.slice(0, path.indexOf(node));
}

/** The nodes around all of these statements. */
export function sharedNodes(schedule: Schedule, statements: readonly Statement[]): readonly LoopNode[] {
  const paths = statements.map((statement) => pathsOf(schedule).get(statement) ?? []);
  return paths.reduce((all, path) => all.slice(0, commonLength(all, path)));
}

/** Whether a node is a real loop with no other inside it. */
export function isInnermost({ mode, body }: LoopNode): boolean {
  return mode === "serial" && loopsIn(body).every((inner) => inner.mode !== "serial");
}

/** The dimensions that have one index inside these nodes. */
export function fixedBy(nodes: readonly Step[]): Dimension[] {
  return nodes.flatMap(({ index, step }) => (step === 1 ? [index] : []));
}

/**
 * The tree in which each statement has the given steps, and neighbours share those that they start with. That one rule
 * gives both interchange and distribution:
 *
 *   clear [i j]   add [i k j]   scale [i j]    =>    for i { for j clear; for k for j add; for j scale }
 */
export function arrange(entries: readonly (readonly [Statement, readonly Step[]])[], depth = 0): Schedule {
  const parts: Schedule[] = [];
  for (let from = 0, to = 1; from < entries.length; from = to++) {
    const [statement, { [depth]: step }] = entries[from];
    const isSame = (other: Step | undefined): boolean =>
      other?.index === step.index && other.step === step.step && other.mode === step.mode && other.part === step.part;
    while (step !== undefined && to < entries.length && isSame(entries[to][1][depth])) to++;
    parts.push(
      step === undefined
        ? { kind: "statement", statement }
        : {
            kind: "loop",
            index: step.index,
            step: step.step,
            mode: step.mode,
            unroll: step.unroll,
            part: step.part,
            body: arrange(entries.slice(from, to), depth + 1),
          },
    );
  }
  return parts.length === 1 ? parts[0] : { kind: "sequence", parts };
}

export function originalSchedule({ statements }: Nest): Schedule {
  return arrange(
    statements.map((statement) => [
      statement,
      statement.dimensions.map((index) => ({ index, step: 1, mode: "serial", unroll: 1 })),
    ]),
  );
}

/** Throws unless the tree runs each statement just once for every index of its dimensions. `checkParts` has the rest. */
export function verifySchedule(nest: Nest, schedule: Schedule): void {
  const paths = pathsOf(schedule);
  const count = (part: Schedule): number =>
    part.kind === "statement"
      ? 1
      : part.kind === "loop"
        ? count(part.body)
        : part.parts.reduce((sum, each) => sum + count(each), 0);
  const copies = [...paths].filter(([, path]) => path.some(({ part }) => part !== undefined && part.kind !== "common"));
  const isOwn = ([{ index, region }]: (typeof copies)[number]): boolean =>
    nest.statements.some((each) => each.index === index && each.region === region);
  if (
    count(schedule) !== nest.statements.length + copies.length ||
    count(schedule) !== paths.size ||
    nest.statements.some((statement) => !paths.has(statement)) ||
    !copies.every(isOwn)
  )
    throw new InvariantError("a schedule must hold each statement of its nest once");
  for (const [statement, path] of paths) {
    const windows = new Map<Dimension, number>(statement.dimensions.map((dimension) => [dimension, Infinity]));
    const fail = (fault: string): never => {
      throw new InvariantError(`invalid schedule for statement S${statement.index}: ${fault}`);
    };
    for (const [depth, { index, step, mode, unroll }] of path.entries()) {
      const window = windows.get(index) ?? fail("a loop steps through a dimension that it does not have");
      if (!Number.isInteger(step) || step < 1 || window === 1 || (window === Infinity && mode !== "serial"))
        fail("a step must divide a window that a loop around it makes");
      // One pass's tiles need not suit the next one's lanes.
      if (window !== Infinity && (step >= window || window % step !== 0)) throw new Refusal("uneven-window");
      if (!Number.isInteger(unroll) || unroll < 1 || unroll > MAX_STEP)
        fail(`a trip makes from 1 to ${MAX_STEP} steps`);
      // Several passes may each have widened it.
      if (step * unroll > MAX_STEP) throw new Refusal("too-large");
      if (mode === "serial" && path.slice(0, depth).some((outer) => outer.mode !== "serial"))
        fail("a serial loop is inside copies or lanes");
      if (mode === "vector" && (depth < path.length - 1 || ![2, 4, 8, 16].includes(window)))
        fail("lanes must be innermost, and 2, 4, 8 or 16");
      windows.set(index, step);
    }
    if ([...windows.values()].some((window) => window !== 1)) fail("each dimension needs a loop with a step of 1");
  }
}
