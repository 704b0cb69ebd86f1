// Estimates of encoded size, for choices between two ways to write the same code.
import type { Immediate, Instruction } from "@reknit/ir-core";
import { GET, kindOf, NUMBER, operandOf, RUN, type Step } from "./steps.js";

/** The bytes of a `local.get`, a `local.set` or a `local.tee`. */
export const ACCESS_SIZE = 2;

/** The bytes of a constant with its opcode. Any other immediate counts as one byte. */
function constantSize(imm: Immediate): number {
  switch (imm.kind) {
    case "i32":
    case "i64": {
      const value = Number(imm.value);
      let size = 2;
      for (let limit = 64; value >= limit || value < -limit; limit *= 128) size++;
      return size;
    }
    case "f32":
      return 5;
    case "f64":
      return 9;
    case "v128":
      return 18;
    default:
      return 2;
  }
}

function stepSize(step: Step, instructions: readonly Instruction[]): number {
  if (kindOf(step) !== RUN) return kindOf(step) >= GET || kindOf(step) === NUMBER ? 2 : 1;
  const { op, imm } = instructions[operandOf(step)];
  const prefix = op.prefix === undefined ? 0 : 1;
  if (imm.kind === "none") return 1 + prefix;
  return imm.kind === "access" ? 3 + prefix : constantSize(imm);
}

export function codeSize(code: readonly Step[], instructions: readonly Instruction[]): number {
  let size = 0;
  for (const step of code) size += stepSize(step, instructions);
  return size;
}
