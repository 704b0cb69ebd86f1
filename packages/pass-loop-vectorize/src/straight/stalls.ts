// A load takes its bytes from a store that is still on its way only if that one store has them all. Otherwise it waits
// until they reach the cache, so a vector load of what was just written in pieces is slower than its scalars.
import { loops } from "@reknit/analysis";
import type { Func, Instruction, MemoryAccess } from "@reknit/ir-core";
import { bytesOf, type Group } from "./groups.js";
import type { Region } from "./region.js";

const MAX_USES = 256;
/** After this many iterations, a store has reached the cache. */
const RECENT_ITERATIONS = 4;

/** How many of a region's vector loads are likely to wait. */
export function countStalls(fn: Func, region: Region): number {
  const groups = region.vectors.flatMap(({ group }) => (group !== undefined && group.length > 1 ? [group] : []));
  const stores = groups.filter(([first]) => first.isStore);
  const inVectors = new Set(stores.flat());
  const scalars = [...region.run.accesses.values()].filter((each) => each.isStore && !inVectors.has(each));
  const written = [...stores, ...scalars.map((each) => [each])];
  const isElsewhere = (instruction: Instruction): boolean => !region.run.positions.has(instruction);
  return groups.filter(
    (load) =>
      !load[0].isStore && (isInFrame(load) || meetsStore(fn, load, written) || hasScalarStore(load, isElsewhere)),
  ).length;
}

/** What lies at the stack pointer was written a moment ago. */
function isInFrame([{ stream }]: Group): boolean {
  return stream.address.leaves.some((leaf) => {
    const imm = leaf.kind === "value" ? leaf.value.instruction?.imm : undefined;
    return imm?.kind === "global" && imm.mutable;
  });
}

/** In this run, or in one of the last iterations of its loop. */
function meetsStore(fn: Func, load: Group, written: readonly Group[]): boolean {
  const [{ stream, start, position, instruction }] = load;
  const loop = fn.get(loops).loopOf(instruction.block);
  const step = loop && stream.address.linearIn(loop)?.step.constant;
  return written.some((store) => {
    if (store[0].stream !== stream) return false;
    const latest = store[0].position < position ? 0 : 1;
    for (let ago = latest; ago <= (step === undefined ? 0 : RECENT_ITERATIONS); ago++) {
      const low = store[0].start - ago * Number(step ?? 0) - start;
      const high = low + bytesOf(store);
      if (low < bytesOf(load) && high > 0 && (low > 0 || high < bytesOf(load))) return true;
    }
    return false;
  });
}

/** Elsewhere in the function, through the same operand. */
function hasScalarStore(load: Group, isElsewhere: (instruction: Instruction) => boolean): boolean {
  const { args, imm } = load[0].instruction;
  const { offset } = imm as MemoryAccess;
  if (args[0].useCount > MAX_USES) return true;
  return args[0].uses().some(({ user, index }) => {
    if (index !== 0 || user.kind === "edge" || user.op.category !== "store" || !isElsewhere(user)) return false;
    const low = Number((user.imm as MemoryAccess).offset - offset);
    return low < bytesOf(load) && low + user.op.accessBytes > 0 && user.op.accessBytes < bytesOf(load);
  });
}
