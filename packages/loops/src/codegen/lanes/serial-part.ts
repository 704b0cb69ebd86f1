// Distribution within a run. A float sum or a hash must take its terms in order, but the terms can be made in lanes:
//
//   c[i] = a[i] / b[i];        =>      c[i..i+3] = q = a[i..i+3] / b[i..i+3];
//   sum += c[i];                       sum += q[0]; sum += q[1]; sum += q[2]; sum += q[3];

import { type Func, type Instruction, type NumberType, reversePostorder, type Value } from "@reknit/ir-core";
import type { Accumulators } from "./accumulators.js";
import type { Step } from "./code.js";
import type { Lowering } from "./lowering.js";
import { laneOf } from "./plain-rules.js";
import type { LaneTerm } from "./terms.js";

/** All the code that depends on a carried value. */
export interface SerialPart {
  readonly from: Value;
  readonly to: Value;
  readonly instructions: readonly Instruction[];
  /** What it takes from the rest of the body. */
  readonly operands: readonly Value[];
}

/** Undefined unless that code is plain arithmetic, and nothing but the next iteration sees what it makes. */
export function serialPartOf(body: Func, input: number, output: number, end: Instruction): SerialPart | undefined {
  const [from, to] = [body.entry.params[input], end.args[output]];
  const made = new Set([from]);
  const instructions: Instruction[] = [];
  for (const block of body.get(reversePostorder)) {
    for (const instruction of block.instructions()) {
      const { op, args, results } = instruction;
      if (instruction === end || !args.some((arg) => made.has(arg))) continue;
      if (!op.pure || results.length !== 1) return undefined;
      instructions.push(instruction);
      made.add(results[0]);
    }
    if (block.outgoing.some(({ args }) => args.some((arg) => made.has(arg)))) return undefined;
  }
  if (!end.args.every((arg, index) => made.has(arg) === (index === output))) return undefined;
  const operands = instructions.flatMap(({ args }) => args.filter((arg) => !made.has(arg)));
  return { from, to, instructions, operands };
}

/** A copy of the part for each lane in turn. The one accumulator is the scalar itself. */
export function laneAfterLane(lowering: Lowering, part: SerialPart, terms: ReadonlyMap<Value, LaneTerm>): Accumulators {
  const { code, width } = lowering;
  const before = code.given(`serial ${part.from.index}`, false);
  let carried = before;
  for (let lane = 0; lane < width; lane++) {
    const steps = new Map<Value, Step>([[part.from, carried]]);
    const stepOf = (value: Value): Step =>
      steps.get(value) ?? laneOf(lowering, terms.get(value) as LaneTerm, value.type as NumberType, lane);
    for (const { op, args, imm, id, results, offset } of part.instructions) {
      const operands = args.map(stepOf);
      code.offset = offset;
      steps.set(results[0], code.step(op, operands, imm, `copy ${id}`));
    }
    carried = stepOf(part.to);
  }
  return { before: [before], after: [carried], spread: (scalar) => [scalar], gather: () => before };
}
