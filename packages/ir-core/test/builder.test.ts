import { buildFunction, Module, printFunction, refType, verifyFunction } from "@reknit/ir-core";
import fc from "fast-check";
import { expect, test } from "vitest";

const VARIABLES = 3;
const variable = fc.nat(VARIABLES - 1);
const statement = fc.record({ kind: fc.constantFrom("assign", "copy", "observe"), to: variable, from: variable });
const program = fc.array(
  fc.record({ code: fc.array(statement, { maxLength: 3 }), next: fc.tuple(fc.nat(), fc.nat()) }),
  { minLength: 1, maxLength: 14 },
);

function build(code, params = []) {
  const module = new Module();
  return buildFunction(module, module.addFunction({ name: "f", type: { params, results: [] } }), code);
}

/** Each assignment gives a constant of its own, and `i32.eqz` stands for observing a variable. */
function buildProgram(nodes) {
  return build(
    (b) => {
      const variables = Array.from({ length: VARIABLES }, () => b.variable("i32"));
      const blocks = nodes.map(() => b.addBlock());
      b.br(blocks[0]);
      for (const [index, { code, next }] of [...nodes.entries()].reverse()) {
        b.switchTo(blocks[index]);
        for (const [position, { kind, to, from }] of code.entries()) {
          if (kind === "observe") b.op("i32.eqz", [b.get(variables[from])]);
          else b.set(variables[to], kind === "copy" ? b.get(variables[from]) : b.i32(10 * index + position + 1));
        }
        b.brIf(b.params[0], blocks[next[0] % nodes.length], blocks[next[1] % nodes.length]);
      }
    },
    ["i32"],
  );
}

function runProgram(nodes, path) {
  const state = new Array(VARIABLES).fill(0);
  const seen = [];
  let index = 0;
  for (const turn of path) {
    for (const [position, { kind, to, from }] of nodes[index].code.entries()) {
      if (kind === "observe") seen.push(state[from]);
      else state[to] = kind === "copy" ? state[from] : 10 * index + position + 1;
    }
    index = nodes[index].next[turn] % nodes.length;
  }
  return seen;
}

function runFunction(fn, path) {
  const values = new Map();
  const seen = [];
  let block = fn.entry;
  for (const turn of [0, ...path]) {
    for (const { op, imm, args, results } of block.instructions()) {
      if (op.name === "i32.const") values.set(results[0], imm.value);
      if (op.name === "i32.eqz") seen.push(values.get(args[0]));
    }
    const { target, args } = block.outgoing[turn];
    for (const [index, value] of args.map((arg) => values.get(arg)).entries()) values.set(target.params[index], value);
    block = target;
  }
  return seen;
}

test("SSA built from variables gives the same values along every path of any graph", () => {
  fc.assert(
    fc.property(program, fc.array(fc.nat(1), { minLength: 60, maxLength: 60 }), (nodes, path) => {
      const fn = buildProgram(nodes);
      verifyFunction(fn);
      expect(runFunction(fn, path)).toEqual(runProgram(nodes, path));
    }),
    { numRuns: 1500, seed: 1 },
  );
});

test("a block gets parameters only for variables that differ on its edges and are read", () => {
  const fn = build(
    (b) => {
      const [count, fixed, unread] = ["count", "fixed", "unread"].map((name) => b.variable("i32", name));
      const [loop, done] = ["loop", "done"].map((name) => b.addBlock(name));
      b.set(fixed, b.params[0]);
      b.br(loop);
      b.switchTo(loop);
      b.set(count, b.op("i32.add", [b.get(count), b.get(fixed)]));
      b.set(unread, b.get(count));
      b.brIf(b.get(count), loop, done);
      b.switchTo(done);
      b.return();
    },
    ["i32"],
  );
  expect(printFunction(fn)).toBe(`func $f(%fixed: i32) {
b0:
  br loop(0)
loop(%count: i32):
  %count.1 = i32.add %count, %fixed
  br_if %count.1, loop(%count.1), done
done:
  return
}
`);
});

test("a handler sees each variable as it was at the call that threw", () => {
  const fn = build((b) => {
    const step = b.variable("i32");
    const handler = b.addHandler();
    for (const number of [1, 2]) {
      b.set(step, b.i32(number));
      b.call(b.fn.handle, [], [handler]);
    }
    b.return();
    b.switchTo(handler.block);
    b.op("i32.eqz", [b.get(step)]);
    b.rethrow(handler.exception);
  });
  verifyFunction(fn);
  const landing = fn.blocks().at(-1);
  expect(landing.incoming.map((edge) => edge.args[1].instruction.imm.value).sort()).toEqual([1, 2]);
});

test("a ladder of 30,000 joins, whose dominance frontiers are quadratic, is built", () => {
  const fn = build(
    (b) => {
      const last = b.variable("i32");
      const ends = Array.from({ length: 30_000 }, () => b.addBlock());
      for (const [index, end] of ends.entries()) {
        const next = b.addBlock();
        b.set(last, b.i32(index));
        b.brIf(b.params[0], end, next);
        b.switchTo(next);
      }
      for (const end of ends) {
        b.br(end);
        b.switchTo(end);
      }
      b.op("i32.eqz", [b.get(last)]);
      b.return();
    },
    ["i32"],
  );
  verifyFunction(fn);
  expect(fn.blocks().filter((block) => block.params.length === 1)).toHaveLength(30_001);
});

test.each([
  ["an open block", (b) => b.i32(1), "has no terminator"],
  ["an unknown operator", (b) => b.op("i32.plus"), "no operator named i32.plus"],
  ["a missing immediate", (b) => b.op("global.get"), 'takes an immediate of kind "global"'],
  ["a load without a memory", (b) => b.load("i32.load", b.i32(0)), "needs a memory"],
  ["an unset non-null variable", (b) => b.return([b.get(b.variable(refType("func", false)))]), "has no default value"],
])("%s is explained", (_, code, message) => {
  expect(() => build(code)).toThrow(message);
});
