// Takes the accesses of promoted places out of a written loop.

import { loops } from "@reknit/analysis";
import { type Func, groupBy, type Instruction, type MemoryAccess, type Value } from "@reknit/ir-core";
import { wholeAccess } from "../operations.js";
import { type Promoted, promote } from "../version/promote.js";
import type { WrittenLoop } from "./loops.js";
import type { Touch } from "./statements.js";
import { transposeGathers } from "./transposes.js";

const isLoad = ({ results }: Instruction): boolean => results.length > 0;

export function keepInLocals(fn: Func, { header, touches }: WrittenLoop): void {
  const loop = fn.get(loops).loopOf(header);
  if (loop?.header !== header) return;
  const live = touches.filter(({ access }) => !access.isRemoved);
  const [wholeLoop, eachTrip]: Instruction[][][] = [[], []];
  const constants: Touch[] = [];
  for (const [promotion, own] of groupBy(live, (each) => each.promotion)) {
    const isStored = promotion.references.some(({ isStore }) => isStore);
    if (promotion.during === "trip" && !isStored) constants.push(...own);
    else (promotion.during === "loop" ? wholeLoop : eachTrip).push(...placesOf(own, isStored));
  }
  for (const accesses of eachTrip) forward(fn, accesses);
  const gathers = live.filter((each) => constants.includes(each));
  shareLoads(fn, gathers);
  transposeGathers(
    fn,
    gathers.filter(({ access }) => !access.isRemoved),
  );

  const places = wholeLoop.flatMap((accesses): Promoted[] => {
    const {
      op,
      imm,
      args: [address],
      results: [{ type }],
    } = accesses.find(isLoad) as Instruction;
    const store = accesses.every(isLoad) ? undefined : wholeAccess(type, "store");
    if (!loop.isInvariant(address)) return [];
    return [
      {
        touches: accesses,
        read: (cursor) => cursor.op(op, [address], imm),
        write: store && ((cursor, value: Value) => cursor.emit(store, [address, value], imm as MemoryAccess)),
      },
    ];
  });
  if (places.length > 0) promote(fn, loop, places);
}

/** The accesses of each copy's place. None if a place that is stored has accesses of several kinds, or overlaps another. */
function placesOf(touches: readonly Touch[], isStored: boolean): Instruction[][] {
  const groups = [
    ...groupBy(
      touches,
      ({ stream, offset, access }) => `${stream} ${offset} ${isStored ? "" : access.op.name}`,
    ).values(),
  ];
  const places = groups
    .map((group) => group.map(({ access }) => access))
    .filter((accesses) => {
      const load = accesses.find((each) => isLoad(each) && each.args.length === 1);
      const whole = (["load", "store"] as const).map((kind) => load && wholeAccess(load.results[0].type, kind));
      return load !== undefined && (!isStored || accesses.every(({ op }) => whole.includes(op)));
    });
  // Lanes may load one place in windows that slide over each other.
  const reaches = ([a]: Touch[], [b]: Touch[]): boolean =>
    a !== b && a.stream === b.stream && a.offset <= b.offset && b.offset < a.offset + BigInt(a.access.op.accessBytes);
  return isStored && (places.length < groups.length || groups.some((a) => groups.some((b) => reaches(a, b))))
    ? []
    : places;
}

/** Leaves the first load and the last store of one place. Each access dominates the next. */
function forward(fn: Func, accesses: readonly Instruction[]): void {
  const lastStore = accesses.findLast((each) => !isLoad(each));
  let held: Value | undefined;
  for (const access of accesses) {
    if (isLoad(access) && held !== undefined) fn.replaceAllUses(access.results[0], held);
    const isNeeded = isLoad(access) ? held === undefined : access === lastStore;
    held = isLoad(access) ? (held ?? access.results[0]) : access.args[1];
    if (!isNeeded) fn.remove(access);
  }
}

/** For places that a trip does not change. */
function shareLoads(fn: Func, touches: readonly Touch[]): void {
  const known = new Map<string, Value>();
  for (const { access, stream, offset } of touches) {
    const into = access.args[1]?.instruction?.imm;
    const rest = into?.kind === "v128" ? `of ${into.bits}` : access.args[1]?.id;
    const key = `${stream} ${offset} ${access.op.name} ${(access.imm as MemoryAccess).lane} ${rest}`;
    const earlier = known.get(key);
    if (earlier === undefined) known.set(key, access.results[0]);
    else {
      fn.replaceAllUses(access.results[0], earlier);
      fn.remove(access);
    }
  }
}
