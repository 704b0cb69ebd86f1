// What code takes once it is encoded, without lowering it. It ranks choices; the back end has the last word.
import {
  type Block,
  defineAnalysis,
  type Edge,
  type FunctionHandle,
  type Instruction,
  type Value,
} from "@reknit/ir-core";

/** A `local.get`, `local.set` or `local.tee`. */
const LOCAL = 2;

function signedLength(value: bigint): number {
  const bits = (value < 0n ? ~value : value).toString(2).length;
  return Math.ceil((bits + 1) / 7);
}

function operatorSize({ op, imm }: Pick<Instruction, "op" | "imm">): number {
  const opcode = op.prefix === undefined ? 1 : op.code < 128 ? 2 : 3;
  if (imm.kind === "i32" || imm.kind === "i64") return opcode + signedLength(BigInt(imm.value));
  if (imm.kind === "access") return opcode + 1 + signedLength(imm.offset >> 1n) + Number(imm.lane !== undefined);
  if (imm.kind === "cases") return opcode + 1 + imm.cases.length;
  if ("index" in imm) return opcode + (imm.index < 128 ? 1 : 2);
  const sizes: Partial<Record<typeof imm.kind, number>> = { none: 0, f32: 4, f64: 8, v128: 16, shuffle: 16, lane: 1 };
  return opcode + (sizes[imm.kind] ?? 2);
}

/** Whether the back end keeps a constant with this many uses in a local, rather than repeat it. A reference never is. */
export function isWorthALocal(constant: Instruction, useCount: number): boolean {
  if (useCount < 2 || constant.op.category !== "constant") return false;
  const size = operatorSize(constant);
  return size * useCount > size + LOCAL * (useCount + 1);
}

/** Whether it can stay on the stack until its one use. */
function isStacked(value: Value): boolean {
  if (value.instruction === undefined || value.useCount !== 1) return false;
  const [{ user }] = value.uses();
  return user.kind === "instruction" && user.block === value.block;
}

function operandSize(value: Value): number {
  if (value.instruction?.isConstant) return operatorSize(value.instruction);
  return isStacked(value) ? 0 : LOCAL;
}

/** An argument often shares its parameter's local, unless it is a constant or lives on. */
function edgeSize({ args, target }: Edge): number {
  const moves = args.reduce((size, arg) => {
    if (arg.instruction?.isConstant) return size + operandSize(arg) + LOCAL;
    return size + (arg.instruction === undefined && arg.useCount > 1 && arg.block !== target ? LOCAL : 0);
  }, 0);
  return moves + (target.incoming.length > 1 ? 1.5 : 0);
}

function instructionSize(instruction: Instruction): number {
  const { op, args, results, edges } = instruction;
  if (instruction.isConstant) return 0;
  let size = op.name === "br" ? 0 : operatorSize(instruction) + Number(op.name === "br_if");
  for (const arg of args) size += operandSize(arg);
  for (const edge of edges) size += edgeSize(edge);
  // A value with several uses is kept by a `local.tee` in place of its first `local.get`.
  for (const result of results) {
    const isPassed = result.useCount === 1 && !isStacked(result);
    size += result.useCount === 0 ? 1 : isPassed ? LOCAL : 0;
  }
  return size;
}

/** About how many bytes these blocks take once they are lowered. */
export function estimateBytes(blocks: Iterable<Block>): number {
  let size = 0;
  for (const block of blocks) {
    for (let at = block.isRemoved ? undefined : block.first; at !== undefined; at = at.next)
      size += instructionSize(at);
  }
  return size;
}

const estimatedBytes = defineAnalysis({
  name: "bytes",
  dependsOn: "code",
  compute: (fn) => estimateBytes(fn.blocks()),
});

/** What a function's body takes in the code section, its size prefix included. For IR it is an estimate. */
export function bodyBytes({ body }: FunctionHandle): number {
  if (body?.kind !== "encoded") return body?.get(estimatedBytes) ?? 0;
  const { length } = body.bytes;
  return length + Math.ceil((32 - Math.clz32(length)) / 7);
}
