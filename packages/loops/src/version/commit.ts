// Discharges every obligation of a speculation, and writes the guard. It refuses if one is left.
import { type Condition, conditions, effects, Facts, mayShareBytes, Polynomial } from "@reknit/analysis";
import type { Block, Edge } from "@reknit/ir-core";
import { cleanUp, takeEdge } from "@reknit/transform";
import { Arrays, joinRanges, keyOf } from "../dependence/arrays.js";
import type { Iterations } from "../iterations/iterations.js";
import type { AccessPattern } from "../iterations/patterns.js";
import { isAccess } from "../operations.js";
import { Refusal } from "../refusal.js";
import { otherEdge } from "./cold-exits.js";
import type { Exit } from "./extract.js";
import { writeGuard } from "./guard.js";
import type { RangeSet } from "./overlap-checks.js";
import type { Parameters } from "./parameters.js";
import type { Bytes, Speculation } from "./speculation.js";

/** From this many pairs on, ranges are compared in a loop. */
const MANY_PAIRS = 40;
const MAX_PAIRS = 400;
const MAX_LENGTH = 2n ** 31n - 1n;

type Pair = readonly [written: Bytes, other: Bytes];

export interface CommitOptions {
  /** Edits the loop once all is proved about it, and adds no obligation. */
  readonly rewrite?: () => void;
  /** About how many iterations the loops make. */
  readonly work?: Polynomial;
}

/** `iterations` describes the copy as it is. Gives the number of instructions in the guard. */
export function commit(speculation: Speculation, iterations: Iterations, options: CommitOptions = {}): number {
  const { fn, parameters } = speculation;
  const [sizes, required]: Condition[][] = [[], []];
  const [unwritten, inBounds]: Bytes[][] = [[], []];
  const exclusive: { readonly bytes: Bytes; readonly isLoopOnly: boolean }[] = [];
  const pairs: Pair[] = [];
  const impossible = edgesTo(speculation, speculation.extraction.impossible);
  const ruledOut = [...impossible];
  let done = 0;
  // Proving one obligation may add others.
  const collect = (): void => {
    for (; done < speculation.obligations.length; done++) {
      const obligation = speculation.obligations[done];
      switch (obligation.kind) {
        case "size":
          sizes.push(obligation.condition);
          break;
        case "holds":
          required.push(obligation.condition);
          break;
        case "never-taken":
          for (const edge of edgesTo(speculation, obligation.exit, obligation.refusal)) {
            const condition = iterations.alwaysTaken(otherEdge(edge));
            if (condition === conditions.never || !parameters.areKnown(conditions.polynomialsIn(condition)))
              throw obligation.refusal;
            required.push(condition);
            ruledOut.push(edge);
          }
          break;
        case "in-bounds":
          inBounds.push(obligation.bytes);
          break;
        case "unwritten":
          unwritten.push(obligation.bytes);
          break;
        case "exclusive":
          exclusive.push(obligation);
          break;
        case "apart":
          pairs.push([obligation.written, obligation.other]);
      }
    }
  };
  collect();
  const patterns =
    unwritten.length + exclusive.length === 0 ? [] : patternsIn(speculation, iterations, exclusive.length > 0);
  const clash = (a: Bytes, others: readonly Bytes[]): boolean =>
    others.some((b) => conditions.apart(a, b) === conditions.never);
  /** Ranges that hold these accesses, and where that can be helped none of `others`. */
  const hullsOf = (some: readonly AccessPattern[], others: readonly Bytes[]): Bytes[] => {
    const arrays = new Arrays(speculation, some, iterations.facts);
    const ranges = arrays.hulls.flatMap((hull) =>
      hull.table === undefined && clash(hull.bytes, others)
        ? some.filter((each) => arrays.hullOf(each) === hull).map(({ footprint }) => footprint)
        : [hull.bytes],
    );
    // An address outside the memory may wrap to anywhere.
    inBounds.push(...ranges);
    return ranges;
  };
  collect();
  // The stores' ranges rest on the hoisted values in turn, which is sound: those are right until the first store that
  // changes one, and so that store, too, is within its range.
  const kept = unwritten.map((each) => overAllRows(each, parameters));
  const stored =
    kept.length === 0
      ? []
      : [
          ...hullsOf(
            patterns.filter(({ isStore }) => isStore),
            kept,
          ),
          ...exclusive.map(({ bytes }) => bytes),
        ];
  // A field between two that are only read may be written.
  for (const bytes of joinRanges(kept).some((each) => clash(each, stored)) ? joinRanges(kept, 0n) : joinRanges(kept))
    for (const written of stored) pairs.push([written, bytes]);
  for (const isLoopOnly of [false, true]) {
    const own = exclusive.filter((each) => each.isLoopOnly === isLoopOnly).map(({ bytes }) => bytes);
    const touched =
      own.length === 0
        ? []
        : hullsOf(
            patterns.filter(({ spans }) => !isLoopOnly || spans.length > 0),
            own,
          );
    for (const bytes of joinRanges(own, 0n)) for (const other of touched) pairs.push([bytes, other]);
  }
  for (const [index, { bytes }] of exclusive.entries()) {
    for (const other of exclusive.slice(0, index)) required.push(conditions.apart(bytes, other.bytes));
  }
  collect();

  const distinct = [
    ...new Map(pairs.map((pair) => [`${pair[0] === pair[1]} ${pair.map(keyOf).sort()}`, pair])).values(),
  ].filter(([a, b]) => mayShareBytes(a.memory, b.memory));
  const rowPairs = distinct.filter(([a, b]) => a.rows !== undefined && b.rows !== undefined);
  const simple = distinct.filter(([a, b]) => a.rows === undefined || b.rows === undefined);
  const rangeSet = simple.length < MANY_PAIRS ? undefined : rangeSetOf(simple);
  const inSet = new Map(
    [...(rangeSet?.written ?? []), ...(rangeSet?.read ?? [])].map((bytes) => [keyOf(bytes), bytes]),
  );
  for (const { start, end } of inSet.values())
    required.push(
      conditions.between(start, -MAX_LENGTH - 1n, 2n * MAX_LENGTH + 1n),
      conditions.between(end.minus(start), 1, MAX_LENGTH),
    );
  const writtenInSet = new Set(rangeSet?.written.map(keyOf));
  const left = simple.filter((pair) => {
    const [a, b] = pair.map(keyOf);
    return a === b || !(inSet.has(a) && inSet.has(b) && (writtenInSet.has(a) || writtenInSet.has(b)));
  });
  if (left.length > MAX_PAIRS) throw new Refusal("too-large");
  for (const [a, b] of left) required.push(conditions.apart(a, b));
  for (const bytes of [...inBounds, ...rowPairs.flat()])
    if (!inSet.has(keyOf(bytes))) required.push(conditions.inBounds(bytes));

  const parts = required.flatMap(partsOf);
  const work = (rowPairs.length > 0 && options.work) || Polynomial.zero;
  const named = [
    ...[...sizes, ...parts].map(conditions.polynomialsIn),
    ...[...inSet.values()].map(({ start, end }) => [start, end]),
    [work],
  ];
  if (named.some((each) => !parameters.areKnown(each) || parameters.rowsOf(each).length > 1))
    throw new Refusal("irregular-address");
  if (parts.includes(conditions.never))
    throw new Refusal(
      left.some(([a, b]) => conditions.apart(a, b) === conditions.never) ? "dependence" : "guard-never-holds",
    );
  const known = impossible.reduce((facts, edge) => facts.assuming(iterations.conditionOn(otherEdge(edge))), Facts.none);

  for (const edge of ruledOut) if (!edge.instruction.isRemoved) takeEdge(fn, otherEdge(edge));
  options.rewrite?.();
  const blocks = writeGuard(speculation, {
    known,
    sizes: sizes.flatMap(partsOf),
    conditions: parts,
    rangeSet,
    rowPairs,
    work,
  });
  const size = blocks.reduce((sum, block) => sum + block.instructions().length, 0);
  cleanUp(fn);
  const taken = fn
    .blocks()
    .flatMap((block) => block.instructions().flatMap((each) => speculation.exits.takenBy(each) ?? []));
  if (taken.some(({ target }) => target === undefined)) throw new Refusal("irregular-flow");
  if (taken.length > 0 && taken.every((exit) => exit === speculation.fallback || exit === speculation.lastFallback))
    throw new Refusal("guard-never-holds");
  return size;
}

function partsOf(condition: Condition): readonly Condition[] {
  return condition.kind === "all" ? condition.parts : [condition];
}

/** The last branches on the ways to an exit. */
function edgesTo({ fn, exits }: Speculation, exit: Exit, refusal = new Refusal("irregular-flow")): Edge[] {
  const stubs = new Set<Block>(
    fn.blocks().filter((block) => block.instructions().some((each) => exits.takenBy(each) === exit)),
  );
  const edges: Edge[] = [];
  for (const stub of stubs) {
    if (stub === fn.entry) throw refusal;
    for (const edge of stub.incoming) {
      if (edge.instruction.op.name === "br") stubs.add(edge.block);
      else if (edge.instruction.op.name === "br_if") edges.push(edge);
      else throw refusal;
    }
  }
  if (edges.some((edge) => stubs.has(otherEdge(edge).target))) throw refusal;
  return edges;
}

/** The stores, or all accesses, that run before the loop has ended. */
function patternsIn({ fn }: Speculation, iterations: Iterations, needsLoads: boolean): AccessPattern[] {
  const oracle = fn.get(effects);
  return iterations.instructions().flatMap((instruction) => {
    const does = oracle.of(instruction);
    if (!does.writesMemory() && !(needsLoads && does.readsMemory())) return [];
    if (!isAccess(instruction)) throw new Refusal(instruction.op.calls ? "call" : "side-effect", instruction);
    return [iterations.patternOf(instruction)];
  });
}

/** The slots of a table lie side by side, so one range holds them all. */
function overAllRows(bytes: Bytes, parameters: Parameters): Bytes {
  const { rows, start, end, memory } = bytes;
  if (rows === undefined) return bytes;
  const at = (polynomial: Polynomial, index: Polynomial | number): Polynomial =>
    polynomial.substitute((atom) =>
      atom.kind === "value" && atom.value === rows.index ? Polynomial.from(index) : undefined,
    );
  const step = at(start, 1).minus(at(start, 0)).constant;
  if (!step || !start.equals(at(start, 0).plus(Polynomial.value(rows.index).times(step)))) return bytes;
  const [low, high] = step > 0n ? [rows.first, rows.last] : [rows.last, rows.first];
  const whole = { memory, start: at(start, low), end: at(end, high) };
  return parameters.rowsOf([whole.start, whole.end]).length === 0 ? whole : bytes;
}

/** Ranges of which each written one must be apart from every other. */
function rangeSetOf(pairs: readonly Pair[]): RangeSet | undefined {
  const flat = pairs.filter((pair) =>
    pair.every(({ rows, memory }) => rows === undefined && memory === pairs[0][0].memory),
  );
  const memory = flat[0]?.[0].memory;
  if (memory?.addressType !== "i32") return undefined;
  const needed = new Set(flat.map((pair) => pair.map(keyOf).sort().join()));
  const candidates = (side: number): Bytes[] => [
    ...new Map(flat.map((pair) => [keyOf(pair[side]), pair[side]])).values(),
  ];
  const [written, read]: Bytes[][] = [[], []];
  const avoidsWritten = (bytes: Bytes): boolean =>
    written.every((other) => needed.has([bytes, other].map(keyOf).sort().join()));
  for (const bytes of candidates(0)) if (avoidsWritten(bytes)) written.push(bytes);
  for (const bytes of candidates(1)) if (avoidsWritten(bytes)) read.push(bytes);
  return { memory, written, read };
}
