import { Arbitrary, type Random as Entropy, Stream, sample, Value } from "fast-check";

/** The choices that made a case. Lower draws and fewer items make a simpler one, and a missing draw counts as 0. */
export interface Tape {
  readonly draws: number[];
  readonly parts: Record<string, Tape>;
  readonly items: Tape[];
}

export function blankTape(): Tape {
  return { draws: [], parts: {}, items: [] };
}

/**
 * Where a generator gets its choices. They are recorded, and a failing case is shrunk by generating it again from
 * simpler ones, so put the simplest alternative first. Give each independent piece its own `part`: a changed choice
 * then leaves the other pieces as they were.
 */
export class Random {
  /** @internal */
  readonly tape: Tape = blankTape();
  readonly #entropy: Entropy | undefined;
  readonly #replayed: Tape | undefined;
  /** With both of those, the probability that a choice or a part is drawn afresh. */
  readonly #change: number;

  /** @internal */
  constructor(entropy: Entropy | undefined, replayed?: Tape, change = 0) {
    this.#entropy = entropy;
    this.#replayed = replayed;
    this.#change = change;
  }

  /**
   * A source that makes the choices on `tape` again, except for a few, and for the arguments of calls.
   * @internal
   */
  varying(tape: Tape): Random {
    return new Random(this.#entropy, tape, this.pick([0.01, 0.03, 0.1, 0.25]));
  }

  /** From `min` to `max`, both included. Shrinks to `min`. */
  int(min: number, max: number): number {
    return min + this.#record(max - min, this.#entropy?.nextInt(0, max - min));
  }

  /** Any signed 32-bit integer. Shrinks to 0. */
  word(): number {
    return this.int(0, 0xffffffff) | 0;
  }

  /** Shrinks to false. */
  chance(probability: number): boolean {
    const fresh = this.#entropy && Number(this.#fraction() < probability);
    return this.#record(1, fresh, probability <= 0 || probability >= 1) === 1;
  }

  /** Shrinks to the first. */
  pick<const Item>(items: readonly Item[]): Item {
    return items[this.int(0, items.length - 1)];
  }

  /** Takes `[weight, item]` pairs, and shrinks to the first whose weight is not 0. */
  weighted<const Item>(choices: readonly (readonly [number, Item])[]): Item {
    const possible = choices.filter(([weight]) => weight > 0);
    let left = this.#fraction() * possible.reduce((total, [weight]) => total + weight, 0);
    let rolled = 0;
    for (; rolled < possible.length - 1 && left >= possible[rolled][0]; rolled++) left -= possible[rolled][0];
    return possible[this.#record(possible.length - 1, this.#entropy && rolled)][1];
  }

  /** Shrinks to the given order. */
  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.int(0, left.length - 1), 1)[0]);
  }

  /** An independent source for one piece of the case. */
  part(name: string): Random {
    let key = name;
    while (Object.hasOwn(this.tape.parts, key)) key += "'";
    const part = this.#child(this.#entropy && name === "calls" ? undefined : this.#replayed?.parts[key]);
    this.tape.parts[key] = part.tape;
    return part;
  }

  /** From `min` to `max` items, each from a source of its own. Shrinking removes any of them. */
  list<Item>(name: string, min: number, max: number, make: (random: Random, index: number) => Item): Item[] {
    const list = this.part(name);
    const replayed = list.#replayed?.items ?? [];
    const fresh = list.#keeps() ? undefined : this.#entropy?.nextInt(min, max);
    const length = fresh ?? Math.max(min, Math.min(max, replayed.length));
    return Array.from({ length }, (_, index) => {
      const item = this.#child(replayed[index]);
      list.tape.items.push(item.tape);
      return make(item, index);
    });
  }

  #fraction(): number {
    return (this.#entropy?.nextInt(0, 0xffffff) ?? 0) / 0x1000000;
  }

  #keeps(change = this.#change): boolean {
    return this.#replayed !== undefined && (this.#entropy === undefined || this.#fraction() >= change);
  }

  #child(replayed: Tape | undefined): Random {
    return new Random(this.#entropy, this.#keeps() ? replayed : undefined, this.#change);
  }

  #record(max: number, fresh: number | undefined, isCertain = false): number {
    const old = this.#replayed?.draws[this.tape.draws.length];
    // A choice among many is mostly a constant, and another one seldom keeps a pass from firing.
    const isKept = old !== undefined && old <= max && !isCertain && this.#keeps(this.#change * (max < 16 ? 1 : 4));
    const draw = isKept ? old : (fresh ?? Math.min(max, old ?? 0));
    this.tape.draws.push(draw);
    return draw;
  }
}

/** Hands out fast-check's generator itself. Shrinking happens on the tape, once the choices are known. */
class RandomArbitrary extends Arbitrary<Random> {
  generate(entropy: Entropy): Value<Random> {
    return new Value(new Random(entropy), undefined);
  }

  canShrinkWithoutContext(_value: unknown): _value is Random {
    return false;
  }

  shrink(): Stream<Value<Random>> {
    return Stream.nil();
  }
}

const randoms = new RandomArbitrary();

/** A bijection on 32 bits that sends neighbours far apart. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x9e3779b1);
  const twice = Math.imul(once ^ (once >>> 15), 0x2c9277b5);
  return twice ^ (twice >>> 16);
}

/** The choices of one case of a campaign. They depend on nothing else, so any worker or shard can make any case. */
export function seededRandom(seed: number, index: number): Random {
  return sample(randoms, { seed: scramble(scramble(seed) + index), numRuns: 1 })[0];
}

export function replayedRandom(tape: Tape): Random {
  return new Random(undefined, tape);
}
