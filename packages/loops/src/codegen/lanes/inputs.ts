// The steps that stand for a body's parameters, and the vectors made from them.
import type { NumberType, Value } from "@reknit/ir-core";
import type { Accumulators } from "./accumulators.js";
import { type Code, type Step, times, type Vectors } from "./code.js";
import type { LaneProblem } from "./lanes.js";
import { type Candidates, LANE_BITS, type Lowering, type Scalar } from "./lowering.js";
import { byteOf, permute } from "./permute.js";
import { fits } from "./ranges.js";
import { addUp } from "./running-total.js";
import type { LaneStatement } from "./statement.js";
import { bitsOf, type LaneTerm } from "./terms.js";

export class Inputs {
  /** For each given step, the input that it is, and which of its values. */
  readonly sources = new Map<Step, readonly [input: number, part: number]>();

  constructor(
    readonly code: Code,
    readonly problem: LaneProblem,
    readonly statement: LaneStatement,
  ) {}

  /** Copies of the body's own instructions, for the terms that depend on uniform inputs alone. */
  scalars(): Map<LaneTerm, Scalar> {
    const { code, problem, statement } = this;
    const steps = new Map<Value, Step>();
    const scalars = new Map<LaneTerm, Scalar>();
    for (const [value, term] of statement.terms) {
      const { instruction, definition, index, type } = value;
      const isInput = definition === problem.body.entry && problem.inputs[index].kind === "uniform";
      // A select may have been settled on the assumption that no lane leaves.
      const isCopied =
        instruction?.op.pure && instruction.op.category !== "select" && instruction.args.every((arg) => steps.has(arg));
      if (!isInput && !isCopied) continue;
      code.offset = instruction?.offset;
      const args = instruction?.args.map((arg) => steps.get(arg) as Step) ?? [];
      const step =
        instruction === undefined
          ? this.#given(index, 0, true)
          : code.step(instruction.op, args, instruction.imm, `copy ${instruction.id}`);
      const bits = isInput ? 64 : statement.demanded(value);
      steps.set(value, step);
      if (bits > (scalars.get(term)?.bits ?? 0)) scalars.set(term, { step, type: type as NumberType, bits });
    }
    return scalars;
  }

  candidates(lowering: Lowering, term: LaneTerm, bits: number): Candidates {
    if (term.kind === "total")
      return [!fits(term, bits / 2, true) && addUp(lowering, term, bits, this.lastVector(term.output, bits))];
    if (term.kind !== "input") {
      const running = this.statement.runningTotals.find((each) => each.sum === term && bits <= each.bits);
      return running === undefined ? [] : [lowering.lanes(running.total, bits)];
    }
    const { code, problem } = this;
    const { index } = term;
    const [input, type] = [problem.inputs[index], problem.body.entry.params[index].type as NumberType];
    if (bits > bitsOf(type)) return [];
    if (input.kind === "carried") return [this.#previous(lowering, input.output, bits)];
    if (input.kind === "varying")
      return [bits === bitsOf(type) && times(lowering.count(bits), (part) => this.#given(index, part, false))];

    const [first, step] = [this.#given(index, 0, false), this.#given(index, 1, true)];
    const offsets = (vector: number): Step => {
      // Bytes cannot be multiplied, but they are the low halves of 16-bit products.
      const product = (size: number, start: number): Step =>
        code.lanes(
          size,
          "mul",
          code.spread(size, step, type),
          code.constant(size, (lane) => BigInt(start + lane)),
        );
      if (bits > 8) return product(bits, (vector * 128) / bits);
      const halves = [product(16, 0), product(16, 8)];
      return permute(
        code,
        times(16, (lane) => byteOf(halves, 16, lane, 0)),
      );
    };
    return [
      times(lowering.count(bits), (vector) => code.lanes(bits, "add", code.spread(bits, first, type), offsets(vector))),
    ];
  }

  /** The last run's last vector of a carried value, in lanes of `bits`. */
  lastVector(output: number, bits: number): Step {
    return this.code.given(`last ${output} ${bits}`, false);
  }

  /** The accumulators of a value that only passes to the next iteration: its last vector in each width that is used. */
  recurrence(lowering: Lowering, output: number, type: NumberType, used: ReadonlySet<Step>): Accumulators {
    const { code } = this;
    const widths = LANE_BITS.filter((bits) => bits === bitsOf(type) || used.has(this.lastVector(output, bits)));
    const lane = Math.min(lowering.width, 128 / bitsOf(type)) - 1;
    return {
      before: widths.map((bits) => this.lastVector(output, bits)),
      after: widths.map((bits) => lowering.lanes(this.statement.results[output], bits).at(-1) as Step),
      spread: (scalar) => widths.map((bits) => code.spread(bits, scalar, type)),
      gather: () => code.atLane(type, "extract_lane", lane, this.lastVector(output, bitsOf(type))),
    };
  }

  /** Each lane gets what the lane before it gives. */
  #previous(lowering: Lowering, output: number, bits: number): Vectors {
    const current = lowering.lanes(this.statement.passedOn[output], bits);
    const [size, filled] = [bits / 8, Math.min(16, (lowering.width * bits) / 8)];
    return current.map((vector, index) => {
      const before = current[index - 1] ?? this.lastVector(output, bits);
      return permute(
        this.code,
        times(filled, (at) => (at < size ? [before, filled - size + at] : [vector, at - size])),
      );
    });
  }

  #given(input: number, part: number, isInvariant: boolean): Step {
    const step = this.code.given(`input ${input} ${part}`, isInvariant);
    this.sources.set(step, [input, part]);
    return step;
  }
}
