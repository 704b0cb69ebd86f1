// A global or a fixed place in memory that a loop writes becomes a value. A shadow stack's pointer then turns out not to
// move, a global total to be a reduction, and a slot of a frame to be a counter.
import { effects, type Loop } from "@reknit/analysis";
import {
  Builder,
  type Cursor,
  type Func,
  type GlobalHandle,
  groupBy,
  type Instruction,
  type MemoryAccess,
  operators,
  type Value,
  type Variable,
} from "@reknit/ir-core";
import { ensurePreheader, splitEdge } from "@reknit/transform";
import { instructionsOf, isAccess, placeKey, wholeAccess } from "../operations.js";
import { hoistInvariantParams } from "./hoist.js";
import type { Speculation } from "./speculation.js";

const MAX_GLOBALS = 32;
const MAX_STEPS_BACK = 400;

export interface Promoted {
  /** Its reads have a result, and its writes have the new value as their last operand. */
  readonly touches: readonly Instruction[];
  read(cursor: Cursor): Value;
  /** Runs on each way out of the loop. Without it, the writes stay where they are. */
  write?(cursor: Cursor, value: Value): void;
}

/** Keeps each place in a variable while the loop runs. */
export function promote(fn: Func, loop: Loop, places: readonly Promoted[]): void {
  const instructions = instructionsOf(loop);
  const { terminator: jump } = ensurePreheader(fn, loop);
  const landings = places.some(({ write }) => write) ? loop.exits.map((exit) => splitEdge(fn, exit)) : [];
  const builder = new Builder(fn, jump.block);
  const owners = new Map<Instruction, { variable: Variable; keepsWrites: boolean }>();
  for (const { touches, read, write } of places) {
    const entry = fn.before(jump);
    entry.offset = touches[0].offset;
    const first = read(entry);
    const written = touches.flatMap(({ results, offset }) => (results.length === 0 ? [offset] : []));
    const variable = builder.variable(first.type);
    builder.switchTo(jump.block);
    builder.set(variable, first);
    for (const instruction of touches) owners.set(instruction, { variable, keepsWrites: write === undefined });
    for (const landing of write === undefined ? [] : landings) {
      const cursor = fn.before(landing.terminator);
      cursor.offset = fn.module.origins.merged(written);
      builder.switchTo(landing);
      write?.(cursor, builder.get(variable));
    }
  }
  for (const instruction of instructions) {
    const owner = owners.get(instruction);
    if (owner === undefined) continue;
    builder.switchTo(instruction.block);
    const [result] = instruction.results;
    if (result === undefined) builder.set(owner.variable, instruction.args.at(-1) as Value);
    else fn.replaceAllUses(result, builder.get(owner.variable));
    if (result !== undefined || !owner.keepsWrites) fn.remove(instruction);
  }
  builder.finish();
}

/** With `sinksWrites`, each is written once, after the loop, which is right only if nothing in it can trap or call. */
export function promoteGlobals(speculation: Speculation, sinksWrites: boolean): boolean {
  const { fn, root } = speculation;
  const oracle = fn.get(effects);
  const code = instructionsOf(root).filter(({ op }) => !op.pure);
  const touches = code.filter(({ imm }) => imm.kind === "global");
  // Two imports may be one global, and a call may write one.
  const isAlone = (global: GlobalHandle): boolean =>
    code.every((other) => {
      const does = oracle.of(other);
      return other.imm === global || !(does.writesGlobal(global) || (sinksWrites && does.readsGlobal(global)));
    });
  const written = new Set(touches.flatMap(({ op, imm }) => (op.name === "global.set" ? [imm as GlobalHandle] : [])));
  const globals = [...written].slice(0, MAX_GLOBALS).filter(isAlone);
  if (globals.length === 0) return false;
  if (sinksWrites) speculation.used.add("globals-promoted");
  const places = globals.map(
    (global): Promoted => ({
      touches: touches.filter(({ imm }) => imm === global),
      read: () =>
        speculation.precompute({ op: operators["global.get"], imm: global, offset: root.offset }, global.type, []),
      write: sinksWrites ? (cursor, value) => cursor.emit("global.set", [value], global) : undefined,
    }),
  );
  promote(fn, root, places);
  hoistInvariantParams(speculation);
  speculation.tidy();
  return true;
}

/** The loop's accesses at fixed addresses, by place. */
export function fixedPlaces({ fn, root }: Speculation): Instruction[][] {
  const accesses = instructionsOf(root).filter((each) => isAccess(each) && root.isInvariant(each.args[0]));
  return [...groupBy(accesses, (access) => placeKey(fn, access)).values()];
}

/**
 * Places that are always accessed whole are written once, after the loop. Nothing in it may trap or call. `isLate` says
 * that writes may have been copied in front of the loop.
 */
export function promoteSlots(
  speculation: Speculation,
  candidates: readonly (readonly Instruction[])[],
  isLate: boolean,
): boolean {
  const places = candidates.flatMap((touches): Promoted[] => {
    const store = touches.find(({ results }) => results.length === 0);
    if (store === undefined || (store.imm as MemoryAccess).memory.shared) return [];
    const {
      op,
      imm,
      args: [address, { type }],
    } = store;
    const operands = touches.flatMap(({ args }) => speculation.operandFor(args[0]) ?? []);
    const [load, operand] = [wholeAccess(type, "load"), operands[touches.indexOf(store)]];
    const isWhole = op === wholeAccess(type, "store") && touches.every((each) => each.op === op || each.op === load);
    if (load === undefined || operands.length < touches.length || !isWhole) return [];
    for (const [index, touch] of touches.entries()) speculation.requireInBounds(touch, operands[index]);
    const onEntry = speculation.precompute({ op: load, imm, offset: store.offset }, type, [operand], true);
    speculation.oblige({
      kind: "exclusive",
      bytes: speculation.bytesOf({ op, imm, operands: [operand] }),
      isLoopOnly: isLate,
    });
    const read = (cursor: Cursor): Value => {
      const start = isLate ? undefined : constantStoredBefore(speculation, store);
      const reload = isLate ? cursor.op(load, [address], imm) : onEntry;
      return start === undefined ? reload : cursor.copy(start, (value) => value).results[0];
    };
    return [{ touches, read, write: (cursor, value) => cursor.emit(op, [address, value], imm) }];
  });
  if (places.length === 0) return false;
  speculation.used.add("variables-promoted");
  promote(speculation.fn, speculation.root, places);
  speculation.tidy();
  return true;
}

/** Unoptimized code stores a counter's first value to its slot just before the loop. Taking that keeps the start known. */
function constantStoredBefore(
  { original, parameters, isReentered }: Speculation,
  store: Instruction,
): Instruction | undefined {
  const { memory, offset } = store.imm as MemoryAccess;
  const address = parameters.originals.get(store.args[0]);
  let current = original.entries.length === 1 && !isReentered ? original.entries[0].instruction : undefined;
  for (let steps = 0; current !== undefined && steps < MAX_STEPS_BACK; steps++) {
    const { op, imm, args, block }: Instruction = current;
    if (op.calls || op.writes.length > 0) {
      if (!isAccess(current) || imm.kind !== "access" || imm.memory !== memory || args[0] !== address) return undefined;
      if (imm.offset === offset && op === store.op)
        return args[1].instruction?.op.category === "constant" ? args[1].instruction : undefined;
      const gap = Number(imm.offset - offset);
      if (gap > -op.accessBytes && gap < store.op.accessBytes) return undefined;
    }
    current = current.previous ?? (block.incoming.length === 1 ? block.incoming[0].instruction : undefined);
  }
  return undefined;
}
