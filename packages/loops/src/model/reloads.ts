// Finds values in memory: a compiler keeps in a register what it has loaded or stored, and that can be undone.
// Nothing here checks that the place is still intact when it is read again.
import { Polynomial, type Span, stridesOf } from "@reknit/analysis";
import type { Operator, Value } from "@reknit/ir-core";
import { wholeAccess } from "../operations.js";
import type { Draft } from "./draft.js";
import {
  commonLength,
  type Dimension,
  isPrefix,
  names,
  type Place,
  type Reference,
  type Reload,
  startOf,
} from "./nest.js";
import type { Fragment } from "./structure.js";

const MAX_LAG = 4;

/** A loop parameter that holds what an earlier iteration loaded or stored. */
export interface Forwarding {
  readonly kind: "forwarded";
  readonly dimension: Dimension;
  readonly reload: Reload;
  /** What it is in each of the first iterations, which have no such predecessor. */
  readonly starts: readonly (Value | Reload)[];
}

export function isReload(start: Value | Reload): start is Reload {
  return "origin" in start;
}

/** Where an access is, as a function of the indices. */
interface IndexedAddress {
  readonly address: Polynomial;
  readonly row: Reference["row"];
}

/** Another access to the bytes that `origin` names, made at `place`. */
export function accessLike(
  origin: Reference,
  op: Operator,
  place: Place,
  position: number,
  { address, row }: IndexedAddress = indexedAddressOf(origin),
  spans: readonly Span[] = place.dimensions,
): Reference {
  const { imm, pattern } = origin;
  const access = { memory: imm.memory, address, bytes: BigInt(op.accessBytes), spans };
  return {
    op,
    imm: { ...imm, lane: undefined, align: Math.min(imm.align, op.accessBytes) },
    isStore: op.writes.length > 0,
    isOriginal: false,
    place,
    position,
    pattern,
    access,
    row,
    strides: stridesOf(access),
    alwaysRuns: spans === place.dimensions,
    isAlwaysInBounds: spans === place.dimensions,
  };
}

function indexedAddressOf({ access, row }: Reference): IndexedAddress {
  return { address: access?.address as Polynomial, row };
}

function atIndex({ address, row }: IndexedAddress, { loop }: Dimension, index: Polynomial): IndexedAddress {
  return {
    address: address.atIteration(loop, index),
    row: row && { ...row, index: row.index.atIteration(loop, index) },
  };
}

/** The load that gives `value` from the place of `reference`, just after that has run. */
function loadFor({ pattern: { instruction }, op, access, alwaysRuns }: Reference, value: Value): Operator | undefined {
  // Another thread may write there in between, and one value would become two.
  if (access === undefined || !alwaysRuns || access.memory.shared) return undefined;
  if (instruction.results[0] === value) return instruction.args.length === 1 ? op : undefined;
  const stored = instruction.args[1];
  const isHeld = stored !== undefined && (stored === value || areSameBytes(stored, value));
  return isHeld && op === wholeAccess(stored.type, "store") ? wholeAccess(value.type, "load") : undefined;
}

/** Compilers store a float constant as an integer. */
function areSameBytes(a: Value, b: Value): boolean {
  const [first, second] = [a, b].map(({ instruction, type }) => {
    const [imm, bytes] = [instruction?.imm, wholeAccess(type, "store")?.accessBytes];
    if (instruction?.op.category !== "constant" || imm === undefined || bytes === undefined) return undefined;
    const bits = "bits" in imm ? imm.bits : imm.kind === "i32" || imm.kind === "i64" ? imm.value : undefined;
    return bits === undefined ? undefined : `${bytes} ${BigInt.asUintN(8 * bytes, BigInt(bits))}`;
  });
  return first !== undefined && first === second;
}

interface ReloadSource {
  readonly origin: Reference;
  readonly op: Operator;
}

/** Where a value is, whenever `place` has run. The latest come first, since they are the likeliest to be intact. */
function sourcesOf({ references }: Draft, value: Value, { dimensions, predicates }: Place): ReloadSource[] {
  return references.toReversed().flatMap((origin) => {
    const op = loadFor(origin, value);
    const runsAlike =
      origin.place.dimensions.at(-1) === dimensions.at(-1) && isPrefix(origin.place.predicates, predicates);
    return op !== undefined && runsAlike ? [{ origin, op }] : [];
  });
}

/** For a value that an earlier fragment makes. */
export function findReload(draft: Draft, value: Value, user: Fragment): Reload | undefined {
  const maker = draft.ownerOf(value) as Fragment;
  const ended = maker.dimensions.slice(commonLength(maker.dimensions, user.dimensions));
  if (!isPrefix(maker.predicates, user.predicates) || ended.some(({ constraints }) => constraints.length > 0))
    return undefined;
  const found = sourcesOf(draft, value, maker).find(({ origin }) => origin.place.index < user.index);
  if (found === undefined) return undefined;
  const location = ended.reduceRight(
    (result, dimension) => atIndex(result, dimension, dimension.last),
    indexedAddressOf(found.origin),
  );
  return { origin: found.origin, load: accessLike(found.origin, found.op, user, startOf(user), location) };
}

/** For a parameter of one of the loops around `user`. */
export function findForwarding(draft: Draft, param: Value, user: Fragment): Forwarding | undefined {
  const dimension = user.dimensions.find(({ loop }) => loop.header === param.definition);
  if (dimension === undefined) return undefined;
  const { loop, first, last } = dimension;
  const { before, bottom } = draft.endsOf(dimension);
  const entries: Value[] = [];
  for (let current = param; current.definition === loop.header && entries.length < MAX_LAG; ) {
    entries.push(loop.entries[0].args[current.index]);
    current = loop.backEdges[0].args[current.index];
    const [found] = loop.isInvariant(current) ? [] : sourcesOf(draft, current, bottom);
    if (found === undefined) continue;

    const lag = entries.length;
    const location = atIndex(indexedAddressOf(found.origin), dimension, Polynomial.iteration(loop).minus(lag));
    const loadIn = ({ origin, op }: ReloadSource, from: Polynomial, to: Polynomial): Reference => {
      const spans = user.dimensions.map((each) => (each === dimension ? { loop, first: from, last: to } : each));
      return accessLike(origin, op, user, startOf(user), location, spans);
    };
    // A start may be just where an iteration before the first would have left it.
    const starts = entries.map((entry, step) => {
      const index = first.plus(step);
      const start = sourcesOf(draft, entry, before).find(
        ({ origin, op }) =>
          origin.place.index <= before.index &&
          origin.imm.memory === found.origin.imm.memory &&
          op === found.op &&
          (origin.row ?? location.row) === undefined &&
          indexedAddressOf(origin).address.equals(atIndex(location, dimension, index).address),
      );
      return start === undefined ? entry : { origin: start.origin, load: loadIn(start, index, index) };
    });
    const load = loadIn(found, first.plus(lag), last);
    const isSeamless = starts.every(isReload);
    // Which iteration is the first is not known then, so it must not matter.
    if (dimension.constraints.length > 0 && (!isSeamless || names(location.address, dimension))) return undefined;
    const reload = {
      origin: found.origin,
      load: {
        ...load,
        alwaysRuns: isSeamless,
        isAlwaysInBounds: isSeamless,
        starts: starts.flatMap((start) => (isReload(start) ? [start.load] : [])),
      },
      lag,
    };
    return { kind: "forwarded", dimension, reload, starts };
  }
  return undefined;
}
