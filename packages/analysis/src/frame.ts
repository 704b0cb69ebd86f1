// The native stack that one call of a function takes on x86-64, from the values that are alive in it.
import { type Block, defineAnalysis, type Func } from "@reknit/ir-core";
import { countsOf, type LiveCounts, NONE, pressure } from "./pressure.js";

/** A baseline compiler's frame has a header and every local. */
const BASELINE_HEADER = 48;
/** An optimizing compiler's has the return address, the frame pointer, and what it saves or spills. */
const OPTIMIZED_HEADER = 16;
/** The registers that need no saving, less those for the instance, the memory's base and scratch. */
const FREE = { integers: 6, floats: 14, arguments: 4 };
const ALIGNMENT = 16;
/** A frame that grows by less leaves a recursion three quarters of its depth. */
const MAX_GROWTH = 1 / 3;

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
    const [i32, i64, f32, f64, v128, refs] = this.live;
    return BASELINE_HEADER + 4 * (i32 + f32) + 8 * (i64 + f64 + refs) + 16 * v128;
  }

  private get optimizedBytes(): number {
    const slots = ([i32, i64, f32, f64, v128, refs]: LiveCounts, freeIntegers: number, freeFloats: number): number =>
      Math.max(0, i32 + i64 + refs - freeIntegers) + 2 * Math.max(0, f32 + f64 + v128 - freeFloats);
    const spilled = slots(this.live, FREE.integers, FREE.floats);
    // The instance outlasts a call too.
    const saved = this.saved === undefined ? 0 : 1 + slots(this.saved, 0, 0);
    return OPTIMIZED_HEADER + 8 * (Math.max(spilled, saved) + Math.max(0, this.argumentCount - FREE.arguments));
  }
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

function larger(a: LiveCounts, b: LiveCounts): LiveCounts {
  return countsOf((kind) => Math.max(a[kind], b[kind]));
}

function sum(a: LiveCounts, b: LiveCounts): LiveCounts {
  return countsOf((kind) => a[kind] + b[kind]);
}

/** The frame of the whole function. */
export const frame = defineAnalysis({ name: "frame", dependsOn: "code", compute: (fn) => Frame.of(fn, fn.blocks()) });
