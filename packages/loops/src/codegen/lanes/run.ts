// All the steps of one run of a statement in lanes, and what they cost.
import type { NumberType } from "@reknit/ir-core";
import { type Accumulators, accumulatorsFor } from "./accumulators.js";
import { Code, foldTree, type Step, stepsUnder, suffix, type Vectors } from "./code.js";
import { SPILL_CYCLES, VECTOR_REGISTERS } from "./costs.js";
import { pressureOf, sequenceRun } from "./emit.js";
import { idioms } from "./idioms.js";
import { Inputs } from "./inputs.js";
import { Reads } from "./loads.js";
import { LANE_BITS, Lowering } from "./lowering.js";
import { laneOf, plainRules } from "./plain-rules.js";
import { signIn } from "./ranges.js";
import { laneAfterLane } from "./serial-part.js";
import type { LaneStatement } from "./statement.js";
import { lowerStores } from "./stores.js";
import { bitsOf, isConstant, type LaneTerm } from "./terms.js";

export class Run {
  readonly code = new Code();
  readonly inputs: Inputs;
  readonly reads: Reads;
  /** An i32 that says whether any lane leaves. */
  readonly test: Step | undefined;
  /** By output. */
  readonly accumulators = new Map<number, Accumulators>();
  readonly results: readonly Vectors[];
  readonly steps: readonly Step[];
  readonly cycles: number;
  readonly #lowering: Lowering;

  constructor(
    readonly statement: LaneStatement,
    isTransposing: boolean,
  ) {
    const { code } = this;
    const { problem, order, loads, exit } = statement;
    const inputs = new Inputs(code, problem, statement);
    const reads = new Reads(code, order, problem.width, loads, isTransposing);
    const rules = [inputs.candidates.bind(inputs), reads.candidates.bind(reads), ...idioms(reads), plainRules];
    const lowering = new Lowering(code, problem.width, inputs.scalars(), rules);
    [this.inputs, this.reads, this.#lowering] = [inputs, reads, lowering];

    const tests = isConstant(exit, 0n) ? [] : lowering.keep(this.#anyLane(exit));
    const groups = statement.stores.map((stores, time) =>
      stores.length === 0 ? [] : lowering.keep(lowerStores(lowering, reads, stores, time)),
    );
    const results = problem.outputs.map((_, output) => lowering.keep(this.#result(output)));
    // A recurrence needs an accumulator for each width that it is used in, and one's next value may use more.
    const recurrences = [...problem.outputs.keys()].filter(
      (output) => problem.outputs[output] === "carried" && !this.accumulators.has(output),
    );
    for (let count = -1; count < results.flat().length; ) {
      count = results.flat().length;
      for (const output of recurrences) {
        const used = stepsUnder([...tests, ...groups.flat(), ...results.flat()]);
        const accumulators = inputs.recurrence(lowering, output, this.#typeOf(output), used);
        this.accumulators.set(output, accumulators);
        results[output] = accumulators.after;
      }
    }
    for (const [index, input] of problem.inputs.entries()) {
      const before = input.kind === "carried" ? this.accumulators.get(input.output)?.before : undefined;
      for (const [part, step] of before?.entries() ?? []) inputs.sources.set(step, [index, part]);
    }

    [this.test, this.results] = [tests[0], results];
    this.steps = sequenceRun(this.test, groups, results.flat());
    const spills = Math.max(0, pressureOf(this.steps, results.flat()) - VECTOR_REGISTERS);
    this.cycles = this.steps.reduce((sum, { cycles }) => sum + cycles, spills * SPILL_CYCLES);
  }

  #typeOf(output: number): NumberType {
    return this.statement.end.args[output].type as NumberType;
  }

  #anyLane(mask: LaneTerm): Vectors {
    const [{ code }, lowering] = [this, this.#lowering];
    const candidates = LANE_BITS.map((bits) => {
      const any = foldTree(lowering.lanes(mask, bits), (a, b) => code.op("v128.or", a, b));
      const used = code.constant(bits, (lane) => (lane < lowering.width ? -1n : 0n));
      return [code.op("v128.any_true", lowering.width * bits < 128 ? code.op("v128.and", any, used) : any)];
    });
    return lowering.cheapest(candidates) as Vectors;
  }

  #result(output: number): Vectors {
    const [{ statement }, lowering] = [this, this.#lowering];
    const [kind, term, type] = [statement.problem.outputs[output], statement.results[output], this.#typeOf(output)];
    this.code.offset = term.offset;
    if (kind === "varying") return lowering.lanes(term, bitsOf(type));
    if (kind === "last") return this.#lastLane(term, type);
    const [reduction, part] = [statement.reductions.get(output), statement.serialParts.get(output)];
    const accumulators = reduction
      ? accumulatorsFor(lowering, reduction, type, term, `reduction ${output}`)
      : part && laneAfterLane(lowering, part, statement.terms);
    if (accumulators === undefined) return [];
    this.accumulators.set(output, accumulators);
    return accumulators.after;
  }

  #lastLane(term: LaneTerm, type: NumberType): Vectors {
    const [{ code }, lowering] = [this, this.#lowering];
    const last = lowering.width - 1;
    const fromNarrow = [8, 16].map((bits) => {
      const isSigned = type === "i32" ? signIn(bits, term) : undefined;
      if (isSigned === undefined) return undefined;
      return [
        code.atLane(
          bits,
          `extract_lane_${suffix(isSigned)}`,
          last % (128 / bits),
          lowering.lanes(term, bits).at(-1) as Step,
        ),
      ];
    });
    return lowering.cheapest([[laneOf(lowering, term, type, last)], ...fromNarrow]) as Vectors;
  }
}
