// How many values are alive at once. Each value is followed back from its uses, so no block needs a set.
import {
  type Block,
  defineAnalysis,
  type Func,
  type Instruction,
  isRefType,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { type InstructionSchedule, lateSchedule, passedOn, writtenSchedule } from "./schedule.js";

/** Live values by type, since values of two types never share a local. */
export type LiveCounts = ReadonlyMap<ValueType, number>;

export interface Pressure {
  /** The most that are alive anywhere in these blocks. A constant counts only if the back end gives it a local. */
  in(blocks: readonly Block[]): LiveCounts;
  /** The same, without those that can wait on the operand stack, whose slots serve all types. */
  inLocals(blocks: readonly Block[]): LiveCounts;
  /** The most that must outlast one of these calls, be it to a function or into the runtime. */
  across(calls: readonly Instruction[]): LiveCounts;
}

/** Past this many steps, a value that leaves its block counts as alive everywhere. */
const MAX_STEPS = 4_000_000;
/** The tables have a column for each class, so further reference types share one. */
const MAX_CLASSES = 32;
/** The class of a value that exists only on an edge. */
const UNCOUNTED = -1;

export const pressure = defineAnalysis({
  name: "pressure",
  dependsOn: "code",
  compute: (fn): Pressure =>
    new Counter(
      fn,
      writtenSchedule(fn),
      censusOf(fn, (type) => type),
    ),
});

/** The same by kind of register, in an engine that shares pure values and computes them as late as it can outside loops. */
export const latePressure = defineAnalysis({
  name: "late pressure",
  dependsOn: "code",
  compute: (fn): Pressure =>
    new Counter(
      fn,
      lateSchedule(fn),
      censusOf(fn, (type) => (isInteger(type) ? "i64" : "v128")),
    ),
});

/** What no schedule changes. The arrays are by value id. */
interface Census {
  /** A class is a position in this list. */
  readonly types: readonly ValueType[];
  readonly classes: Int32Array;
  /** Whether its only use finds it on top of its block's operand stack. */
  readonly isStacked: Uint8Array;
}

/** Whether its values go in integer registers. */
export const isInteger = (type: ValueType): boolean => type === "i32" || type === "i64" || isRefType(type);

function censusOf(fn: Func, classOf: (type: ValueType) => ValueType): Census {
  const types: ValueType[] = [];
  const classes = new Int32Array(fn.valueIdBound).fill(UNCOUNTED);
  const isStacked = new Uint8Array(fn.valueIdBound);
  const note = ({ id, type }: Value): void => {
    const isOneTooMany = isRefType(type) && types.length >= MAX_CLASSES && !types.includes(type);
    const own = isOneTooMany ? (types.findLast(isRefType) as ValueType) : classOf(type);
    const known = types.indexOf(own);
    classes[id] = known >= 0 ? known : types.push(own) - 1;
  };
  for (const block of fn.blocks()) {
    for (const param of block.params) note(param);
    const stack: Value[] = [];
    for (let at = block.first; at !== undefined; at = at.next) {
      const { args, results } = at;
      for (let index = args.length - 1; index >= 0 && stack.length > 0; index--) {
        if (stack[stack.length - 1] === args[index]) isStacked[(stack.pop() as Value).id] = 1;
      }
      for (let index = 0; index < results.length; index++) {
        note(results[index]);
        if (results[index].useCount === 1 && !at.isConstant) stack.push(results[index]);
      }
    }
  }
  return { types, classes, isStacked };
}

class Counter implements Pressure {
  readonly #census: Census;
  /** By block id and class. */
  readonly #liveOut: Int32Array;
  readonly #most: Int32Array;
  readonly #mostInLocals: Int32Array;
  /** By a call's row and class. */
  readonly #across: number[] = [];
  readonly #callRows = new Map<Instruction, number>();
  readonly #everywhere: number[];
  /** By block id: the values that outlive it and that it also defines or uses. */
  readonly #leaving: (Value[] | undefined)[];

  constructor(
    fn: Func,
    private readonly schedule: InstructionSchedule,
    census: Census,
  ) {
    const blocks = fn.blocks();
    const code = blocks.map((block) => schedule.backwards(block));
    this.#census = census;
    const size = this.#census.types.length;
    this.#liveOut = new Int32Array(size * fn.blockIdBound);
    this.#most = new Int32Array(size * fn.blockIdBound);
    this.#mostInLocals = new Int32Array(size * fn.blockIdBound);
    this.#everywhere = new Array(size).fill(0);
    this.#leaving = new Array(fn.blockIdBound).fill(undefined);
    this.#follow(fn, blocks, this.#distantUses(blocks, code));
    this.#sweep(fn, blocks, code);
  }

  in(blocks: readonly Block[]): LiveCounts {
    return this.#mostAmong(
      this.#most,
      blocks.map(({ id }) => id),
    );
  }

  inLocals(blocks: readonly Block[]): LiveCounts {
    return this.#mostAmong(
      this.#mostInLocals,
      blocks.map(({ id }) => id),
    );
  }

  across(calls: readonly Instruction[]): LiveCounts {
    return this.#mostAmong(
      this.#across,
      calls.flatMap((call) => this.#callRows.get(call) ?? []),
    );
  }

  #mostAmong(table: ArrayLike<number>, rows: readonly number[]): LiveCounts {
    const { types } = this.#census;
    const mostOf = (kind: number): number =>
      rows.reduce((most, row) => Math.max(most, table[types.length * row + kind]), 0);
    return new Map(types.map((type, kind) => [type, mostOf(kind)]));
  }

  /** For each value that is used outside its own block, the blocks that do. */
  #distantUses(blocks: readonly Block[], code: readonly (readonly Instruction[])[]): Map<Value, Block[]> {
    const { classes } = this.#census;
    const uses = new Map<Value, Block[]>();
    const note = (values: readonly Value[], block: Block): void => {
      for (let index = 0; index < values.length; index++) {
        const value = this.schedule.leaderOf(values[index]);
        if (value === undefined || classes[value.id] === UNCOUNTED || this.schedule.blockOf(value) === block) continue;
        const users = uses.get(value);
        if (users === undefined) uses.set(value, [block]);
        else if (users[users.length - 1] !== block) users.push(block);
      }
    };
    blocks.forEach((block, index) => {
      for (const { args } of code[index]) note(args, block);
      for (const edge of block.outgoing) note(passedOn(edge, this.schedule), block);
    });
    return uses;
  }

  #follow(fn: Func, blocks: readonly Block[], uses: ReadonlyMap<Value, readonly Block[]>): void {
    const { types, classes } = this.#census;
    const liveOut = this.#liveOut;
    const { starts, sources } = predecessorsOf(fn, blocks, this.schedule);
    const entered = new Int32Array(fn.blockIdBound).fill(-1);
    const left = new Int32Array(fn.blockIdBound).fill(-1);
    const pending: number[] = [];
    let steps = 0;
    for (const [value, users] of uses) {
      const { id } = value;
      const kind = classes[id];
      if (steps > MAX_STEPS) {
        this.#everywhere[kind]++;
        continue;
      }
      const definingBlock = this.schedule.blockOf(value);
      entered[definingBlock.id] = id;
      for (const user of users) pending.push(user.id);
      while (pending.length > 0) {
        const block = pending.pop() as number;
        if (entered[block] === id) continue;
        entered[block] = id;
        for (let at = starts[block]; at < starts[block + 1]; at++, steps++) {
          const before = sources[at];
          if (left[before] === id) continue;
          left[before] = id;
          liveOut[types.length * before + kind]++;
          pending.push(before);
        }
      }
      for (const block of [definingBlock, ...users]) {
        if (left[block.id] !== id) continue;
        this.#leaving[block.id] ??= [];
        this.#leaving[block.id]?.push(value);
      }
    }
  }

  /** Goes backwards through each block. */
  #sweep(fn: Func, blocks: readonly Block[], code: readonly (readonly Instruction[])[]): void {
    const { types, classes, isStacked } = this.#census;
    const [most, mostInLocals] = [this.#most, this.#mostInLocals];
    const [live, inLocals] = [new Int32Array(types.length), new Int32Array(types.length)];
    /** By value id: the block in which it was last seen alive. */
    const aliveIn = new Int32Array(fn.valueIdBound).fill(-1);
    const use = (values: readonly Value[], block: number): void => {
      for (let index = 0; index < values.length; index++) {
        const id = this.schedule.leaderOf(values[index])?.id;
        if (id === undefined) continue;
        const kind = classes[id];
        if (kind === UNCOUNTED || aliveIn[id] === block) continue;
        aliveIn[id] = block;
        const slot = types.length * block + kind;
        most[slot] = Math.max(most[slot], ++live[kind]);
        if (isStacked[id] === 0) mostInLocals[slot] = Math.max(mostInLocals[slot], ++inLocals[kind]);
      }
    };
    blocks.forEach(({ id: block, outgoing }, index) => {
      for (let kind = 0, slot = types.length * block; kind < types.length; kind++, slot++) {
        live[kind] = inLocals[kind] = most[slot] = mostInLocals[slot] = this.#everywhere[kind] + this.#liveOut[slot];
      }
      for (const { id } of this.#leaving[block] ?? []) aliveIn[id] = block;
      for (const edge of outgoing) use(passedOn(edge, this.schedule), block);
      for (const at of code[index]) {
        for (const { id } of at.results) {
          if (aliveIn[id] !== block) continue;
          live[classes[id]]--;
          if (isStacked[id] === 0) inLocals[classes[id]]--;
        }
        if (at.op.calls || at.op.callsRuntime) {
          this.#callRows.set(at, this.#callRows.size);
          for (let kind = 0; kind < types.length; kind++) this.#across.push(live[kind]);
        }
        use(at.args, block);
      }
    });
  }
}

/** The ids of each block's predecessors are `sources` from `starts[id]` to `starts[id + 1]`. */
function predecessorsOf(
  fn: Func,
  blocks: readonly Block[],
  schedule: InstructionSchedule,
): { starts: Int32Array; sources: Int32Array } {
  const starts = new Int32Array(fn.blockIdBound + 1);
  for (const { id, incoming } of blocks) for (const edge of incoming) if (schedule.takes(edge)) starts[id + 1]++;
  for (let id = 0; id < fn.blockIdBound; id++) starts[id + 1] += starts[id];
  const sources = new Int32Array(starts[fn.blockIdBound]);
  for (const { id, incoming } of blocks) {
    let next = starts[id];
    for (const edge of incoming) if (schedule.takes(edge)) sources[next++] = edge.block.id;
  }
  return { starts, sources };
}
