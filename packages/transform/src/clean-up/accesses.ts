// The part of the folding walk that follows loads, stores, globals and fields. It forwards what is known to be in a
// location to the loads of it, drops stores of what is there already, and moves constants into offsets.
import {
  type EffectOracle,
  Effects,
  effectsIn,
  Location,
  type Loop,
  type LoopForest,
  loops,
  type Numbering,
} from "@reknit/analysis";
import {
  type Block,
  type Edge,
  type FieldAccess,
  type Func,
  type Instruction,
  type MemoryAccess,
  operatorFor,
  type RefType,
  unpacked,
  type Value,
} from "@reknit/ir-core";
import { carryAroundLoops } from "./carried.js";
import {
  type Contents,
  type Entry,
  isAlive,
  join,
  latest,
  materialize,
  NOTHING,
  withEntry,
  without,
} from "./contents.js";
import { asConstant } from "./evaluate.js";
import type { PathFacts } from "./path-facts.js";

/** What the walk found out about a load, a store, or a use of a mutable global or field. */
export interface TrackedAccess {
  readonly location: Location;
  /** The number of its address, and its `offset`. */
  readonly address: number;
  readonly offset: number;
  /** If it cannot trap, the earliest block known by whose end that is certain. */
  readonly safeSince: Block | undefined;
}

/** Valid while no access that it has is changed or moved. */
export type Accesses = ReadonlyMap<Instruction, TrackedAccess>;

export class AccessTracker {
  readonly accesses = new Map<Instruction, TrackedAccess>();
  readonly #oracle: EffectOracle;
  readonly #forest: LoopForest;
  readonly #loopEffects: ReadonlyMap<Loop, Effects>;
  /** By block id. */
  readonly #after: Contents[];
  /** The loads of locations that are carried around a loop, if the back edges turn out to say what they hold. */
  readonly #carried = new Map<Instruction, Entry>();
  #contents = NOTHING;

  constructor(
    private readonly fn: Func,
    private readonly numbering: Numbering,
    private readonly facts: PathFacts,
    private readonly carries: boolean,
  ) {
    // Keeping a value across a call costs a spill, which is no cheaper than the load, so callees are not read.
    this.#oracle = effectsIn(fn.module, "opaque");
    this.#forest = fn.get(loops);
    this.#loopEffects = effectsOfLoops(fn, this.#forest, this.#oracle);
    this.#after = new Array<Contents>(fn.blockIdBound).fill(NOTHING);
  }

  /** `entries` are the edges into the block that the walk has passed. Any others close cycles. */
  enter(block: Block, entries: readonly Edge[]): void {
    this.#contents = entries.length === 0 ? NOTHING : join(entries, ({ id }) => this.#after[id]);
    if (entries.length === block.incoming.length || this.#contents.length === 0) return;
    const loop = this.#forest.loopOf(block);
    const inside = block.incoming.filter((edge) => loop?.contains(edge.block));
    const isNatural = loop?.header === block && entries.length + inside.length === block.incoming.length;
    const effects = (isNatural && this.#loopEffects.get(loop)) || Effects.anything;
    // A loop may be waiting for another thread.
    const isLost = ({ location }: Entry): boolean => location.isShared || location.isClobberedBy(effects);
    const mayCarry = this.carries && isNatural && !loop.isIrreducible;
    this.#contents = this.#contents.flatMap((first): Entry | [] => {
      if (!isLost(first)) return first;
      const { location, offset, type } = first;
      if (!mayCarry || location.isShared) return [];
      return { location, offset, type, value: undefined, carried: { header: block, entries, first } };
    });
  }

  /** After the walk: the loads whose values can come around their loops in parameters. The caller replaces them. */
  finish(): [Instruction, Value][] {
    return carryAroundLoops(this.fn, this.#carried, ({ id }) => this.#after[id]);
  }

  leave(block: Block): void {
    this.#after[block.id] = this.#contents;
  }

  /** Turns `load (add x, c)` into `load offset=c x` where the sum cannot wrap. Returns the sum, if it did. */
  foldOffset(instruction: Instruction): Value | undefined {
    const { imm, args } = instruction;
    const [address] = args;
    const sum = address.instruction;
    // With other uses the sum would stay, and its operand would live longer.
    if (imm.kind !== "access" || sum?.op.operation !== "add" || address.useCount > 1) return undefined;
    const side = asConstant(sum.args[1]) === undefined ? 0 : 1;
    const amount = asConstant(sum.args[side]) && this.facts.rangeOf(sum.args[side])?.only;
    if (amount === undefined || amount < 0 || Number(imm.offset) + amount >= Location.reach / 2) return undefined;
    if (!this.facts.hasRoom(imm.memory, sum.args[1 - side], amount)) return undefined;
    this.fn.setArg(instruction, 0, sum.args[1 - side]);
    this.fn.setImmediate(instruction, { ...imm, offset: imm.offset + BigInt(amount) });
    return address;
  }

  /**
   * Follows an instruction that is not pure. Gives the value of a load that is known, with any code that it takes put
   * before it, or the instruction itself for a store that changes nothing. The caller then removes it.
   */
  visit(instruction: Instruction): Value | Instruction | undefined {
    const { op, args, results } = instruction;
    const access = this.#describe(instruction);
    if (access === undefined) {
      if (this.#contents.length === 0) return undefined;
      const effects = this.#oracle.of(instruction);
      this.#contents = without(this.#contents, ({ location }) => location.isClobberedBy(effects));
      return undefined;
    }
    const { location, offset } = access;
    const isStore = results.length === 0;
    const value = isStore ? args[args.length - 1] : results[0];
    // Other vector accesses spread, pad or pick lanes.
    const isPlain = op.type !== "v128" || op.accessBytes === 16;
    const known = isPlain ? this.#known(instruction, access) : undefined;
    if (known !== undefined && !isAlive(known)) {
      const isWhole = !isStore && op.signedness === undefined && value.type === known.type;
      if (isWhole && known.carried !== undefined) this.#carried.set(instruction, known);
    } else if (known !== undefined && !isStore) {
      const forwarded = this.#convert(known, instruction);
      if (forwarded !== undefined) return forwarded;
    } else if (known?.value !== undefined && !location.isShared) {
      if (this.numbering.of(known.value) === this.numbering.of(value)) return instruction;
    }
    if (isStore) this.#contents = without(this.#contents, (entry) => entry.location.mayOverlap(location));
    // A parameter of a `ref.func`'s own type would need typed references, which the input may not have.
    const { owner } = location;
    const type =
      owner.kind === "memory"
        ? value.type
        : owner.kind === "global"
          ? owner.type
          : unpacked(owner.type.fields[owner.field]);
    if (isPlain) this.#contents = withEntry(this.#contents, { location, offset, type, value });
    if (location.owner.kind === "memory" && access.safeSince === undefined) {
      this.facts.assumeInBounds(location.owner, args[0], offset + location.size, instruction.block);
    }
    this.accesses.set(instruction, access);
    return undefined;
  }

  #describe({ op, imm, args }: Instruction): TrackedAccess | undefined {
    const { entry } = this.fn;
    if (imm.kind === "global") return { location: new Location(imm), address: 0, offset: 0, safeSince: entry };
    if (imm.kind === "field") return this.#describeField(imm, args[0]);
    if (op.category !== "load" && op.category !== "store") return undefined;
    const { memory } = imm as MemoryAccess;
    const offset = Number((imm as MemoryAccess).offset);
    if (offset >= Location.reach / 2) return undefined;
    const address = this.numbering.of(args[0]);
    const { bases, displacements } = this.numbering;
    return {
      location: new Location(memory, bases[address], displacements[address] + offset, op.accessBytes),
      address,
      offset,
      safeSince: this.facts.inBoundsSince(memory, args[0], offset + op.accessBytes, entry),
    };
  }

  /** A packed field does not give back what was stored, so it is not followed. */
  #describeField(access: FieldAccess, struct: Value): TrackedAccess | undefined {
    const field = access.type.fields[access.field];
    if (unpacked(field) !== field.type) return undefined;
    const address = this.numbering.of(struct);
    const safeSince = (struct.type as RefType).nullable ? undefined : this.fn.entry;
    return { location: new Location(access, address), address, offset: 0, safeSince };
  }

  /** The entry for an access's location, if that also shows that the access would not trap. */
  #known({ args }: Instruction, { location, offset }: TrackedAccess): Entry | undefined {
    const entry = latest(this.#contents, location);
    if (entry === undefined || offset <= entry.offset || location.owner.kind !== "memory") return entry;
    const cannotWrap =
      this.fn.module.assumptions.trapsNeverHappen || this.facts.hasRoom(location.owner, args[0], offset);
    return cannotWrap ? entry : undefined;
  }

  /** What a load gives, from the value whose low bytes it reads, if that takes less work than the load. */
  #convert(entry: Entry, load: Instruction): Value | undefined {
    const { type } = load.results[0];
    const { op } = load;
    const cursor = this.fn.before(load);
    if (load.imm.kind !== "access") return materialize(this.fn, entry);
    if (op.signedness === undefined && type === entry.type) return materialize(this.fn, entry);
    if (!op.isInteger || (entry.type !== "i32" && entry.type !== "i64")) {
      const isTwin = op.signedness === undefined && twins[type as string] === entry.type;
      return isTwin
        ? cursor.op(operatorFor(type, `reinterpret_${entry.type}`), [materialize(this.fn, entry)])
        : undefined;
    }
    const bits = 8 * op.accessBytes;
    const isSigned = op.signedness === "signed";
    const range = entry.value && this.facts.rangeOf(entry.value);
    const half = 2 ** (bits - 1);
    const fits =
      range !== undefined && (isSigned ? range.min >= -half && range.max < half : range.unsignedMax < 2 * half);
    // The operators that extend a sign within one type are a feature, which the input may not have.
    if (isSigned && bits < 32 && !fits && range?.only === undefined) return undefined;
    let value = materialize(this.fn, entry);
    if (fits && type === value.type) return value;
    if (value.type === "i64") value = cursor.op("i32.wrap_i64", [value]);
    if (bits < 32 && !fits) {
      const spare = cursor.i32(32 - bits);
      value = cursor.op(isSigned ? "i32.shr_s" : "i32.shr_u", [cursor.op("i32.shl", [value, spare]), spare]);
    }
    return type === "i32" ? value : cursor.op(isSigned ? "i64.extend_i32_s" : "i64.extend_i32_u", [value]);
  }
}

const twins: Readonly<Record<string, string | undefined>> = { i32: "f32", f32: "i32", i64: "f64", f64: "i64" };

/** The effects of each loop, with those of the loops inside it. */
function effectsOfLoops(fn: Func, forest: LoopForest, oracle: EffectOracle): Map<Loop, Effects> {
  const all = new Map<Loop, Effects>();
  const add = (loop: Loop, effects: Effects): void => void all.set(loop, effects.union(all.get(loop) ?? Effects.none));
  if (forest.roots.length === 0) return all;
  for (const block of fn.blocks()) {
    const loop = forest.loopOf(block);
    if (loop !== undefined && all.get(loop) !== Effects.anything) add(loop, oracle.ofBlocks([block]));
  }
  for (const loop of forest.innermostFirst()) if (loop.parent !== undefined) add(loop.parent, all.get(loop) as Effects);
  return all;
}
