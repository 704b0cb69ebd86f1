// Rerolling and chr are right only if a term means what the code that made it does. So random code is run both ways.
import { expect, test } from "vitest";
import { seededRandom } from "../../../fuzz/dist/random.js";
import { SearchBudget } from "../dist/budget.js";
import { literal } from "../dist/words/bdd.js";
import { trailingZeros, upperBound } from "../dist/words/integers.js";
import { Solver } from "../dist/words/solver.js";
import { Terms } from "../dist/words/terms.js";
import { VerbatimTerms } from "../dist/words/verbatim.js";

const meanings = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: Math.imul,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  shr_u: (a, b) => a >>> b,
  shr_s: (a, b) => a >> b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt_s: (a, b) => a < b,
  gt_s: (a, b) => a > b,
  ge_u: (a, b) => a >>> 0 >= b >>> 0,
  le_u: (a, b) => a >>> 0 <= b >>> 0,
};
const constants = [0, 1, 2, 3, 4, 7, 8, 12, 15, 30, 31, 255, -1, -2, -4, -16, 0x3ffffffe, 0x7ffffffc, -0x80000000];

function evaluate(term, leaves) {
  if (term.kind === "leaf") return leaves.get(term);
  if (term.kind === "apply") {
    return term.args.map((arg) => evaluate(arg, leaves)).reduce((a, b) => meanings[term.op.name.slice(4)](a, b) | 0);
  }
  const add = (total, { atom, scale }) => (total + Math.imul(evaluate(atom, leaves), Number(scale))) | 0;
  return term.parts.reduce(add, Number(term.constant));
}

/** A chain of operations on two unknowns, mostly with constants, and what it gives for one choice of those. */
function drawCode(index, names, length) {
  const random = seededRandom(3, index);
  const terms = new Terms(new SearchBudget(Infinity), false);
  const leaves = new Map([
    [terms.leaf("i32", 0), (random.pick(constants) + random.int(-2, 2)) | 0],
    [terms.leaf("i32", 0, undefined, 255n), random.int(0, 255)],
  ]);
  let [term, value] = random.pick([...leaves]);
  for (let step = 0; step < length; step++) {
    const [name, constant] = [random.pick(names), random.pick(constants)];
    const [other, operand] = random.chance(0.15)
      ? random.pick([...leaves])
      : [terms.constant("i32", BigInt(constant)), constant];
    [term, value] = [terms.integer(name, term, other), meanings[name](value, operand) | 0];
  }
  return { terms, leaves, term, value };
}

test("a term has the value, the bound and the clear bits of its code", () => {
  const names = ["add", "add", "sub", "mul", "and", "and", "or", "xor", "shl", "shl", "shr_u", "shr_s", "gt_s", "ge_u"];
  const wrong = [];
  for (let index = 0; index < 20_000; index++) {
    const { leaves, term, value } = drawCode(index, names, 2 + (index % 4));
    const unsigned = BigInt(value >>> 0);
    const isAligned = BigInt.asUintN(trailingZeros(term), unsigned) === 0n;
    if (evaluate(term, leaves) !== value || unsigned > upperBound(term) || !isAligned) wrong.push(index);
  }
  expect(wrong).toEqual([]);
});

test("a sum keeps the constant of a part that is a sum itself", () => {
  const terms = new Terms(new SearchBudget(Infinity), false);
  const x = terms.leaf("i32", 0);
  expect(terms.sum("i32", 2n, [{ atom: terms.plus(x, 5n), scale: 1n }])).toBe(terms.plus(x, 7n));
});

test("the solver never rules out what code gives", () => {
  const names = ["add", "sub", "and", "xor", "shl", "eq", "ne", "lt_s", "le_u"];
  for (let index = 0; index < 400; index++) {
    const { terms, leaves, term, value } = drawCode(index, names, 3);
    const solver = new Solver(terms);
    const { bits } = solver;
    const is = (subject, number) => bits.equal(solver.word(subject), literal(BigInt(number), 32));
    const given = [...leaves].reduce((all, [leaf, number]) => bits.and(all, is(leaf, number)), 1);
    expect(bits.and(given, is(term, value)), `case ${index}`).not.toBe(0);
  }
});

test("a verbatim term keeps its operators, and splits as its canonical form does", () => {
  const table = new VerbatimTerms();
  const i = table.leaf({ id: 0, type: "i32" });
  const odd = table.apply("add", table.apply("or", table.apply("shl", i, 2n), 1n), 4n);
  expect(odd.args[0].op.name).toBe("i32.or");
  expect(table.split(odd)).toEqual({ stem: table.split(table.apply("mul", i, 4n)).stem, offset: 5n });
  expect(table.split(table.apply("or", i, 1n)).stem).not.toBe(i);
});
