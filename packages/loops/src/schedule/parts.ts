// Jams a loop whose bounds differ from copy to copy. The copies run together where all have an index, and the ragged
// edges before and after that take a slow path, one index of the window after another:
//
//   for i step 4                          for i step 4                        i   j ->
//     for j from 0 to i            =>       for j common { unrolled i S }     0   c c c
//       unrolled i S                        for i { for j tail S }            1   c c c t
//                                                                             2   c c c t t
//
// A skew makes a box ragged in the same way, by letting each copy run behind the one before.

import { domainOf, type Polynomial } from "@reknit/analysis";
import { type Dimension, isBoundBy, names, type Statement } from "../model/nest.js";
import { Refusal } from "../refusal.js";
import { arrange, fixedBy, type LoopNode, type Part, pathsOf, type Schedule, type Step } from "./schedule.js";

/** Says that `bound + slope * (end - index)` is at least zero, for the window's index and one of its ends. */
export interface Cut {
  readonly bound: Polynomial;
  readonly slope: bigint;
  readonly end: "first" | "last";
}

/** Where a statement's path is split. */
export interface Split {
  readonly part: Part;
  readonly dimension: Dimension;
  /** The loop that makes the window. */
  readonly window: LoopNode;
}

type Path = readonly LoopNode[];

export function splitOf(path: Path): Split | undefined {
  const { part, index: dimension } = path.find((node) => node.part !== undefined) ?? {};
  const window = path.findLast(({ index, mode, step }) => index === part?.window && mode === "serial" && step > 1);
  return part && dimension && window && { part, dimension, window };
}

function tiesBetween(inner: Dimension, { window, skew }: Omit<Part, "kind">): Polynomial[] {
  const bounds = [inner, window].flatMap((each) => [...domainOf([each]), ...each.constraints]);
  return bounds.filter((bound) => names(bound, inner) && (skew !== 0 || names(bound, window)));
}

/** The bounds from below and from above that hold for the whole window. Undefined unless there is at most one of each. */
function commonCuts(inner: Dimension, part: Omit<Part, "kind">): { lower?: Cut; upper?: Cut } | undefined {
  const cuts: { lower?: Cut; upper?: Cut } = {};
  for (const bound of tiesBetween(inner, part)) {
    const [across, along] = [part.window, inner].map(({ loop }) => bound.linearIn(loop)?.step.constant);
    const side = along === 1n ? "lower" : "upper";
    if (across === undefined || (along !== 1n && along !== -1n) || cuts[side] !== undefined) return undefined;
    const slope = across - along * BigInt(part.skew);
    cuts[side] = { bound, slope, end: slope > 0n ? "first" : "last" };
  }
  return cuts;
}

function kindsOf(inner: Dimension, part: Omit<Part, "kind">): Part["kind"][] {
  const cuts = commonCuts(inner, part);
  return cuts === undefined
    ? []
    : [...(cuts.lower ? ["head" as const] : []), "common", ...(cuts.upper ? ["tail" as const] : [])];
}

/** What holds in just this part. */
export function cutsOf(inner: Dimension, part: Part): Cut[] {
  const { lower, upper } = commonCuts(inner, part) ?? {};
  const not = (cut: Cut | undefined): Cut | undefined =>
    cut && { bound: cut.bound.times(-1).minus(1), slope: -cut.slope, end: cut.end };
  const cuts = { head: [not(lower)], common: [lower, upper], tail: [lower, not(upper)] };
  return cuts[part.kind].flatMap((cut) => cut ?? []);
}

/** Whether no index of these dimensions has runs of both paths. */
export function areApart(a: Path, b: Path, dimensions: readonly Dimension[]): boolean {
  const [first, second] = [splitOf(a), splitOf(b)];
  if (first === undefined || second === undefined || first.part.kind === second.part.kind) return false;
  return isAlike(first, second) && dimensions.includes(first.dimension) && dimensions.includes(first.part.window);
}

function isAlike(a: Split, b: Split): boolean {
  return a.window === b.window && a.dimension === b.dimension && a.part.skew === b.part.skew;
}

/** Refuses unless the parts of each statement together run it once, which a later change of the tree may have undone. */
export function checkParts(schedule: Schedule): void {
  const paths = [...pathsOf(schedule)];
  for (const [statement, path] of paths.filter(([, own]) => own.some(({ part }) => part !== undefined))) {
    const split = splitOf(path);
    const siblings = paths.filter(([{ index }]) => index === statement.index).map(([, each]) => splitOf(each));
    const kinds = siblings.map((each) => (each && split && isAlike(each, split) ? each.part.kind : "other"));
    if (
      split === undefined ||
      !isWellFormed(statement, path, split) ||
      `${kinds.sort()}` !== `${kindsOf(split.dimension, split.part).sort()}`
    )
      throw new Refusal("irregular-bounds");
  }
}

function isWellFormed({ dimensions }: Statement, path: Path, { part, dimension, window }: Split): boolean {
  const [outside, inside] = [path.slice(0, path.indexOf(window)), path.slice(path.indexOf(window) + 1)];
  const own = inside.filter(({ index, mode }) => index === dimension && mode === "serial");
  const [next, ...more] = inside.filter(({ index }) => index === part.window);
  const known = [...fixedBy(outside), dimension, part.window];
  const isOpen = (tie: Polynomial): boolean => dimensions.some((each) => names(tie, each) && !known.includes(each));
  if (own.length === 0 || path.some((node) => node.part !== (own.includes(node) ? part : undefined))) return false;
  if (dimension === part.window || tiesBetween(dimension, part).some(isOpen)) return false;
  if (part.kind !== "common") return next.mode === "serial" && inside.indexOf(next) < inside.indexOf(own[0]);
  if (part.skew === 0) return next.mode !== "serial";
  // A tile would cut the skewed counter here, and the index itself in the edges.
  if (outside.some(({ index }) => index === dimension)) return false;
  const copies = path.slice(path.indexOf(own[0]) + 1);
  return (
    dimension === dimensions.at(-1) &&
    own[0].step === 1 &&
    more.length === 0 &&
    copies.includes(next) &&
    copies.every(({ mode }) => mode === "unrolled")
  );
}

/** Whether a split sees to this bound of `owner`, for every copy. */
export function isCut(split: Split | undefined, owner: Dimension, bound: Polynomial): boolean {
  const both = split?.part.kind === "common" ? [split.dimension, split.part.window] : [];
  return both.includes(owner) && both.every((each) => each === owner || names(bound, each));
}

/** For a tree in which `window` has just been jammed. In each of its loops, the deepest ragged loop is split. */
export function splitRagged(schedule: Schedule, window: Dimension, skew: number): Schedule {
  const paths = [...pathsOf(schedule)];
  const windowIn = (path: Path): LoopNode | undefined =>
    path.findLast(({ index, mode }) => index === window && mode === "serial");
  const insideWindow = (path: Path): LoopNode[] => {
    const loop = windowIn(path);
    return loop === undefined ? [] : path.slice(path.indexOf(loop) + 1).filter(({ mode }) => mode === "serial");
  };
  const raggedIn = (path: Path): LoopNode | undefined =>
    insideWindow(path).find(({ index }) => isBoundBy(index, window) || isBoundBy(window, index));
  const chosen = new Map<LoopNode | undefined, Path>();
  for (const [, path] of paths.toSorted(([a], [b]) => a.dimensions.length - b.dimensions.length || b.index - a.index)) {
    const loop = skew === 0 ? raggedIn(path) : insideWindow(path).at(-1);
    if (loop !== undefined && kindsOf(loop.index, { window, skew }).length > 0)
      chosen.set(windowIn(path), path.slice(0, path.indexOf(loop) + 1));
  }

  const slowly = ({ dimensions }: Statement, around: Path, split?: Omit<Split, "window">): Step[] => {
    const open = dimensions.filter((each) => each !== window && !fixedBy(around).includes(each));
    const stepOf = (index: Dimension): Step => ({
      index,
      step: 1,
      mode: "serial",
      unroll: 1,
      part: index === split?.dimension ? split.part : undefined,
    });
    return [...around, ...[window, ...open].map(stepOf)];
  };
  const entries: [Statement, readonly Step[]][] = [];
  for (const [position, [statement, path]] of paths.entries()) {
    const [target, ragged] = [chosen.get(windowIn(path)) ?? [], raggedIn(path)];
    const [around, loop] = [target.slice(0, -1), target.at(-1)];
    const kinds = loop === undefined ? [] : kindsOf(loop.index, { window, skew });
    const members = paths.filter(([, each]) => loop !== undefined && each.includes(loop));
    const start = paths.indexOf(members[0]);
    if (loop !== undefined && path.includes(loop)) {
      for (const kind of position === start ? kinds : []) {
        const split = { part: { kind, window, skew }, dimension: loop.index };
        const marked = (node: LoopNode, depth: number): Step =>
          depth >= around.length && node.index === loop.index && node.mode === "serial"
            ? { ...node, part: split.part }
            : node;
        for (const [member, own] of members)
          entries.push(kind === "common" ? [member, own.map(marked)] : [{ ...member }, slowly(member, around, split)]);
      }
    } else if (path.includes(around[around.length - 1]) && kinds.includes(position < start ? "head" : "tail")) {
      // What follows a tail may finish a value that the next index's tail needs, as in a substitution.
      entries.push([statement, slowly(statement, around)]);
    } else
      entries.push([statement, ragged === undefined ? path : slowly(statement, path.slice(0, path.indexOf(ragged)))]);
  }
  return arrange(entries);
}
