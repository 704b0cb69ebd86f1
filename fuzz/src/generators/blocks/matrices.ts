// The matrices of a nest, and the places in them that its statements use.
import type { OperatorName, Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code, Int32, Linear } from "../toolkit/code.js";
import type { Element } from "../toolkit/elements.js";

export const ARRAYS = ["a", "b", "c"];
/** How far a subscript may be from its index. */
export const MARGIN = 2;

const TO_INTEGER: Readonly<Record<string, OperatorName | undefined>> = {
  i64: "i32.wrap_i64",
  f32: "i32.trunc_sat_f32_s",
  f64: "i32.trunc_sat_f64_s",
  v128: "i32x4.bitmask",
};

/** The index of the loop at this depth, plus a constant. Without a depth, only the constant. */
export interface Subscript {
  readonly depth?: number;
  readonly shift: number;
}

export interface MatrixElement {
  readonly array: number;
  readonly row: Subscript;
  readonly column: Subscript;
}

export class Matrices {
  /** The sizes that are constants. */
  readonly fixed: Readonly<Partial<Record<"n" | "m" | "width", number>>>;
  /** The indices of the loops that are being written, outermost first. */
  readonly indices: Linear[] = [];

  /** An integer sum through the whole nest, which the function returns. */
  readonly total: Variable;

  /** No loop makes more than `most` trips in a tame call. */
  constructor(
    random: Random,
    readonly code: Code,
    readonly element: Element,
    readonly most: number,
  ) {
    this.total = code.variable("i32", "total");
    code.set(this.total, code.i32(0));
    const size = (): number => random.int(most - 4, most);
    const width = most + 2 * MARGIN - (random.chance(0.15) ? random.int(1, 6) : 0);
    this.fixed = random.weighted([
      [6, {}],
      [2, { n: size(), m: size(), width }],
      [1, { width }],
    ]);
  }

  size(name: "n" | "m" | "width"): Int32 {
    return this.fixed[name] ?? (this.code.params.find((each) => each.name === name) as Value);
  }

  load(reference: MatrixElement): Value {
    return this.code.read(this.element.load, this.#addressOf(reference));
  }

  store(reference: MatrixElement, value: Value, op = this.element.store): void {
    this.code.write(op, this.#addressOf(reference), value);
  }

  /** With a `factor` other than 1, the total is a hash. */
  addToTotal(value: Value, factor: number): void {
    const { code, total } = this;
    const toInteger = TO_INTEGER[value.type as string];
    code.set(
      total,
      code.apply("i32.add", code.mul(code.get(total), factor), toInteger ? code.apply(toInteger, value) : value),
    );
  }

  #addressOf({ array, row, column }: MatrixElement): Linear {
    const { code, element } = this;
    const [down, across] = [row, column].map(({ depth, shift }): Linear => {
      const { term, offset } = depth === undefined ? { term: 0, offset: 0 } : this.indices[depth];
      return { term, offset: offset + shift };
    });
    const index = code.add(code.mul(code.add(down.term, down.offset), this.size("width")), across.term);
    return {
      term: code.add(code.params[array], code.mul(index, element.bytes)),
      offset: across.offset * element.bytes,
    };
  }
}
