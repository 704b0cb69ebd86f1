// Chooses vector code for terms. A term can be asked for in lanes of any width: it is computed in those lanes, or in
// narrower ones that hold it and then widened, or in wider ones and then narrowed, whichever costs least.
import type { NumberType } from "@reknit/ir-core";
import { type Code, type Step, stepsUnder, times, type Vectors } from "./code.js";
import { narrow, widen } from "./permute.js";
import { isMask, power, signIn } from "./ranges.js";
import { refusal } from "./reasons.js";
import type { LaneTerm } from "./terms.js";

export const LANE_BITS: readonly number[] = [8, 16, 32, 64];

/** Ways to get the same vectors. One that does not apply is false or undefined. */
export type Candidates = readonly (Vectors | false | undefined)[];

/** Gives ways to compute a term in lanes of `bits`. */
export type Rule = (lowering: Lowering, term: LaneTerm, bits: number) => Candidates;

/** A scalar that has the low `bits` of a uniform term. */
export interface Scalar {
  readonly step: Step;
  readonly type: NumberType;
  readonly bits: number;
}

/** An invariant vector takes no time, but it takes a register. */
const REGISTER_CYCLES = 0.04;
/** How many steps may be priced, so that no body takes long. */
const BUDGET = 3_000_000;

export class Lowering {
  readonly #lanes = new Map<number, Vectors>();
  readonly #direct = new Map<number, Vectors | undefined>();
  /** The steps that the result needs already. */
  readonly #paid = new Set<Step>();
  #spent = 0;

  constructor(
    readonly code: Code,
    readonly width: number,
    readonly scalars: ReadonlyMap<LaneTerm, Scalar>,
    readonly rules: readonly Rule[],
  ) {}

  /** How many vectors hold a value in lanes of `bits`. */
  count(bits: number): number {
    return Math.ceil((this.width * bits) / 128);
  }

  repeat(bits: number, vector: Step): Vectors {
    return times(this.count(bits), () => vector);
  }

  /** Applies `make` to each vector of these terms. */
  map(bits: number, terms: readonly LaneTerm[], make: (...args: Step[]) => Step): Vectors {
    const operands = terms.map((term) => this.lanes(term, bits));
    return times(this.count(bits), (index) => make(...operands.map((vectors) => vectors[index])));
  }

  /** The low `bits` of a term. */
  lanes(term: LaneTerm, bits: number): Vectors {
    const key = 128 * term.id + bits;
    let vectors = this.#lanes.get(key);
    if (vectors === undefined) {
      const { offset } = this.code;
      this.code.offset = term.offset ?? offset;
      vectors = this.#splat(term, bits) ?? this.#choose(term, bits);
      this.code.offset = offset;
      this.#lanes.set(key, vectors);
    }
    return vectors;
  }

  /** A uniform term below 256, as an i32. */
  scalar(term: LaneTerm): Step {
    if (term.kind === "constant") return this.code.scalar("i32", term.min);
    return this.code.atLane(32, "extract_lane", 0, this.lanes(term, 32)[0]);
  }

  /** The first of the candidates that cost least. */
  cheapest(candidates: Candidates): Vectors | undefined {
    const rivals = candidates.filter((candidate) => !!candidate);
    if (rivals.length < 2) return rivals[0];
    const prices = rivals.map((rival) => this.#price(rival));
    return rivals[prices.findIndex((price) => price < Math.min(...prices) + 1e-6)];
  }

  /** Notes that the result needs these steps, so that later choices count them as free. */
  keep<Steps extends Vectors>(steps: Steps): Steps {
    for (const step of stepsUnder(steps)) this.#paid.add(step);
    return steps;
  }

  #price(roots: Vectors): number {
    const found: Step[] = [];
    const reach = (step: Step): void => {
      if (step.pricedIn !== found) found.push(step);
      step.pricedIn = found;
    };
    for (const root of roots) reach(root);
    let cycles = 0;
    for (const step of found) {
      if (this.#paid.has(step)) continue;
      cycles += step.isInvariant ? REGISTER_CYCLES : step.cycles;
      if (!step.isInvariant) for (const arg of step.args) reach(arg);
    }
    this.#spent += found.length;
    if (this.#spent > BUDGET) throw refusal("body-too-large");
    return cycles;
  }

  #splat(term: LaneTerm, bits: number): Vectors | undefined {
    if (term.kind === "constant") return this.repeat(bits, this.code.splat(bits, term.min));
    const scalar = this.scalars.get(term);
    if (scalar === undefined || scalar.bits < bits) return undefined;
    return this.repeat(bits, this.code.spread(bits, scalar.step, scalar.type));
  }

  #choose(term: LaneTerm, bits: number): Vectors {
    const candidates = [this.#compute(term, bits)];
    const isSigned = bits > 8 ? signIn(bits / 2, term) : undefined;
    if (isSigned !== undefined) {
      const how = isMask(term) ? "mask" : term.min < 0n;
      candidates.push(widen(this.code, this.lanes(term, bits / 2), bits / 2, this.count(bits), how));
    }
    for (let wider = 2 * bits; wider <= 64; wider *= 2) {
      if (wider === 64 && candidates.some((candidate) => candidate !== undefined)) break;
      const vectors = this.#compute(term, wider);
      candidates.push(vectors && this.#truncate(term, vectors, wider, bits));
    }
    const best = this.cheapest(candidates);
    if (best === undefined) throw refusal("no-vector-form");
    return best;
  }

  #compute(term: LaneTerm, bits: number): Vectors | undefined {
    const key = 128 * term.id + bits;
    if (!this.#direct.has(key)) {
      const candidates: Candidates[number][] = [];
      for (const rule of this.rules) candidates.push(...rule(this, term, bits));
      this.#direct.set(key, this.cheapest(candidates));
    }
    return this.#direct.get(key);
  }

  /** Narrowing saturates, so what does not fit is masked first. */
  #truncate(term: LaneTerm, wide: Vectors, from: number, to: number): Vectors {
    const { code } = this;
    let [vectors, bits] = from === 64 ? [narrow(code, wide, 64, true), 32] : [wide, from];
    const isSigned = signIn(to, term);
    if (isSigned === undefined && bits > to) {
      const mask = code.splat(bits, power(to) - 1n);
      vectors = vectors.map((vector) => code.op("v128.and", vector, mask));
    }
    for (; bits > to; bits /= 2) vectors = narrow(code, vectors, bits, isSigned ?? false);
    return vectors;
  }
}
