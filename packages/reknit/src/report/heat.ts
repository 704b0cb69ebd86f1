import { blockFrequency, type Loop, loops } from "@reknit/analysis";
import { type Block, defineAnalysis, type Func, type Instruction, type RemarkPlace } from "@reknit/ir-core";

export const isLoop = (place: RemarkPlace): place is Loop => place !== undefined && "header" in Object(place);

/**
 * The instructions that each part of a function executes, as the function now is. It goes by offsets, since a pass
 * reports on code that it has already edited, and since the copies of one piece of source count together. Code that has
 * none goes by its block.
 */
export class Heat {
  readonly total: number;
  readonly #entry: Block;
  readonly #ofBlocks = new Map<number | Block, number>();
  readonly #ofLoops = new Map<number | Block, number>();

  /** With `isStatic`, each instruction counts once. */
  static of(fn: Func, isStatic: boolean): Heat {
    return fn.get(isStatic ? staticHeat : dynamicHeat);
  }

  constructor(fn: Func, isStatic: boolean) {
    const { origins } = fn.module;
    const frequency = isStatic ? undefined : fn.get(blockFrequency);
    const forest = fn.get(loops);
    const ofLoop = new Map<Loop, number>();
    let total = 0;
    for (const block of fn.blocks()) {
      const instructions = block.instructions();
      const work = instructions.length * (frequency?.of(block) ?? 1);
      total += work;
      for (const point of new Set(instructions.map(({ offset }) => origins.pointOf(offset) ?? block))) {
        add(this.#ofBlocks, point, work);
      }
      const loop = forest.loopOf(block);
      if (loop !== undefined) add(ofLoop, loop, work);
    }
    const outermostFirst = [...forest.roots];
    for (const loop of outermostFirst) for (const child of loop.children) outermostFirst.push(child);
    for (const loop of outermostFirst.reverse()) {
      const { parent, offset, header } = loop;
      const work = ofLoop.get(loop) ?? 0;
      if (parent !== undefined) add(ofLoop, parent, work);
      if (offset === undefined || parent?.offset !== offset)
        add(this.#ofLoops, origins.pointOf(offset) ?? header, work);
    }
    this.total = total;
    this.#entry = fn.entry;
  }

  /** Of a loop with all that is in it, or of the block around a place. The entry stands for the whole function. */
  at(place: RemarkPlace, point: number | undefined): number {
    const key = point ?? blockAt(place);
    if (key === undefined || place === this.#entry) return this.total;
    const work = (isLoop(place) ? this.#ofLoops.get(key) : undefined) ?? this.#ofBlocks.get(key);
    return work ?? (point === undefined ? this.total : 0);
  }
}

const dynamicHeat = defineAnalysis({ name: "heat", dependsOn: "code", compute: (fn) => new Heat(fn, false) });
const staticHeat = defineAnalysis({ name: "static-heat", dependsOn: "code", compute: (fn) => new Heat(fn, true) });

function blockAt(place: RemarkPlace): Block | undefined {
  if (isLoop(place)) return place.header;
  const node = place as Block | Instruction | undefined;
  return node?.kind === "block" ? node : node?.block;
}

function add<Key>(sums: Map<Key, number>, key: Key, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}
