// What a nest may hold, and how large it may be.
import { effects, induction, type Loop } from "@reknit/analysis";
import {
  type Func,
  floatValue,
  type Instruction,
  isRefType,
  type MemoryAccess,
  type Operator,
  operatorFor,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import { Refusal } from "./refusal.js";

const MAX_BLOCKS = 300;
const MAX_INSTRUCTIONS = 3000;

const PLAIN_OPERATORS = new Set(["br", "br_if", "br_table", "global.get", "global.set"]);

export function instructionsOf(loop: Loop): Instruction[] {
  const all: Instruction[] = [];
  for (const block of loop.blocks()) for (let each = block.first; each !== undefined; each = each.next) all.push(each);
  return all;
}

export function isAccess({ op }: Pick<Instruction, "op">): boolean {
  return op.accessBytes > 0 && !op.atomic;
}

/** One whose only operand is its address. */
export function isPlainLoad({ op, imm }: Pick<Instruction, "op" | "imm">): boolean {
  return imm.kind === "access" && !op.atomic && op.writes.length === 0 && imm.lane === undefined;
}

/** The load or store of a whole value, if its type can be in memory. */
export function wholeAccess(type: ValueType, kind: "load" | "store"): Operator | undefined {
  return isRefType(type) ? undefined : operatorFor(type, kind);
}

export function isDivision({ op }: Pick<Instruction, "op">): boolean {
  return op.isInteger && (op.operation === "div" || op.operation === "rem");
}

/** Equal for two accesses that start at the same byte, if both are in bounds and neither operand wraps. */
export function placeKey(fn: Func, { imm, args }: Instruction): string {
  const { memory, offset } = imm as MemoryAccess;
  return `${memory.index} ${fn.get(induction).of(args[0]).plus(offset).key}`;
}

/** Whether it can be dropped, repeated or moved at will. */
export function isPure(fn: Func, instruction: Instruction): boolean {
  return instruction.op.pure || (!instruction.isTerminator && fn.get(effects).of(instruction).isPure);
}

/** An allow-list: an operator that the model has never heard of is refused. */
export function objectionTo(fn: Func, instruction: Instruction): Refusal | undefined {
  const { op, imm } = instruction;
  // On a shared memory it is an atomic, which no access may cross.
  if (op.name === "memory.size" && imm.kind === "memory" && !imm.shared) return undefined;
  if (op.pure || PLAIN_OPERATORS.has(op.name) || isAccess(instruction) || isDivision(instruction)) return undefined;
  if (isPure(fn, instruction)) return undefined;
  if (op.calls) return new Refusal("call", instruction);
  if (!op.traps.includes("invalid-conversion")) return new Refusal("side-effect", instruction);
  const isSafe = fn.module.assumptions.trapsNeverHappen || isGuardedConversion(instruction);
  return isSafe ? undefined : new Refusal("may-trap", instruction);
}

/** Without the saturating operators, compilers convert a float only behind a test of its range. */
function isGuardedConversion({ op, args: [operand], block, results: [{ type }] }: Instruction): boolean {
  if (block.incoming.length !== 1) return false;
  const [{ instruction: branch, index }] = block.incoming;
  let test = branch.op.name === "br_if" ? branch.args[0].instruction : undefined;
  const isNegated = test?.op.name === "i32.eqz";
  if (isNegated) test = test?.args[0].instruction;
  if (test === undefined || isNegated !== (index === 1)) return false;
  const parts = test.op.name === "i32.and" ? test.args.map((arg) => arg.instruction) : [test];
  const isSigned = op.signedness === "signed";
  const limit = 2 ** ((type === "i32" ? 32 : 64) - Number(isSigned));
  const compares = (
    relation: string,
    isSubject: (value: Value) => boolean,
    accepts: (bound: number) => boolean,
  ): boolean =>
    parts.some((part) => part?.op.mnemonic === relation && isSubject(part.args[0]) && accepts(floatOf(part.args[1])));
  const isOperand = (value: Value): boolean => value === operand;
  const isMagnitude = ({ instruction }: Value): boolean =>
    instruction?.op.name === `${operand.type}.abs` && instruction.args[0] === operand;
  return isSigned
    ? compares("lt", isMagnitude, (bound) => bound <= limit)
    : compares("lt", isOperand, (bound) => bound <= limit) && compares("ge", isOperand, (bound) => bound >= 0);
}

/** NaN unless it is a float constant. */
function floatOf({ instruction }: Value): number {
  const imm = instruction?.imm;
  return imm?.kind === "f32" || imm?.kind === "f64" ? floatValue(imm) : Number.NaN;
}

export function checkShape(root: Loop): Instruction[] {
  if (root.blockCount > MAX_BLOCKS) throw new Refusal("too-large");
  if (root.isIrreducible) throw new Refusal("irregular-flow");
  const instructions = instructionsOf(root);
  if (instructions.length > MAX_INSTRUCTIONS) throw new Refusal("too-large");
  return instructions;
}
