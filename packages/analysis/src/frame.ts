// The native stack that one call of a function takes on x86-64, from the values that are alive in it.
import { type Block, defineAnalysis, type Func } from "@reknit/ir-core";
import { type LiveCounts, pressure } from "./pressure.js";

/** A baseline compiler's frame has a header and every local. */
const BASELINE_HEADER = 48;
/** An optimizing compiler's has the return address, the frame pointer, and what it saves or spills. */
const OPTIMIZED_HEADER = 16;
/** The registers that need no saving, less those for the instance, the memory's base and scratch. */
const FREE = { integers: 6, floats: 14, arguments: 4 };
const ALIGNMENT = 16;
/** A frame that grows by less leaves a recursion three quarters of its depth. */
const MAX_GROWTH = 1 / 3;

const NONE: LiveCounts = [0, 0, 0, 0];

/** An estimate of a stack frame. */
export class Frame {
  private constructor(
    /** The most that are alive anywhere. */
    private readonly live: LiveCounts,
    /** The most that outlast a call, if there is one. */
    private readonly saved: LiveCounts | undefined,
    private readonly argumentCount: number,
  ) {}

  /** What these blocks of a function need. */
  static of(fn: Func, blocks: Iterable<Block>): Frame {
    const counts = fn.get(pressure);
    let [live, argumentCount] = [NONE, 0];
    let saved: LiveCounts | undefined;
    for (const block of blocks) {
      live = larger(live, counts.in(block));
      for (let at = block.first; at !== undefined; at = at.next) {
        if (!at.op.calls) continue;
        saved = larger(saved ?? NONE, counts.across(at));
        argumentCount = Math.max(argumentCount, at.args.length);
      }
    }
    return new Frame(live, saved, argumentCount);
  }

  /** The frame of this code once it is inlined at a call that these values outlast. */
  beside(values: LiveCounts): Frame {
    return new Frame(sum(this.live, values), this.saved && sum(this.saved, values), this.argumentCount);
  }

  /** Whether a function that had the `original` frame keeps three quarters of its depth with this one. */
  keepsDepthOf(original: Frame): boolean {
    const fits = (now: number, before: number): boolean => aligned(now - before) < MAX_GROWTH * aligned(before);
    return fits(this.baselineBytes, original.baselineBytes) && fits(this.optimizedBytes, original.optimizedBytes);
  }

  private get baselineBytes(): number {
    const [narrow, wide, floats, vectors] = this.live;
    return BASELINE_HEADER + 4 * narrow + 8 * (wide + floats) + 16 * vectors;
  }

  private get optimizedBytes(): number {
    const slots = ([narrow, wide, floats, vectors]: LiveCounts, freeIntegers: number, freeFloats: number): number =>
      Math.max(0, narrow + wide - freeIntegers) + 2 * Math.max(0, floats + vectors - freeFloats);
    const spilled = slots(this.live, FREE.integers, FREE.floats);
    // The instance outlasts a call too.
    const saved = this.saved === undefined ? 0 : 1 + slots(this.saved, 0, 0);
    return OPTIMIZED_HEADER + 8 * (Math.max(spilled, saved) + Math.max(0, this.argumentCount - FREE.arguments));
  }
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function larger(a: LiveCounts, b: LiveCounts): LiveCounts {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

function sum(a: LiveCounts, b: LiveCounts): LiveCounts {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]];
}

/** The frame of the whole function. */
export const frame = defineAnalysis({ name: "frame", dependsOn: "code", compute: (fn) => Frame.of(fn, fn.blocks()) });
