// Accesses of one stream that lie within one stride form a record, such as the channels of a pixel. The records of all
// lanes fill a window of memory, which is read and written in pieces of up to 16 bytes.
import { type MemoryAccess, type OperatorName, operators } from "@reknit/ir-core";
import type { Code, Reach, Step } from "./code.js";
import { distanceOf, type Place } from "./order.js";
import { larger } from "./ranges.js";

/** Past this stride, no piece holds two lanes' worth of anything. */
const MAX_STRIDE = 64n;

const wholeLoads: Readonly<Record<number, OperatorName>> = {
  4: "v128.load32_zero",
  8: "v128.load64_zero",
  16: "v128.load",
};

/** A load or store, with no promise of alignment. `key` tells it from others that take the same operands. */
export function accessStep(
  code: Code,
  name: OperatorName,
  args: readonly Step[],
  reach: Reach,
  key: string,
  lane?: number,
): Step {
  const { memory, offset } = reach.access.imm as MemoryAccess;
  const imm: MemoryAccess = { kind: "access", memory, offset, align: 1, ...(lane === undefined ? {} : { lane }) };
  return code.step(operators[name], args, imm, `${key} ${reach.time} ${lane}`, reach);
}

export const laneAccess = (kind: "load" | "store", bytes: number): OperatorName =>
  `v128.${kind}${(8 * bytes) as 8 | 16 | 32 | 64}_lane`;

export class Window {
  readonly stride: number;
  readonly size: number;
  /** Whether the members leave no byte of the window out. */
  readonly isDense: boolean;
  readonly #first: Place;
  /** Where the last member of the highest record ends. */
  readonly #end: number;

  /** The window of these places, if their stride is a small constant. */
  static of(code: Code, members: readonly Place[], time: number, width: number): Window | undefined {
    const distance = distanceOf(members[0]);
    return distance === 0n || distance > MAX_STRIDE ? undefined : new Window(code, members, time, width);
  }

  private constructor(
    readonly code: Code,
    readonly members: readonly Place[],
    readonly time: number,
    readonly width: number,
  ) {
    this.#first = members.reduce((a, b) => (b.offset < a.offset ? b : a));
    this.stride = Number(this.#first.stride);
    const distance = Math.abs(this.stride);
    const span = Number(members.map(({ end }) => end).reduce(larger) - this.#first.offset);
    this.#end = (width - 1) * distance + span;
    this.size = Math.max(this.#end, width * distance);
    const isCovered = (at: bigint): boolean => members.some(({ offset, end }) => offset <= at && at < end);
    this.isDense = Array.from({ length: distance }).every((_, at) => isCovered(this.#first.offset + BigInt(at)));
  }

  /** Where in the window a lane's member begins. */
  positionOf(member: Place, lane: number): number {
    const record = this.stride > 0 ? lane : this.width - 1 - lane;
    return record * Math.abs(this.stride) + Number(member.offset - this.#first.offset);
  }

  /** `size` bytes, a power of two, in the low bytes of a vector. */
  load(position: number, size: number): Step {
    const name = wholeLoads[size];
    if (name !== undefined) return this.access(name, position, []);
    return this.access(laneAccess("load", size), position, [this.code.splat(8, 0n)], 0);
  }

  access(name: OperatorName, position: number, args: readonly Step[], lane?: number): Step {
    const { access, stream, offset } = this.#first;
    const lowest = this.stride > 0 ? 0 : this.width - 1;
    const end = position + operators[name].accessBytes;
    const own = (this.width - 1) * Math.abs(this.stride) + access.op.accessBytes;
    const overreach = BigInt(end > this.#end ? end - own : 0);
    const reach = { access, time: this.time, lane: lowest, bytes: BigInt(position), overreach };
    return accessStep(this.code, name, args, reach, `${stream} ${offset + BigInt(position)} ${overreach > 0n}`, lane);
  }
}
