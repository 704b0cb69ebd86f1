// The control flow of one copy, and the search for the same flow elsewhere.
import type { SearchBudget } from "../budget.js";
import type { Segment, Segmentation } from "./segments.js";

const MAX_SEGMENTS = 1024;

/** Where a link of a copy leads: to a position in the copy, or to code that all copies leave for. */
export type Destination = number | Segment;

export interface Source {
  readonly position: number;
  readonly link: number;
}

/** Positions are in topological order but for inner loops. The position after the last is the copy's end. */
export interface Shape {
  /** Those of the copy that it was taken from. */
  readonly segments: readonly Segment[];
  readonly destinations: readonly (readonly Destination[])[];
  /** By position, the end included: the links that enter it, forward ones first. */
  readonly sources: readonly (readonly Source[])[];
  /** By position, the end included: the immediate dominator. */
  readonly parents: readonly number[];
  readonly hasSideExits: boolean;
}

/** The shape of a copy that has neither effects nor branches. */
export const EMPTY_SHAPE: Shape = { segments: [], destinations: [], sources: [[]], parents: [-1], hasSideExits: false };

export function dominatesIn({ parents }: Pick<Shape, "parents">, above: number, below: number): boolean {
  let position = below;
  while (position > above) position = parents[position];
  return position === above;
}

export const isCyclic = (shape: Shape, position: number): boolean =>
  shape.sources[position].some((source) => source.position >= position);

/** The shape of the code from `first` up to `second`, if the code from `second` on has it too. */
export function shapeOfPair(
  code: Segmentation,
  first: Segment,
  second: Segment,
  budget: SearchBudget,
): Shape | undefined {
  const twins = new Map([[first, second]]);
  const exits = new Set<Segment>();
  for (const [segment, twin] of twins) {
    budget.spend(1);
    if (segment.token === undefined || segment.token !== twin.token || twins.size > MAX_SEGMENTS) return undefined;
    const twinLinks = code.linksOf(twin);
    for (const [index, { target }] of code.linksOf(segment).entries()) {
      if (target === second || twins.has(target)) continue;
      if (target === twinLinks[index].target) exits.add(target);
      else twins.set(target, twinLinks[index].target);
    }
  }
  return shapeBetween(code, first, second, (segment) => exits.has(segment));
}

/** The shape of the code from `first` up to `end`, which may be `first` again. */
export function shapeBetween(
  code: Segmentation,
  first: Segment,
  end: Segment,
  isExit: (segment: Segment) => boolean,
): Shape | undefined {
  const segments = inOrder(code, first, (segment) => segment !== end && !isExit(segment));
  if (segments === undefined) return undefined;
  const positions = new Map(segments.map((segment, position) => [segment, position])).set(end, segments.length);
  const destinations = segments.map((segment) =>
    code.linksOf(segment).map(({ target }) => positions.get(target) ?? target),
  );
  const sources = Array.from({ length: segments.length + 1 }, (): Source[] => []);
  let hasSideExits = false;
  for (const [position, links] of destinations.entries()) {
    for (const [link, destination] of links.entries()) {
      if (typeof destination === "number") sources[destination].push({ position, link });
      else if (destination.join === undefined) return undefined;
      else hasSideExits = true;
    }
  }
  if (sources[0].length > 0 || sources[segments.length].length === 0) return undefined;
  const parents = dominatorsOf(sources);
  return parents && { segments, destinations, sources, parents, hasSideExits };
}

function inOrder(code: Segmentation, first: Segment, isInside: (segment: Segment) => boolean): Segment[] | undefined {
  const order: Segment[] = [];
  const seen = new Set([first]);
  const stack = [{ segment: first, left: code.linksOf(first).length }];
  for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
    if (top.segment.token === undefined || seen.size > MAX_SEGMENTS) return undefined;
    if (top.left === 0) {
      order.push(top.segment);
      stack.pop();
      continue;
    }
    // Links are taken in the order that keeps the input's layout where there is a choice.
    const links = code.linksOf(top.segment).toSorted((a, b) => a.target.anchor.id - b.target.anchor.id);
    const { target } = links[--top.left];
    if (seen.has(target) || !isInside(target)) continue;
    seen.add(target);
    stack.push({ segment: target, left: code.linksOf(target).length });
  }
  return order.reverse();
}

/** Undefined if some cycle has two entries. */
function dominatorsOf(sources: readonly (readonly Source[])[]): number[] | undefined {
  const parents = [-1];
  for (let position = 1; position < sources.length; position++) {
    let parent = sources[position][0].position;
    for (const source of sources[position]) {
      if (source.position >= position) continue;
      while (!dominatesIn({ parents }, parent, source.position)) parent = parents[parent];
    }
    parents.push(parent);
  }
  const isReducible = sources.every((list, position) =>
    list.every((source) => source.position < position || dominatesIn({ parents }, position, source.position)),
  );
  return isReducible ? parents : undefined;
}

/** The segments of a copy that begins at `first`, by position and with the one after its end. Nothing else enters it. */
export function matchShape(
  code: Segmentation,
  shape: Shape,
  first: Segment,
  budget: SearchBudget,
): Segment[] | undefined {
  const found = [first];
  const { length } = shape.segments;
  for (let position = 0; position < length; position++) {
    budget.spend(1);
    const segment = found[position];
    if (segment.token !== shape.segments[position].token) return undefined;
    if (position > 0 && (segment.join?.incoming.length ?? 1) !== shape.sources[position].length) return undefined;
    for (const [index, { target }] of code.linksOf(segment).entries()) {
      const destination = shape.destinations[position][index];
      if (typeof destination === "number") found[destination] ??= target;
      if (target !== (typeof destination === "number" ? found[destination] : destination)) return undefined;
    }
  }
  const inner = new Set(found.slice(1, length));
  const isDistinct = inner.size === length - 1 && !inner.has(first) && !inner.has(found[length]);
  return isDistinct ? found : undefined;
}

/** Whether only the copy before enters this segment. */
export function followsOnly(shape: Shape, segment: Segment): boolean {
  return (segment.join?.incoming.length ?? 1) === shape.sources[shape.segments.length].length;
}
