// Guesses how a nest walks memory, from the code as the compiler left it. A wrong guess only costs time or a gain.
import { type Loop, loops } from "@reknit/analysis";
import { type Func, type Instruction, integerOf, type Value } from "@reknit/ir-core";
import { isAccess, isSmallCall } from "@reknit/loops";
import { mayBePointer, StrideEstimator } from "./strides.js";

/** From this stride on, a loop wastes at least half of each cache line. */
export const FAR_BYTES = 32;
/** A call's argument may count elements, not bytes. */
const LARGEST_ELEMENT = 8;

/** An address, or an argument that may become one. */
export interface Index {
  readonly user: Instruction;
  readonly value: Value;
  /** How many bytes one step of it may be. */
  readonly scale: number;
}

export function indicesIn(instructions: readonly Instruction[]): Index[] {
  const found: Index[] = [];
  for (const user of instructions) {
    if (isAccess(user)) found.push({ user, value: user.args[0], scale: 1 });
    else if (user.op.calls && isSmallCall(user)) {
      for (const value of user.args) if (value.type === "i32") found.push({ user, value, scale: LARGEST_ELEMENT });
    }
  }
  return found;
}

/** Whether some index is built on a multiplication, or on a pointer that an inner loop moves far. */
export function mayTakeLongSteps(fn: Func, root: Loop, indices: readonly Index[]): boolean {
  const forest = fn.get(loops);
  const isOuter = ({ block }: Value): boolean => !root.contains(block) || forest.loopOf(block) === root;
  const seen = new Map<Value, number>();
  // `isCarried` is set once the walk has come around a loop, where whatever is added is a step.
  const pending = indices.map(({ value, scale }) => ({ value, scale, isCarried: false }));
  for (const { value, scale, isCarried } of pending) {
    const { definition } = value;
    const mark = 2 * scale + Number(isCarried);
    if (isOuter(value) || definition.kind === "edge" || (seen.get(value) ?? 0) >= mark) continue;
    seen.set(value, mark);
    if (definition.kind === "block") {
      const isHeader = forest.loopOf(definition)?.header === definition;
      for (const { args } of definition.incoming)
        pending.push({ value: args[value.index], scale, isCarried: isCarried || isHeader });
      continue;
    }
    const { op, args } = definition;
    const name = op.isInteger || op.isFloat ? op.mnemonic : "";
    if (op.accessBytes > 0 || op.calls) {
      if (op.calls || (isFixed(args[0], root) ? isStoredTo(definition, root) : mayBePointer(definition))) return true;
      continue;
    }
    const constant = Math.abs(Number(integerOf(args[1]) ?? integerOf(args[0]) ?? Infinity));
    const factor = name === "mul" ? constant : name === "shl" ? 2 ** constant : 1;
    if (scale * factor >= FAR_BYTES) return true;
    const isStep = (arg: Value): boolean =>
      constant < Infinity ||
      isOuter(arg) ||
      isLoadedFromFixed(arg, root) ||
      arg.instruction?.op.name === "global.get" ||
      (arg.instruction?.args.some(isOuter) ?? false);
    if (isCarried && (name === "add" || name === "sub") && args.some(isStep) && scale * constant >= FAR_BYTES)
      return true;
    for (const arg of op.name === "select" ? args.slice(0, 2) : args)
      pending.push({ value: arg, scale: scale * factor, isCarried });
  }
  return false;
}

export function isFixed(address: Value, root: Loop): boolean {
  return root.isInvariant(address) || integerOf(address) !== undefined;
}

function isLoadedFromFixed({ instruction }: Value, root: Loop): boolean {
  return instruction !== undefined && isAccess(instruction) && isFixed(instruction.args[0], root);
}

/** Whether the nest stores through the same operand and offset, as to a variable in an unoptimized frame. */
function isStoredTo({ args: [address], imm }: Instruction, root: Loop): boolean {
  return address.uses().some(({ user }) => {
    if (user.kind !== "instruction" || user.imm.kind !== "access" || imm.kind !== "access") return false;
    return user.results.length === 0 && user.imm.offset === imm.offset && root.contains(user.block);
  });
}

/** Whether an inner loop takes long steps through memory where the root takes shorter ones. */
export function walksAcross(
  fn: Func,
  root: Loop,
  instructions: readonly Instruction[],
  indices: readonly Index[],
): boolean {
  const estimator = new StrideEstimator(fn, root, instructions);
  return indices.some((index) => {
    const { user, value, scale } = index;
    const outer = mayTakeLongSteps(fn, root, [index]) ? estimator.stride(value, root) : 0;
    for (let loop = fn.get(loops).loopOf(user.block); outer > 0 && loop && loop !== root; loop = loop.parent) {
      const inner = estimator.stride(value, loop);
      // Where the inner loop starts at the outer counter, the outer loop seems to walk down the diagonal.
      if (inner * scale >= FAR_BYTES && inner !== outer && inner + FAR_BYTES > outer) return true;
    }
    return false;
  });
}
