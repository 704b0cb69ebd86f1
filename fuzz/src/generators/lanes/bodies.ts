// The statements of one trip.
import type { NumberType, OperatorName, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { CarriedVariables } from "../toolkit/carried.js";
import { planHazard } from "../toolkit/hazards.js";
import type { Arrays, LaneSite } from "./arrays.js";
import type { Exits } from "./exits.js";
import { drawOrder, type Lane, planPreference } from "./operands.js";
import { isFloat, Values } from "./values.js";

export type LaneStatementWriter = (site: LaneSite) => void;

type Planner = (random: Random, values: Values, carried: CarriedVariables) => LaneStatementWriter;

/** Like stores to the members of a group: to all, or with a gap. `wrap` may add to the value that each gets. */
function planStores(
  random: Random,
  values: Values,
  wrap?: (value: Lane, type: NumberType) => Lane,
): LaneStatementWriter {
  const { arrays, code } = values;
  const array = arrays.pick(random, "write");
  const { element, group } = arrays.walks[array];
  const { type } = element;
  const place = arrays.place(random.part("to"), array, "write");
  const planValue = (choice: Random): Lane => {
    const value = values.plan(choice, type, element);
    if (wrap) return wrap(value, type);
    if (!choice.chance(0.2)) return value;
    const op = `${type}.${choice.pick(isFloat(type) ? ["add", "mul"] : ["add", "xor", "sub"])}` as OperatorName;
    return (site) => code.apply(op, place.load(site), value(site));
  };
  const usual = planValue(random.part("value"));
  const odd = group > 1 && random.chance(0.2) ? planValue(random.part("odd")) : usual;
  const gap = group > 1 && random.chance(0.25) ? random.int(0, group - 1) : undefined;
  const inOrder = [...Array(group).keys()].filter((member) => member !== gap);
  const members = random.chance(0.15) ? random.shuffled(inOrder) : inOrder;
  const loadsFirst = random.chance(0.5);
  return (site) => {
    const stores = members.map((member) => {
      const own = { ...site, member };
      const compute = (): Value => (member === group - 1 ? odd : usual)(own);
      const early = loadsFirst ? compute() : undefined;
      return (): void => place.store(own, early ?? compute());
    });
    for (const store of stores) store();
  };
}

const stores: Planner = (random, values) => planStores(random, values);

const conditional: Planner = (random, values, carried) => {
  const test = values.condition(random.part("condition"));
  const arms = random.list("arms", 1, 2, (arm) =>
    arm.weighted([
      [8, stores],
      [2, reduction],
      [0.5, lastValue],
      [0.7, conditional],
    ])(arm, values, carried),
  );
  return (site) => values.code.when(test(site), () => arms[0](site), arms[1] && (() => arms[1](site)));
};

/** One member of each group is treated differently near an end of the array. */
const border: Planner = (random, values, carried) => {
  const { code, arrays } = values;
  const array = arrays.walks.reduce((best, { group }, at) => (group > arrays.walks[best].group ? at : best), 0);
  const { element } = arrays.walks[array];
  const place = arrays.place(random.part("place"), array, "write");
  const [test, limit] = [random.pick(["i32.lt_s", "i32.lt_s", "i32.ge_s", "i32.ne"] as const), random.pick([10, 1, 3])];
  const total = random.chance(0.4) ? carried.get(random.part("total"), element.type) : undefined;
  const [near, far] = ["near", "far"].map((name): LaneStatementWriter => {
    const value = values.uniform(random.part(name), element.type);
    if (total === undefined) return (site) => place.store(site, value(site));
    return (site) => {
      const product = code.apply(`${element.type}.mul`, place.load(site), value(site));
      code.set(total, code.apply(`${element.type}.add`, code.get(total), product));
    };
  });
  return (site) =>
    code.when(
      code.apply(test, code.sum(site.indices[0]), limit),
      () => near(site),
      () => far(site),
    );
};

/** What a reduction takes in: any value, a product, or whether a condition holds. */
function planTerm(random: Random, values: Values, type: NumberType): Lane {
  const { code, arrays } = values;
  const kind = random.pick(["any", "load", "product", "any", "count"]);
  if (kind === "count") {
    const test = values.condition(random.part("condition"));
    return values.converted(random, (site) => code.apply("i32.ne", test(site), 0), "i32", type);
  }
  if (kind === "load") return values.load(random.part("value"), type);
  const within = kind === "product" && random.chance(0.5) ? type : arrays.element.type;
  if (kind === "any")
    return values.converted(random, values.plan(random.part("value"), within, arrays.element), within, type);
  const [a, b] = ["a", "b"].map((name) => values.load(random.part(name), within));
  return values.converted(random, (site) => code.apply(`${within}.mul`, a(site), b(site)), within, type);
}

const SIGNALLING_NANS = {
  f32: { kind: "f32", bits: 0x7f800001 },
  f64: { kind: "f64", bits: 0x7ff0000000000001n },
} as const;

const reduction: Planner = (random, values, carried) => {
  const { code, arrays } = values;
  const { type: natural } = arrays.element;
  const type = isFloat(natural) ? (random.chance(0.7) ? natural : "i32") : random.chance(0.15) ? "i64" : natural;
  const [total, term] = [carried.get(random.part("total"), type), planTerm(random.part("term"), values, type)];
  const kind = random.pick(
    isFloat(type)
      ? ["add", "min", "max", "min"]
      : ["add", "add", "add", "min", "max", "xor", "or", "and", "sub", "mul"],
  );
  const isSelect = (kind === "min" || kind === "max") && (!isFloat(type) || random.chance(0.5));
  const suffix = isFloat(type) ? "" : random.pick(["_s", "_u"]);
  const fold = isSelect
    ? planPreference(random, code, drawOrder(random, kind, suffix))
    : (a: Value, b: Value): Value => code.apply(`${type}.${kind}` as OperatorName, a, b);
  // With `sub`, the swapped order is no reduction. Nor is a total that is scaled, though one that is cut short is.
  const isSwapped = random.chance(0.3);
  const afterwards = isFloat(type) || !random.chance(0.12) ? undefined : random.pick(["and", "mul", "and", "shr_u"]);
  const members = random.chance(0.5) ? arrays.walks[arrays.walks.length - 1].group : 1;
  const mask = random.chance(isFloat(type) ? 0.6 : 0.1) ? values.condition(random.part("mask"), 0) : undefined;
  // Arithmetic quiets a signalling NaN, even if it leaves every number as it is.
  if (isFloat(type) && mask && random.chance(0.8)) {
    code.set(total, code.constant(SIGNALLING_NANS[type]));
    carried.showBits(total);
  }
  return (site) => {
    for (let member = 0; member < members; member++) {
      const [old, next] = [code.get(total), term({ ...site, member })];
      const folded = isSwapped ? fold(next, old) : fold(old, next);
      const operand = afterwards === "and" ? 0xff : 3;
      const whole = afterwards
        ? code.apply(`${type}.${afterwards}` as OperatorName, folded, code[type](operand))
        : folded;
      code.set(total, mask ? code.apply("select", whole, old, mask({ ...site, member })) : whole);
    }
  };
};

/** The least or the greatest element, for which it matters which of two zeros comes first. */
const floatExtremum: Planner = (random, values, carried) => {
  const { code, arrays } = values;
  const { type } = arrays.element;
  const wanted = random.pick(["min", "max"]);
  const best = carried.add(code.local(code[type](wanted === "min" ? Infinity : -Infinity), "best"));
  const [next, prefer] = [
    values.load(random.part("value"), type),
    planPreference(random, code, drawOrder(random, wanted, "")),
  ];
  return (site) => code.set(best, prefer(next(site), code.get(best)));
};

/** A value that is only used after the loop. */
const lastValue: Planner = (random, values, carried) => {
  const { element } = values.arrays;
  const [last, value] = [
    carried.get(random.part("last"), element.type),
    values.plan(random.part("value"), element.type, element),
  ];
  return (site) => values.code.set(last, value(site));
};

/** Stores that use a second counter, or what the trip before loaded. */
const recurrence: Planner = (random, values, carried) => {
  const { code } = values;
  const kind = random.pick(["counter", "previous", "previous"]);
  let advance: LaneStatementWriter = () => {};
  const store = planStores(random.part("stores"), values, (value, type) => {
    const variable = carried.get(random.part("variable"), type);
    const { first, scalar } = values.operands(random.part("next"), type, values.arrays.element, 0);
    const next = kind === "previous" ? first() : random.chance(0.5) ? scalar() : (): Value => code[type](37);
    advance = (site) =>
      code.set(variable, kind === "previous" ? next(site) : code.apply(`${type}.add`, code.get(variable), next(site)));
    // Wide work beside it makes for few lanes, which may fill only part of the variable's vector.
    const wide = random.part("wide");
    const own = wide.chance(0.5)
      ? values.converted(wide, values.plan(wide.part("value"), "f64", values.arrays.element), "f64", type)
      : value;
    return (site) => code.apply(`${type}.sub`, own(site), code.get(variable));
  });
  const advancesFirst = kind === "counter" && random.chance(0.3);
  return (site) => {
    for (const statement of advancesFirst ? [advance, store] : [store, advance]) statement(site);
  };
};

/** Stores that use a sum on its way. It is none if it is scaled, negated, or tested before it grows. */
const runningTotal: Planner = (random, values, carried) => {
  const { code, arrays } = values;
  const type = arrays.element.type === "i64" || random.chance(0.1) ? "i64" : "i32";
  const [total, term] = [carried.get(random.part("total"), type), planTerm(random.part("term"), values, type)];
  const [kind, isSwapped] = [random.pick(["add", "add", "sub"] as const), random.chance(0.25)];
  const afterwards = random.pick([...Array(5), "and", "and", "extend8_s", "extend16_s", "mul"]);
  const operand = random.pick([0xff, 0xffff, 0x3ff, 3]);
  const test = random.weighted<Lane | undefined>([
    [6, undefined],
    [3, values.condition(random.part("mask"), 0)],
    [1, () => code.apply(`${type}.lt_s`, code.get(total), code[type](100))],
  ]);
  // A compiler may cut a narrow sum where it is read, and not where it is written.
  const narrowing = random.pick([undefined, undefined, undefined, "extend8_s", "extend16_s"] as const);
  const advance: LaneStatementWriter = (site) => {
    const [old, next] = [narrowing ? code.apply(`${type}.${narrowing}`, code.get(total)) : code.get(total), term(site)];
    const sum = code.apply(`${type}.${kind}`, ...(isSwapped ? [next, old] : [old, next]));
    const args = afterwards?.startsWith("extend") ? [sum] : [sum, code[type](operand)];
    const whole = afterwards ? code.apply(`${type}.${afterwards}` as OperatorName, ...args) : sum;
    code.set(total, test ? code.apply("select", whole, old, test(site)) : whole);
  };
  const store = planStores(random.part("stores"), values, (_, stored) =>
    values.converted(random.part("use"), () => code.get(total), type, stored),
  );
  const steps = random.chance(0.6) ? [advance, store] : [store, advance];
  return (site) => {
    for (const step of steps) step(site);
  };
};

const hazard: Planner = (random, { arrays, code }, carried) =>
  planHazard(random, {
    code,
    type: arrays.element.type,
    scalar: arrays.param("k"),
    place: (choice, use) => arrays.place(choice, arrays.pick(choice, use), use),
    carried: carried.get,
  });

/** `setting` is straight-line code, a search with these exits, or else a plain loop. */
export function planBody(
  random: Random,
  arrays: Arrays,
  carried: CarriedVariables,
  setting: "straight" | Exits | undefined,
): LaneStatementWriter[] {
  const values = new Values(arrays);
  const exits = setting === "straight" ? undefined : setting;
  const loopWeight = setting === "straight" ? 0 : 1;
  const most = random.chance(0.25) ? (exits ? 1 : 3) : exits ? 0 : 1;
  const body = random.list("statements", exits ? 0 : 1, most, (choice) =>
    choice.weighted([
      [20, stores],
      [2 + 6 * loopWeight, reduction],
      [isFloat(arrays.element.type) ? 8 * loopWeight : 0, floatExtremum],
      [0.5 + 4 * loopWeight, conditional],
      [4 * loopWeight, recurrence],
      [4 * loopWeight, runningTotal],
      [loopWeight, lastValue],
      [(arrays.walks.some(({ group }) => group > 1) ? 10 : 1) * loopWeight, border],
    ])(choice, values, carried),
  );
  const insert = (statement: LaneStatementWriter): void => void body.splice(random.int(0, body.length), 0, statement);
  if (random.chance(0.06)) insert(hazard(random.part("hazard"), values, carried));
  for (const exit of exits?.statements ?? []) insert(exit);
  return body;
}
