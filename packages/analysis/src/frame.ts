// The native stack that one call of a function takes on x86-64, from the values that are alive in it.
import {
  type Block,
  type CallSite,
  defineAnalysis,
  type Func,
  type Instruction,
  isRefType,
  type ValueType,
} from "@reknit/ir-core";
import { type LiveCounts, NONE, pressure } from "./pressure.js";

/** A baseline compiler's frame has a header and every local. */
const BASELINE_HEADER = 48;
/** An optimizing compiler's has the return address, the frame pointer, and what it saves or spills. */
const OPTIMIZED_HEADER = 16;
/** The registers that need no saving, less those for the instance, the memory's base and scratch. */
const FREE = { integers: 6, floats: 14, arguments: 4, results: 2 };
const ALIGNMENT = 16;
/** A frame that grows by less leaves a recursion three quarters of its depth. */
const MAX_GROWTH = 1 / 3;

/** An estimate of a stack frame. */
export class Frame {
  private constructor(
    /** The most that are alive anywhere. */
    private readonly live: LiveCounts,
    /** The most that need a local. */
    private readonly locals: LiveCounts,
    /** The most that outlast a call, if there is one. */
    private readonly saved: LiveCounts | undefined,
    /** The most bytes of arguments, and of results, that a call passes on the stack. */
    private readonly argumentBytes: number,
    private readonly resultBytes: number,
    /** The highest that the operand stack gets. */
    private readonly operandBytes: number,
  ) {}

  /** What these blocks of a function need. */
  static of(fn: Func, blocks: Iterable<Block>): Frame {
    const counts = fn.get(pressure);
    let [live, locals, argumentBytes, resultBytes, operandBytes] = [NONE, NONE, 0, 0, 0];
    let saved: LiveCounts | undefined;
    for (const block of blocks) {
      live = larger(live, counts.in(block));
      locals = larger(locals, counts.inLocals(block));
      operandBytes = Math.max(operandBytes, highestOperands(block));
      for (let at = block.first; at !== undefined; at = at.next) {
        if (!at.op.calls) continue;
        saved = larger(saved ?? NONE, counts.across(at));
        argumentBytes = Math.max(argumentBytes, passedBytes(at.args.slice(FREE.arguments).map(({ type }) => type)));
        resultBytes = Math.max(
          resultBytes,
          passedBytes((at.imm as CallSite["callee"]).type.results.slice(FREE.results)),
        );
      }
    }
    return new Frame(live, locals, saved, argumentBytes, resultBytes, operandBytes);
  }

  /** The frame of this code once it is inlined at a call that these values outlast. */
  beside(values: LiveCounts): Frame {
    const { live, locals, saved, argumentBytes, resultBytes, operandBytes } = this;
    return new Frame(sum(live, values), locals, saved && sum(saved, values), argumentBytes, resultBytes, operandBytes);
  }

  /** Whether a function that had the `original` frame keeps three quarters of its depth with this one. */
  keepsDepthOf(original: Frame): boolean {
    const fits = (now: number, before: number): boolean => aligned(now - before) < MAX_GROWTH * aligned(before);
    return (
      fits(this.baselineBytes, original.baselineBytes) &&
      fits(this.leastBaselineBytes, original.leastBaselineBytes) &&
      fits(this.optimizedBytes, original.optimizedBytes)
    );
  }

  /** If every value has a local. */
  private get baselineBytes(): number {
    return BASELINE_HEADER + total(this.live, bytesOf) + this.resultBytes;
  }

  /** If all that can wait on the operand stack do, which leaves no idle locals for new code to use. */
  private get leastBaselineBytes(): number {
    let bytes = total(this.locals, bytesOf) + this.operandBytes;
    for (const [type, count] of this.live) bytes = Math.max(bytes, count * bytesOf(type));
    return BASELINE_HEADER + bytes + this.resultBytes;
  }

  private get optimizedBytes(): number {
    const slots = (counts: LiveCounts, freeIntegers: number, freeFloats: number): number =>
      Math.max(0, total(counts, (type) => Number(isInteger(type))) - freeIntegers) +
      2 * Math.max(0, total(counts, (type) => Number(!isInteger(type))) - freeFloats);
    const spilled = slots(this.live, FREE.integers, FREE.floats);
    // The instance outlasts a call too.
    const saved = this.saved === undefined ? 0 : 1 + slots(this.saved, 0, 0);
    return OPTIMIZED_HEADER + 8 * Math.max(spilled, saved) + this.argumentBytes + this.resultBytes;
  }
}

const isInteger = (type: ValueType): boolean => type === "i32" || type === "i64" || isRefType(type);
const bytesOf = (type: ValueType): number => (type === "i32" || type === "f32" ? 4 : type === "v128" ? 16 : 8);
const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Each operand that waits for a later one takes a slot, even a constant or a copy of a local. */
function highestOperands(block: Block): number {
  const heights = new Map<Instruction | undefined, number>();
  let highest = 0;
  for (let at = block.first; at !== undefined; at = at.next) {
    let [waiting, height] = [0, 0];
    for (const { type, useCount, instruction } of at.args) {
      height = Math.max(
        height,
        waiting + Math.max(bytesOf(type), useCount === 1 ? (heights.get(instruction) ?? 0) : 0),
      );
      waiting += bytesOf(type);
    }
    heights.set(at, height);
    highest = Math.max(highest, height);
  }
  return highest;
}

function passedBytes(types: readonly ValueType[]): number {
  return types.reduce((bytes, type) => bytes + Math.max(8, bytesOf(type)), 0);
}

function total(counts: LiveCounts, each: (type: ValueType) => number): number {
  return [...counts].reduce((all, [type, count]) => all + count * each(type), 0);
}

function merge(a: LiveCounts, b: LiveCounts, combine: (x: number, y: number) => number): LiveCounts {
  const merged = new Map(a);
  for (const [type, count] of b) merged.set(type, combine(a.get(type) ?? 0, count));
  return merged;
}

const larger = (a: LiveCounts, b: LiveCounts): LiveCounts => merge(a, b, Math.max);
const sum = (a: LiveCounts, b: LiveCounts): LiveCounts => merge(a, b, (x, y) => x + y);

/** The frame of the whole function. */
export const frame = defineAnalysis({ name: "frame", dependsOn: "code", compute: (fn) => Frame.of(fn, fn.blocks()) });
