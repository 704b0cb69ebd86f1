// Ways to take the members of records out of their window.
import type { OperatorName } from "@reknit/ir-core";
import { suffix, times, type Vectors } from "./code.js";
import type { Place } from "./order.js";
import { type Byte, permute, zip } from "./permute.js";
import type { Window } from "./records.js";

/** For each byte of a lane, the byte of a member that goes there. */
type Layout = readonly (readonly [member: Place, at: number] | "zero" | undefined)[];

/** A member cut or extended with zeros to so many bytes. */
export function layoutOf(member: Place, bytes: number): Layout {
  return times(bytes, (at) => (at < member.access.op.accessBytes ? ([member, at] as const) : "zero"));
}

/** One lane's bytes, in pieces that are counted from `origin` and stay within the window. */
export function bytesOf(window: Window, layout: Layout, lane: number, origin: number): Byte[] {
  const size = Math.min(16, 2 ** Math.floor(Math.log2(window.size)));
  return layout.map((part) => {
    if (typeof part !== "object") return part;
    const position = window.positionOf(part[0], lane) + part[1];
    const start = Math.min(position - ((position - origin) % size), window.size - size);
    return [window.load(start, size), position - start];
  });
}

/** With `isSliding`, the pieces for a vector begin at its first record, and not at a multiple of 16 bytes. */
export function gather(window: Window, layout: Layout, isSliding: boolean): Vectors {
  const perVector = 16 / layout.length;
  return times(Math.ceil(window.width / perVector), (index) => {
    const lanes = times(Math.min(perVector, window.width), (lane) => index * perVector + lane);
    const positions = lanes.flatMap((lane) => window.members.map((member) => window.positionOf(member, lane)));
    const origin = isSliding ? Math.min(...positions) : 0;
    const bytes = lanes.flatMap((lane) => bytesOf(window, layout, lane, origin));
    return permute(window.code, bytes);
  });
}

export function extending(window: Window, size: number, isSigned: boolean): Vectors | undefined {
  const name = `v128.load${8 * size}x${8 / size}_${suffix(isSigned)}` as OperatorName;
  const isWhole = window.members.length === 1 && window.size >= 8;
  return isWhole ? times(window.size / 8, (index) => window.access(name, 8 * index, [])) : undefined;
}

export function isTransposable(window: Window): boolean {
  const { members, stride } = window;
  const size = members[0].access.op.accessBytes;
  const isSlot = (member: Place): boolean =>
    member.access.op.accessBytes === size && window.positionOf(member, 0) % size === 0;
  return members.length > 1 && stride > 0 && 16 % stride === 0 && window.width * size >= 16 && members.every(isSlot);
}

/** Sorts each piece by member, and then zips pieces in ever larger units. */
export function transposed(window: Window, member: Place): Vectors {
  const size = member.access.op.accessBytes;
  const [slots, run] = [window.stride / size, (16 * size) / window.stride];
  let vectors = times(window.size / 16, (index) => {
    const piece = window.load(16 * index, 16);
    const from = (at: number): number =>
      Math.floor((at % run) / size) * window.stride + Math.floor(at / run) * size + (at % size);
    return permute(
      window.code,
      times(16, (at): Byte => [piece, from(at)]),
    );
  });
  const slot = window.positionOf(member, 0) / size;
  for (let [unit, half] = [run, slots / 2]; half >= 1; [unit, half] = [2 * unit, half / 2]) {
    const pieces = vectors;
    vectors = times(pieces.length / 2, (index) =>
      zip(window.code, unit, slot & half ? 1 : 0, pieces[2 * index], pieces[2 * index + 1]),
    );
  }
  return vectors;
}
