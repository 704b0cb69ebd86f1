import type { MemoryHandle } from "@reknit/ir-core";
import { type ByteRange, type Condition, conditions } from "../integers/condition.js";
import type { Polynomial } from "../integers/polynomial.js";
import { type Span, sweep } from "../integers/sweep.js";

/** All the times that one load or store runs in some nested loops. */
export interface Access {
  readonly memory: MemoryHandle;
  /** Exact, with the instruction's offset in it, and linear in the iterations of `spans`. */
  readonly address: Polynomial;
  readonly bytes: bigint;
  /** Outermost first. */
  readonly spans: readonly Span[];
}

/** A range that holds every byte that an access touches, provided that `when` holds. */
export interface Footprint extends ByteRange {
  readonly when: Condition;
}

/** Undefined if the address is not linear in the loops' iterations, or varies in some other way. */
export function footprintOf({ memory, address, bytes, spans }: Access): Footprint | undefined {
  const [low, high] = [sweep.least(address, spans), sweep.greatest(address, spans)];
  if (low === undefined || high === undefined) return undefined;
  return { memory, start: low.value, end: high.value.plus(bytes), when: conditions.all([low.when, high.when]) };
}

/** What each loop adds to the address per iteration, outermost first. */
export function stridesOf({ address, spans }: Pick<Access, "address" | "spans">): Polynomial[] {
  return spans.map(({ loop }) => address.atIteration(loop, 1).minus(address.atIteration(loop, 0)));
}
