// How many values are alive at once. Each value is followed back from its uses, so no block needs a set.
import { type Block, defineAnalysis, type Func, type Instruction, type Value, type ValueType } from "@reknit/ir-core";

/** Live values by type, since values of two types never share a local. */
export type LiveCounts = ReadonlyMap<ValueType, number>;

export interface Pressure {
  /** The most that are alive anywhere in the block. Constants do not count. */
  in(block: Block): LiveCounts;
  /** The same, without those that can wait on the operand stack, whose slots serve all types. */
  inLocals(block: Block): LiveCounts;
  /** Those that must outlast a call. */
  across(call: Instruction): LiveCounts;
}

export const NONE: LiveCounts = new Map();
/** Past this many steps, a value that leaves its block counts as alive everywhere. */
const MAX_STEPS = 4_000_000;

const isCounted = ({ useCount, instruction }: Value): boolean =>
  useCount > 0 && !(instruction?.op.pure && instruction.args.length === 0);

export const pressure = defineAnalysis({
  name: "pressure",
  dependsOn: "code",
  compute: (fn): Pressure => new Counter(fn),
});

class Counter implements Pressure {
  /** A number for each type that the function has. */
  readonly #classes = new Map<ValueType, number>();
  /** By block id and class. */
  readonly #liveOut: Int32Array;
  readonly #most: Int32Array;
  readonly #mostInLocals: Int32Array;
  readonly #across = new Map<Instruction, readonly number[]>();
  readonly #everywhere: number[];
  /** By block id: the values that outlive it and that it also defines or uses. */
  readonly #leaving: (Value[] | undefined)[];

  constructor(fn: Func) {
    const blocks = fn.blocks();
    const note = ({ type }: Value): void => {
      if (!this.#classes.has(type)) this.#classes.set(type, this.#classes.size);
    };
    for (const block of blocks) {
      block.params.forEach(note);
      for (let at = block.first; at !== undefined; at = at.next) at.results.forEach(note);
      for (const edge of block.outgoing) edge.outputs.forEach(note);
    }
    const { size } = this.#classes;
    this.#liveOut = new Int32Array(size * fn.blockIdBound);
    this.#most = new Int32Array(size * fn.blockIdBound);
    this.#mostInLocals = new Int32Array(size * fn.blockIdBound);
    this.#everywhere = new Array(size).fill(0);
    this.#leaving = new Array(fn.blockIdBound).fill(undefined);
    this.#follow(fn, distantUses(blocks));
    const aliveIn = new Int32Array(fn.valueIdBound).fill(-1);
    const isStacked = stackedValues(fn);
    for (const block of blocks) this.#sweep(block, aliveIn, isStacked);
  }

  in({ id }: Block): LiveCounts {
    return this.#countsAt(this.#most, id);
  }

  inLocals({ id }: Block): LiveCounts {
    return this.#countsAt(this.#mostInLocals, id);
  }

  across(call: Instruction): LiveCounts {
    const counts = this.#across.get(call);
    return counts === undefined ? NONE : this.#countsAt(counts, 0);
  }

  #countsAt(rows: ArrayLike<number>, row: number): LiveCounts {
    const counts = new Map<ValueType, number>();
    for (const [type, kind] of this.#classes) counts.set(type, rows[this.#classes.size * row + kind]);
    return counts;
  }

  #classOf({ type }: Value): number {
    return this.#classes.get(type) as number;
  }

  #follow(fn: Func, uses: ReadonlyMap<Value, readonly Block[]>): void {
    const entered = new Int32Array(fn.blockIdBound).fill(-1);
    const left = new Int32Array(fn.blockIdBound).fill(-1);
    let steps = 0;
    for (const [value, users] of uses) {
      const { id, block: home } = value;
      const kind = this.#classOf(value);
      if (steps > MAX_STEPS) {
        this.#everywhere[kind]++;
        continue;
      }
      const pending = users.slice();
      for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
        if (block === home || entered[block.id] === id) continue;
        entered[block.id] = id;
        steps += block.incoming.length;
        for (const { block: before } of block.incoming) {
          if (left[before.id] === id) continue;
          left[before.id] = id;
          this.#liveOut[this.#classes.size * before.id + kind]++;
          pending.push(before);
        }
      }
      for (const block of [home, ...users]) {
        if (left[block.id] !== id) continue;
        this.#leaving[block.id] ??= [];
        this.#leaving[block.id]?.push(value);
      }
    }
  }

  /** Goes backwards through a block. `aliveIn` has, by value id, the block in which the value was last seen alive. */
  #sweep(block: Block, aliveIn: Int32Array, isStacked: Uint8Array): void {
    const { id } = block;
    const row = this.#classes.size * id;
    const live = this.#everywhere.map((count, kind) => count + this.#liveOut[row + kind]);
    const inLocals = live.slice();
    this.#most.set(live, row);
    this.#mostInLocals.set(live, row);
    for (const value of this.#leaving[id] ?? []) aliveIn[value.id] = id;
    const count = (value: Value, change: number): void => {
      const kind = this.#classOf(value);
      live[kind] += change;
      if (!isStacked[value.id]) inLocals[kind] += change;
      this.#most[row + kind] = Math.max(this.#most[row + kind], live[kind]);
      this.#mostInLocals[row + kind] = Math.max(this.#mostInLocals[row + kind], inLocals[kind]);
    };
    const use = (value: Value): void => {
      if (aliveIn[value.id] === id || !isCounted(value) || value.definition.kind === "edge") return;
      aliveIn[value.id] = id;
      count(value, 1);
    };
    for (const edge of block.outgoing) for (const arg of edge.args) use(arg);
    for (let at = block.last; at !== undefined; at = at.previous) {
      for (const result of at.results) if (aliveIn[result.id] === id) count(result, -1);
      if (at.op.calls) this.#across.set(at, live.slice());
      for (const arg of at.args) use(arg);
    }
  }
}

/** By value id: whether its only use finds it on top of its block's operand stack. */
function stackedValues(fn: Func): Uint8Array {
  const isStacked = new Uint8Array(fn.valueIdBound);
  for (const block of fn.blocks()) {
    const stack: Value[] = [];
    for (let at = block.first; at !== undefined; at = at.next) {
      for (const arg of at.args.toReversed()) {
        if (stack.at(-1) !== arg) continue;
        stack.pop();
        isStacked[arg.id] = 1;
      }
      for (const result of at.results) if (result.useCount === 1 && isCounted(result)) stack.push(result);
    }
  }
  return isStacked;
}

/** For each value that is used outside its own block, the blocks that do. */
function distantUses(blocks: readonly Block[]): Map<Value, Block[]> {
  const uses = new Map<Value, Block[]>();
  for (const block of blocks) {
    const note = (value: Value): void => {
      if (value.block === block || !isCounted(value)) return;
      const users = uses.get(value);
      if (users === undefined) uses.set(value, [block]);
      else if (users[users.length - 1] !== block) users.push(block);
    };
    for (let at = block.first; at !== undefined; at = at.next) for (const arg of at.args) note(arg);
    for (const edge of block.outgoing) for (const arg of edge.args) note(arg);
  }
  return uses;
}
