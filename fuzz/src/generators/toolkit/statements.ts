// Loop bodies. Each is planned once, as a closure, and can then be written out for any number of copies.
import { operators, type Value, type Variable } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code, Linear } from "./code.js";
import { combiners, constant, convert, isLess } from "./elements.js";
import type { DataType } from "./scaffold.js";

/** Where one copy of a body is being written. */
export interface Site {
  /** The index of each loop around it, outermost first. */
  readonly indices: readonly Linear[];
  /** The same as `i64`, if the loops count in those. */
  readonly wideIndices?: readonly Value[];
  readonly streams: readonly Linear[];
  readonly copy: number;
}

export type Expression = (site: Site) => Value;
export type StatementWriter = (site: Site) => void;

/** An array element. */
export interface Place {
  readonly type: DataType;
  address(site: Site): Linear;
  load(site: Site): Value;
  store(site: Site, value: Value): void;
}

/** What a family lends to the statements that it asks for. */
export interface Vocabulary {
  readonly code: Code;
  /** The type that arithmetic is done in. */
  readonly type: DataType;
  /** An `i32` that no loop changes, and that is sometimes 0. */
  readonly scalar: Value;
  place(random: Random, use: "read" | "write"): Place;
  /** A variable that is set before the loops and looked at after them. */
  carried(random: Random, type: DataType): Variable;
}

export function planExpression(random: Random, words: Vocabulary, depth = 2): Expression {
  const { code, type } = words;
  if (depth === 0 || !random.chance(0.55)) return planLeaf(random.part("left"), words, true);
  const op = random.pick(combiners[type]);
  const swapsSome = random.chance(0.15) && operators[op].commutative;
  const left = planExpression(random.part("left"), words, depth - 1);
  const right = random.chance(0.25)
    ? planExpression(random.part("right"), words, depth - 1)
    : planLeaf(random.part("right"), words, false);
  return (site) => {
    const args = [left(site), right(site)];
    return code.op(op, swapsSome && site.copy % 2 === 1 ? args.reverse() : args);
  };
}

function planLeaf(random: Random, words: Vocabulary, prefersLoad: boolean): Expression {
  const { code, type } = words;
  const kind = random.weighted([
    [2, "index"],
    [prefersLoad ? 0 : 3, "constant"],
    [prefersLoad ? 0 : 2, "scalar"],
    [prefersLoad ? 20 : 5, "load"],
  ]);
  switch (kind) {
    case "index": {
      const level = random.int(0, 3);
      return ({ indices }) => convert(code, code.sum(indices[level % indices.length]), type);
    }
    case "constant": {
      const number = random.pick([1, 3, 7, 2, -1, 255, 16777619]);
      return () => constant(code, type, number);
    }
    case "scalar":
      return () => convert(code, words.scalar, type);
    case "load": {
      const place = words.place(random, "read");
      return (site) => convert(code, place.load(site), type);
    }
  }
}

type Planner = (random: Random, words: Vocabulary) => StatementWriter;

export const assign: Planner = (random, words) => {
  const [place, value] = [words.place(random.part("to"), "write"), planExpression(random.part("value"), words)];
  return (site) => place.store(site, convert(words.code, value(site), place.type));
};

const update: Planner = (random, words) => {
  const { code } = words;
  const [place, value] = [words.place(random.part("to"), "write"), planExpression(random.part("value"), words, 1)];
  const op = random.pick(combiners[place.type]);
  return (site) => place.store(site, code.apply(op, place.load(site), convert(code, value(site), place.type)));
};

/** Folds values into a variable: a sum, a minimum, or a recurrence whose order matters, such as a hash. */
export function planFold(random: Random, words: Vocabulary, variable: Variable): StatementWriter {
  const { code, type } = words;
  const value = planExpression(random.part("value"), words, 1);
  const kind = random.weighted([
    [8, "sum"],
    [4, "other"],
    [2, "hash"],
    [1, "least"],
  ]);
  const op = kind === "sum" ? combiners[type][0] : random.pick(combiners[type]);
  const isMagnitude = kind === "least" && random.chance(0.5);
  return (site) => {
    const [term, old] = [value(site), code.get(variable)];
    const next = isMagnitude && (type === "f32" || type === "f64") ? code.apply(`${type}.abs`, term) : term;
    const folded =
      kind === "least" ? code.apply("select", next, old, isLess(code, next, old)) : code.apply(op, old, next);
    code.set(variable, kind === "hash" ? code.apply(combiners[type][1], folded, constant(code, type, 31)) : folded);
  };
}

const reduce: Planner = (random, words) => planFold(random, words, words.carried(random.part("total"), words.type));

const conditional: Planner = (random, words) => {
  const { code } = words;
  const [a, b] = [planLeaf(random.part("a"), words, true), planLeaf(random.part("b"), words, false)];
  const arms = random.list("arms", 1, 2, (arm) => arm.pick([assign, update, reduce])(arm, words));
  return (site) => code.when(isLess(code, a(site), b(site)), () => arms[0](site), arms[1] && (() => arms[1](site)));
};

const pureCall: Planner = (random, words) => {
  const { code, type } = words;
  const [place, value] = [words.place(random.part("to"), "write"), planExpression(random.part("value"), words, 1)];
  const square = code.scaffold.define("square", { params: [type], results: [type] }, (callee) => {
    callee.return([callee.apply(combiners[type][1], callee.params[0], callee.params[0])]);
  });
  return (site) => place.store(site, convert(code, code.call(square, [value(site)])[0], place.type));
};

/** A statement of the kinds that loop passes are made for. */
export function planStatement(random: Random, words: Vocabulary): StatementWriter {
  const planner = random.weighted([
    [10, assign],
    [7, update],
    [5, reduce],
    [3, conditional],
    [1, pureCall],
  ]);
  return planner(random, words);
}
