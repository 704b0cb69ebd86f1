// Past 8,192 virtual registers, the V8 of Node 20 falls back on a quick register allocator, and an interpreter's loop
// loses a fifth of its speed.
import { defineAnalysis, type Instruction } from "@reknit/ir-core";

/** The estimate is good to about a tenth, so between these it does not tell which side a function is on. */
const LIMIT = { below: 7600, above: 9000 };
/** Fitted to the largest functions of published C programs. */
const REGISTERS = { operation: 0.9, parameter: 3.3, access: 0.63, call: 2.4, indirectCall: 8 };
const BYTES_PER_REGISTER = 5;

function registersOf({ op, imm, isConstant, results }: Instruction): number {
  if (op.calls) return imm.kind === "function" ? REGISTERS.call : REGISTERS.indirectCall;
  if (imm.kind === "access") return REGISTERS.access;
  return isConstant ? 0 : REGISTERS.operation * results.length;
}

/**
 * About how many bytes a function can gain before an engine compiles it worse. Negative if it is at the edge, and
 * infinite if it is surely past it.
 */
export const headroom = defineAnalysis({
  name: "headroom",
  dependsOn: "code",
  compute(fn): number {
    let registers = 0;
    for (const block of fn.blocks()) {
      registers += REGISTERS.parameter * block.params.length;
      for (let at = block.first; at !== undefined; at = at.next) registers += registersOf(at);
    }
    return registers > LIMIT.above ? Infinity : (LIMIT.below - registers) * BYTES_PER_REGISTER;
  },
});
