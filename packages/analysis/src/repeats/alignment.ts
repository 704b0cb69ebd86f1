// The low bits that are clear in a block parameter, such as the count that a vector loop leaves to its remainder.
import { integerOf, type Value } from "@reknit/ir-core";
import { lowZeros } from "../words/integers.js";
import { widthOf } from "../words/term.js";

const MAX_STEPS = 48;
/** Unrolling tells of no more than this many. */
const MAX_ZEROS = 6;

/** How many low bits are clear in every value that can reach the parameter, by way of sums and other parameters. */
export function clearBitsOf(param: Value): number {
  let zeros = MAX_ZEROS;
  const sources = new Set([param]);
  for (const value of sources) {
    if (zeros === 0 || sources.size > MAX_STEPS) return 0;
    const { instruction, block } = value;
    if (value.definition === block && block.incoming.length > 0 && block.incoming.length < MAX_STEPS) {
      for (const { args } of block.incoming) sources.add(args[value.index]);
    } else if (instruction?.op.isInteger && ["add", "sub"].includes(instruction.op.operation)) {
      for (const arg of instruction.args) sources.add(arg);
    } else zeros = Math.min(zeros, ownZeros(value));
  }
  return zeros;
}

function ownZeros(value: Value): number {
  const own = integerOf(value);
  if (own !== undefined) return lowZeros(own);
  const { op, args } = value.instruction ?? {};
  const operand = args?.length === 2 ? integerOf(args[1]) : undefined;
  if (operand === undefined) return 0;
  if (op?.name === `${value.type}.shl`) return Number(operand & BigInt(widthOf(value.type) - 1));
  return op?.name === `${value.type}.and` || op?.name === `${value.type}.mul` ? lowZeros(operand) : 0;
}
