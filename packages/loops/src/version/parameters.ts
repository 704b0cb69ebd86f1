// The parameters of a loop's copy: what it takes from outside, and what the guard works out ahead of it. Conditions and
// byte ranges name only these, which no clean-up can delete.
import { type Atom, type Condition, conditions, Polynomial } from "@reknit/analysis";
import type { Func, Immediate, Instruction, Operator, Value, ValueType } from "@reknit/ir-core";

/** An integer, or else a parameter. */
export type Operand = { readonly type: "i32" | "i64"; readonly polynomial: Polynomial } | Value;

/** Some rows of a table. The parameter `index` stands for each number from `first` to `last`. */
export interface Rows {
  readonly index: Value;
  readonly first: Polynomial;
  readonly last: Polynomial;
}

export interface Operation {
  readonly kind: "operation";
  readonly op: Operator;
  readonly imm: Immediate;
  readonly offset: number | undefined;
  readonly operands: readonly Operand[];
}

export type Definition =
  /** A value of the original function. A parameter of the loop's header means what it is on entry. */
  | { readonly kind: "input"; readonly value: Value }
  | Operation
  /** The least of some numbers, rounded down to a multiple of a power of two. None is below that, or above 2^62. */
  | { readonly kind: "least"; readonly of: readonly Polynomial[]; multiple: number }
  | { readonly kind: "row-index" };

interface Entry {
  readonly definition: Definition;
  /** How many rounds of checks must pass before it may be computed. */
  readonly stage: number;
  /** Set if it differs from row to row. */
  readonly rows: Rows | undefined;
}

export class Parameters {
  /** For a value of the copy from before the loop: the one that it stands for. */
  readonly originals = new Map<Value, Value>();
  readonly #entries = new Map<Value, Entry>();
  readonly #byKey = new Map<string, Value>();

  constructor(readonly fn: Func) {}

  definitionOf(value: Value): Definition | undefined {
    return this.#entries.get(value)?.definition;
  }

  /** Whether a guard can compute it. */
  areKnown(polynomials: readonly Polynomial[]): boolean {
    const isKnown = (leaf: Atom): boolean =>
      leaf.kind === "memory-size" || (leaf.kind === "value" && this.#entries.has(leaf.value));
    return polynomials.every(({ leaves }) => leaves.every(isKnown));
  }

  stageOf(operands: readonly (Operand | Polynomial)[]): number {
    return Math.max(0, ...this.#entriesIn(operands).map(({ stage }) => stage));
  }

  /** The rows on which some of these depend. */
  rowsOf(operands: readonly (Operand | Polynomial)[]): Rows[] {
    return [...new Set(this.#entriesIn(operands).flatMap(({ rows }) => rows ?? []))];
  }

  /** What its definition says of a parameter. */
  factsAbout(value: Value): Condition {
    const definition = this.definitionOf(value);
    if (definition?.kind !== "least") return conditions.always;
    return conditions.all(definition.of.map((limit) => conditions.between(Polynomial.value(value), 1, limit)));
  }

  input(value: Value): Value {
    return this.#add(value.type, { definition: { kind: "input", value }, stage: 0, rows: undefined });
  }

  least(of: readonly Polynomial[]): Value {
    return this.#add("i32", {
      definition: { kind: "least", of, multiple: 1 },
      stage: this.stageOf(of) + 1,
      rows: undefined,
    });
  }

  /** The same `key` gives the same rows. */
  rows(key: string, first: Polynomial, last: Polynomial): Rows {
    const whole = `rows ${key} ${first.key} ${last.key}`;
    const known = this.#byKey.get(whole);
    if (known !== undefined) return this.#entries.get(known)?.rows as Rows;
    const rows = { index: this.fn.addParam(this.fn.entry, "i32"), first, last };
    this.#entries.set(rows.index, { definition: { kind: "row-index" }, stage: 0, rows });
    this.#byKey.set(whole, rows.index);
    return rows;
  }

  /** What an instruction gives for these operands, which name the rows of one table at most. Equal ones are shared. */
  operation(like: Pick<Instruction, "op" | "imm" | "offset">, type: ValueType, operands: readonly Operand[]): Value {
    const { op, imm, offset } = like;
    const key = [
      op.id,
      keyOf(imm),
      ...operands.map((each) => ("polynomial" in each ? each.polynomial.key : `v${each.id}`)),
    ].join(" ");
    let value = this.#byKey.get(key);
    if (value === undefined) {
      const stage = this.stageOf(operands) + Number(op.traps.length > 0);
      const [rows] = this.rowsOf(operands);
      value = this.#add(type, { definition: { kind: "operation", op, imm, offset, operands }, stage, rows });
      this.#byKey.set(key, value);
    }
    return value;
  }

  #add(type: ValueType, entry: Entry): Value {
    const value = this.fn.addParam(this.fn.entry, type);
    this.#entries.set(value, entry);
    return value;
  }

  #entriesIn(operands: readonly (Operand | Polynomial)[]): Entry[] {
    return operands.flatMap((operand) => {
      const polynomial =
        operand instanceof Polynomial ? operand : "polynomial" in operand ? operand.polynomial : undefined;
      const values = polynomial?.leaves.flatMap((leaf) => (leaf.kind === "value" ? [leaf.value] : [])) ?? [
        operand as Value,
      ];
      return values.flatMap((value) => this.#entries.get(value) ?? []);
    });
  }
}

function keyOf(imm: Immediate): string {
  if (imm.kind === "access") return `${imm.memory.index}+${imm.offset}`;
  if ("index" in imm) return `${imm.index}`;
  return JSON.stringify(imm, (_, field) => (typeof field === "bigint" ? `${field}` : field));
}
