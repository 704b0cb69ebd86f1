// Where new code is being written: which indices exist there, and how a polynomial becomes code.
import { type Atom, Polynomial } from "@reknit/analysis";
import type { Cursor, Value } from "@reknit/ir-core";
import type { Model } from "../model/build.js";
import type { Dimension, Reference, Statement } from "../model/nest.js";
import type { Part, Schedule } from "../schedule/schedule.js";
import { rowExpander } from "../version/evaluate.js";
import type { Rows } from "../version/parameters.js";

/** The `width` indices from `counter + ahead`. */
export interface Window {
  readonly counter: Value;
  readonly ahead: number;
  readonly width: number;
  /** The window that it lies in. */
  readonly outer?: Window;
  /** The part that its loop runs. */
  readonly part?: Part;
}

export interface Position {
  readonly windows: ReadonlyMap<Dimension, Window>;
  /** Set after a loop that was left early: how many iterations it made. */
  readonly count?: Value;
}

/** One copy of a statement. */
export interface Instance {
  readonly statement: Statement;
  readonly at: Position;
  /** Set if it runs in the lanes of this dimension's window. */
  readonly lanes?: Dimension;
}

export function withWindow(at: Position, dimension: Dimension, window: Window): Position {
  return { ...at, windows: new Map(at.windows).set(dimension, window) };
}

/** Moves a window on. */
export function ahead(at: Position, dimension: Dimension, steps: number, width?: number): Position {
  const window = at.windows.get(dimension) as Window;
  return withWindow(at, dimension, { ...window, ahead: window.ahead + steps, width: width ?? window.width });
}

/** The copies that a part without serial loops stands for, in order. */
export function instancesOf(schedule: Schedule, at: Position, lanes?: Dimension): Instance[] {
  if (schedule.kind === "statement") return [{ statement: schedule.statement, at, lanes }];
  if (schedule.kind === "sequence") return schedule.parts.flatMap((part) => instancesOf(part, at, lanes));
  const { index, step, mode, body } = schedule;
  const { width } = at.windows.get(index) as Window;
  if (mode === "vector") return instancesOf(body, at, width > 1 ? index : undefined);
  const skewed = [...at.windows].find(([, { part }]) => part?.kind === "common" && part.window === index);
  const copies = Array.from({ length: Math.ceil(width / step) }, (_, copy) => {
    const behind = skewed === undefined ? at : ahead(at, skewed[0], -copy * (skewed[1].part as Part).skew);
    return ahead(behind, index, copy * step, Math.min(step, width));
  });
  return copies.flatMap((each) => instancesOf(body, each));
}

/** In terms of the loops' counters. */
export function shifted(polynomial: Polynomial, { windows }: Position): Polynomial {
  let result = polynomial;
  for (const [{ loop }, { ahead }] of windows)
    if (ahead !== 0) result = result.atIteration(loop, Polynomial.iteration(loop).plus(ahead));
  return result;
}

/** An access's address in terms of the counters, with the index of its row if it has one. */
export interface Address {
  readonly polynomial: Polynomial;
  readonly rowIndex: Polynomial | undefined;
}

export function addressOf({ access, row }: Reference, at: Position): Address {
  const polynomial = shifted(access?.address as Polynomial, at).plus(row?.base ?? 0);
  return { polynomial, rowIndex: row && shifted(row.index, at) };
}

/** For a polynomial in terms of the counters. Rows are read at `rowIndex`, or else at the position. */
export function expand(
  model: Model,
  cursor: Cursor,
  polynomial: Polynomial,
  type: "i32" | "i64",
  at: Position,
  rowIndex?: Polynomial,
): Value {
  const { iterations, indices } = model.draft;
  const valueFor = (atom: Atom): Value | undefined => {
    if (atom.kind === "iteration") return (at.windows.get(indices.dimensionOf(atom.loop)) as Window).counter;
    return atom.kind === "value" && atom.value === model.count ? at.count : undefined;
  };
  const indexOf = (rows: Rows): Value => {
    const own = Polynomial.iteration(iterations.rows.loopOf(Polynomial.value(rows.index)));
    return expand(model, cursor, rowIndex ?? shifted(indices.shifted(own), at), "i32", at);
  };
  return rowExpander(cursor, iterations.speculation.parameters, indexOf, valueFor).expand(polynomial, type);
}
