import { loops } from "@reknit/analysis";
import { type Func, operators, parseModule, signatureOf } from "@reknit/ir-core";
import {
  cleanUp,
  foldConstants,
  numberValues,
  removeDeadCode,
  removeRedundantParams,
  simplifyControlFlow,
} from "@reknit/transform";
import { expect, test } from "vitest";
import { checkOnRandomPrograms, expectSameAfter } from "./random-programs.js";

const namesIn = (fn: Func) =>
  fn
    .blocks()
    .flatMap((block) => block.instructions().map(({ op }) => op.name))
    .filter((name) => !name.endsWith(".const"));

test.each([foldConstants, numberValues, removeDeadCode, simplifyControlFlow, cleanUp])(
  "%o keeps behaviour",
  (stage) => {
    checkOnRandomPrograms((fn, pick) => {
      if (stage === numberValues) fn.before(fn.entry.terminator).op("i32.eqz", [fn.entry.params[pick(2)]]);
      stage(fn);
    });
  },
);

test("in a reducible graph, parameters with one value go", () => {
  checkOnRandomPrograms((fn) => {
    if (fn.get(loops).isIrreducible) return;
    const [first] = fn.entry.params;
    const blocks = fn.blocks().slice(1);
    const added = new Map(blocks.map((block) => [block, fn.addParam(block, "i32")]));
    for (const block of blocks) for (const edge of block.incoming) fn.addArg(edge, added.get(edge.block) ?? first);
    fn.before(blocks[0].terminator).store("i32.store", first, added.get(blocks[0]) ?? first, { offset: 512 });
    const store = blocks[0].terminator.previous;
    expect(removeRedundantParams(fn)).toBe(true);
    expect(store?.args[1] === first).toBe(true);
    if (store !== undefined) fn.remove(store);
  });
});

const samples: Record<string, string[]> = {
  i32: ["0", "1", "-1", "33", "-2147483648", "2147483647"],
  i64: ["0", "1", "-1", "65", "-9223372036854775808", "4294967424"],
  f32: ["0", "-0", "1.5", "-0.1", "inf", "nan:0x1"],
  f64: ["0", "-0", "2.5", "-1e-40", "inf", "nan:0x1"],
};

test("folding gives the interpreter's bits and traps, for constants and for the algebra", () => {
  let folded = 0;
  for (const op of Object.values(operators)) {
    if (op.immediate !== "none" || !/^[if](32|64)\./.test(op.name)) continue;
    const { params, results } = signatureOf(op, { kind: "none" }) ?? expect.unreachable();
    if (results.length > 1) continue;
    const type = params[0] as string;
    const operands = [...samples[type], "%x"];
    const lists = params.length === 1 ? operands : operands.flatMap((a) => operands.map((b) => `${a}, ${b}`));
    for (const list of lists) {
      const text = `export "f" func $f\nfunc $f(%x: ${type}) -> ${results[0]} {\n%y = ${op.name} ${list}\nreturn %y\n}`;
      const fn = expectSameAfter(() => parseModule(text), foldConstants, list.includes("%x") ? [[0], [-7]] : [[0]]);
      if (!namesIn(fn).includes(op.name)) folded++;
    }
  }
  expect(folded).toBeGreaterThan(2500);
});

test.each([
  ["a sum of constants", "%a = i32.add %x, 4\n%b = i32.add 5, %a\nreturn %b", ["i32.add", "return"]],
  ["a negated comparison", "%a = i32.lt_u %x, 4\n%b = i32.eqz %a\nreturn %b", ["i32.ge_u", "return"]],
  ["a repeat", "%a = i32.mul %x, 3\n%b = i32.mul 3, %x\n%c = i32.sub %a, %b\nreturn %c", ["return"]],
  ["an unused load", "%a = i32.load %x\n%b = i32.load 8\nreturn 0", ["i32.load", "return"]],
  ["an unused division", "%a = i32.div_u 1, %x\n%b = i32.mul %a, 0\nreturn %b", ["i32.div_u", "return"]],
  ["a table with a constant index", "br_table -1, a, b\na:\nunreachable\nb:\nreturn 2", ["return"]],
  ["an empty diamond", "br_if %x, a, b\na:\nbr c\nb:\nbr c\nc:\nreturn 2", ["return"]],
  [
    "a dead counter",
    "br a(0)\na(%i: i32):\n%j = i32.add %i, 1\nbr_if %x, b, a(%j)\nb:\nreturn 1",
    ["br", "br_if", "return"],
  ],
  ["an empty endless loop", "br_if %x, c, a\na:\nbr b\nb:\nbr a\nc:\nreturn 1", ["br_if", "br", "return"]],
])("cleaning up %s", (_, body, expected) => {
  const text = `memory $m 1\nexport "f" func $f\nfunc $f(%x: i32) -> i32 {\n${body}\n}`;
  expect(namesIn(expectSameAfter(() => parseModule(text), cleanUp, [[3], [-1]]))).toEqual(expected);
});

test("a chain of 20,000 blocks becomes one", () => {
  const links = Array.from(
    { length: 20_000 },
    (_, n) => `b${n}(%v${n}: i32):\n%w${n} = i32.add %v${n}, 1\nbr b${n + 1}(%w${n})`,
  );
  const text = `export "f" func $f\nfunc $f(%x: i32) -> i32 {\nbr b0(%x)\n${links.join("\n")}\nb20000(%r: i32):\nreturn %r\n}`;
  expect(namesIn(expectSameAfter(() => parseModule(text), cleanUp, [[3]]))).toEqual(["i32.add", "return"]);
});

test("the stores that take over a dead store's trap take its offset, and the others keep their own", () => {
  const module = parseModule(`rir 1
memory $m 1
func $f(%p: i32, %c: i32) {
entry:
  i32.store %p, 1 @0x10
  br_if %c, left, right
left:
  i32.store %p, 2 @0x20
  i32.store offset=8 %p, 3 @0x28
  return
right:
  i32.store %p, 4 @0x30
  return
}`);
  const fn = module.read(module.functions[0]);
  cleanUp(fn, { memory: true });
  const stores = fn.blocks().flatMap((block) => block.instructions().filter(({ op }) => op.category === "store"));
  expect(stores.map(({ offset }) => offset)).toEqual([0x10, 0x28, 0x10]);
});
