// The inputs that the search tries: arguments, globals, and the words of memory that earlier tries loaded.
import type { Argument } from "@reknit/engines";
import { isRefType, type ValueType } from "@reknit/ir-core";
import type { Call, MemoryFill, MemoryWrite } from "../case/case.js";
import { filledPage, PAGE } from "../case/memory.js";
import { drawCount, drawScalar } from "../generators/toolkit/inputs.js";
import type { Random } from "../random.js";
import { ROOT } from "./excerpt.js";
import type { Role } from "./roles.js";
import type { Statics } from "./statics.js";

/** Somewhere that a number goes in. */
export type Slot = Role &
  (
    | { readonly kind: "argument"; readonly type: ValueType; readonly index: number }
    | { readonly kind: "global"; readonly name: string }
    | { readonly kind: "memory"; readonly address: number; readonly bytes: number }
  );

export type MemorySlot = Slot & { readonly kind: "memory" };

/** The first page has room for what pointers point at, and above that for a stack. */
const OBJECTS = { start: 0x1000, spacing: 0x800, count: 22 };
const STACK = { start: 0xf000, spacing: 0x100 };
const MAX_SLOTS = 80;

const keyOf = (slot: Slot): string | number =>
  slot.kind === "memory" ? slot.address : slot.kind === "global" ? slot.name : `#${slot.index}`;

export class Input {
  private constructor(
    private readonly values: Map<string | number, { readonly slot: Slot; readonly value: number }>,
    /** What most numbers begin as. With all alike, lengths suffice for counts and sizes agree. */
    private readonly usual: number,
  ) {}

  /** Pointers apart and in bounds, and small counts. */
  static typical(random: Random, slots: readonly Slot[]): Input {
    const input = new Input(new Map(), random.pick([16, 8, 19, 33, 5, 12]));
    for (const slot of slots) input.#set(slot, input.#typical(random, slot));
    return input;
  }

  /** Also has values for what a run of this one loaded: the module's own data, or typical ones. Undefined if it has all. */
  extended(random: Random, loaded: readonly MemorySlot[], statics: Statics): Input | undefined {
    const next = new Input(new Map(this.values), this.usual);
    for (const slot of loaded) {
      if (!slot.matters || slot.bytes < 4 || next.values.has(slot.address) || next.values.size >= MAX_SLOTS) continue;
      // A pointer that is null in the data is set as the program starts.
      const own = statics.wordAt(slot.address);
      next.#set(slot, own && (own < PAGE || !slot.isPointer) ? own : next.#typical(random, slot));
    }
    return next.values.size > this.values.size ? next : undefined;
  }

  mutated(random: Random, loaded: readonly MemorySlot[]): Input {
    const next = new Input(new Map(this.values), this.usual);
    const slots = [...this.values.values()].map(({ slot }) => slot);
    const given = slots.filter(({ kind }) => kind === "argument");
    for (let edits = random.pick([1, 1, 2, 3]); edits > 0; edits--) {
      const choices = random.pick([given, given, loaded, loaded, slots]);
      const slot = choices.length > 0 ? random.pick<Slot>(choices) : undefined;
      if (slot) next.#set(slot, random.chance(0.35) ? next.#typical(random, slot) : next.#unusual(random, slot));
    }
    return next;
  }

  toCall(fill: MemoryFill): Call {
    const [args, writes]: [Argument[], MemoryWrite[]] = [[], []];
    const globals: Record<string, number> = {};
    for (const { slot, value } of this.values.values()) {
      if (slot.kind === "argument") args[slot.index] = argumentFor(slot.type, value);
      else if (slot.kind === "global") globals[slot.name] = value;
      else writes.push({ address: slot.address, words: wordsFor(slot, value, fill) });
    }
    return { name: ROOT, args, globals, writes: writes.sort((a, b) => a.address - b.address) };
  }

  #set(slot: Slot, value: number): void {
    this.values.set(keyOf(slot), { slot, value: value | 0 });
  }

  #pointers(): number[] {
    return [...this.values.values()].flatMap(({ slot, value }) => (slot.isPointer ? [value] : []));
  }

  #typical(random: Random, slot: Slot): number {
    const taken = this.#pointers().length;
    if (slot.kind === "global") return slot.isPointer ? STACK.start + STACK.spacing * (taken % 14) : 0;
    if (slot.isPointer) return OBJECTS.start + OBJECTS.spacing * (taken % OBJECTS.count);
    // A `switch` wants one of its cases, and Go enters a function by its first.
    if (slot.hints.length > 3) return random.chance(0.7) ? slot.hints[0] : random.pick(slot.hints);
    return random.weighted([
      [6, this.usual],
      [slot.kind === "memory" ? 3 : 0, 8 * this.usual ** 2],
      [1, random.int(0, 2)],
      [1, random.int(2, 40)],
    ]);
  }

  #unusual(random: Random, slot: Slot): number {
    const [old = 0, pointers] = [this.values.get(keyOf(slot))?.value, this.#pointers()];
    const near = random.pick([1, 4, 8]) * random.int(-8, 8);
    const forPointers = slot.isPointer ? 4 : 0.3;
    return random.weighted([
      [3, drawCount(random, 70, false)],
      [2, old + near],
      [1, 0],
      [1, drawScalar(random, false)],
      [slot.hints.length > 0 ? 6 : 0, random.pick([0, ...slot.hints]) + random.pick([0, 0, 1, -1])],
      [forPointers, random.pick([OBJECTS.start, ...pointers]) + near],
      [forPointers / 2, PAGE - random.pick([1, 4, 8]) * random.int(0, 40)],
    ]);
  }
}

function argumentFor(type: ValueType, value: number): Argument {
  if (isRefType(type)) return { type: "ref", kind: "null" };
  if (type === "v128") return { type, bits: (BigInt(value >>> 0) * 0x1_00000002_00000003_00000001n) % 2n ** 128n };
  return type === "i64" ? BigInt(value) : value;
}

/** A narrow value is followed by the bytes that the fill has there. */
function wordsFor({ address, bytes }: MemorySlot, value: number, fill: MemoryFill): number[] {
  if (bytes >= 4) return bytes === 8 ? [value, value >> 31] : [value];
  const filled = new DataView(filledPage(fill).buffer).getInt32(Math.min(address % PAGE, PAGE - 4), true);
  const rest = -1 << (8 * bytes);
  return [(filled & rest) | (value & ~rest)];
}
