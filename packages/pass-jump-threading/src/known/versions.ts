// Numbers the states of each global and of memory, so that two reads with no write in between are known to agree.
import { type Loop, loops } from "@reknit/analysis";
import { type Block, type Func, type GlobalHandle, type Instruction, reversePostorder } from "@reknit/ir-core";

/** All memories count as one place. */
export type Place = GlobalHandle | "memory";

/** What a write left in a place, or else what the place held at the start of some block. */
export interface Version {
  readonly id: number;
  readonly write?: Instruction;
  readonly before?: Version;
}

/** Each place costs a sweep over the function. */
const MAX_PLACES = 6;

/** The place that a plain integer read looks at. Another thread may write a shared memory at any time. */
export function placeRead({ op, imm }: Instruction): Place | undefined {
  if (op.name === "global.get" && imm.kind === "global") return imm;
  return imm.kind === "access" && !imm.memory.shared && !op.atomic && op.writes.length === 0 ? "memory" : undefined;
}

export function mayWrite({ op, imm }: Instruction, place: Place): boolean {
  if (op.calls) return place === "memory" || place.mutable;
  if (place === "memory") return op.writes.includes("memory");
  if (op.name !== "global.set" || imm.kind !== "global") return false;
  // Two imports may be one global.
  return imm === place || (imm.import !== undefined && place.import !== undefined);
}

interface History {
  readonly atRead: Map<Instruction, Version>;
  /** By block id. */
  readonly atEnd: Version[];
}

export class Versions {
  private readonly histories = new Map<Place, History>();
  private count = 0;

  constructor(private readonly fn: Func) {}

  /** The version that a read sees, or that a block leaves. */
  at(point: Instruction | Block, place: Place): Version | undefined {
    if (!this.histories.has(place) && this.histories.size < MAX_PLACES) this.histories.set(place, this.trace(place));
    const history = this.histories.get(place);
    return point.kind === "block" ? history?.atEnd[point.id] : history?.atRead.get(point);
  }

  private trace(place: Place): History {
    const forest = this.fn.get(loops);
    const order = this.fn.get(reversePostorder);
    const writing = new Set<Loop>();
    for (const block of order) {
      let loop = forest.loopOf(block);
      for (let at = block.first; at !== undefined && loop !== undefined && !writing.has(loop); at = at.next) {
        if (!mayWrite(at, place)) continue;
        for (; loop !== undefined && !writing.has(loop); loop = loop.parent) writing.add(loop);
      }
    }
    const history: History = { atRead: new Map(), atEnd: new Array(this.fn.blockIdBound) };
    for (const block of order) {
      const loop = forest.loopOf(block);
      const edges = loop?.header === block && !writing.has(loop) ? loop.entries : block.incoming;
      const first = edges.length > 0 ? history.atEnd[edges[0].block.id] : undefined;
      const agree = edges.every((edge) => history.atEnd[edge.block.id] === first);
      let version = first !== undefined && agree ? first : { id: this.count++ };
      for (let at = block.first; at !== undefined; at = at.next) {
        if (mayWrite(at, place)) version = { id: this.count++, write: at, before: version };
        else if (placeRead(at) === place) history.atRead.set(at, version);
      }
      history.atEnd[block.id] = version;
    }
    return history;
  }
}
