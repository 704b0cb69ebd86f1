// Tests whose outcome is known for the usual arguments, so that they are biased, and a check can be made to pass.
import type { Value, Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";

export const parameters = ["a", "b", "word", "index", "length", "divisor", "n"] as const;

/** The usual arguments. The words at `a` are usually `word` too. */
export interface Usual {
  readonly word: number;
  readonly index: number;
  readonly length: number;
  readonly divisor: number;
}

/** What tests and statements work on. */
export interface Scope {
  readonly code: Code;
  readonly usual: Usual;
  readonly word: Variable;
  readonly index: Variable;
  readonly total: Variable;
  param(name: (typeof parameters)[number]): Value;
}

/** Writes a test. `holds` says whether it should be true for the usual arguments. */
export type ConditionWriter = (holds: boolean) => Value;

type Planner = (random: Random, scope: Scope) => ConditionWriter;

/** A test of some bits of a word that is usually `usual.word`. */
function planBits(random: Random, { code, usual }: Scope, word: () => Value): ConditionWriter {
  const [form, bit] = [random.pick(["mask", "mask", "shift", "field", "any", "sign"]), random.int(0, 9)];
  const mask = form === "sign" ? 1 << 31 : form === "field" || form === "any" ? 3 << bit : 1 << bit;
  const isSet = (usual.word & mask) !== 0;
  return (holds) => {
    if (form === "sign") return code.apply(holds === isSet ? "i32.lt_s" : "i32.ge_s", word(), 0);
    const bits =
      form === "shift"
        ? code.apply("i32.and", code.apply("i32.shr_u", word(), bit), 1)
        : code.apply("i32.and", word(), mask);
    if (form === "field") return code.apply(holds ? "i32.eq" : "i32.ne", bits, usual.word & mask);
    return holds === isSet ? bits : code.apply("i32.eqz", bits);
  };
}

const bits: Planner = (random, scope) => planBits(random, scope, () => scope.code.get(scope.word));

const loadedBits: Planner = (random, scope) => {
  const offset = 4 * random.int(0, 2);
  return planBits(random, scope, () => scope.code.read("i32.load", { term: scope.param("a"), offset }));
};

const inRange: Planner = (random, { code, index, param }) => {
  const [offset, sign] = [random.pick([0, 1, 2, 3, 7, -1]), random.pick(["u", "u", "s"])];
  const form = random.pick(["below", "below", "above", "at-most"]);
  return (holds) => {
    const [at, length] = [code.add(code.get(index), offset), param("length")];
    if (form === "above") return code.apply(holds ? `i32.gt_${sign}` : `i32.le_${sign}`, length, at);
    if (form === "at-most") return code.apply(holds ? `i32.le_${sign}` : `i32.gt_${sign}`, at, length);
    return code.apply(holds ? `i32.lt_${sign}` : `i32.ge_${sign}`, at, length);
  };
};

const againstConstant: Planner = (random, { code, usual, param }) => {
  const name = random.pick(["index", "length", "divisor"]);
  const [form, gap, sign] = [random.pick(["differs", "below", "above"]), random.int(1, 3), random.pick(["s", "u"])];
  return (holds) => {
    if (form === "below")
      return code.apply(holds ? `i32.lt_${sign}` : `i32.ge_${sign}`, param(name), usual[name] + gap);
    if (form === "above") return code.apply(holds ? "i32.gt_s" : "i32.le_s", param(name), usual[name] - gap);
    return code.apply(holds ? "i32.ne" : "i32.eq", param(name), usual[name] + gap);
  };
};

/** A test of a value that takes work to get, and that is usually positive. */
function positive(compute: (scope: Scope) => Value): Planner {
  return (_random, scope) => (holds) => scope.code.apply(holds ? "i32.gt_s" : "i32.le_s", compute(scope), 0);
}

const asFloat = ({ code, param }: Scope): Value => code.apply("f32.convert_i32_s", param("divisor"));

/** An unordered operand makes both this test and its seeming opposite false. */
const floatTest: Planner = (_random, scope) => (holds) => {
  const { code } = scope;
  return code.apply(holds ? "f32.gt" : "f32.le", code.apply("f32.div", asFloat(scope), asFloat(scope)), code.f32(0));
};

const wideBits: Planner = (random, { code, usual, word }) => {
  const bit = random.int(0, 9);
  return (holds) => {
    const wide = code.apply("i64.shl", code.apply("i64.extend_i32_u", code.get(word)), code.i64(28));
    const masked = code.apply("i64.and", wide, code.i64(1n << BigInt(28 + bit)));
    return code.apply(holds === ((usual.word >> bit) % 2 !== 0) ? "i64.ne" : "i64.eq", masked, code.i64(0));
  };
};

const ofGlobal = positive(({ code }) =>
  code.value(code.sub(1, code.op("global.get", [], code.scaffold.global("i32")))),
);

/** Tests that must stay where they are: they can trap, have an effect, or read what the code between them writes. */
const pinned: readonly Planner[] = [
  positive(({ code, param }) => code.apply("i32.div_u", 1000, param("divisor"))),
  positive((scope) => scope.code.apply("i32.trunc_f32_u", asFloat(scope))),
  positive(({ code, param }) => code.apply("i32.or", code.read("i32.load8_u", { term: param("b"), offset: 8 }), 1)),
  ofGlobal,
  positive(({ code, index }) => code.call(code.scaffold.host(), [code.get(index)])[0]),
  positive(({ code, total }) => code.apply("i32.and", code.get(total), 0x1d)),
];

export type Theme = "bits" | "ranges" | "fields" | "mixed";

/** `theme` makes most tests of one function alike, as they are in real code. */
export function planCondition(random: Random, scope: Scope, theme: Theme): ConditionWriter {
  const planner = random.weighted<Planner>([
    [theme === "bits" ? 40 : 5, bits],
    [theme === "ranges" ? 40 : 5, inRange],
    [3, againstConstant],
    [theme === "fields" ? 60 : 3, loadedBits],
    [theme === "fields" ? 25 : 0, ofGlobal],
    [1, floatTest],
    [1, wideBits],
    [5, (choice, within) => choice.pick(pinned)(choice, within)],
  ]);
  return planner(random, scope);
}
