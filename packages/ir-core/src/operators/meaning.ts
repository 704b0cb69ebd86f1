// The columns that say what an operator computes. The specification's names are regular (`i64.lt_u` is a type, an
// operation and a signedness), so these are filled in from them here, and nothing else takes a name apart.

/** The scalar type or the vector shape that an operator is named for. */
export type OperatorType =
  "i32" | "i64" | "f32" | "f64" | "v128" | "i8x16" | "i16x8" | "i32x4" | "i64x2" | "f32x4" | "f64x2";

export type Signedness = "signed" | "unsigned";

/** `load` and `store` leave out atomics. A comparison has two operands, which leaves out `eqz`. */
export type OperatorCategory = "constant" | "load" | "store" | "comparison" | "conversion" | "select" | "other";

export interface Meaning {
  /** `i64` for `i64.lt_u`, whose result is an `i32`. Absent for such operators as `call` and `memory.fill`. */
  readonly type: OperatorType | undefined;
  /** Its type is `i32` or `i64`. */
  readonly isInteger: boolean;
  /** Its type is `f32` or `f64`. */
  readonly isFloat: boolean;
  /** What it does to its type: `lt_u`. Without a type, its whole name. */
  readonly mnemonic: string;
  /** The mnemonic without its signedness: `lt`. */
  readonly operation: string;
  readonly signedness: Signedness | undefined;
  readonly category: OperatorCategory;
  /** For an integer operator, the right operand that leaves the left as it is. */
  readonly identity: number | undefined;
  /** For an integer operator, the operand that is also the result, whatever the other is. */
  readonly absorbing: number | undefined;
}

type Lookup<Entry> = Readonly<Record<string, Entry | undefined>>;

const relations: Lookup<{ readonly negated: string; readonly swapped: string }> = {
  eq: { negated: "ne", swapped: "eq" },
  ne: { negated: "eq", swapped: "ne" },
  lt: { negated: "ge", swapped: "gt" },
  gt: { negated: "le", swapped: "lt" },
  le: { negated: "gt", swapped: "ge" },
  ge: { negated: "lt", swapped: "le" },
};

const identities: Lookup<number> = {
  add: 0,
  sub: 0,
  mul: 1,
  div: 1,
  and: -1,
  or: 0,
  xor: 0,
  shl: 0,
  shr: 0,
  rotl: 0,
  rotr: 0,
};

const absorbing: Lookup<number> = { mul: 0, and: 0, or: -1 };

/** Property keys are interned, so they compare with literals by identity, which the pieces of a name would not. */
const intern = (text: string): string => Object.keys({ [text]: 0 })[0];

export function meaningOf(name: string): Meaning {
  const [, type, mnemonic = name] = /^(?!i31)([ifv]\d[\dx]+)\.(.+)$/.exec(name) ?? [];
  const sign = /_([su])(?=_zero$|$)/.exec(mnemonic);
  const operation = intern(sign === null ? mnemonic : mnemonic.replace(/_[su](?=_zero$|$)/, ""));
  const isInteger = type === "i32" || type === "i64";
  return {
    type: type === undefined ? undefined : (intern(type) as OperatorType),
    isInteger,
    isFloat: type === "f32" || type === "f64",
    mnemonic: intern(mnemonic),
    operation,
    signedness: sign === null ? undefined : sign[1] === "s" ? "signed" : "unsigned",
    category: categoryOf(operation),
    identity: isInteger ? identities[operation] : undefined,
    absorbing: isInteger ? absorbing[operation] : undefined,
  };
}

function categoryOf(operation: string): OperatorCategory {
  if (operation === "const") return "constant";
  if (relations[operation] !== undefined) return "comparison";
  if (operation.startsWith("load")) return "load";
  if (operation.startsWith("store")) return "store";
  if (operation.startsWith("select")) return "select";
  return /^(wrap|extend|narrow|convert|promote|demote|reinterpret|trunc_)/.test(operation) ? "conversion" : "other";
}

/** The name of the comparison that gives the opposite answer, or the same one from swapped operands. */
export function relatedName(op: Meaning, how: "negated" | "swapped"): string | undefined {
  const related = relations[op.operation]?.[how];
  // With a NaN, every ordering of floats is false.
  const isOrderOfFloats = op.signedness === undefined && op.operation !== "eq" && op.operation !== "ne";
  if (related === undefined || (how === "negated" && isOrderOfFloats)) return undefined;
  return `${op.type}.${op.mnemonic.replace(op.operation, related)}`;
}

const shapes: Lookup<OperatorType> = { i32: "i32x4", i64: "i64x2", f32: "f32x4", f64: "f64x2" };

/** The vector operators that are not named for the scalar's shape and mnemonic. */
const irregularLanewise: Lookup<string> = {
  "i32.trunc_sat_f32_s": "i32x4.trunc_sat_f32x4_s",
  "i32.trunc_sat_f32_u": "i32x4.trunc_sat_f32x4_u",
  "f32.convert_i32_s": "f32x4.convert_i32x4_s",
  "f32.convert_i32_u": "f32x4.convert_i32x4_u",
};

/** The name that an operator's `lanewise` has, if there is such an operator. */
export function lanewiseName({ type = "v128", mnemonic }: Meaning): string | undefined {
  const shape = shapes[type];
  if (shape === undefined) return undefined;
  const isBitwise = mnemonic === "and" || mnemonic === "or" || mnemonic === "xor";
  return irregularLanewise[`${type}.${mnemonic}`] ?? `${isBitwise ? "v128" : shape}.${mnemonic}`;
}
