// One counted loop, in each of the ways that compilers spell it.
import type { Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code, Int32, Linear } from "./code.js";

export interface LoopShape {
  /** Tested at the top, at the bottom behind a test for no trips, or at the bottom alone. */
  readonly form: "top" | "guarded" | "bottom";
  /** What the test looks at: the index, a count of its own that runs down, or the first moving pointer. */
  readonly exit: "ne" | "signed" | "unsigned" | "inclusive" | "countdown" | "pointer";
  readonly isDescending: boolean;
  /** Whether streams are strength-reduced to variables, or computed from the index each time. */
  readonly movesPointers: boolean;
  readonly unroll: number;
  /** Where the trips that do not fill an unrolled body go. `by-hand` is two top-tested loops. */
  readonly remainder:
    | "loop-after"
    | "straight-after"
    | "loop-before"
    | "straight-before"
    | "switch"
    | "by-hand"
    | "exits";
  /** Whether pointers are computed afresh from the index between the pieces of an unrolled loop. */
  readonly restartsPointers: boolean;
  /** The bits that the unrolled trip count keeps: fewer for a count known to be positive, or to be a slice's length. */
  readonly countMask: number;
  readonly peelsFirst: boolean;
  /**
   * How a rolled loop ends, where it can: on a flag after two trips, or as Rust's `..=` does in two spellings. With
   * `stops-short`, the second test of that ends the loop a trip early, and with `stops-midway`, at a
   * multiple of 16. The last two go on while the index was 0, whatever
   * the range says, and the very last then sets it to 1.
   */
  readonly ending:
    | "plain"
    | "flag"
    | "selects-last"
    | "adds-test"
    | "stops-short"
    | "stops-midway"
    | "was-zero"
    | "was-zero-then-one";
}

export function drawLoopShape(random: Random, unroll = 1): LoopShape {
  return {
    form: random.weighted([
      [9, "guarded"],
      [2, "bottom"],
      [5, "top"],
    ]),
    exit: random.pick(["ne", "signed", "countdown", "ne", "signed", "unsigned", "inclusive", "pointer"]),
    isDescending: random.chance(0.12),
    movesPointers: random.chance(0.55),
    unroll,
    remainder: random.weighted([
      [6, "loop-after"],
      [4, "straight-after"],
      [2, "loop-before"],
      [2, "straight-before"],
      [2, "by-hand"],
      [1, "exits"],
      [1, "switch"],
    ]),
    restartsPointers: random.chance(0.5),
    countMask: random.pick([-1, -1, -1, 0x7fffffff, 0x7fffffff, 0x1fffffff]),
    peelsFirst: random.chance(0.03),
    ending: random.weighted([
      [16, "plain"],
      [1, "selects-last"],
      [1, "adds-test"],
      [0.5, "stops-short"],
      [8, "flag"],
    ]),
  };
}

/** `start + stride * index`: an address, usually. */
export interface Stream {
  readonly start: Linear;
  readonly stride: Int32;
}

export interface LoopRange {
  /** The index covers `from` up to but not including `to`. */
  readonly from: Int32;
  readonly to: Int32;
  /** Only a loop that is not unrolled takes a step other than 1. */
  readonly step?: Int32;
  /** A second condition for going on, joined to the first with `and`. */
  readonly also?: (index: Value) => Value;
  readonly streams: readonly Stream[];
}

export interface Iteration {
  readonly index: Linear;
  /** The index as the loop holds it, if that is an `i64`. */
  readonly wideIndex?: Value;
  readonly streams: readonly Linear[];
  /** How many times the body has been written out before. */
  readonly copy: number;
}

/** Writes the loop, and returns the variable that holds its index. */
export function countedLoop(code: Code, shape: LoopShape, range: LoopRange, body: (at: Iteration) => void): Variable {
  return new LoopWriter(code, shape, range, body).write();
}

class LoopWriter {
  readonly #index: Variable;
  readonly #step: Int32;
  /** The index's value after the last trip, if the step is 1. */
  readonly #end: Int32;
  readonly #pointers: (Variable | undefined)[];
  #copies = 0;

  constructor(
    private readonly code: Code,
    private readonly shape: LoopShape,
    private readonly range: LoopRange,
    private readonly body: (at: Iteration) => void,
  ) {
    const step = shape.unroll === 1 ? (range.step ?? 1) : 1;
    this.#step = shape.isDescending ? code.sub(0, step) : step;
    const first = shape.isDescending ? code.sub(range.to, 1) : range.from;
    this.#end = shape.isDescending ? code.sub(range.from, 1) : range.to;
    this.#index = code.local(first, "i");
    this.#pointers = range.streams.map(({ stride }) =>
      shape.movesPointers && stride !== 0 ? code.variable("i32", "p") : undefined,
    );
    this.#startPointers(first);
  }

  write(): Variable {
    const { code, shape } = this;
    const { from, to } = this.range;
    const entered = (): void => (shape.unroll === 1 ? this.#rolled() : this.#unrolled());
    const isKnownToRun = typeof from === "number" && typeof to === "number" && from < to;
    if (shape.form === "top" && shape.unroll === 1) this.#topTested();
    else if (shape.form === "bottom" || isKnownToRun) entered();
    else code.when(code.apply(shape.exit === "unsigned" ? "i32.gt_u" : "i32.gt_s", to, from), entered);
    return this.#index;
  }

  #topTested(): void {
    const { goesOn, count } = this.#exitTest(1);
    this.code.whileLoop(goesOn, () => count(this.#run(1)));
  }

  #rolled(): void {
    const { ending } = this.shape;
    const { from, to, also } = this.range;
    const isPlain = (this.#step === 1 || this.#step === -1) && also === undefined;
    if (isPlain && ending === "flag" && this.code.sub(to, from) === 2) this.#twoTrips();
    else if (ending === "was-zero" || ending === "was-zero-then-one") this.#whileZero();
    else if (isPlain && ending !== "plain" && ending !== "flag") this.#inclusiveRange();
    else this.#bottomTested();
  }

  #twoTrips(): void {
    const { code } = this;
    const isFirst = code.local(1, "first");
    const goesOn = (): Value => {
      const test = code.apply("i32.and", code.get(isFirst), 1);
      code.set(isFirst, code.i32(0));
      return test;
    };
    code.doWhile(() => this.#run(1), goesOn);
  }

  #whileZero(): void {
    const { code } = this;
    const tripAndTest = (): Value => {
      const index = code.get(this.#index);
      this.#run(1);
      if (this.shape.ending === "was-zero-then-one") code.set(this.#index, code.i32(1));
      return code.apply("i32.eqz", index);
    };
    code.doWhile(() => {}, tripAndTest);
  }

  #inclusiveRange(): void {
    const { code, shape } = this;
    const last = code.value(code.sub(this.#end, this.#step));
    const limit = shape.ending === "stops-short" ? code.sub(last, this.#step) : last;
    const [header, latch, exit] = [code.addBlock(), code.addBlock(), code.addBlock()];
    code.br(header);
    code.switchTo(header);
    const index = code.get(this.#index);
    this.#run(1);
    const selects = shape.ending === "selects-last" || shape.isDescending;
    const isLast = code.apply(selects ? "i32.eq" : "i32.ge_s", index, last);
    code.brIf(isLast, exit, latch);
    code.switchTo(latch);
    const next = selects
      ? code.apply("select", last, code.get(this.#index), isLast)
      : code.apply("i32.add", index, code.apply("i32.lt_s", index, last));
    code.set(this.#index, next);
    const goesOn =
      shape.ending === "stops-midway"
        ? code.apply("i32.and", next, 15)
        : code.apply(shape.isDescending ? "i32.ge_s" : "i32.le_s", next, limit);
    code.brIf(goesOn, header, exit);
    code.switchTo(exit);
  }

  #bottomTested(): void {
    const { goesOn, count } = this.#exitTest(1);
    const loop = (): void => this.code.doWhile(() => count(this.#run(1)), goesOn);
    if (this.shape.peelsFirst) {
      count(this.#run(1));
      this.code.when(goesOn(), loop);
    } else loop();
  }

  #unrolled(): void {
    const { code } = this;
    const { unroll, remainder } = this.shape;
    const trips = code.sub(this.range.to, this.range.from);
    if (remainder === "by-hand") this.#byHand();
    else if (remainder === "exits") this.#withExits();
    else {
      const [whole, rest] = this.#divide(trips);
      const isStraight = remainder.startsWith("straight") && unroll <= 4;
      const leftOver = (): void => {
        if (remainder === "switch" && typeof rest !== "number") this.#fallThrough(rest);
        else if (isStraight) this.#straight(rest, 0);
        else this.#times(rest, 1, rest);
      };
      const fillsOne = typeof trips === "number" ? whole : code.apply("i32.ge_u", trips, unroll);
      const pieces = [(): void => this.#times(whole, unroll, fillsOne), leftOver];
      if (remainder.endsWith("before")) pieces.reverse();
      pieces[0]();
      if (this.shape.restartsPointers) this.#startPointers(code.get(this.#index));
      pieces[1]();
    }
  }

  /** The trips that fill unrolled bodies, and the others. */
  #divide(trips: Int32): [Int32, Int32] {
    const { code } = this;
    const { unroll, countMask } = this.shape;
    if (typeof trips === "number") return [trips - (trips % unroll), trips % unroll];
    if ((unroll & (unroll - 1)) === 0) {
      const mask = countMask & -unroll;
      return [code.apply("i32.and", trips, mask), code.apply("i32.and", trips, unroll - 1)];
    }
    const rest = code.apply("i32.rem_u", trips, unroll);
    return [code.sub(trips, rest), rest];
  }

  /** Runs `trips` iterations, `copies` at a time, if `isEntered`. */
  #times(trips: Int32, copies: number, isEntered: Int32): void {
    const { code } = this;
    const loop = (): void => {
      const { goesOn, count } = this.#exitTest(copies, trips);
      code.doWhile(() => count(this.#run(copies)), goesOn);
    };
    if (typeof isEntered !== "number") code.when(isEntered, loop);
    else if (isEntered !== 0) loop();
  }

  #straight(rest: Int32, done: number): void {
    if (done === this.shape.unroll - 1 || rest === done) return;
    const next = (): void => {
      this.#run(1);
      this.#straight(rest, done + 1);
    };
    if (typeof rest === "number") next();
    else this.code.when(done === 0 ? rest : this.code.apply("i32.ne", rest, done), next);
  }

  /** A `switch` on the trips that are left, whose cases fall through. */
  #fallThrough(rest: Value): void {
    const { code } = this;
    const cases = Array.from({ length: this.shape.unroll }, () => code.addBlock());
    code.brTable(rest, cases.slice(0, -1), cases[cases.length - 1]);
    for (let left = cases.length - 1; left > 0; left--) {
      code.switchTo(cases[left]);
      this.#run(1);
      code.br(cases[left - 1]);
    }
    code.switchTo(cases[0]);
  }

  #byHand(): void {
    const { code } = this;
    const { unroll, isDescending } = this.shape;
    for (const copies of unroll > 4 ? [unroll, 2, 1] : [unroll, 1]) {
      const last = (): Int32 => code.add(code.get(this.#index), (isDescending ? -1 : 1) * (copies - 1));
      code.whileLoop(
        () => this.#isBefore(last(), this.#end),
        () => this.#run(copies),
      );
    }
  }

  /** Unrolled with the exit test left in each copy. */
  #withExits(): void {
    const { code } = this;
    const { goesOn, count } = this.#exitTest(1);
    const [header, exit] = [code.addBlock(), code.addBlock()];
    code.br(header);
    code.switchTo(header);
    for (let copy = 1; copy <= this.shape.unroll; copy++) {
      count(this.#run(1));
      const next = copy === this.shape.unroll ? header : code.addBlock();
      code.brIf(goesOn(), next, exit);
      code.switchTo(next === header ? exit : next);
    }
  }

  /** The test for another trip, and what each trip must do for it. Without `trips`, it covers the whole range. */
  #exitTest(copies: number, trips?: Int32): { goesOn: () => Value; count: (done: number) => void } {
    const { code, shape, range } = this;
    const index = (): Value => code.get(this.#index);
    const total = trips ?? code.sub(range.to, range.from);
    const end = trips === undefined ? this.#end : code.add(index(), code.mul(trips, this.#step));
    const moving = this.#pointers.findIndex((pointer) => pointer !== undefined);
    const isUnit = this.#step === 1 || this.#step === -1;
    // Only an ordering test stops a loop that steps over its bound or starts beyond it.
    const isExact = isUnit && (shape.form !== "top" || copies > 1);
    let test = (): Value => this.#isBefore(index(), end);
    let left: Variable | undefined;
    if (isExact && shape.exit === "countdown") {
      const counter = code.local(total, "left");
      [left, test] = [counter, (): Value => code.get(counter)];
    } else if (isExact && shape.exit === "pointer" && moving >= 0) {
      const pointer = this.#pointers[moving] as Variable;
      const stop = code.add(code.get(pointer), code.mul(code.mul(total, this.#step), range.streams[moving].stride));
      test = (): Value => code.apply("i32.ne", code.get(pointer), stop);
    } else if (isExact && shape.exit === "ne") test = (): Value => code.apply("i32.ne", index(), end);
    return {
      goesOn: (): Value => (range.also ? code.apply("i32.and", test(), range.also(index())) : test()),
      count: (done: number): void => left && code.set(left, code.value(code.sub(code.get(left), done))),
    };
  }

  #isBefore(index: Int32, end: Int32): Value {
    const { code } = this;
    const { exit, isDescending } = this.shape;
    if (exit === "inclusive") {
      return code.apply(isDescending ? "i32.ge_s" : "i32.le_s", index, code.add(end, isDescending ? 1 : -1));
    }
    if (isDescending) return code.apply("i32.gt_s", index, end);
    return code.apply(exit === "unsigned" ? "i32.lt_u" : "i32.lt_s", index, end);
  }

  #startPointers(index: Int32): void {
    const { code } = this;
    for (const [position, { start, stride }] of this.range.streams.entries()) {
      const pointer = this.#pointers[position];
      if (pointer) code.set(pointer, code.value(code.add(start.term, code.mul(index, stride))));
    }
  }

  /** Writes the body `copies` times, moves the index and the pointers on, and returns `copies`. */
  #run(copies: number): number {
    const { code } = this;
    const { streams } = this.range;
    const index = code.get(this.#index);
    const steps = streams.map(({ stride }) => code.mul(stride, this.#step));
    let at = streams.map(({ start, stride }, position): Linear => {
      const pointer = this.#pointers[position];
      return {
        term: pointer ? code.get(pointer) : code.add(start.term, code.mul(index, stride)),
        offset: start.offset,
      };
    });
    for (let copy = 0; copy < copies; copy++) {
      const offset = this.shape.isDescending ? -copy : copy;
      this.body({ index: { term: index, offset }, streams: at, copy: this.#copies++ });
      at = at.map(({ term, offset }, position) => {
        const step = steps[position];
        return typeof step === "number" ? { term, offset: offset + step } : { term: code.add(term, step), offset };
      });
    }
    for (const [position, pointer] of this.#pointers.entries()) {
      const { term, offset } = at[position];
      if (pointer) code.set(pointer, code.sum({ term, offset: offset - streams[position].start.offset }));
    }
    code.set(this.#index, code.value(code.add(index, code.mul(this.#step, copies))));
    return copies;
  }
}
