// A body as the terms that its lanes test, store and give, checked for all that lanes cannot do.
import { type Func, type Instruction, type NumberType, reversePostorder, type Value } from "@reknit/ir-core";
import { describeReduction, type Reduction } from "../../dependence/reductions.js";
import type { Refusal } from "../../refusal.js";
import { identityOf } from "./accumulators.js";
import { not, or, wrap } from "./arithmetic.js";
import { choose } from "./choices.js";
import { demandedBits } from "./demanded-bits.js";
import { IfConversion, isAlwaysReadable, loadTerm } from "./if-convert.js";
import type { LaneProblem } from "./lanes.js";
import type { Load } from "./loads.js";
import { isNonzero, settle } from "./masks.js";
import { distanceOf, memoryOf, Order, type Place } from "./order.js";
import { capacity, larger, smaller } from "./ranges.js";
import { refusal } from "./reasons.js";
import { type RunningTotal, runningTotalOf } from "./running-total.js";
import { type SerialPart, serialPartOf } from "./serial-part.js";
import type { Store } from "./stores.js";
import { bitsOf, isConstant, type LaneTerm, Terms, termsUnder } from "./terms.js";

const MAX_INSTRUCTIONS = 600;
/** Bounds the recursion through the values that iterations pass on. */
const MAX_RECURRENCE_DEPTH = 160;

export class LaneStatement {
  readonly order: Order;
  readonly demanded: (value: Value) => number;
  /** By output. */
  readonly reductions = new Map<number, Reduction>();
  /** By output: the values that are no reductions, and depend on themselves. */
  readonly serialParts = new Map<number, SerialPart>();
  /** The sums that the body uses before they are complete. */
  readonly runningTotals: RunningTotal[] = [];
  /** Why the first serial part cannot run in lanes. */
  obstacle: Refusal | undefined;
  /** The mask of the lanes that leave the loop. Every other term is right only if none does. */
  readonly exit: LaneTerm;
  readonly terms: ReadonlyMap<Value, LaneTerm>;
  /** By output. A reduction's is what it folds in. */
  readonly results: readonly LaneTerm[];
  /** By output: the same as the next iteration reads it, which for a running total needs no iteration before. */
  readonly passedOn: readonly LaneTerm[];
  /** By group. */
  readonly stores: readonly (readonly Store[])[];
  /** The loads that are safe even in the lanes past one that leaves, and the others. */
  readonly loads: readonly [Load[], Load[]] = [[], []];
  /** Whether some store writes back what a lane skips. */
  isBlending = false;
  readonly #table = new Terms();

  constructor(readonly problem: LaneProblem) {
    const { body, inputs, outputs } = problem;
    const size = body.get(reversePostorder).reduce((sum, block) => sum + block.instructions().length, 0);
    if (size > MAX_INSTRUCTIONS) throw refusal("body-too-large");
    this.order = new Order(problem);
    this.demanded = demandedBits(body);
    const [table, terms] = [this.#table, body.entry.params.map((param) => this.#inputTerm(param))];
    const folded = body.entry.params.filter(
      ({ index }) => inputs[index].kind === "carried" && this.reductions.has(inputs[index].output),
    );
    const source = { body, table, order: this.order, inputs: terms, folded, demanded: this.demanded };

    const always = new IfConversion(source, table.constant(-1n));
    const tests = always.results.filter((_, index) => outputs[index] === "exit");
    this.exit = tests.map((test) => isNonzero(wrap(test, 32, true))).reduce(or, table.constant(0n));
    const staying = isConstant(this.exit) ? always : new IfConversion(source, not(this.exit));
    this.terms = staying.terms;
    this.results = staying.results;
    this.passedOn = this.#withRunningTotals(terms);
    this.stores = this.order.groups.map((group, time) => this.#merge(staying, group, time));
    this.#checkRecurrences();
    this.#checkLoads(always, staying);
  }

  /** The instruction that returns the outputs. */
  get end(): Instruction {
    const terminators = this.problem.body.get(reversePostorder).map(({ terminator }) => terminator);
    return terminators.find(({ op }) => op.name === "return") as Instruction;
  }

  #inputTerm({ index, type }: Value): LaneTerm | undefined {
    const { body, inputs } = this.problem;
    const input = inputs[index];
    if (input.kind === "address") return undefined;
    if (typeof type !== "string" || type === "v128") throw refusal("no-vector-form");
    const reduction = input.kind === "carried" ? describeReduction(body, index, input.output) : undefined;
    // A tie between the two zeros would go to whichever lane is folded last.
    const isOrdered = reduction !== undefined && "order" in reduction && reduction.order === "loose";
    if (input.kind === "carried" && reduction !== undefined && (!isOrdered || body.module.assumptions.fastMath)) {
      this.reductions.set(input.output, reduction);
      return identityOf(this.#table, reduction, type as NumberType);
    }
    if (input.kind === "linear" && type !== "i32" && type !== "i64") throw refusal("serial-value");
    const all = capacity(bitsOf(type), true);
    const { min, max } = ("range" in input && input.range) || all;
    const range = { min: larger(min, all.min), max: smaller(max, all.max) };
    if (min === max) return this.#table.constant(min);
    return this.#table.leaf({ kind: "input", index, range }, `${index}`, input.kind === "uniform");
  }

  /** A term's operands, or for a carried input, the term that the iteration before gave. */
  #operandsOf = (term: LaneTerm): readonly LaneTerm[] => {
    const input = term.kind === "input" ? this.problem.inputs[term.index] : undefined;
    return input?.kind === "carried" ? [this.passedOn[input.output]] : term.args;
  };

  #withRunningTotals(inputTerms: readonly (LaneTerm | undefined)[]): LaneTerm[] {
    const { body, inputs } = this.problem;
    const replaced = this.results.slice();
    for (const param of body.entry.params) {
      const { index, type } = param;
      const input = inputs[index];
      if (input.kind !== "carried" || this.reductions.has(input.output) || (type !== "i32" && type !== "i64")) continue;
      const found = runningTotalOf(
        inputTerms[index] as LaneTerm,
        this.results[input.output],
        input.output,
        this.demanded(param),
      );
      if (found === undefined) continue;
      this.runningTotals.push(found);
      replaced[input.output] = found.passedOn;
    }
    return replaced;
  }

  #checkRecurrences(): void {
    const { body, inputs } = this.problem;
    let depth = 0;
    for (const [index, input] of inputs.entries()) {
      if (input.kind !== "carried" || this.reductions.has(input.output)) continue;
      const next = this.passedOn[input.output];
      const needed = [...termsUnder([next], this.#operandsOf)];
      if (needed.some((term) => term.kind === "input" && term.index === index)) {
        const part = serialPartOf(body, index, input.output, this.end);
        const obstacle = whySerial(body, index, input.output, this.end);
        if (part === undefined) throw obstacle;
        this.serialParts.set(input.output, part);
        this.obstacle ??= obstacle;
      }
      depth += next.depth;
    }
    if (depth > MAX_RECURRENCE_DEPTH) throw refusal("body-too-large");
  }

  /** One store for each place. The lanes that make none write back what was there. */
  #merge(conversion: IfConversion, group: readonly Place[], time: number): Store[] {
    const made = group.filter(({ access }) => !isConstant(conversion.maskOf(access), 0n));
    return [...new Set(made.map(({ key }) => key))].map((key) => {
      const places = made.filter((place) => place.key === key);
      const [place] = places;
      const { access } = place;
      const isTotal = coversAll(conversion, places);
      if (!isTotal && place.memory.shared) throw refusal("shared-memory", access);
      if (!isTotal && (distanceOf(place) < access.op.accessBytes || !this.#isReadable(conversion, place))) {
        throw refusal("conditional-store", access);
      }
      this.isBlending ||= !isTotal;
      let value = isTotal ? conversion.termOf(access.args[1]) : loadTerm(this.#table, place, time);
      for (const { access: store } of places) {
        value = choose(conversion.maskOf(store), conversion.termOf(store.args[1]), value, 8 * access.op.accessBytes);
      }
      return { place, value };
    });
  }

  /** Whether every lane may read a place, whichever way it goes. */
  #isReadable(conversion: IfConversion, { stream, offset, end, memory }: Place): boolean {
    const around = [...this.order.places.values()].filter(
      (other) => other.stream === stream && other.offset <= offset && other.end >= end,
    );
    if (memory.shared)
      return coversAll(
        conversion,
        around.filter(({ access }) => access.op.category === "load"),
      );
    return around.some(({ isAlwaysInBounds }) => isAlwaysInBounds) || coversAll(conversion, around);
  }

  #checkLoads(always: IfConversion, staying: IfConversion): void {
    const tested = termsUnder([this.exit], this.#operandsOf);
    const values = this.stores.flat().map(({ value }) => value);
    const given = this.results.filter((_, index) => this.problem.outputs[index] !== "exit");
    const taken = [...this.serialParts.values()].flatMap(({ operands }) =>
      operands.map((each) => staying.termOf(each)),
    );
    for (const term of termsUnder([this.exit, ...values, ...given, ...taken])) {
      if (term.kind !== "load" && term.kind !== "lookup") continue;
      const { access } = term;
      const { shared } = memoryOf(access);
      const place = this.order.places.get(access);
      const isSpeculative =
        !shared && (place ? this.#isReadable(always, place) : isAlwaysReadable(access, term.args[0].max));
      if (tested.has(term) && !isSpeculative) throw refusal(shared ? "shared-memory" : "unsafe-search", access);
      const isSafe = isSpeculative || (place ? this.#isReadable(staying, place) : !staying.unsafeLookups.has(term));
      if (!isSafe) throw refusal(shared ? "shared-memory" : "conditional-load", access);
      if (place !== undefined) this.loads[isSpeculative ? 0 : 1].push(term);
    }
  }
}

/** Whether every lane makes one of these accesses. */
function coversAll(conversion: IfConversion, places: readonly Place[]): boolean {
  const { known } = conversion;
  const any = places.map(({ access }) => conversion.maskOf(access)).reduce(or, known.table.constant(0n));
  return isConstant(settle(any, known), -1n);
}

function whySerial(body: Func, input: number, output: number, end: Instruction): Refusal {
  const code = describeReduction(body, input, output, true) === undefined ? "serial-value" : "float-reduction";
  return refusal(code, end.args[output].instruction);
}
