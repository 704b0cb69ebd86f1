// Removes a store that is overwritten on every path before anything can see it. A load sees it, and so does whoever is
// left with the state after a call, a throw, a trap or a loop that never ends.
import { effectsIn } from "@reknit/analysis";
import { type Block, type Func, type Instruction, reversePostorder } from "@reknit/ir-core";
import type { Accesses, TrackedAccess } from "./accesses.js";
import type { ChangeListener } from "./changes.js";

const MAX_OVERWRITES = 16;
/** Keeps a huge switch linear. The stores of further paths keep their own lines. */
const MAX_PATHS = 64;

/** A store that surely follows, and cannot trap. */
interface Overwrite {
  readonly access: TrackedAccess;
  /** One for each path, if it is the next write. */
  readonly stores: readonly Instruction[];
  /** Nothing is written before it. */
  readonly isNextWrite: boolean;
}

const NONE: readonly Overwrite[] = [];

/** Also removes the unused loads that cannot trap. */
export function removeDeadStores(fn: Func, accesses: Accesses, onChange?: ChangeListener): void {
  const oracle = effectsIn(fn.module, "opaque");
  const { trapsNeverHappen } = fn.module.assumptions;
  // A block that closes a cycle finds nothing here for its target, which comes later.
  const atStart = new Array<readonly Overwrite[]>(fn.blockIdBound).fill(NONE);

  const stepBack = (instruction: Instruction, ahead: readonly Overwrite[]): readonly Overwrite[] => {
    const access = accesses.get(instruction);
    if (access === undefined) {
      if (ahead.length === 0) return ahead;
      const effects = oracle.of(instruction);
      if (effects.mayThrow || effects.mayDiverge || (effects.mayTrap && !trapsNeverHappen)) return NONE;
      const unseen = ahead.filter((later) => !later.access.location.isObservedBy(effects));
      return effects.writesState ? unseen.map(delayed) : unseen;
    }
    const isSafe = access.safeSince !== undefined || trapsNeverHappen;
    const isLoad = instruction.results.length > 0;
    const isDead = isLoad
      ? isSafe && instruction.results[0].useCount === 0
      : ahead.some((later) => (isSafe ? later.access.location.covers(access.location) : trapsAlike(access, later)));
    if (isDead) {
      onChange?.(isLoad ? "load" : "store", instruction);
      // The trap must still show the line of the store that had it.
      const heirs = isSafe ? [] : (ahead.find((later) => trapsAlike(access, later))?.stores ?? []);
      for (const heir of heirs) fn.setOffset(heir, instruction.offset);
      fn.remove(instruction);
    }
    if (!isSafe) return NONE;
    if (isDead) return ahead;
    if (!isLoad)
      return [{ access, stores: [instruction], isNextWrite: true }, ...ahead.slice(0, MAX_OVERWRITES).map(delayed)];
    return ahead.length === 0 ? ahead : ahead.filter((later) => !later.access.location.mayOverlap(access.location));
  };

  for (const block of fn.get(reversePostorder).toReversed()) {
    let ahead = atEnd(block, atStart);
    for (let instruction = block.last; instruction !== undefined; ) {
      const { previous } = instruction;
      if (!instruction.op.pure) ahead = stepBack(instruction, ahead);
      instruction = previous;
    }
    atStart[block.id] = ahead;
  }
}

const delayed = ({ access }: Overwrite): Overwrite => ({ access, stores: [], isNextWrite: false });

/** A store that may trap can go only if the later one would then trap in its place, with the same state. */
function trapsAlike({ location, address, offset }: TrackedAccess, { access, isNextWrite }: Overwrite): boolean {
  const isSame = location.covers(access.location) && location.size === access.location.size;
  return isNextWrite && isSame && address === access.address && offset === access.offset;
}

function atEnd({ outgoing }: Block, atStart: readonly (readonly Overwrite[])[]): readonly Overwrite[] {
  let common = outgoing.length === 0 ? NONE : atStart[outgoing[0].target.id];
  for (let index = 1; index < outgoing.length && common.length > 0; index++) {
    const others = atStart[outgoing[index].target.id];
    common = common.flatMap((overwrite) => {
      const alike = others.find((other) => trapsAlike(overwrite.access, other));
      if (alike !== undefined) {
        return [{ ...overwrite, stores: [...new Set([...overwrite.stores, ...alike.stores])].slice(0, MAX_PATHS) }];
      }
      return others.some((other) => other.access.location.covers(overwrite.access.location))
        ? [delayed(overwrite)]
        : [];
    });
  }
  return common;
}
