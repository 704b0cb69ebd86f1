// The effects of one instruction, leaving aside what its callee does: its row of the operator table, narrowed by its
// immediate and by constant operands.
import {
  type Entity,
  fieldOf,
  type Immediate,
  type Instruction,
  integerOf,
  isRefType,
  type MemoryAccess,
  type Operator,
  operators,
  type StateKind,
  type Value,
} from "@reknit/ir-core";
import { isAlwaysInBounds } from "../in-bounds.js";
import {
  ALLOCATOR,
  ATOMIC,
  DATA,
  DIVERGES,
  Effects,
  ELEMENTS,
  GLOBALS,
  globalBit,
  HEAP,
  memoryBit,
  memorySizeBit,
  SHARED,
  THROWS,
  tableBit,
  trapFlags,
} from "./effects.js";

const ALL_TRAPS = -1;
const NO_TRAPS = 0;
const OVERFLOW = trapFlags(["integer-overflow"]);
const ZERO_DIVISOR = trapFlags(["divide-by-zero"]);
const NULL_REFERENCE = trapFlags(["null-reference"]);

/** Remembers the answers for one module, so that asking again allocates nothing. */
export class InstructionEffects {
  /** By operator and the traps that remain, then by the index of the entity. */
  readonly #known = new Array<(Effects | undefined)[] | undefined>(4 * Object.keys(operators).length).fill(undefined);

  of(instruction: Instruction): Effects {
    const { op, imm } = instruction;
    if (op.pure) return Effects.none;
    if (op.feature === "gc") return this.#ofHeapOperator(instruction);
    if ("from" in imm) return describe(op, imm.from, imm.to, ALL_TRAPS);
    const traps = possibleTraps(instruction);
    const entity = entityOf(imm);
    const row = op.id * 4 + (traps === ALL_TRAPS ? 0 : traps === NO_TRAPS ? 1 : traps === OVERFLOW ? 2 : 3);
    this.#known[row] ??= [];
    const known = this.#known[row];
    const column = entity?.index ?? 0;
    known[column] ??= describe(op, entity, entity, traps);
    return known[column];
  }

  /** An immutable field is no state, and a reference whose type rules out null needs no check. */
  #ofHeapOperator({ op, imm, args }: Instruction): Effects {
    const isFixed = op.writes.length === 0 && fieldOf(imm)?.mutable === false;
    const isNonNull = !op.calls && isNeverNull(args[0]) && (imm.kind !== "array-copy" || isNeverNull(args[2]));
    const row = op.id * 4 + (isFixed ? 1 : 0) + (isNonNull ? 2 : 0);
    this.#known[row] ??= [
      new Effects(
        trapFlags(op.traps) & (isNonNull ? ~NULL_REFERENCE : ALL_TRAPS),
        isFixed ? 0 : stateBits(op.reads, undefined),
        stateBits(op.writes, undefined),
        0n,
        0n,
      ),
    ];
    return this.#known[row][0] as Effects;
  }
}

function isNeverNull(value: Value | undefined): boolean {
  return value !== undefined && isRefType(value.type) && !value.type.nullable;
}

function entityOf(imm: Immediate): Entity | undefined {
  if (imm.kind === "access") return imm.memory;
  if (imm.kind === "indirect") return imm.table;
  return imm.kind === "memory" || imm.kind === "table" || imm.kind === "global" ? imm : undefined;
}

/** A mask for the operator's traps. */
function possibleTraps({ op, imm, args }: Instruction): number {
  if (imm.kind === "access") return !op.atomic && isFixedInBounds(op, imm, args[0]) ? NO_TRAPS : ALL_TRAPS;
  if (op.traps[0] !== "divide-by-zero") return ALL_TRAPS;
  const divisor = integerOf(args[1]);
  if (divisor === undefined) return ALL_TRAPS;
  if (divisor === 0n) return ZERO_DIVISOR;
  return divisor === -1n ? OVERFLOW : NO_TRAPS;
}

function isFixedInBounds(op: Operator, { memory, offset }: MemoryAccess, address: Value): boolean {
  const constant = integerOf(address);
  if (constant === undefined) return false;
  const start = BigInt.asUintN(address.type === "i32" ? 32 : 64, constant);
  return isAlwaysInBounds(memory, start + offset + BigInt(op.accessBytes));
}

function describe(op: Operator, read: Entity | undefined, written: Entity | undefined, traps: number): Effects {
  if (read?.kind === "global") {
    if (!read.mutable) return Effects.none;
    const bit = globalBit(read);
    return op.reads.length > 0 ? new Effects(0, GLOBALS, 0, bit, 0n) : new Effects(0, 0, GLOBALS, 0n, bit);
  }
  let flags = trapFlags(op.traps) & traps;
  if (op.throws) flags |= THROWS;
  if (op.atomic) flags |= ATOMIC;
  if (op.traps.includes("wait-on-unshared")) flags |= DIVERGES;
  if ((read?.kind === "memory" && read.shared) || (written?.kind === "memory" && written.shared)) {
    // The size of a shared memory is read and changed with sequential consistency.
    flags |= op.reads.includes("memory-size") ? SHARED | ATOMIC : SHARED;
  }
  return new Effects(flags, stateBits(op.reads, read), stateBits(op.writes, written), 0n, 0n);
}

function stateBits(kinds: readonly StateKind[], entity: Entity | undefined): number {
  let bits = 0;
  for (const kind of kinds) {
    if (entity?.kind === "memory") bits |= kind === "memory" ? memoryBit(entity) : memorySizeBit(entity);
    else if (entity?.kind === "table") bits |= tableBit(entity);
    else if (kind === "heap") bits |= HEAP;
    else if (kind === "allocator") bits |= ALLOCATOR;
    else bits |= kind === "data" ? DATA : ELEMENTS;
  }
  return bits;
}
