// Finds a kernel's block of registers: which loop is innermost, which gives the lanes, and how many copies of which.
//
// Guesses are cheap and checks are dear. So candidates are checked in the order of their guesses, and a refusal is traced
// to its cause, which rules out all the others that have it.
import { type Dimension, Refusal } from "@reknit/loops";
import { type Blocking, reordered, SINGLE, type Side } from "./blocking.js";
import { type Choice, check, guess } from "./judge.js";
import type { Kernel } from "./kernels.js";
import type { Context } from "./options.js";

const COPIES = [2, 3, 4, 6, 8];
const SKEWS = [1, 2];
/** A first look at each dimension takes this many copies. */
const PROBE = 4;
/** Prices that are forced lead nowhere, so a longer search would only slow the fuzzer down. */
const MAX_CHECKS = { priced: 24, forced: 10 };
const MAX_REFINED = 5;
/** Other numbers of copies, and a second dimension, are not expected to bring a price below this share. */
const REFINED_PRICE = 0.6;
/** A candidate is checked only if its guess is below this share of the best price so far. */
const WORTH_A_CHECK = 0.95;

interface Block {
  readonly inner: Dimension;
  readonly sides: readonly (readonly [Dimension, Side])[];
}

interface Candidate {
  readonly block: Block;
  readonly price: number;
  /** Set if it stands for blocks that have not been priced yet. */
  refine?(): Candidate[];
}

/** All but the numbers of copies, which legality does not depend on. */
function keyOf({ inner, sides }: Block): string {
  const own = sides.map(([{ path }, { copies, lanes, skew }]) => `${path.length} ${copies > 1} ${lanes} ${skew}`);
  return `${inner.path.length}: ${own.sort()}`;
}

/** The smaller blocks that must be legal if this one is. */
function piecesOf({ inner, sides }: Block): Block[] {
  const least = (side: Side): Side => ({ ...side, copies: side.lanes > 1 ? 1 : 2 });
  return [{ inner, sides: [] }, ...sides.map(([each, side]): Block => ({ inner, sides: [[each, least(side)]] }))];
}

export class RegisterSearch {
  /** The first refusal that was met. */
  obstacle: Refusal | undefined;
  readonly #known = new Map<string, Choice | Refusal>();

  /** `start` has what was chosen for the other kernels. */
  constructor(
    private readonly kernel: Kernel,
    private readonly start: Blocking,
    private readonly context: Context,
  ) {}

  /** The cheapest block whose price is below `limit`. */
  run(limit: number): Choice | undefined {
    let best: Choice | undefined;
    const queue = this.#shapes().flatMap((shape) => this.#probe(shape));
    let refined = 0;
    while (this.#known.size < MAX_CHECKS[this.context.options.force ? "forced" : "priced"]) {
      const next = queue.sort((a, b) => b.price - a.price).pop();
      if (next === undefined || next.price >= WORTH_A_CHECK * (best?.price ?? limit)) break;
      const { block, refine } = next;
      if (this.#isRuledOut(block) || (refine !== undefined && !this.context.options.force && this.#isRefused(block)))
        continue;
      if (refine !== undefined) queue.push(...(refined++ < MAX_REFINED ? refine() : []));
      else {
        const choice = check(this.#blockingOf(block), this.context);
        if (choice instanceof Refusal) {
          this.obstacle ??= choice;
          this.#known.set(keyOf(block), choice);
          this.#isRefused(block);
        } else {
          this.#known.set(keyOf(block), choice);
          if (choice.price < (best?.price ?? limit)) best = choice;
          if (best !== undefined && this.context.options.force) break;
        }
      }
    }
    return best;
  }

  /** Checks its pieces until one is refused. */
  #isRefused(block: Block): boolean {
    return piecesOf(block).some((piece) => {
      const result = this.#known.get(keyOf(piece)) ?? check(this.#blockingOf(piece), this.context);
      this.#known.set(keyOf(piece), result);
      if (result instanceof Refusal) this.obstacle ??= result;
      return result instanceof Refusal;
    });
  }

  #blockingOf({ inner, sides }: Block): Blocking {
    const { kernel, start } = this;
    const hasLanes = ([, { lanes }]: Block["sides"][number]): boolean => lanes > 1;
    const isNested = (a: Dimension, b: Dimension): boolean => a.path.includes(b) || b.path.includes(a);
    // A statement has one set of lanes.
    const clashes = (other: Block["sides"][number]): boolean =>
      hasLanes(other) && sides.some((own) => hasLanes(own) && isNested(own[0], other[0]));
    const others = [...start.sides].filter((other) => !kernel.dimensions.includes(other[0]) && !clashes(other));
    const outer = start.order.filter((each) => each !== inner && kernel.dimensions.includes(each));
    // Lanes from a loop that they share may suit the neighbours only if those are unrolled alike.
    const own = new Map(sides).get(inner);
    const isFollowed = own?.lanes === 1 && inner === kernel.dimensions.at(-1) && sides.some(hasLanes);
    const followers = isFollowed ? kernel.neighbours.map((each) => [each, own] as const) : [];
    return { ...reordered(start, [...outer, inner]), sides: new Map([...followers, ...others, ...sides]) };
  }

  /** Each choice of the innermost loop and of the lanes. */
  #shapes(): Block[] {
    const { dimensions, lanes } = this.kernel;
    const hasLanes = lanes > 1 && this.context.fn.module.allows("simd128");
    const wide = dimensions.filter((each) => hasLanes && this.context.tripsOf(each) >= lanes);
    return dimensions.flatMap((inner): Block[] => [
      { inner, sides: [] },
      ...wide.map((each): Block => ({ inner, sides: [[each, { ...SINGLE, lanes }]] })),
    ]);
  }

  #probe(shape: Block): Candidate[] {
    const { dimensions } = this.kernel;
    const skews = shape.sides.length === 0 && shape.inner === dimensions.at(-1) ? SKEWS : [];
    const row = dimensions[dimensions.length - 2];
    const singles = dimensions.map((each) => this.#widened(shape, each));
    const probeOf = (blocks: readonly Block[]): Block[] => blocks.slice(0, COPIES.indexOf(PROBE) + 1).slice(-1);
    const found = [[shape], ...singles.map(probeOf)].flatMap((blocks) => this.#cheapest(blocks));
    const refine = (): Candidate[] => {
      const isOpen = singles.map((blocks) => blocks.length > 0 && !this.#isRuledOut(blocks[0]));
      const pairs = singles.flatMap((blocks, first) =>
        dimensions.flatMap((each, second) =>
          first < second && isOpen[first] && isOpen[second]
            ? [blocks.flatMap((block) => this.#widened(block, each))]
            : [],
        ),
      );
      const skewed = skews.map((skew) => this.#widened(shape, row, skew));
      return [...singles.filter((_, at) => isOpen[at]), ...pairs, ...skewed].flatMap((blocks) =>
        this.#cheapest(blocks),
      );
    };
    return [...found, { block: shape, price: REFINED_PRICE * Math.min(...found.map(({ price }) => price)), refine }];
  }

  #isRuledOut(block: Block): boolean {
    return piecesOf(block).some((piece) => this.#known.get(keyOf(piece)) instanceof Refusal);
  }

  #widened({ inner, sides }: Block, dimension: Dimension, skew = 0): Block[] {
    const { lanes } = new Map(sides).get(dimension) ?? SINGLE;
    const others = sides.filter(([each]) => each !== dimension);
    const room = others.reduce((rest, [, { copies }]) => rest / copies, this.context.options.copies);
    return COPIES.filter((copies) => copies <= Math.min(room, this.context.tripsOf(dimension) / lanes)).map(
      (copies) => ({
        inner,
        sides: [...others, [dimension, { copies, lanes, skew }]],
      }),
    );
  }

  /** Of blocks that are all legal or all not. */
  #cheapest(blocks: readonly Block[]): Candidate[] {
    const isWanted = ({ inner, sides }: Block): boolean =>
      !this.context.options.force || sides.some(([each]) => each !== inner);
    const priced = blocks
      .filter(isWanted)
      .map((block) => ({ block, price: guess(this.#blockingOf(block), this.context) }));
    return priced.sort((a, b) => a.price - b.price).slice(0, 1);
  }
}
