// How many values are alive at once. Each value is followed back from its uses, so no block needs a set.
import { type Block, defineAnalysis, type Func, type Instruction, type Value, type ValueType } from "@reknit/ir-core";

/** Live values by type, since values of two types never share a local. */
export type LiveCounts = readonly [i32: number, i64: number, f32: number, f64: number, v128: number, refs: number];

export interface Pressure {
  /** The most that are alive anywhere in the block. Constants do not count. */
  in(block: Block): LiveCounts;
  /** Those that must outlast a call. */
  across(call: Instruction): LiveCounts;
}

const NUMERIC: readonly ValueType[] = ["i32", "i64", "f32", "f64", "v128"];
const CLASSES = NUMERIC.length + 1;
export const NONE: LiveCounts = [0, 0, 0, 0, 0, 0];
/** Past this many steps, a value that leaves its block counts as alive everywhere. */
const MAX_STEPS = 4_000_000;

function classOf(type: ValueType): number {
  const kind = NUMERIC.indexOf(type);
  return kind < 0 ? NUMERIC.length : kind;
}

export function countsOf(count: (kind: number) => number): LiveCounts {
  return [count(0), count(1), count(2), count(3), count(4), count(5)];
}

const isCounted = ({ useCount, instruction }: Value): boolean =>
  useCount > 0 && !(instruction?.op.pure && instruction.args.length === 0);

export const pressure = defineAnalysis({
  name: "pressure",
  dependsOn: "code",
  compute: (fn): Pressure => new Counter(fn),
});

class Counter implements Pressure {
  /** By block id and class. */
  readonly #liveOut: Int32Array;
  readonly #most: Int32Array;
  readonly #across = new Map<Instruction, LiveCounts>();
  readonly #everywhere = [...NONE];
  /** By block id: the values that outlive it and that it also defines or uses. */
  readonly #leaving: (Value[] | undefined)[];

  constructor(fn: Func) {
    this.#liveOut = new Int32Array(CLASSES * fn.blockIdBound);
    this.#most = new Int32Array(CLASSES * fn.blockIdBound);
    this.#leaving = new Array(fn.blockIdBound).fill(undefined);
    const blocks = fn.blocks();
    this.#follow(fn, distantUses(blocks));
    const aliveIn = new Int32Array(fn.valueIdBound).fill(-1);
    for (const block of blocks) this.#sweep(block, aliveIn);
  }

  in({ id }: Block): LiveCounts {
    return countsOf((kind) => this.#most[CLASSES * id + kind]);
  }

  across(call: Instruction): LiveCounts {
    return this.#across.get(call) ?? NONE;
  }

  #follow(fn: Func, uses: ReadonlyMap<Value, readonly Block[]>): void {
    const entered = new Int32Array(fn.blockIdBound).fill(-1);
    const left = new Int32Array(fn.blockIdBound).fill(-1);
    let steps = 0;
    for (const [value, users] of uses) {
      const { id, block: home } = value;
      const kind = classOf(value.type);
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
          this.#liveOut[CLASSES * before.id + kind]++;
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
  #sweep(block: Block, aliveIn: Int32Array): void {
    const { id } = block;
    const live = this.#everywhere.map((count, kind) => count + this.#liveOut[CLASSES * id + kind]);
    const most = this.#most.subarray(CLASSES * id, CLASSES * (id + 1));
    most.set(live);
    for (const value of this.#leaving[id] ?? []) aliveIn[value.id] = id;
    const use = (value: Value): void => {
      if (aliveIn[value.id] === id || !isCounted(value) || value.definition.kind === "edge") return;
      aliveIn[value.id] = id;
      const kind = classOf(value.type);
      most[kind] = Math.max(most[kind], ++live[kind]);
    };
    for (const edge of block.outgoing) for (const arg of edge.args) use(arg);
    for (let at = block.last; at !== undefined; at = at.previous) {
      for (const result of at.results) if (aliveIn[result.id] === id) live[classOf(result.type)]--;
      if (at.op.calls)
        this.#across.set(
          at,
          countsOf((kind) => live[kind]),
        );
      for (const arg of at.args) use(arg);
    }
  }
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
