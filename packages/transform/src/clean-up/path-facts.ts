// What holds at the place that a walk down the dominator tree has reached: the ranges of integers, how pairs of them
// are ordered, and which addresses are in bounds. Each fact is forgotten when the walk leaves the block that taught it.
import { isAlwaysInBounds, Numbering, Orderings, Range, resultRange, unusedTop } from "@reknit/analysis";
import type { Block, Edge, Instruction, MemoryHandle, Module, Value } from "@reknit/ir-core";

/** How many of a number's latest facts are searched, and how many parts of a condition are looked into. */
const MAX_FACTS = 8;
const MAX_PARTS = 8;

interface Relation {
  readonly other: number;
  readonly orderings: number;
  readonly next: Relation | undefined;
}

/** The address at `from` bytes past a base, plus any amount below `to - from`, is in the memory. */
interface Extent {
  readonly memory: MemoryHandle;
  readonly from: number;
  readonly to: number;
  readonly block: Block;
  readonly next: Extent | undefined;
}

export class PathFacts {
  /** Each by value number. */
  readonly #ranges: (Range | undefined)[] = [];
  readonly #relations: (Relation | undefined)[] = [];
  readonly #extents: (Extent | undefined)[] = [];
  /** Triples of a table, a number and what was there before. */
  readonly #log: unknown[] = [];

  constructor(
    private readonly module: Module,
    private readonly numbering: Numbering,
  ) {}

  /** A point for `forgetSince`. */
  get mark(): number {
    return this.#log.length;
  }

  forgetSince(mark: number): void {
    const log = this.#log;
    while (log.length > mark) {
      const [before, number] = [log.pop(), log.pop() as number];
      (log.pop() as unknown[])[number] = before;
    }
  }

  #set<Fact>(table: (Fact | undefined)[], number: number, fact: Fact): void {
    while (table.length <= number) table.push(undefined);
    this.#log.push(table, number, table[number]);
    table[number] = fact;
  }

  /** Only integers have one. */
  rangeOf(value: Value): Range | undefined {
    const all = value.type === "i32" ? Range.i32 : value.type === "i64" ? Range.i64 : undefined;
    if (all === undefined) return undefined;
    const number = this.numbering.of(value);
    return this.numbering.constantRanges[number] ?? at(this.#ranges, number) ?? all;
  }

  narrow(value: Value, range: Range): Range {
    const known = this.rangeOf(value) as Range;
    const narrowed = known.intersect(range);
    if (narrowed !== known) this.#set(this.#ranges, this.numbering.of(value), narrowed);
    return narrowed;
  }

  /** The range of an instruction's result here, if anything is known of it. */
  resultOf({ op, args }: Instruction): Range | undefined {
    const first = args.length > 0 ? this.rangeOf(args[0]) : undefined;
    const second = args.length > 1 ? this.rangeOf(args[1]) : first;
    if (first === undefined || second === undefined) return resultRange(op);
    if (op.category === "select") return first.union(second);
    if (op.category !== "comparison") return resultRange(op, first, second);
    const answer = Orderings.decide(op, Orderings.between(first, second) & this.#orderings(args[0], args[1]));
    return answer === undefined ? BOOLEAN : answer ? TRUE : FALSE;
  }

  #orderings(left: Value, right: Value): number {
    const [a, b] = [this.numbering.of(left), this.numbering.of(right)];
    if (a === b) return Orderings.equal;
    let relation = at(this.#relations, Math.max(a, b));
    for (let left = MAX_FACTS; relation !== undefined && left > 0; relation = relation.next, left--) {
      if (relation.other === Math.min(a, b)) return a > b ? relation.orderings : Orderings.swap(relation.orderings);
    }
    return Orderings.any;
  }

  /** Learns from the branch that this edge was taken. */
  assumeTaken({ instruction: { op, imm, args }, index }: Edge): void {
    if (op.name === "br_if") this.#assume(args[0], index === 0);
    else if (imm.kind === "cases" && imm.cases.length <= 256) {
      const last = imm.cases.lastIndexOf(index);
      const most = last === imm.cases.length - 1 ? Infinity : last;
      if (last >= 0) this.narrow(args[0], Range.i32.unsigned(imm.cases.indexOf(index), most));
    }
  }

  #assume(condition: Value, isTrue: boolean): void {
    const parts: [Value, boolean][] = [[condition, isTrue]];
    for (let next = 0; next < parts.length && next < MAX_PARTS; next++) {
      const [value, truth] = parts[next];
      const { all } = this.rangeOf(value) as Range;
      this.narrow(value, truth ? all.unsigned(1, Infinity) : all.unsigned(0, 0));
      if (value.instruction?.op.isInteger !== true) continue;
      const { op, args } = value.instruction;
      if (op.category === "comparison") this.#relate(args[0], args[1], truth ? Orderings.of(op) : ~Orderings.of(op));
      else if (op.operation === "eqz") parts.push([args[0], !truth]);
      else if (op.operation === "extend_i32") parts.push([args[0], truth]);
      else if (op.operation === (truth ? "and" : "or")) parts.push([args[0], truth], [args[1], truth]);
    }
  }

  #relate(left: Value, right: Value, taught: number): void {
    const orderings = taught & this.#orderings(left, right);
    const [first, second] = [this.rangeOf(left) as Range, this.rangeOf(right) as Range];
    this.narrow(left, Orderings.constrain(first, orderings, second));
    this.narrow(right, Orderings.constrain(second, Orderings.swap(orderings), first));
    const [a, b] = [this.numbering.of(left), this.numbering.of(right)];
    const number = Math.max(a, b);
    this.#set(this.#relations, number, {
      other: Math.min(a, b),
      orderings: a > b ? orderings : Orderings.swap(orderings),
      next: at(this.#relations, number),
    });
  }

  /** Learns from an access that did not trap. Memories never shrink, so this holds from then on. */
  assumeInBounds(memory: MemoryHandle, address: Value, length: number, block: Block): void {
    const number = this.numbering.of(address);
    const [base, start] = [this.numbering.bases[number], this.numbering.displacements[number]];
    const next = at(this.#extents, base);
    const continues = next?.memory === memory && next.from <= start && start < next.to;
    const from = base === Numbering.absolute ? 0 : continues ? next.from : start;
    this.#set(this.#extents, base, { memory, from, to: start + length, block, next });
  }

  /** The earliest block known by whose end, or by this place in it, these bytes are surely in bounds. */
  inBoundsSince(memory: MemoryHandle, address: Value, length: number, entry: Block): Block | undefined {
    const { unsignedMax } = this.rangeOf(address) as Range;
    const isConstant = this.numbering.constantRanges[this.numbering.of(address)] !== undefined;
    if (isConstant && isAlwaysInBounds(memory, unsignedMax + length)) return entry;
    return this.#search(memory, address, length, 0);
  }

  /** Whether adding this amount to an address of this memory cannot wrap. */
  hasRoom(memory: MemoryHandle, address: Value, amount: number): boolean {
    const { unsignedMax, all } = this.rangeOf(address) as Range;
    if (unsignedMax + amount <= Math.min(all.unsignedMax, Number.MAX_SAFE_INTEGER)) return true;
    return this.#search(memory, address, amount + 1, Number(unusedTop(this.module, memory))) !== undefined;
  }

  #search(memory: MemoryHandle, address: Value, length: number, spare: number): Block | undefined {
    const number = this.numbering.of(address);
    const start = this.numbering.displacements[number];
    let extent = at(this.#extents, this.numbering.bases[number]);
    let earliest: Block | undefined;
    for (let left = MAX_FACTS; extent !== undefined && left > 0; extent = extent.next, left--) {
      const isInside = extent.from <= start && start + length <= extent.to + spare;
      if (isInside && extent.memory === memory) earliest = extent.block;
    }
    return earliest;
  }
}

const BOOLEAN = Range.i32.unsigned(0, 1);
const FALSE = Range.i32.unsigned(0, 0);
const TRUE = Range.i32.unsigned(1, 1);

function at<Fact>(table: readonly (Fact | undefined)[], number: number): Fact | undefined {
  return number < table.length ? table[number] : undefined;
}
