// Removes a store that is overwritten on every path before anything can see it. A load sees it, and so does whoever is
// left with the state after a call, a throw, a trap or a loop that never ends.
import { effectsIn } from "@reknit/analysis";
import { type Block, type Func, type Instruction, reversePostorder } from "@reknit/ir-core";
import type { Access, Accesses } from "./accesses.js";
import type { ChangeListener } from "./changes.js";

const MAX_OVERWRITES = 16;

/** A store that surely follows, and cannot trap. */
interface Overwrite {
  readonly access: Access;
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
      fn.remove(instruction);
    }
    if (!isSafe) return NONE;
    if (isDead) return ahead;
    if (!isLoad) return [{ access, isNextWrite: true }, ...ahead.slice(0, MAX_OVERWRITES).map(delayed)];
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

const delayed = ({ access }: Overwrite): Overwrite => ({ access, isNextWrite: false });

/** A store that may trap can go only if the later one would then trap in its place, with the same state. */
function trapsAlike({ location, address, offset }: Access, { access, isNextWrite }: Overwrite): boolean {
  const isSame = location.covers(access.location) && location.size === access.location.size;
  return isNextWrite && isSame && address === access.address && offset === access.offset;
}

function atEnd({ outgoing }: Block, atStart: readonly (readonly Overwrite[])[]): readonly Overwrite[] {
  let common = outgoing.length === 0 ? NONE : atStart[outgoing[0].target.id];
  for (let index = 1; index < outgoing.length && common.length > 0; index++) {
    const others = atStart[outgoing[index].target.id];
    common = common.flatMap((overwrite) => {
      if (others.some((other) => trapsAlike(overwrite.access, other))) return [overwrite];
      return others.some((other) => other.access.location.covers(overwrite.access.location))
        ? [delayed(overwrite)]
        : [];
    });
  }
  return common;
}
