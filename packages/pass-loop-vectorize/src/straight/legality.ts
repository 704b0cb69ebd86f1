// What must hold for a region's new order of accesses to do what the old one did. Whatever is not proved is left to one guard.
import { effectsIn } from "@reknit/analysis";
import { dominators, type Func, type Instruction, type MemoryAccess } from "@reknit/ir-core";
import type { Move, Region } from "./region.js";
import type { RunAccess, Stream } from "./runs.js";

/** The distances from `second`'s address to `first`'s at which two accesses that have changed places would meet. */
export interface Clash {
  readonly first: Stream;
  readonly second: Stream;
  low: number;
  high: number;
}

export interface Checks {
  /** The streams that must lie in memory with all their accesses. */
  readonly inBounds: ReadonlySet<Stream>;
  readonly clashes: readonly Clash[];
}

/** Of one address, how many uses are searched for an access that has already succeeded. */
const MAX_USES = 256;

/** Undefined if two accesses that have changed places do meet. `isEarlier` is true of the code before the run. */
export function checksFor(
  fn: Func,
  region: Region,
  isEarlier: (instruction: Instruction) => boolean,
): Checks | undefined {
  const clashes = findClashes(region);
  if (clashes === undefined) return undefined;
  // Lanes with different operands are neighbours only if no addition between those has wrapped.
  const mayWrap = region.vectors.flatMap(({ group = [] }) => group.filter(({ delta }) => delta !== group[0].delta));
  const inBounds = new Set(mayWrap.map(({ stream }) => stream));
  if (!fn.module.assumptions.trapsNeverHappen) {
    for (const witness of new Set(misplacedTraps(region, findWitnesses(fn, region)))) {
      if (!inBounds.has(witness.stream) && !hasSucceeded(fn, witness, isEarlier)) inBounds.add(witness.stream);
    }
  }
  return { inBounds, clashes };
}

function findClashes({ moves, accesses }: Region): Clash[] | undefined {
  const streams = [...new Set(accesses.map(({ stream }) => stream))];
  const clashes = new Map<string, Clash>();
  for (const store of moves.filter(({ access }) => access.isStore)) {
    for (const other of moves) {
      if (store.access.position < other.access.position === store.time < other.time || store.time === other.time)
        continue;
      const [a, b] = [store.access, other.access].sort((x, y) => streams.indexOf(x.stream) - streams.indexOf(y.stream));
      const [low, high] = [b.start - a.start - a.size + 1, b.start - a.start + b.size - 1];
      if (a.stream === b.stream) {
        if (low <= 0 && high >= 0) return undefined;
        continue;
      }
      const key = `${streams.indexOf(a.stream)} ${streams.indexOf(b.stream)}`;
      const clash = clashes.get(key) ?? { first: a.stream, second: b.stream, low, high };
      clashes.set(key, { ...clash, low: Math.min(clash.low, low), high: Math.max(clash.high, high) });
    }
  }
  return [...clashes.values()];
}

/**
 * For each access that could trap, the first one of the region whose success shows that it will not: at worst, itself.
 * That one has the same operand and reaches as far.
 */
function findWitnesses(fn: Func, region: Region): Map<RunAccess, RunAccess> {
  const oracle = effectsIn(fn.module);
  const witnesses = new Map<RunAccess, RunAccess>();
  const reached: RunAccess[] = [];
  for (const access of region.run.accesses.values()) {
    if (!oracle.of(access.instruction).mayTrap) continue;
    const witness =
      reached.find(
        (each) =>
          each.stream === access.stream && each.delta === access.delta && reachOf(each) >= access.start + access.size,
      ) ?? access;
    if (witness === access) reached.push(access);
    if (witness.position >= region.start) witnesses.set(access, witness);
  }
  return witnesses;
}

/** How far memory is known to go once an access has succeeded. Its size is a multiple of a page, and so most often of a vector. */
function reachOf({ instruction, stream, start, size }: RunAccess): number {
  const end = start + size;
  if (stream.misalignment === undefined || (instruction.imm as MemoryAccess).memory.pageSize < 16n) return end;
  return end + (-(stream.misalignment + end) & 15);
}

/** Whether some access before the run has gone as far from the same operand. A memory never shrinks. */
function hasSucceeded(fn: Func, { instruction }: RunAccess, isEarlier: (instruction: Instruction) => boolean): boolean {
  const [operand] = instruction.args;
  const endOf = ({ op, imm }: Instruction): bigint => (imm as MemoryAccess).offset + BigInt(op.accessBytes);
  if (operand.useCount > MAX_USES) return false;
  return operand
    .uses()
    .some(
      ({ user, index }) =>
        index === 0 &&
        user.kind === "instruction" &&
        user.imm.kind === "access" &&
        user.imm.memory === (instruction.imm as MemoryAccess).memory &&
        endOf(user) >= endOf(instruction) &&
        isEarlier(user) &&
        fn.get(dominators).dominates(user.block, instruction.block),
    );
}

/** The witnesses at whose trap the new code could have made other stores than the old. */
function misplacedTraps({ moves }: Region, witnesses: ReadonlyMap<RunAccess, RunAccess>): RunAccess[] {
  const stores = moves.filter(({ access }) => access.isStore);
  return moves.flatMap((move) => {
    const witness = witnesses.get(move.access);
    if (witness === undefined) return [];
    const isMisplaced = (store: Move): boolean =>
      store.access.position < witness.position
        ? store.time >= move.time
        : witness === move.access && store.time < move.time;
    return stores.some(isMisplaced) ? witness : [];
  });
}
