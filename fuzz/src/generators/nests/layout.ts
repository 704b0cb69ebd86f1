// Where a nest's accesses go, in a form that gives both the code for an address and, for any arguments, its range.
import type { Random } from "../../random.js";
import { type Checking, checkedPlace, drawChecking, rawPlace } from "../toolkit/arrays.js";
import type { Code, Linear, Term } from "../toolkit/code.js";
import { drawElement, type Element } from "../toolkit/elements.js";
import type { Place, Site } from "../toolkit/statements.js";

export const parameters = ["a", "b", "c", "n", "m", "width", "k"] as const;

export type Parameter = (typeof parameters)[number];

/** A constant or a parameter. */
export type Size = number | Parameter;

/** A product of sizes. */
export type Product = readonly Size[];

export interface ArrayPlan {
  readonly element: Element;
  /** A parameter, or the address of a static array. */
  readonly base: Size;
  /** The loop that subscripts each dimension, the contiguous one first. */
  readonly loops: readonly number[];
  /** The length of a row. Further dimensions are as long. */
  readonly row: Size;
}

/** An index into an array, in elements: the sum of `start`, and of each loop's index times its strides. */
export interface Subscript {
  readonly array: number;
  readonly start: readonly Product[];
  readonly strides: readonly (readonly Product[])[];
}

export interface Access {
  readonly subscript: number;
  readonly byteOffset: number;
  readonly bytes: number;
}

export class Layout {
  readonly arrays: readonly ArrayPlan[];
  readonly subscripts: Subscript[] = [];
  readonly accesses: Access[] = [];
  /** Present if the arrays are a safe language's. */
  readonly checking: Checking | undefined;
  /** Whether loops step through element indices, which each access scales, or through addresses. */
  readonly #isIndexed: boolean;
  readonly #terms = new Map<string, Term>();

  constructor(
    random: Random,
    private readonly code: Code,
    readonly element: Element,
    private readonly depth: number,
    rows: readonly Size[],
  ) {
    this.checking = random.chance(0.14) ? drawChecking(random.part("checking")) : undefined;
    this.#isIndexed = random.chance(0.3) || this.checking !== undefined;
    const isStatic = random.chance(0.12) && this.checking === undefined;
    const row = random.pick(rows);
    const levels = [...Array(depth).keys()];
    this.arrays = random.list("arrays", 1, 3, (choice, index) => {
      // In the worst order unless shuffled: the outermost loop walks the contiguous dimension.
      const order = choice.chance(0.25) ? choice.shuffled(levels) : levels;
      const dropped = choice.chance(index === 0 ? 0.12 : 0.3) ? choice.int(0, depth - 1) : depth;
      return {
        element: choice.chance(0.12) ? drawElement(choice.part("element")) : element,
        base: isStatic ? 2048 + index * choice.pick([16384, 16384, 64]) : parameters[index],
        loops: order.filter((_, position) => position !== dropped),
        row: choice.chance(0.1) ? choice.pick(rows) : row,
      };
    });
  }

  term(size: Size): Term {
    return typeof size === "number" ? size : this.code.params[parameters.indexOf(size)];
  }

  /** An element that code inside the first `levels` loops can name. */
  place(random: Random, use: "read" | "write", levels: number): Place {
    const last = this.arrays.length - 1;
    const isUsual = !random.chance(0.25);
    const array = isUsual ? (use === "write" ? 0 : random.int(Math.min(1, last), last)) : random.int(0, last);
    const { element: declared, base, row } = this.arrays[array];
    const loops = random.chance(0.06) ? random.shuffled(this.arrays[array].loops) : this.arrays[array].loops;
    const isShifted = random.chance(use === "read" ? 0.4 : 0.1);
    const shifts = loops.map(() => (isShifted ? random.pick([0, -1, 1, 0, -1, 1, 2]) : 0));
    const step = random.chance(0.08) ? random.pick<Size>([2, -1, "k", 3]) : 1;
    const pitch = (dimension: number): Product => (dimension === 0 ? [step] : Array<Size>(dimension).fill(row));
    const strides = Array.from({ length: this.depth }, (_, level) =>
      level < levels && loops.includes(level) ? [pitch(loops.indexOf(level))] : [],
    );
    const start = shifts.flatMap((shift, dimension) => (dimension && shift ? [[shift, ...pitch(dimension)]] : []));
    const subscript = this.#intern({ array, start, strides });
    const column = shifts[0] ?? 0;
    if (this.checking) {
      this.accesses.push({ subscript, byteOffset: column * declared.bytes, bytes: declared.bytes });
      const index = ({ streams }: Site): Linear => ({
        ...streams[subscript],
        offset: streams[subscript].offset + column,
      });
      return checkedPlace(this.code, this.checking, declared, this.term(base), index);
    }
    const element = random.chance(0.05) ? drawElement(random.part("element")) : declared;
    const byteOffset = column * declared.bytes + (random.chance(0.03) ? random.int(1, 3) : 0);
    this.accesses.push({ subscript, byteOffset, bytes: element.bytes });
    return rawPlace(this.code, element, ({ streams }) => {
      const { term, offset } = streams[subscript];
      if (!this.#isIndexed) return { term, offset: offset + byteOffset };
      const scaled = this.code.add(this.term(base), this.code.mul(term, declared.bytes));
      return { term: scaled, offset: offset * declared.bytes + byteOffset };
    });
  }

  /** Each subscript's value before any loop. It writes all the invariant arithmetic, so call it ahead of the nest. */
  starts(): Linear[] {
    for (let level = 0; level < this.depth; level++) this.strides(level);
    return this.subscripts.map(({ array, start }) => {
      const base = this.#isIndexed ? 0 : this.term(this.arrays[array].base);
      return { term: this.code.add(base, this.#sum(start, array)), offset: 0 };
    });
  }

  strides(level: number): Term[] {
    return this.subscripts.map(({ array, strides }) => this.#sum(strides[level], array));
  }

  #sum(products: readonly Product[], array: number): Term {
    const { code } = this;
    const unit = this.#isIndexed ? 1 : this.arrays[array].element.bytes;
    const key = `${unit}:${products.join("+")}`;
    const multiply = (product: Product): Term => product.reduce<Term>((a, b) => code.mul(a, this.term(b)), unit);
    const term = this.#terms.get(key) ?? products.map(multiply).reduce((a, b) => code.add(a, b), 0);
    this.#terms.set(key, term);
    return term;
  }

  #intern(subscript: Subscript): number {
    const key = JSON.stringify(subscript);
    const known = this.subscripts.findIndex((other) => JSON.stringify(other) === key);
    return known >= 0 ? known : this.subscripts.push(subscript) - 1;
  }
}
