// The cycles of one trip through the body of a loop, if all its data is at hand: the busiest port of the core, or the
// longest wait for the trip before.

import { VECTOR_REGISTERS } from "../codegen/lanes/costs.js";
import type { Reference } from "../model/nest.js";
import type { Mask, Place, Work } from "./work.js";

const CYCLES = { load: 0.45, store: 1.2, lane: 0.9, shuffle: 0.4, issue: 0.2, forwarding: 6 } as const;
/** Under wasmtime, a value for all lanes comes by way of an integer register. */
const SPLAT_SHUFFLES = 2;
/** Additions and multiplications partly run side by side. */
const ARITHMETIC_OVERLAP = 0.65;
/** What engines leave of x86's registers. */
const REGISTERS = { float: VECTOR_REGISTERS - 2, integer: 10 };
/** The instructions that a core looks ahead. Of loops, it is fair to the original to assume more. */
const IN_FLIGHT = { trips: 160, loops: 320 };
/** The share of the less busy ports' time that shows all the same. */
const CONTENTION = 0.2;

export interface Trip {
  readonly works: readonly Work[];
  /** By depth: how many indices the trip covers. */
  readonly widths: readonly number[];
  /** The dimension of the loop, if it is an innermost one, and the one in lanes. Zero for none. */
  readonly inner: Mask;
  readonly vector: Mask;
  readonly lanes: number;
  /** How many the loop makes each time it is entered. */
  readonly trips: number;
  /** Whether the accesses of a reference leave the loop, or are shared among the copies. */
  isPromoted(reference: Reference): boolean;
  /** Whether a load is not made at all, as in the original code, which has the value in a register. */
  isFree(reference: Reference): boolean;
}

export interface TripCost {
  readonly cycles: number;
  /** Of each entry into the loop. */
  readonly entry: number;
  readonly instructions: number;
}

export function costOfTrip(trip: Trip): TripCost {
  const { works, widths, inner, vector, lanes } = trip;
  const copiesOf = (varies: Mask): number =>
    widths.reduce((product, width, depth) => ((varies >> depth) & 1 ? product * width : product), 1);
  const countOf = (varies: Mask, bytes: number): number =>
    varies & vector ? (copiesOf(varies) / lanes) * Math.max(1, (lanes * bytes) / 16) : copiesOf(varies);
  const isInside = (varies: Mask): boolean => inner === 0 || (varies & inner) !== 0;
  const busy = { load: 0, store: 0, arithmetic: 0 };
  const live = { float: 0, integer: 0 };
  const loaded = { float: 0, integer: 0 };
  let [instructions, hoisted, wait, path, stores] = [0, 0, 0, 0, 0];

  for (const { varies, users, cycles, bytes, isFloat } of works.flatMap(({ items }) => items)) {
    const count = countOf(varies, bytes);
    if (isInside(varies) && cycles > 0) {
      busy.arithmetic += count * cycles * (cycles < 2 ? ARITHMETIC_OVERLAP : 1);
      instructions += count;
    }
    const isHeld = isInside(varies)
      ? copiesOf(users & ~varies & ~vector) > 1 || (users & ~varies & vector && copiesOf(vector) > lanes)
      : isInside(users);
    if (isHeld) live[isFloat || users & vector ? "float" : "integer"] += count;
    if (isHeld && isInside(varies) && cycles === 0 && vector === 0) loaded[isFloat ? "float" : "integer"] -= count;
  }

  const seen = { load: new Set<number>(), store: new Set<number>(), pointer: new Set<number>() };
  for (const place of works.flatMap(({ places }) => places)) {
    const { reference, varies, far } = place;
    if (reference.access === undefined || trip.isFree(reference)) continue;
    const port = reference.isStore ? "store" : "load";
    const isPromoted = trip.isPromoted(reference);
    const copies = isPromoted ? addAddresses(seen[port], place, trip, varies) : copiesOf(-1) / (vector ? lanes : 1);
    const { cycles, shuffles } = costOfAccess(place, trip, isPromoted);
    if (isPromoted && !isInside(varies)) hoisted += copies;
    else {
      busy[port] += copies * cycles;
      if (reference.isStore) stores += copies;
      else loaded[(vector ? varies & vector : reference.op.isFloat) ? "float" : "integer"] += copies;
      busy.arithmetic += copies * shuffles * CYCLES.shuffle;
      instructions += copies * (cycles / CYCLES[port] + shuffles);
      addAddresses(
        seen.pointer,
        { ...place, address: Math.round(place.address / 256) * 256 },
        { ...trip, vector: 0 },
        far,
      );
    }
  }

  for (const { carriers, latency, bytes, isFloat, isSerial, load } of works.flatMap(({ chains }) => chains)) {
    const isInPlace =
      load === undefined ||
      !works.some(({ places }) => places.some(({ reference, varies }) => reference === load && varies & inner));
    if ((carriers & inner) === 0) {
      const isForwarded = load !== undefined && !trip.isPromoted(load);
      path = Math.max(path, (copiesOf(carriers & ~vector) - 1) * (latency + (isForwarded ? CYCLES.forwarding : 0)));
    }
    if (carriers & inner) {
      const isInRegister = load === undefined || trip.isFree(load) || (isInPlace && trip.isPromoted(load));
      const steps = copiesOf(isInPlace ? carriers : inner) / (carriers & vector && !isSerial ? lanes : 1);
      wait = Math.max(wait, steps * (latency + (isInRegister ? 0 : CYCLES.forwarding)));
      if (isInRegister) live[isFloat || vector ? "float" : "integer"] += countOf(~carriers, bytes);
    } else if (inner !== 0 && load === undefined) {
      // It will wait in an expansion slot.
      const count = countOf(~carriers, bytes);
      busy.load += count * CYCLES.load;
      busy.store += count * CYCLES.store;
      instructions += 2 * count + copiesOf(~carriers & ~inner);
      live.integer += copiesOf(~carriers & ~inner);
    }
  }

  // Cranelift keeps loads in their place and moves arithmetic to its first use, so all that a store needs is loaded first.
  for (const kind of ["float", "integer"] as const) live[kind] += Math.max(0, loaded[kind]) / Math.max(1, stores);
  const pointers = seen.pointer.size;
  const spills = Math.max(0, live.float - REGISTERS.float) + Math.max(0, live.integer + pointers - REGISTERS.integer);
  instructions += 2 * spills + (inner === 0 ? pointers : pointers + 2);
  // A chain through a loop's trips, or through a trip's copies, is hidden by as many others as the core can hold.
  const shown = [(trip.trips * instructions) / IN_FLIGHT.loops, instructions / IN_FLIGHT.trips].map((each) =>
    Math.min(1, each),
  );
  wait = Math.max(wait * shown[0], path * shown[1]);
  const bounds = [
    busy.load + 2 * spills * CYCLES.load,
    busy.store + spills * CYCLES.store,
    busy.arithmetic,
    instructions * CYCLES.issue,
    wait,
  ];
  const most = Math.max(...bounds);
  const cycles = most + CONTENTION * (bounds.reduce((sum, each) => sum + each) - most);
  return { cycles, entry: inner === 0 ? 0 : hoisted + pointers, instructions: instructions + 2 * hoisted };
}

/** Adds where each copy along these dimensions starts, and says how many are new. */
function addAddresses(
  seen: Set<number>,
  { address, strides }: Place,
  { widths, vector, lanes }: Trip,
  along: Mask,
): number {
  let addresses = [address];
  for (const [depth, width] of widths.entries()) {
    if (width === 1 || ((along >> depth) & 1) === 0) continue;
    const step = vector === 1 << depth ? lanes : 1;
    const earlier = addresses;
    addresses = [];
    for (let copy = 0; copy < width; copy += step)
      for (const each of earlier) addresses.push(each + copy * strides[depth]);
  }
  const before = seen.size;
  for (const each of addresses) seen.add(each);
  return seen.size - before;
}

/** Of one copy, with all its lanes. */
function costOfAccess(
  { reference, varies, strides, far }: Place,
  { vector, lanes, widths }: Trip,
  isPromoted: boolean,
): { cycles: number; shuffles: number } {
  const whole = CYCLES[reference.isStore ? "store" : "load"];
  if ((varies & vector) === 0) return { cycles: whole, shuffles: vector === 0 ? 0 : SPLAT_SHUFFLES };
  const bytes = reference.op.accessBytes;
  const stride = strides[Math.log2(vector)];
  const vectors = Math.max(1, (lanes * Math.abs(stride)) / 16);
  if ((far & vector) === 0 && Math.abs(stride) <= 4 * bytes)
    return { cycles: whole * vectors, shuffles: stride === bytes ? 0 : vectors };
  const side = 16 / bytes;
  const isSquare =
    lanes >= side && strides.some((each, depth) => Math.abs(each) === bytes && widths[depth] % side === 0);
  if (isSquare && isPromoted && !reference.isStore)
    return { cycles: (whole * lanes) / side, shuffles: (Math.log2(side) * lanes) / side };
  return { cycles: whole * lanes, shuffles: (lanes * CYCLES.lane) / CYCLES.shuffle / 2 };
}
