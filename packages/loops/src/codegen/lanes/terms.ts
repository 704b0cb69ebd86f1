// A statement as one expression graph, with no branches and no types. A term is an integer that never wraps, and what
// a lane of n bits holds is that integer modulo 2^n. So the same term serves i32 and i64 code in any lanes, and only
// `wrap` says where a width matters. A float is the integer of its bits, and a mask is -1 for true and 0 for false.
// No term traps, and its range holds in every lane, whichever branches that lane takes.
import type { Interval } from "@reknit/analysis";
import type { Instruction, NumberType, Operator } from "@reknit/ir-core";
import { fits, hull, rangeOf } from "./ranges.js";
import { refusal } from "./reasons.js";

export type Shape =
  /** `shr` rounds down. Both shifts have a uniform count, and `popcnt` a natural operand. */
  | { readonly kind: "add" | "sub" | "mul" | "and" | "or" | "xor" | "shl" | "shr" }
  | { readonly kind: "min" | "max" | "abs" | "popcnt" | "lt" | "eq" | "select" }
  | { readonly kind: "wrap"; readonly bits: number; readonly isSigned: boolean }
  | (Opaque & { readonly range: Interval });

/** The terms whose range is given, and not worked out. */
type Opaque =
  | { readonly kind: "constant" }
  /** Its operand, which is known to stay in this range. */
  | { readonly kind: "bounded" }
  | { readonly kind: "input"; readonly index: number }
  /** Unsigned bits, read after `time` groups of stores. The operand of a `lookup` is its address. */
  | { readonly kind: "load" | "lookup"; readonly access: Instruction; readonly time: number }
  /** What the run before gave as this output, plus its operand in this lane and in all before it. */
  | { readonly kind: "total"; readonly output: number }
  /** Only in weave.ts: the first lane of each of these, then the second of each, and so on. */
  | { readonly kind: "woven"; readonly slots: readonly (LaneTerm | undefined)[] }
  /** A vector operator that takes and gives lanes of these widths. */
  | { readonly kind: "vector"; readonly op: Operator; readonly from: number; readonly to: number }
  /** A scalar operator on operands of this type, run lane by lane. */
  | { readonly kind: "scalar"; readonly op: Operator; readonly from: NumberType };

export type LaneTerm = Shape &
  Interval & {
    readonly id: number;
    readonly table: Terms;
    readonly args: readonly LaneTerm[];
    /** The same in every lane. */
    readonly isUniform: boolean;
    readonly depth: number;
    /** The input offset of the instruction that first needed it. */
    readonly offset: number | undefined;
  };

/** Bounds every recursion over terms. */
const MAX_DEPTH = 160;

/** Makes each term once, so that equal terms are the same object. */
export class Terms {
  /** The input offset that new terms get. */
  offset: number | undefined;
  readonly #known = new Map<string, LaneTerm>();

  constant(value: bigint): LaneTerm {
    return this.#intern({ kind: "constant", range: hull(value) }, [], `${value}`, true);
  }

  /** `key` tells it from others of its kind. */
  leaf(shape: Shape, key: string, isUniform: boolean): LaneTerm {
    return this.#intern(shape, [], key, isUniform);
  }

  /** One that differs from lane to lane, even if its operands do not. */
  varying(shape: Shape, args: readonly LaneTerm[], key: string): LaneTerm {
    return this.#intern(shape, args, key, false);
  }

  make(shape: Shape, args: readonly LaneTerm[], key = ""): LaneTerm {
    const isUniform = args.every((arg) => arg.isUniform);
    const term = this.#intern(shape, args, key, isUniform);
    // No lane shows more than 64 bits, and bounds must not grow without end.
    if (!fits(term, 67, true)) return this.make({ kind: "wrap", bits: 64, isSigned: true }, [term], "64 true");
    return term.min === term.max ? this.constant(term.min) : term;
  }

  #intern(shape: Shape, args: readonly LaneTerm[], detail: string, isUniform: boolean): LaneTerm {
    const key = `${shape.kind} ${args.map(({ id }) => id)} ${detail}`;
    let term = this.#known.get(key);
    if (term === undefined) {
      const depth = 1 + Math.max(0, ...args.map((arg) => arg.depth));
      if (depth > MAX_DEPTH) throw refusal("body-too-large");
      const { min, max } = rangeOf(shape, args);
      const own = { min, max, id: this.#known.size, table: this, args, isUniform, depth, offset: this.offset };
      // V8 adds each property that follows a spread the slow way.
      term = Object.assign({}, shape, own);
      this.#known.set(key, term);
    }
    return term;
  }
}

export const isConstant = (term: LaneTerm, value?: bigint): boolean =>
  term.kind === "constant" && (value === undefined || term.min === value);

/** Whether it is the minimum or the maximum of something and a constant. */
export const isLimit = ({ kind, args }: LaneTerm): boolean => (kind === "min" || kind === "max") && isConstant(args[1]);

export const bitsOf = (type: unknown): number => (type === "i64" || type === "f64" ? 64 : 32);

/** These terms and all that they need. */
export function termsUnder(
  roots: readonly LaneTerm[],
  operandsOf = (term: LaneTerm): readonly LaneTerm[] => term.args,
): Set<LaneTerm> {
  const found = new Set(roots);
  for (const term of found) for (const arg of operandsOf(term)) found.add(arg);
  return found;
}
