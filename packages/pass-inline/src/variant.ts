// A callee as it would be copied: with its constant arguments folded in, and whole or cut down to its hot part.
import { blockFrequency, estimateBytes, type Frame, frame } from "@reknit/analysis";
import type { Constant, Func, FunctionHandle, Instruction, Module, Value } from "@reknit/ir-core";
import { cleanUp } from "@reknit/transform";
import { cutColdCode } from "./hot-part.js";

/** For each extent, the share of all calls that a byte must serve to be copied. */
const SHARES_PER_BYTE = { whole: 0, usual: 1 / 8000, quick: 1 / 200 };

export type Extent = keyof typeof SHARES_PER_BYTE;

/** The constant, if any, of each argument. */
export type Arguments = readonly (Constant | undefined)[];

/** What a copy would cost and do. It holds no IR, so it is cheap to keep. */
export interface Variant {
  readonly extent: Extent;
  readonly bytes: number;
  /** The instructions that it runs in an average call. */
  readonly work: number;
  /** The share of the calls that it hands on to the callee itself. */
  readonly restartShare: number;
  readonly makesCalls: boolean;
  /** False if the extent leaves nothing out, so that a larger one gives the same. */
  readonly isCut: boolean;
  /** By parameter: whether a constant there could decide a branch. */
  readonly steers: readonly boolean[];
  /** Few copies get as far as needing it, so it is worked out on demand. */
  frame(): Frame;
}

interface Copy {
  readonly fn: Func;
  readonly isCut: boolean;
  /** The call that starts over, if some way still leads there. */
  readonly restart?: Instruction;
}

export function buildVariant(module: Module, callee: FunctionHandle, args: Arguments, extent: Extent): Copy {
  const fn = module.lift(callee);
  const restart = extent === "whole" ? undefined : cutColdCode(fn, SHARES_PER_BYTE[extent]);
  const start = fn.before(fn.entry.first as Instruction);
  for (const [index, constant] of args.entries()) {
    if (constant !== undefined) fn.replaceAllUses(fn.entry.params[index], start.constant(constant));
  }
  if (args.some((constant) => constant !== undefined)) cleanUp(fn, { numberValues: false });
  return { fn, isCut: restart !== undefined, restart: restart?.isRemoved ? undefined : restart };
}

/** What a body shows serves every caller. It also rests on the body's callees, so the key has the module's revision. */
const described = new WeakMap<object, Map<string, Variant>>();

export function describeVariant(module: Module, callee: FunctionHandle, args: Arguments, extent: Extent): Variant {
  const body = callee.body as object;
  const variants = described.get(body) ?? new Map<string, Variant>();
  described.set(body, variants);
  const values = args.map((constant) => constant && ("value" in constant ? constant.value : constant.bits));
  const key = `${module.revision} ${extent} ${values}`;
  let variant = variants.get(key);
  if (variant === undefined) {
    const build = (): Copy => buildVariant(module, callee, args, extent);
    let known: Frame | undefined;
    variant = { extent, ...measure(build()), frame: () => (known ??= build().fn.get(frame)) };
    variants.set(key, variant);
  }
  return variant;
}

function measure({ fn, isCut, restart }: Copy): Omit<Variant, "extent" | "frame"> {
  const frequency = fn.get(blockFrequency);
  const calls = frequency.of(fn.entry) || 1;
  let work = 0;
  let makesCalls = false;
  for (const block of fn.blocks()) {
    const instructions = block.instructions();
    work += (instructions.filter(({ args }) => args.length > 0).length * frequency.of(block)) / calls;
    makesCalls ||= instructions.some(({ op }) => op.calls);
  }
  const restartShare = restart === undefined ? 0 : Math.min(1, frequency.of(restart.block) / calls);
  return { bytes: estimateBytes(fn.blocks()), work, restartShare, makesCalls, isCut, steers: steeringParams(fn) };
}

function steeringParams(fn: Func): boolean[] {
  const steering = new Set<Value>();
  for (const { terminator } of fn.blocks()) {
    if (terminator.op.name === "br_if" || terminator.op.name === "br_table") steering.add(terminator.args[0]);
  }
  for (const { definition, index } of steering) {
    if (definition.kind === "block") for (const { args } of definition.incoming) steering.add(args[index]);
    else if (definition.kind === "instruction" && definition.op.pure)
      for (const arg of definition.args) steering.add(arg);
  }
  return fn.entry.params.map((param) => steering.has(param));
}
