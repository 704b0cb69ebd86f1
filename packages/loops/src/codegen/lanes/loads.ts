// The vector code for loads: whole pieces of a window with their bytes put in order, or one lane at a time.
import type { OperatorName } from "@reknit/ir-core";
import { type Code, type Step, times, type Vectors } from "./code.js";
import { bytesOf, extending, gather, isTransposable, layoutOf, transposed } from "./deinterleave.js";
import type { Candidates, Lowering } from "./lowering.js";
import { areOneRecord, memoryOf, type Order, type Place } from "./order.js";
import { type Byte, permuteAll } from "./permute.js";
import { laneOf } from "./plain-rules.js";
import { accessStep, laneAccess, Window } from "./records.js";
import type { LaneTerm } from "./terms.js";

export type Load = LaneTerm & { readonly kind: "load" | "lookup" };

export class Reads {
  readonly #windows = new Map<LaneTerm, Window | undefined>();

  /**
   * Loads share a window only with others of their batch. With `isTransposing`, records are taken apart whole, which
   * pays only if most members are used, and so cannot be judged one load at a time.
   */
  constructor(
    readonly code: Code,
    readonly order: Order,
    readonly width: number,
    batches: readonly (readonly Load[])[],
    readonly isTransposing: boolean,
  ) {
    for (const batch of batches) {
      const records: Load[][] = [];
      for (const load of batch.toSorted((a, b) => Number(this.#placeOf(a).offset - this.#placeOf(b).offset))) {
        const record = records.findLast(
          ([first]) => first.time === load.time && this.#placeOf(first).stream === this.#placeOf(load).stream,
        );
        if (record !== undefined && areOneRecord([...record, load].map((each) => this.#placeOf(each))))
          record.push(load);
        else records.push([load]);
      }
      for (const record of records) {
        const window = Window.of(
          code,
          record.map((load) => this.#placeOf(load)),
          record[0].time,
          width,
        );
        for (const load of record) this.#windows.set(load, window);
      }
    }
  }

  get canTranspose(): boolean {
    return [...this.#windows.values()].some((window) => window !== undefined && isTransposable(window));
  }

  candidates(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
    const isSigned = term.kind === "wrap" && term.isSigned;
    const load = isSigned ? term.args[0] : term;
    if (load.kind !== "load" && load.kind !== "lookup") return [];
    const size = load.access.op.accessBytes;
    const isOwnWidth = bits === 8 * size;
    if (isSigned && (term.bits !== 8 * size || bits <= term.bits)) return [];
    if (load.kind === "lookup") return [isOwnWidth && this.#lookUp(lowering, load)];
    const [place, window] = [this.#placeOf(load), this.#windows.get(load)];
    if (place.stride === 0n) return [isOwnWidth && lowering.repeat(bits, this.#splat(place, load.time))];
    // Another thread may write between two reads, so a shared memory's bytes are read once.
    if (place.memory.shared) {
      if (!isOwnWidth) return [];
      const isTiled = window?.isDense && (window.size % 16 === 0 || 16 % window.size === 0);
      return [isTiled ? gather(window, layoutOf(place, size), false) : this.#laneByLane(place, load.time, bits)];
    }
    if (window === undefined) return [!isSigned && bits >= 8 * size && this.#laneByLane(place, load.time, bits)];
    if (this.isTransposing && isTransposable(window)) return [isOwnWidth && transposed(window, place)];

    // A signed number goes to the top of its lane, and is shifted down.
    const spare = bits / 8 - size;
    const layout = isSigned ? [...times(spare, () => undefined), ...layoutOf(place, size)] : layoutOf(place, bits / 8);
    const gathered = [false, true].map((isSliding) =>
      gather(window, layout, isSliding).map((vector) =>
        this.code.shift(bits, "shr_s", vector, isSigned ? 8 * spare : 0),
      ),
    );
    return [
      window.stride === size && bits === 16 * size && extending(window, size, isSigned),
      ...gathered,
      !isSigned && spare >= 0 && this.#laneByLane(place, load.time, bits),
    ];
  }

  /** Two members of one record side by side in each lane, as 16 bits each. */
  pair(x: LaneTerm, y: LaneTerm): Vectors | undefined {
    const [low, high] = [x, y].map((term) => (term.kind === "wrap" && term.bits === 16 ? term.args[0] : term));
    const window = this.#windows.get(low);
    if (window === undefined || window !== this.#windows.get(high) || window.members[0].memory.shared) return undefined;
    return gather(
      window,
      [low, high].flatMap((load) => layoutOf(this.#placeOf(load as Load), 2)),
      true,
    );
  }

  /** Loads with their lanes interleaved, straight from their windows. */
  woven(slots: readonly (LaneTerm | undefined)[], bits: number): Vectors | undefined {
    const isInWindow = (term: LaneTerm | undefined): boolean =>
      term === undefined || this.#windows.get(term)?.members[0].memory.shared === false;
    if (!slots.every(isInWindow)) return undefined;
    const bytes = times(this.width, (lane) =>
      slots.flatMap((load): Byte[] => {
        if (load === undefined) return times(bits / 8, () => undefined);
        return bytesOf(this.#windows.get(load) as Window, layoutOf(this.#placeOf(load as Load), bits / 8), lane, 0);
      }),
    );
    return permuteAll(this.code, bytes.flat());
  }

  #placeOf({ access }: Load): Place {
    return this.order.places.get(access) as Place;
  }

  #splat({ access, key }: Place, time: number): Step {
    const name = `v128.load${8 * access.op.accessBytes}_splat` as OperatorName;
    return accessStep(this.code, name, [], { access, time, lane: 0, bytes: 0n }, key);
  }

  #laneByLane({ access, key }: Place, time: number, bits: number): Vectors {
    const size = access.op.accessBytes;
    return this.#fill(bits, size, (lane, vector, at) =>
      accessStep(
        this.code,
        laneAccess("load", size),
        [vector],
        { access, time, lane, bytes: 0n },
        `${key} ${lane}`,
        at,
      ),
    );
  }

  #lookUp(lowering: Lowering, { access, time, args }: Load): Vectors {
    const size = access.op.accessBytes;
    return this.#fill(8 * size, size, (lane, vector, at) => {
      const address = laneOf(lowering, args[0], memoryOf(access).addressType, lane);
      return accessStep(this.code, laneAccess("load", size), [address, vector], { access, time }, `${access.id}`, at);
    });
  }

  /** Inserts `size` bytes at the bottom of each lane of zeros. */
  #fill(bits: number, size: number, insert: (lane: number, vector: Step, at: number) => Step): Vectors {
    const vectors: Step[] = [];
    for (let lane = 0; lane < this.width; lane++) {
      const position = (lane * bits) / 8;
      vectors[position >> 4] = insert(lane, vectors[position >> 4] ?? this.code.splat(8, 0n), (position % 16) / size);
    }
    return vectors;
  }
}
