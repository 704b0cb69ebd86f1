// Where a nest's accesses go, in a form that gives both the code for an address and, for any arguments, its range.
import type { Random } from "../../random.js";
import { type Checking, checkedPlace, drawChecking, rawPlace } from "../toolkit/arrays.js";
import type { Code, Int32, Linear } from "../toolkit/code.js";
import { drawElement, type Element } from "../toolkit/elements.js";
import type { Place, Site } from "../toolkit/statements.js";
import { sliceAddress, widen, widePlace } from "../toolkit/wide.js";
import type { Idioms } from "./idioms.js";
import type { PlannedLoop } from "./levels.js";
import { drawRowTable, ENTRY_BYTES, type RowElement, type RowTable, rowPlace } from "./rows.js";
import { arrayName, type Product, type Size, termOf } from "./sizes.js";

export interface ArrayPlan {
  readonly element: Element;
  /** A parameter, or the address of a static array. */
  readonly base: Size;
  /** The loop that subscripts each dimension, the contiguous one first. */
  readonly loops: readonly number[];
  /** The length of each of those dimensions. */
  readonly lengths: readonly Size[];
  /** Present if it is an array of rows. Its first loop picks the column, and its last the row. */
  readonly table?: RowTable;
}

/** An index into an array, in elements: the sum of `start`, and of each loop's index times its strides. */
export interface Subscript {
  readonly array: number;
  readonly start: readonly Product[];
  readonly strides: readonly (readonly Product[])[];
}

export interface PlannedAccess {
  readonly subscript: number;
  readonly byteOffset: number;
  readonly bytes: number;
}

function rowLengths(levels: readonly PlannedLoop[]): Size[] {
  if (levels.some(({ iterator }) => iterator !== undefined)) return ["width"];
  const { count } = levels[0];
  return typeof count === "number" ? [16, 16, 12, count] : ["width", count, "width", 16];
}

export class Layout {
  readonly arrays: readonly ArrayPlan[];
  readonly subscripts: Subscript[] = [];
  readonly accesses: PlannedAccess[] = [];
  /** The accesses to arrays of rows. */
  readonly rowReferences: RowElement[] = [];
  /** Present if the arrays are a safe language's. */
  readonly checking: Checking | undefined;
  /** Whether loops step through element indices, which each access scales, or through addresses. */
  readonly #isIndexed: boolean;
  readonly #terms = new Map<string, Int32>();

  constructor(
    random: Random,
    private readonly code: Code,
    readonly element: Element,
    private readonly levels: readonly PlannedLoop[],
    readonly idioms: Idioms,
  ) {
    const depth = levels.length;
    const isChecked = idioms.wide || (random.chance(idioms.rows ? 0.5 : 0.14) && idioms.arrayCount === undefined);
    this.checking = isChecked ? drawChecking(random.part("checking")) : undefined;
    this.#isIndexed = random.chance(0.3) || this.checking !== undefined;
    const isStatic = random.chance(0.12) && this.checking === undefined && !idioms.rows && !idioms.arrayCount;
    const rows = rowLengths(levels);
    const row = random.pick(rows);
    const worst = [...levels.keys()];
    this.arrays = random.list("arrays", idioms.arrayCount ?? 1, idioms.arrayCount ?? 3, (choice, index) => {
      // In the worst order unless shuffled: the outermost loop walks the contiguous dimension.
      const order = this.#isOdd(choice, 0.25) ? choice.shuffled(worst) : worst;
      const dropped = this.#isOdd(choice, index === 0 ? 0.12 : 0.3) ? choice.int(0, depth - 1) : depth;
      const loops = order.filter((_, position) => position !== dropped);
      const own = this.#isOdd(choice, 0.12) ? drawElement(choice.part("element")) : element;
      const base = isStatic ? 2048 + index * choice.pick([16384, 16384, 64]) : arrayName(index);
      const length = choice.chance(0.1) ? choice.pick(rows) : row;
      const hasTable = idioms.rows && loops.length > 1 && !choice.chance(index === 0 ? 0.3 : 0.1);
      return {
        element: own,
        base,
        loops,
        lengths: loops.map((level) => (idioms.deep ? levels[level].count : length)),
        table: hasTable ? drawRowTable(choice.part("table"), this.checking !== undefined, idioms.wide) : undefined,
      };
    });
  }

  term(size: Size): Int32 {
    return termOf(this.code, size);
  }

  /** An element that code inside the first `levels` loops can name. */
  place(random: Random, use: "read" | "write", levels: number): Place {
    const last = this.arrays.length - 1;
    const isUsual = !random.chance(0.25);
    const array = isUsual ? (use === "write" ? 0 : random.int(Math.min(1, last), last)) : random.int(0, last);
    return this.placeIn(random, array, use, levels);
  }

  placeIn(random: Random, array: number, use: "read" | "write", levels: number): Place {
    const { element: declared, base, lengths, table } = this.arrays[array];
    const loops = this.#isOdd(random, 0.06) ? random.shuffled(this.arrays[array].loops) : this.arrays[array].loops;
    const isShifted = this.#isOdd(random, (use === "read" ? 0.4 : 0.1) / (this.idioms.deep ? 4 : 1));
    const shifts = loops.map((level) => (isShifted ? this.#drawShift(random, level, levels) : 0));
    if (table) {
      const [column, row] = [0, loops.length - 1].map((dimension) => ({
        level: loops[dimension] < levels ? loops[dimension] : undefined,
        shift: shifts[dimension],
      }));
      return this.#placeInRow({ array, row, column }, table);
    }
    const step = this.#isOdd(random, 0.08) ? random.pick<Size>([2, -1, "k", 3]) : 1;
    const pitch = (dimension: number): Product => (dimension === 0 ? [step] : lengths.slice(0, dimension));
    const strides = this.levels.map((_, level) =>
      level < levels && loops.includes(level) ? [pitch(loops.indexOf(level))] : [],
    );
    const start = shifts.flatMap((shift, dimension) => (dimension && shift ? [[shift, ...pitch(dimension)]] : []));
    const subscript = this.#intern({ array, start, strides });
    const column = shifts[0] ?? 0;
    if (this.checking) {
      this.accesses.push({ subscript, byteOffset: column * declared.bytes, bytes: declared.bytes });
      if (this.idioms.wide) return this.#slicePlace(this.checking, subscript, column);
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
    for (let level = 0; level < this.levels.length; level++) this.strides(level);
    return this.subscripts.map(({ array, start }) => {
      const base = this.#isIndexed ? 0 : this.term(this.arrays[array].base);
      return { term: this.code.add(base, this.#sum(start, array)), offset: 0 };
    });
  }

  strides(level: number): Int32[] {
    return this.subscripts.map(({ array, strides }) => this.#sum(strides[level], array));
  }

  /** For each subscript that this loop moves by exactly `width` elements, how far one element moves it. */
  rowUnits(level: number): (number | undefined)[] {
    return this.subscripts.map(({ array, strides }) =>
      strides[level].join() === "width" ? this.#unit(array) : undefined,
    );
  }

  #isOdd(random: Random, probability: number): boolean {
    return random.chance(this.idioms.isPlain ? probability / 8 : probability);
  }

  #drawShift(random: Random, level: number, levels: number): number {
    const shift = random.pick([0, -1, 1, 0, -1, 1, 2]);
    // Row -1, or element -1 of a slice, would end every call at once.
    const canGoBelow = !(this.idioms.rows || this.idioms.wide) || (level < levels && this.levels[level].from !== 0);
    return canGoBelow ? shift : Math.abs(shift);
  }

  #placeInRow(reference: RowElement, table: RowTable): Place {
    const { code, checking } = this;
    const { array, row } = reference;
    const { base, element } = this.arrays[array];
    this.rowReferences.push(reference);
    const rows = { table, element, base: this.term(base), checking };
    if (this.#isIndexed || table.hasHeader) return rowPlace(code, rows, reference);
    const strides = this.levels.map((_, level) => (level === row.level ? [[1]] : []));
    return rowPlace(code, rows, reference, this.#intern({ array, start: [], strides }));
  }

  #slicePlace(checking: Checking, subscript: number, column: number): Place {
    const { code } = this;
    const { array, start, strides } = this.subscripts[subscript];
    const { base, element } = this.arrays[array];
    return widePlace(code, element, ({ wideIndices = [] }) => {
      const index = wideIndices.reduce(
        (sum, each, level) => {
          const stride = this.#sum(strides[level], array);
          if (stride === 0) return sum;
          return code.apply("i64.add", stride === 1 ? each : code.apply("i64.mul", each, widen(code, stride)), sum);
        },
        widen(code, code.add(this.#sum(start, array), column)),
      );
      return sliceAddress(code, checking, this.term(base), index, element.bytes);
    });
  }

  #unit(array: number): number {
    const { table, element } = this.arrays[array];
    return this.#isIndexed ? 1 : table ? ENTRY_BYTES[table.entry] : element.bytes;
  }

  #sum(products: readonly Product[], array: number): Int32 {
    const { code } = this;
    const unit = this.#unit(array);
    const key = `${unit}:${products.join("+")}`;
    const multiply = (product: Product): Int32 => product.reduce<Int32>((a, b) => code.mul(a, this.term(b)), unit);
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
