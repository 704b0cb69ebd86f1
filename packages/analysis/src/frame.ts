// The native stack that one call of a function takes on x86-64, from the values that are alive in it.
import {
  type Block,
  type CallSite,
  defineAnalysis,
  type Func,
  type Instruction,
  slotBytes,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { isInteger, type LiveCounts, latePressure, type Pressure, pressure } from "./pressure.js";
import { reducedCode } from "./reduced-code.js";

/** A baseline compiler's frame has a header and every local. */
const BASELINE_HEADER = 48;
/** An optimizing compiler's has the return address, the frame pointer, and what it saves or spills. */
const OPTIMIZED_HEADER = 16;
/** The registers that need no saving, less those for the instance, the memory's base and scratch. */
const FREE = { integers: 6, floats: 14, arguments: 4, results: 2 };
const ALIGNMENT = 16;
/** A frame that grows by less leaves a recursion three quarters of its depth. */
const MAX_GROWTH = 1 / 3;

/** The most values that want a register. */
interface Demand {
  /** Those that are alive anywhere. */
  readonly live: LiveCounts;
  /** Those that outlast a call, if there is one. */
  readonly saved: LiveCounts | undefined;
}

interface Needs {
  /** In the order of the code. */
  readonly written: Demand;
  /** Without dead code, and with pure instructions shared, sunk to their uses and hoisted out of loops. */
  readonly late: Demand;
  /** The most values that need a local. */
  readonly locals: LiveCounts;
  /** The most bytes of arguments, and of results, that a call passes on the stack. */
  readonly argumentBytes: number;
  readonly resultBytes: number;
  /** The highest that the operand stack gets. */
  readonly operandBytes: number;
  /** What the locals and operands are known not to exceed. */
  readonly encodedBytes: number;
}

/** An estimate of a stack frame. */
export class Frame {
  readonly #needs: Needs;

  private constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** What these blocks of a function need. */
  static of(fn: Func, blocks: readonly Block[]): Frame {
    const counts = fn.get(pressure);
    const calls: Instruction[] = [];
    let [argumentBytes, resultBytes] = [0, 0];
    for (const block of blocks) {
      for (let at = block.first; at !== undefined; at = at.next) if (at.op.calls || at.op.callsRuntime) calls.push(at);
    }
    const code = fn.get(reducedCode);
    for (const { op, args, imm, block } of calls) {
      if (!op.calls || !code.reaches(block)) continue;
      const { results } = (imm as CallSite["callee"]).type;
      argumentBytes = Math.max(argumentBytes, passedBytes(args.slice(FREE.arguments).map(({ type }) => type)));
      resultBytes = Math.max(resultBytes, passedBytes(results.slice(FREE.results)));
    }
    const [locals, operandBytes] = [counts.inLocals(blocks), highestOperands(blocks)];
    const [written, late] = [counts, fn.get(latePressure)].map((each) => demandOf(each, blocks, calls));
    return new Frame({ written, late, locals, argumentBytes, resultBytes, operandBytes, encodedBytes: Infinity });
  }

  /**
   * What a function that was just lifted had in the input. That can be less than it needs once it is lowered, which
   * chooses anew what waits in a local and what on the operand stack.
   */
  static ofInput(fn: Func): Frame {
    const { body } = fn.handle;
    const encodedBytes = (body?.kind === "encoded" ? body.outline?.frameBytes : undefined) ?? Infinity;
    return new Frame({ ...fn.get(frame).#needs, encodedBytes });
  }

  /** The frame of this code once it is inlined at a call. */
  inlinedAt(caller: Func, call: Instruction): Frame {
    const beside = ({ live, saved }: Demand, counts: Pressure): Demand => {
      const values = counts.across([call]);
      return { live: sum(live, values), saved: saved && sum(saved, values) };
    };
    const written = beside(this.#needs.written, caller.get(pressure));
    return new Frame({ ...this.#needs, written, late: beside(this.#needs.late, caller.get(latePressure)) });
  }

  /** Whether a function that had the `original` frame keeps three quarters of its depth with this one. */
  keepsDepthOf(original: Frame): boolean {
    const [now, before] = [this.#needs, original.#needs];
    return MEASURES.every((bytes) => aligned(bytes(now) - bytes(before)) < MAX_GROWTH * aligned(bytes(before)));
  }
}

/** A frame's bytes, in each way that an engine may lay it out. */
const MEASURES: readonly ((needs: Needs) => number)[] = [
  // Every value has a local.
  ({ written, resultBytes }) => BASELINE_HEADER + total(written.live, slotBytes) + resultBytes,
  // All that can wait on the operand stack do, which leaves no idle locals for new code to use.
  ({ written, locals, operandBytes, encodedBytes, resultBytes }) => {
    let bytes = total(locals, slotBytes) + operandBytes;
    for (const [type, count] of written.live) bytes = Math.max(bytes, count * slotBytes(type));
    return BASELINE_HEADER + Math.min(bytes, encodedBytes) + resultBytes;
  },
  (needs) => optimizedBytes(needs.written, needs),
  (needs) => optimizedBytes(needs.late, needs),
];

function optimizedBytes({ live, saved }: Demand, { argumentBytes, resultBytes }: Needs): number {
  const slots = (counts: LiveCounts, freeIntegers: number, freeFloats: number): number =>
    Math.max(0, total(counts, (type) => Number(isInteger(type))) - freeIntegers) +
    2 * Math.max(0, total(counts, (type) => Number(!isInteger(type))) - freeFloats);
  const spilled = slots(live, FREE.integers, FREE.floats);
  // The instance outlasts a call too.
  const kept = saved === undefined ? 0 : 1 + slots(saved, 0, 0);
  return OPTIMIZED_HEADER + 8 * Math.max(spilled, kept) + argumentBytes + resultBytes;
}

function demandOf(counts: Pressure, blocks: readonly Block[], calls: readonly Instruction[]): Demand {
  return { live: counts.in(blocks), saved: calls.length === 0 ? undefined : counts.across(calls) };
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Each operand that waits for a later one takes a slot, even a constant or a copy of a local. */
function highestOperands(blocks: readonly Block[]): number {
  let highest = 0;
  for (const block of blocks) {
    const heights = new Map<Value, number>();
    for (let at = block.first; at !== undefined; at = at.next) {
      let waiting = 0;
      let height = 0;
      for (const arg of at.args) {
        const bytes = slotBytes(arg.type);
        height = Math.max(height, waiting + Math.max(bytes, heights.get(arg) ?? 0));
        waiting += bytes;
      }
      if (height > 0) for (const result of at.results) if (result.useCount === 1) heights.set(result, height);
      highest = Math.max(highest, height);
    }
  }
  return highest;
}

function passedBytes(types: readonly ValueType[]): number {
  return types.reduce((bytes, type) => bytes + Math.max(8, slotBytes(type)), 0);
}

function total(counts: LiveCounts, each: (type: ValueType) => number): number {
  return [...counts].reduce((all, [type, count]) => all + count * each(type), 0);
}

function sum(a: LiveCounts, b: LiveCounts): LiveCounts {
  const both = new Map(a);
  for (const [type, count] of b) both.set(type, (a.get(type) ?? 0) + count);
  return both;
}

/** The frame of the whole function. */
export const frame = defineAnalysis({ name: "frame", dependsOn: "code", compute: (fn) => Frame.of(fn, fn.blocks()) });
