// Estimates how far an address moves per iteration before the nest is prepared, so it looks through what hides a
// counter: clamps, merges, steps that are loaded in the loop, and variables that live in a stack frame.
import {
  type Atom,
  type Induction,
  induction,
  type Loop,
  type LoopForest,
  loops,
  type Polynomial,
} from "@reknit/analysis";
import type { Func, Instruction, Value } from "@reknit/ir-core";
import { isAccess, placeKey } from "@reknit/loops";

const MAX_DEPTH = 5;
const UNKNOWN = 1000n;
/** The two iterations that are compared. They are apart so that a halved index moves too. */
const ITERATIONS = [16n, 32n] as const;

/** The program at one iteration of one loop. */
interface Moment {
  readonly loop: Loop;
  readonly iteration: bigint;
  readonly known: Map<Value, bigint>;
}

/** Unknown values differ, so that a length such as `end - begin` is not taken for zero. */
function guess(leaf: Atom): bigint {
  return UNKNOWN * (leaf.kind === "value" ? BigInt(1 + (leaf.value.id % 31)) : 1n);
}

export function mayBePointer({ op }: Instruction): boolean {
  return op.isInteger && op.accessBytes >= 4;
}

export class StrideEstimator {
  readonly #integers: Induction;
  readonly #forest: LoopForest;
  readonly #moments = new Map<Loop, Moment[]>();
  #stores: Map<string, Instruction[]> | undefined;

  constructor(
    private readonly fn: Func,
    private readonly root: Loop,
    private readonly instructions: readonly Instruction[],
  ) {
    this.#integers = fn.get(induction);
    this.#forest = fn.get(loops);
  }

  /** Without its sign, rounded up. */
  stride(value: Value, loop: Loop): number {
    const moments = this.#moments.get(loop) ?? ITERATIONS.map((iteration) => ({ loop, iteration, known: new Map() }));
    this.#moments.set(loop, moments);
    const [from, to] = moments.map((moment) => this.#evaluate(this.#integers.of(value), moment, 0));
    return Math.ceil(Math.abs(Number(to - from) / Number(ITERATIONS[1] - ITERATIONS[0])));
  }

  #evaluate(polynomial: Polynomial, at: Moment, depth: number): bigint {
    return polynomial.evaluate((leaf) => {
      if (leaf.kind === "iteration") return leaf.loop.header === at.loop.header ? at.iteration : ITERATIONS[0];
      if (leaf.kind !== "value" || this.root.isInvariant(leaf.value) || depth === MAX_DEPTH) return guess(leaf);
      const result = at.known.get(leaf.value) ?? this.#follow(leaf.value, at, depth + 1);
      at.known.set(leaf.value, result);
      return result;
    });
  }

  #follow(value: Value, at: Moment, depth: number): bigint {
    const integers = this.#integers;
    const inside = (arg: Value): bigint => this.#evaluate(integers.of(arg), at, depth);
    const { definition } = value;
    if (definition.kind === "edge") return UNKNOWN;
    if (definition.kind === "instruction") {
      if (isAccess(definition)) return this.#followLoad(definition, at, inside);
      const isThrough = ["select", "div", "rem"].includes(definition.op.operation);
      const arms = isThrough ? definition.args.slice(0, 2) : definition.op.calls ? definition.args : [];
      const moving = arms.filter((arg) => arg.type === value.type && integers.of(arg).variesIn(this.root));
      if (definition.op.calls) return moving.reduce((sum, arg) => sum * UNKNOWN + inside(arg), 0n);
      return moving.length === 0 ? UNKNOWN : inside(moving[0]);
    }
    const owner = this.#forest.loopOf(definition);
    const isHeader = owner?.header === definition;
    const [start] = (isHeader ? owner.entries : definition.incoming)
      .map(({ args }) => inside(args[value.index]))
      .sort((a, b) => Number(b - a));
    if (!isHeader) return start;
    const next = owner.backEdges[0].args[value.index];
    // Of a loop with two trips, compilers leave just the two values.
    if (owner === at.loop && !integers.of(next).variesIn(owner)) return start + at.iteration * (inside(next) - start);
    const step = (next.instruction?.op.name === "select" ? next.instruction.args.slice(0, 2) : [next])
      .map((each) => integers.of(each).minus(integers.of(value)))
      .find(({ leaves }) => !leaves.some((leaf) => leaf.kind === "value" && leaf.value === value));
    if (owner !== at.loop) return start;
    // A store that was forwarded to a load leaves a parameter that only repeats a variable in memory.
    return step === undefined ? inside(next) : start + at.iteration * step.evaluate(guess);
  }

  #followLoad(load: Instruction, at: Moment, inside: (value: Value) => bigint): bigint {
    const { type } = load.results[0];
    // Rows lie far apart.
    if (mayBePointer(load) && !this.#isFixed(load)) return UNKNOWN * UNKNOWN * inside(load.args[0]);
    const stores = this.#storesTo(load).filter(({ args }) => args[1].type === type);
    const steps = stores.map((store) => this.#stepOf(store));
    const start = stores.find((_, index) => steps[index] === undefined);
    const step = steps.find((each, index) => each && this.#forest.loopOf(stores[index].block) === at.loop);
    const first = start === undefined ? UNKNOWN : inside(start.args[1]);
    return step === undefined ? first : first + at.iteration * step.evaluate(guess);
  }

  /** What a store adds to its place, if that is what it does. */
  #stepOf(store: Instruction): Polynomial | undefined {
    const stored = this.#integers.of(store.args[1]);
    for (const leaf of stored.leaves) {
      const load = leaf.kind === "value" ? leaf.value.instruction : undefined;
      if (load !== undefined && isAccess(load) && this.#storesTo(load).includes(store))
        return stored.minus(this.#integers.of(load.results[0]));
    }
    return undefined;
  }

  #isFixed(access: Instruction): boolean {
    return !this.#integers.of(access.args[0]).variesIn(this.root);
  }

  #storesTo(load: Instruction): Instruction[] {
    if (!this.#isFixed(load)) return [];
    if (this.#stores === undefined) {
      this.#stores = new Map();
      for (const store of this.instructions) {
        if (!isAccess(store) || store.results.length > 0 || !this.#isFixed(store)) continue;
        const key = placeKey(this.fn, store);
        this.#stores.set(key, [...(this.#stores.get(key) ?? []), store]);
      }
    }
    return this.#stores.get(placeKey(this.fn, load)) ?? [];
  }
}
