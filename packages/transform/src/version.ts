// before:  entries -> region -> rest
// after:   entries -> guard -> fast entry     -> one version of the region -> rest
//                           -> fallback entry -> the other version         -> rest
import { type Block, type Cursor, type Func, type Instruction, InvariantError, type Value } from "@reknit/ir-core";
import { type BlockCopy, cloneBlocks } from "./clone.js";
import { funnelEdges } from "./edges.js";
import { repairSsa } from "./repair-ssa.js";

/** Blocks that are entered only through `header`, which is one of them and not the function's entry. A `Loop` is one. */
export interface Region {
  readonly header: Block;
  blocks(): readonly Block[];
}

export interface VersionOptions {
  /** Which of the two runs when the condition holds. The default is the copy. */
  readonly fast?: "copy" | "original";
  /** How often the condition is expected to hold, and to fail. */
  readonly weights?: readonly [number, number];
}

export interface Versions {
  /** The `br_if` that chooses. */
  readonly guard: Instruction;
  /** The preheaders of the two versions. They have no parameters, so a further test may also jump to the fallback. */
  readonly fastEntry: Block;
  readonly fallbackEntry: Block;
  readonly copy: BlockCopy;
}

/**
 * Duplicates a region behind a run-time test, and merges the values that are used after it. `condition` emits the test,
 * and gets what the header's parameters start as. The function behaves as before, whatever the test says.
 */
export function versionRegion(
  fn: Func,
  region: Region,
  condition: (cursor: Cursor, entryArgs: readonly Value[]) => Value,
  options: VersionOptions = {},
): Versions {
  const { header } = region;
  const blocks = region.blocks();
  const inside = new Set(blocks);
  if (blocks.some((block) => block !== header && block.incoming.some((edge) => !inside.has(edge.block)))) {
    throw new InvariantError("a region to be versioned is entered other than through its header");
  }
  const entries = header.incoming.filter((edge) => !inside.has(edge.block));
  const jump = funnelEdges(fn, entries).terminator;
  const { args } = jump.edges[0];
  const cursor = fn.before(jump);
  const holds = condition(cursor, args);

  const copyEntry = fn.addBlock(jump.block);
  const originalEntry = fn.addBlock(copyEntry);
  const copy = cloneBlocks(fn, blocks, copyEntry);
  fn.atEnd(copyEntry).br(copy.block(header), args);
  fn.atEnd(originalEntry).br(header, args);
  const [fastEntry, fallbackEntry] =
    options.fast === "original" ? [originalEntry, copyEntry] : [copyEntry, originalEntry];
  const guard = cursor.brIf(holds, fastEntry, fallbackEntry, options.weights);
  fn.markGuard(guard);
  fn.remove(jump);

  const usedOutside = (value: Value): boolean => value.uses().some(({ user }) => !inside.has(user.block));
  const escaping = [...copy.values].filter(([original]) => usedOutside(original));
  if (escaping.length > 0) repairSsa(fn, escaping);
  return { guard, fastEntry, fallbackEntry, copy };
}
