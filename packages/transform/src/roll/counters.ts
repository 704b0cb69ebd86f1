// The variables that a rolled loop steps, and its test. Inductions that differ by a constant share a variable.
import type { Term } from "@reknit/analysis";
import type { Cursor, Value } from "@reknit/ir-core";
import { binary, constantTerm, integer, type Materializer, plus, times } from "../materialize.js";
import type { Expression, LoopPlan } from "./plan.js";
import type { LoopStyle } from "./style.js";

type Induction = Expression & { readonly kind: "induction" };

interface Variable {
  readonly base: Term;
  readonly step: Term;
  readonly param: Value;
  next?: Value;
}

const greatestDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? (a < 0n ? -a : a) : greatestDivisor(b, a % b));

export class Counters {
  readonly #variables: Variable[] = [];
  /** The one that starts at zero, and that others are computed from. */
  readonly #driver: Variable | undefined;
  /** The one that the test reads. Its value after the last iteration is `base + step * count`. */
  readonly #tested: Variable | undefined;

  constructor(
    private readonly plan: LoopPlan,
    private readonly outside: Materializer,
    private readonly style: LoopStyle,
    private readonly inductions: readonly Induction[],
    private readonly addParam: (type: Term["type"]) => Value,
  ) {
    const { terms, count } = plan;
    const type = style === "counter" ? (count?.type ?? "i32") : "i32";
    const steps = inductions.flatMap(({ step }) => (step.type === type ? (constantTerm(step) ?? []) : []));
    const common = steps.reduce(greatestDivisor, 0n) * (steps.every((step) => step < 0n) ? -1n : 1n);
    if (style === "counter" || (style === "offset" && common !== 0n)) {
      this.#driver = this.#add(terms.constant(type, 0n), terms.constant(type, style === "counter" ? 1n : common));
    }
    for (const induction of inductions) if (!this.#isDerived(induction)) this.#variableFor(induction);
    if (count === undefined) return;
    this.#tested =
      this.#variables.find((variable) => this.#canEnd(variable, count)) ??
      this.#add(count, terms.constant(count.type, -1n));
  }

  /** The arguments for the way in. */
  initial(cursor: Cursor): [Value, Value][] {
    return this.#variables.map(({ param, base }) => [param, this.outside.value(base, cursor)]);
  }

  /** The part of an induction that it shares with those a constant away, and that constant. */
  stemOf(induction: Induction): { key: object; offset: bigint; emit: (cursor: Cursor) => Value } {
    const { terms } = this.plan;
    const { base, step } = induction;
    if (!this.#isDerived(induction)) {
      const variable = this.#variableFor(induction);
      return {
        key: variable,
        offset: constantTerm(terms.subtract(base, variable.base)) as bigint,
        emit: () => variable.param,
      };
    }
    const driver = this.#driver as Variable;
    const origin = this.#originOf(induction);
    const emit = (cursor: Cursor): Value => {
      const constant = constantTerm(step);
      const start = constantTerm(origin.base) === undefined ? this.outside.value(origin.base) : undefined;
      const scaled =
        constant === undefined
          ? binary(cursor, "mul", driver.param, this.outside.value(step))
          : times(cursor, driver.param, constant / (constantTerm(driver.step) as bigint));
      return start === undefined
        ? plus(cursor, scaled, constantTerm(origin.base) as bigint)
        : binary(cursor, "add", start, scaled);
    };
    return { key: origin, offset: constantTerm(terms.subtract(base, origin.base)) as bigint, emit };
  }

  /** An induction's value in the last iteration, if it is just what a variable has been stepped to. */
  afterLoop({ base, step }: Induction): Value | undefined {
    const { terms } = this.plan;
    return this.#variables.find((variable) => variable.step === step && terms.add(variable.base, step) === base)?.next;
  }

  /** Steps every variable. Gives the arguments for the way back, and the condition for taking it. */
  advance(cursor: Cursor): { args: [Value, Value][]; goesOn: Value | undefined } {
    const { terms, count } = this.plan;
    const tested = this.#tested;
    for (const variable of this.#variables.toSorted((a, b) => Number(a === tested) - Number(b === tested))) {
      const step = constantTerm(variable.step);
      variable.next =
        step === undefined
          ? binary(cursor, "add", variable.param, this.outside.value(variable.step))
          : plus(cursor, variable.param, step);
    }
    const args = this.#variables.map(({ param, next }): [Value, Value] => [param, next as Value]);
    if (tested?.next === undefined || count === undefined) return { args, goesOn: undefined };
    const last = terms.add(tested.base, terms.multiply(tested.step, terms.convert(count, tested.base.type)));
    const isZero = constantTerm(last) === 0n;
    if (isZero && last.type === "i32") return { args, goesOn: tested.next };
    return {
      args,
      goesOn: binary(
        cursor,
        "ne",
        tested.next,
        isZero ? integer(cursor, last.type, 0n) : this.outside.value(last, cursor),
      ),
    };
  }

  /** Whether the variable reaches its last value no earlier than the last iteration, and that value is cheap. */
  #canEnd({ base, step }: Variable, count: Term): boolean {
    const [start, stride, iterations] = [base, step, count].map(constantTerm);
    if (start === undefined || stride === undefined) return false;
    if (iterations === undefined || iterations <= 0n) return start === 0n && stride === 1n && base.type === count.type;
    return (stride < 0n ? -stride : stride) * iterations < 1n << 32n;
  }

  #isDerived({ step }: Induction): boolean {
    const driver = this.#driver;
    if (driver?.step.type !== step.type) return false;
    const constant = constantTerm(step);
    return constant === undefined ? this.style === "counter" : constant % (constantTerm(driver.step) as bigint) === 0n;
  }

  #isNear(a: Pick<Induction, "base" | "step">, b: Pick<Induction, "base" | "step">): boolean {
    const { terms } = this.plan;
    return a.step === b.step && terms.stem(a.base) === terms.stem(b.base);
  }

  /** The induction that those a constant away are computed from. Those with constant bases need share nothing. */
  #originOf(induction: Induction): Induction {
    if (constantTerm(induction.base) !== undefined) return induction;
    return this.#plainest(induction);
  }

  /** Of the inductions that are a constant away, one whose base takes no computing, or else the first. */
  #plainest(induction: Induction): Induction {
    const near = this.inductions.filter((other) => this.#isNear(other, induction));
    return near.find(({ base }) => base === this.plan.terms.stem(base)) ?? near[0] ?? induction;
  }

  #variableFor(induction: Induction): Variable {
    const known = this.#variables.find((variable) => this.#isNear(variable, induction));
    return known ?? this.#add(this.#plainest(induction).base, induction.step);
  }

  #add(base: Term, step: Term): Variable {
    const variable = { base, step, param: this.addParam(base.type) };
    this.#variables.push(variable);
    return variable;
  }
}
