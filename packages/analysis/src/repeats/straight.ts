// The search for straight-line repeats: where copies could begin, and how long a copy could be.
import { dominators, type Func, type Instruction, type Operator, reversePostorder } from "@reknit/ir-core";
import { OutOfBudget, type SearchBudget } from "../budget.js";
import { Machine } from "./execution.js";
import { type Chain, chainsIn, loopsForChain } from "./expression-run.js";
import { furthest, type RefusalCode, type RepeatRefusal, refusal } from "./refusals.js";
import { Run } from "./run.js";
import { type Segment, type Segmentation, segmentation } from "./segments.js";
import { followsOnly, matchShape, type Shape, shapeOfPair } from "./shape.js";
import type { Repeat } from "./template.js";

/** The operations that addresses and counters are made of, which differ from copy to copy. */
const INDEXING: ReadonlySet<string> = new Set(["add", "sub", "mul", "shl", "or", "eqz"]);
/** How many later anchors of the same kind are tried as the start of the second copy, and how far away. */
const MAX_TWINS = 48;
const MAX_DISTANCE = 1024;
/** Each further twin makes longer copies of the same code, which cost more to refuse and are rarely any better. */
const MAX_FAILURES = 6;
/** The instructions after the first copy below which a loop cannot pay. */
const MIN_REPEATED = 8;
const MIN_SECOND_COPY = 14;
/** In instructions: no copy begins with a longer segment that ends in a mere jump. */
const MAX_BEFORE_JUMP = 1024;
/** How many anchors before new code a repeat that takes it in may begin. */
const NEAR = 32;

/** A place where repeated code might begin. */
export interface RepeatSite {
  /** It is removed if a repeat has taken the place in. */
  readonly start: Instruction;
  /**
   * The loops that could replace code here, which overlap; or why there is none, if there is something that looks
   * repeated. It may be called after edits elsewhere.
   */
  examine(): Repeat[] | RepeatRefusal;
}

/**
 * The sites of a function in the order of its code. `rollUp` in `@reknit/transform` makes the loop for a repeat. A
 * second search can keep to the sites near instructions with ids from `firstNew` up. Copies that `mayPay` rejects are
 * refused before any proof.
 */
export function findRepeatSites(
  fn: Func,
  budget: SearchBudget,
  firstNew = 0,
  mayPay: MayPay = () => true,
): RepeatSite[] {
  const code = fn.get(segmentation);
  const search = new StraightSearch(fn, budget, mayPay);
  const sites: RepeatSite[] = [];
  const add = (start: Instruction, look: () => Repeat[] | RefusalCode): void => {
    sites.push({ start, examine: () => within(() => (start.isRemoved ? [] : look())) });
  };
  const chains: Chain[] = [];
  const waiting: [Instruction, number][] = [];
  for (const block of fn.get(reversePostorder)) {
    for (let at = block.first; at !== undefined; ) {
      const segment = code.around(at);
      const position = search.add(segment);
      if (position !== undefined) waiting.push([segment.anchor, position]);
      if (segment.anchor.id >= firstNew || segment.body.some(({ id }) => id >= firstNew)) {
        for (const [anchor, own] of waiting.splice(0).slice(-NEAR)) add(anchor, () => search.at(own));
        for (const chain of chainsIn(segment)) chains.push(chain);
      }
      at = segment.anchor.next;
    }
  }
  // Chains come last, so that the copies of a larger repeat are still alike when it is examined.
  for (const chain of chains)
    add(chain.root, () =>
      loopsForChain(new Machine(fn, chain.root, budget, fn.get(segmentation).around(chain.root).start), chain),
    );
  return sites;
}

function within(look: () => Repeat[] | RefusalCode): Repeat[] | RepeatRefusal {
  try {
    const found = look();
    return typeof found === "string" ? refusal(found) : found;
  } catch (error) {
    if (error instanceof OutOfBudget) return refusal("search-budget");
    throw error;
  }
}

/** Gets a copy's instructions, constants and jumps aside, and how many of them a loop is likely to keep. */
type MayPay = (work: number, kept: number) => boolean;

function workIn(segments: readonly Segment[]): Parameters<MayPay> {
  let [work, kept] = [0, 0];
  for (const { body, anchor } of segments) {
    for (const { op, args, results } of [...body, anchor]) {
      if (args.length === 0) continue;
      work++;
      const isIdle = results[0]?.useCount === 0 || args.every(({ instruction }) => instruction?.isConstant);
      if (!op.pure || !isIdle) kept++;
    }
  }
  return [work, kept];
}

function isIndexing({ isInteger, category, operation }: Operator): boolean {
  return isInteger && (category === "comparison" || INDEXING.has(operation));
}

class StraightSearch {
  readonly #anchors: Instruction[] = [];
  /** By position: that of the next anchor with the same token. */
  readonly #twins: number[] = [];
  readonly #latest = new Map<string, number>();
  /** The lengths of the copies that an anchor is known to be in the midst of. Beginning there would find no more. */
  readonly #passed = new Map<Instruction, number[]>();
  readonly #prints = new WeakMap<Segment, number>();

  constructor(
    private readonly fn: Func,
    private readonly budget: SearchBudget,
    private readonly mayPay: MayPay,
  ) {}

  add({ anchor, body, token }: Segment): number | undefined {
    // The pieces of a giant expression look like copies of each other, but its chains are the better way in.
    if (token === undefined || (anchor.op.name === "br" && body.length > MAX_BEFORE_JUMP)) return undefined;
    const position = this.#anchors.push(anchor) - 1;
    const previous = this.#latest.get(token);
    if (previous !== undefined) this.#twins[previous] = position;
    this.#twins[position] = Infinity;
    this.#latest.set(token, position);
    return position;
  }

  at(position: number): Repeat[] | RefusalCode {
    const { fn, budget } = this;
    const code = fn.get(segmentation);
    const start = this.#anchors[position];
    const found: Repeat[] = [];
    let obstacle: RefusalCode | undefined;
    /** How many anchors a loop without tables takes in. Longer copies within those are just several of its own. */
    let explained = 0;
    let failures = 0;
    let twin = this.#twins[position];
    for (let tries = 0; twin <= position + MAX_DISTANCE && tries < MAX_TWINS; tries++, twin = this.#twins[twin]) {
      budget.spend(1);
      const second = this.#anchors[twin];
      if (second.isRemoved || !fn.get(dominators).dominates(start.block, second.block)) continue;
      const shape = shapeOfPair(code, code.around(start), code.around(second), budget);
      const length = shape?.segments.length ?? 0;
      if (shape === undefined || 2 * length <= explained || this.#passed.get(start)?.includes(length)) continue;
      const copies = this.#alikeCopies(code, shape);
      if (copies === undefined) continue;
      if (!copies.slice(1).some((copy) => this.mayPay(...workIn(copy.slice(0, length))))) {
        explained = Math.max(explained, copies.length * length);
        this.#markPassed(copies, length);
        if (copies.length > 3) obstacle = "too-slow";
        continue;
      }
      const run = new Run(new Machine(fn, start, budget, shape.segments[0].start), shape);
      const loose = run.longest(true);
      const strict = typeof loose !== "string" && loose.traits.has("table") ? run.longest(false) : loose;
      for (const result of new Set([strict, loose])) if (typeof result !== "string") found.push(result);
      if (typeof strict !== "string") explained = Math.max(explained, strict.copies * length);
      if (typeof loose !== "string") this.#markPassed(copies.slice(2, loose.copies - 2), length);
      else if (copies.length > 2) obstacle = furthest(obstacle ?? loose, loose);
      if (typeof loose === "string" && ++failures === MAX_FAILURES) break;
    }
    return found.length > 0 || obstacle === undefined ? found : obstacle;
  }

  /** The copies from the shape's own on that use much the same operators, if there is enough of them. */
  #alikeCopies(code: Segmentation, shape: Shape): Segment[][] | undefined {
    const { length } = shape.segments;
    const copies: Segment[][] = [];
    let repeated = 0;
    for (
      let first = shape.segments[0];
      copies.length < MAX_TWINS && (copies.length === 0 || followsOnly(shape, first));
    ) {
      const segments = matchShape(code, shape, first, this.budget);
      if (segments === undefined) break;
      const [previous] = copies.slice(-1);
      const unlike = previous?.filter(
        (segment, index) => index < length && this.#print(segment) !== this.#print(segments[index]),
      );
      // The first copy's first segment also holds whatever came before it.
      if (unlike !== undefined && unlike.length > (length >> 2) + Number(copies.length === 1)) break;
      if (previous !== undefined) for (const { body } of segments.slice(0, length)) repeated += body.length + 2;
      copies.push(segments);
      first = segments[length];
    }
    return repeated >= (copies.length === 2 ? MIN_SECOND_COPY : MIN_REPEATED) ? copies : undefined;
  }

  /** The same for segments with the same loads and operators, in any order, other than those that make addresses. */
  #print(segment: Segment): number {
    let print = this.#prints.get(segment);
    if (print !== undefined) return print;
    print = 0;
    for (const { op } of segment.body) if (op.category !== "constant" && !isIndexing(op)) print += (op.id + 1) ** 3;
    this.#prints.set(segment, print);
    return print;
  }

  #markPassed(copies: readonly Segment[][], length: number): void {
    for (const { anchor } of copies.flat()) this.#passed.set(anchor, [...(this.#passed.get(anchor) ?? []), length]);
  }
}
