// What planned code costs, in cycles. The operators' own figures are the loop vectorizer's.
import type { Instruction } from "@reknit/ir-core";
import { cyclesOf } from "@reknit/loops";
import { isVector, type Vector } from "./vector.js";

/** With no loop to hoist it from, V8 builds a constant out of two scalars. */
const CONSTANT_CYCLES = 1.2;
/** What is only copied has often just been written in pieces, by a caller that cannot be seen from here. */
const COPY_CYCLES = 1.5;

export const scalarCycles = ({ op }: Instruction): number => cyclesOf(op);

export function vectorCycles({ op, imm, inputs: [input] }: Vector): number {
  if (imm.kind === "shuffle") return cyclesOf(op) * shuffleSteps(imm.lanes);
  if (imm.kind === "v128" && imm.bits !== 0n) return CONSTANT_CYCLES;
  const isCopy = op.category === "store" && isVector(input) && input.op.category === "load";
  return cyclesOf(op) + (isCopy ? COPY_CYCLES : 0);
}

/** As a multiple of a shuffle that x86 has one instruction for. Any other needs a table of bytes for each source. */
function shuffleSteps(lanes: readonly number[]): number {
  const interleaves = (width: number, half: number): boolean =>
    lanes.every((from, byte) => {
      const lane = Math.floor(byte / width);
      return from === 16 * (lane & 1) + half + width * (lane >> 1) + (byte % width);
    });
  if ([1, 2, 4, 8].some((width) => interleaves(width, 0) || interleaves(width, 8))) return 1;
  const hasOneSource = lanes.every((from) => from < 16);
  const movesWords = lanes.every((from, byte) => from === (lanes[byte & ~3] & ~3) + (byte & 3));
  if (movesWords) return hasOneSource ? 1 : 2;
  return hasOneSource ? 4 : 10;
}
