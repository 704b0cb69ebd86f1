// The vector code for a group of stores: whole pieces of their window, or one lane at a time.
import { or, shl, wrap } from "./arithmetic.js";
import { type Code, type Step, times, type Vectors } from "./code.js";
import type { Reads } from "./loads.js";
import { type Candidates, LANE_BITS, type Lowering } from "./lowering.js";
import { distanceOf, type Place } from "./order.js";
import { type Byte, byteOf, permuteAll, zip } from "./permute.js";
import { accessStep, laneAccess, Window } from "./records.js";
import type { LaneTerm } from "./terms.js";
import { type Slots, woven } from "./weave.js";

/** What every lane stores at a place. */
export interface Store {
  readonly place: Place;
  readonly value: LaneTerm;
}

const sizeOf = ({ place }: Store): number => place.access.op.accessBytes;

export function lowerStores(lowering: Lowering, reads: Reads, stores: readonly Store[], time: number): Vectors {
  const { code, width } = lowering;
  const { place } = stores[0];
  code.offset = place.access.offset;
  const window = Window.of(
    code,
    stores.map((store) => store.place),
    time,
    width,
  );
  const isWhole =
    window !== undefined && distanceOf(place) >= sizeOf(stores[0]) && (!place.memory.shared || window.isDense);
  const contents = isWhole ? contentsOf(lowering, reads, window, stores) : [];
  return lowering.cheapest([
    ...contents.map((vectors) => vectors && write(window as Window, vectors)),
    ...LANE_BITS.map((bits) => laneByLane(lowering, stores, time, bits)),
  ]) as Vectors;
}

/** Whether lanes of `bits` are worth trying as the source of these stores. */
const isSource = (stores: readonly Store[], bits: number): boolean =>
  stores.every((store) => 8 * sizeOf(store) <= bits) && (bits <= 32 || stores.some((store) => sizeOf(store) === 8));

/** Ways to make the bytes of a window. */
function contentsOf(lowering: Lowering, reads: Reads, window: Window, stores: readonly Store[]): Candidates {
  const [slots, size] = [slotsOf(window, stores), sizeOf(stores[0])];
  return [
    slots && zipped(lowering, slots, size),
    slots && stores.length > 1 && woven(lowering, reads, slots, 8 * size),
    packed(lowering, window, stores),
    ...LANE_BITS.map((bits) => permuted(lowering, window, stores, bits)),
  ];
}

const MAX_SLOTS = 16;

/** The values of a record that is a short array, in a window that ascends. */
function slotsOf(window: Window, stores: readonly Store[]): Slots | undefined {
  const size = sizeOf(stores[0]);
  const count = window.stride / size;
  const slotOf = (store: Store): number => window.positionOf(store.place, 0) / size;
  const areSlots = stores.every((store) => sizeOf(store) === size && Number.isInteger(slotOf(store)));
  if (!areSlots || !Number.isInteger(count) || count < 1 || count > MAX_SLOTS) return undefined;
  return times(count, (slot) => stores.find((store) => slotOf(store) === slot)?.value);
}

function zipped(lowering: Lowering, values: Slots, size: number): Vectors | undefined {
  if (MAX_SLOTS % values.length !== 0) return undefined;
  let slots = values.map((value) => lowering.lanes(value ?? (values[0] as LaneTerm), 8 * size));
  for (let unit = size; slots.length > 1; unit *= 2) {
    slots = times(slots.length / 2, (pair) => interleave(lowering.code, unit, slots[2 * pair], slots[2 * pair + 1]));
  }
  return slots[0];
}

function interleave(code: Code, unit: number, a: Vectors, b: Vectors): Vectors {
  if (unit < 16) return a.flatMap((vector, index) => [0, 1].map((half) => zip(code, unit, half, vector, b[index])));
  const run = unit / 16;
  return times(a.length / run, (index) => [a, b].flatMap((side) => side.slice(run * index, run * (index + 1)))).flat();
}

/** Each record as one wider lane. */
function packed(lowering: Lowering, window: Window, stores: readonly Store[]): Vectors | undefined {
  if (!LANE_BITS.includes(8 * window.stride)) return undefined;
  const fields = stores.map((store) => {
    const position = window.positionOf(store.place, 0);
    const isMasked = stores.some((other) => other.place.offset > store.place.offset);
    return shl(isMasked ? wrap(store.value, 8 * sizeOf(store), false) : store.value, BigInt(8 * position));
  });
  return lowering.lanes(fields.reduce(or), 8 * window.stride);
}

function permuted(lowering: Lowering, window: Window, stores: readonly Store[], bits: number): Vectors | undefined {
  if (!isSource(stores, bits)) return undefined;
  const bytes = times(window.size, (): Byte => undefined);
  for (const store of stores) {
    const vectors = lowering.lanes(store.value, bits);
    for (let lane = 0; lane < lowering.width; lane++) {
      const position = window.positionOf(store.place, lane);
      for (let at = 0; at < sizeOf(store); at++) bytes[position + at] = byteOf(vectors, bits, lane, at);
    }
  }
  return permuteAll(lowering.code, bytes);
}

/** Stores a window's contents. The bytes between its members are loaded, and put back as they were. */
function write(window: Window, contents: Vectors): Vectors {
  const { code, members, width } = window;
  const isOwn = new Uint8Array(window.size + 16);
  for (const member of members) {
    for (const position of times(width, (lane) => window.positionOf(member, lane))) {
      isOwn.fill(1, position, position + member.access.op.accessBytes);
    }
  }
  const steps: Step[] = [];
  for (let position = 0, size = 16; position < window.size; position += size) {
    while (position + size > window.size) size /= 2;
    const own = isOwn.subarray(position, position + size);
    if (!own.includes(1)) continue;
    const lane = size === 16 ? undefined : (position % 16) / size;
    let vector = contents[position >> 4];
    if (own.includes(0)) {
      const old =
        lane === undefined
          ? window.load(position, 16)
          : window.access(laneAccess("load", size), position, [vector], lane);
      vector = code.op(
        "v128.bitselect",
        vector,
        old,
        code.constant(8, (at) => -BigInt(isOwn[(position & ~15) + at])),
      );
    }
    steps.push(window.access(lane === undefined ? "v128.store" : laneAccess("store", size), position, [vector], lane));
  }
  return steps;
}

function laneByLane(lowering: Lowering, stores: readonly Store[], time: number, bits: number): Vectors | undefined {
  if (!isSource(stores, bits)) return undefined;
  const storeLane = (store: Store, lane: number): Step => {
    const { access, key } = store.place;
    const [size, position] = [sizeOf(store), (lane * bits) / 8];
    const vector = lowering.lanes(store.value, bits)[position >> 4];
    const reach = { access, time, lane, bytes: 0n };
    return accessStep(
      lowering.code,
      laneAccess("store", size),
      [vector],
      reach,
      `${key} ${lane}`,
      (position % 16) / size,
    );
  };
  return times(lowering.width, (lane) => stores.map((store) => storeLane(store, lane))).flat();
}
