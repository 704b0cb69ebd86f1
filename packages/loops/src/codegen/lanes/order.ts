// Puts a body's accesses in the order that lanes will run them. Loads go as early as the stores of their own stream
// allow, and stores to one record are gathered, so that neighbours can share a vector.
import { type Block, type Instruction, type MemoryAccess, type MemoryHandle, reversePostorder } from "@reknit/ir-core";
import type { LaneAccess, LaneProblem } from "./lanes.js";
import { hull } from "./ranges.js";
import { refusal } from "./reasons.js";

/** The bytes that an access touches in the first lane: from `offset` up to `end`. */
export interface Place extends LaneAccess {
  readonly access: Instruction;
  readonly end: bigint;
  readonly memory: MemoryHandle;
  /** The same for accesses of the same bytes. */
  readonly key: string;
}

export const memoryOf = ({ imm }: Instruction): MemoryHandle => (imm as MemoryAccess).memory;
export const distanceOf = ({ stride = 0n }: LaneAccess): bigint => (stride < 0n ? -stride : stride);

/** Whether these places of one stream all lie within one stride. */
export function areOneRecord(places: readonly Place[]): boolean {
  const { min, max } = hull(...places.flatMap(({ offset, end }) => [offset, end]));
  return max - min <= distanceOf(places[0]);
}

const overlap = (a: Place, b: Place, shift = 0n): boolean =>
  a.stream === b.stream && a.offset < b.end + shift && b.offset + shift < a.end;

export class Order {
  readonly places = new Map<Instruction, Place>();
  /** The stores that run together, each group in the order of the body. */
  readonly groups: Place[][] = [];
  /** How many groups run before each access. */
  readonly #times = new Map<Instruction, number>();
  /** How many groups a load has had to wait for. */
  #closed = 0;

  constructor({ body, accesses, width }: LaneProblem) {
    const ancestors = new Map<Block, bigint>();
    for (const block of body.get(reversePostorder)) {
      const above = block.incoming.reduce(
        (all, edge) => all | (ancestors.get(edge.block) ?? 0n),
        1n << BigInt(block.id),
      );
      ancestors.set(block, above);
      for (const access of block.instructions()) {
        const { category, accessBytes } = access.op;
        if (category !== "load" && category !== "store") continue;
        const given = accesses.get(access);
        if (given === undefined) {
          if (category === "store") throw refusal("scatter", access);
          this.#times.set(access, this.#closed);
          continue;
        }
        const memory = memoryOf(access);
        const [stream, end] = [`${memory.index} ${given.stream}`, given.offset + BigInt(accessBytes)];
        const place = { ...given, access, stream, end, memory, key: `${stream} ${given.offset} ${end}` };
        this.places.set(access, place);
        if (category === "store") this.#addStore(place);
        else this.#addLoad(place, above, width);
      }
    }
  }

  timeOf(access: Instruction): number {
    return this.#times.get(access) as number;
  }

  rankOf(access: Instruction): number {
    return 2 * this.timeOf(access) + Number(access.op.category === "store");
  }

  #addLoad(load: Place, ancestors: bigint, width: number): void {
    const feeds = (store: Place): boolean => {
      const isOnItsWay = ((ancestors >> BigInt(store.access.block.id)) & 1n) === 1n;
      for (let lanes = isOnItsWay ? 0 : 1; lanes < width; lanes++) {
        if (overlap(store, load, BigInt(lanes) * (load.stride ?? 0n))) return true;
      }
      return false;
    };
    if (this.groups.slice(this.#closed).flat().some(feeds)) this.#closed = this.groups.length;
    this.#times.set(load.access, this.#closed);
  }

  #addStore(store: Place): void {
    if (store.stride === 0n) throw refusal("fixed-store", store.access);
    const { groups } = this;
    const accepts = (group: readonly Place[]): boolean =>
      group.some(({ key }) => key === store.key) ||
      (group.every((other) => other.stream === store.stream && !overlap(store, other)) &&
        areOneRecord([...group, store]));
    const lastOverlap = groups.findLastIndex((group) => group.some((other) => overlap(store, other)));
    let time = groups.findIndex((group, index) => index >= Math.max(this.#closed, lastOverlap) && accepts(group));
    if (time < 0) time = groups.push([]) - 1;
    groups[time].push(store);
    this.#times.set(store.access, time);
  }
}
