import { countedLoop, drawCount, drawLoopShape, formatSummary, fuzzPass, placeExtents, Scaffold } from "@reknit/fuzz";
import { parseModule } from "@reknit/ir-core";
import { expect, test, vi } from "vitest";
import { Steering } from "../dist/campaign/steering.js";
import { passOn, swapAdd } from "./faulty-passes.js";

const run = (body, arg = 5) => ({
  module: parseModule(
    `memory $m 1\nexport "run" func $f\nfunc $f(%x: i32) -> i32 {\n${body.replaceAll("; ", "\n")}\n}`,
  ),
  calls: [{ name: "run", args: [arg] }],
});
/** Has an `i32.xor` with this probability. */
const xors = (name, share) => ({
  name,
  generate: (random) => run(`%y = i32.${random.chance(share) ? "xor" : "or"} %x, ${random.word()}; return %y`),
});
const swapXor = passOn("swap", "i32.xor", (fn, it) => fn.setArgs(it, it.args.toReversed()));
const fuzz = (generators, cases = 300) => fuzzPass(swapXor, { cases, generators, checks: [] });

test("the mix shifts to the generator that makes a pass fire", async () => {
  const idle = Array.from({ length: 9 }, (_, index) => xors(`idle ${index}`, 0));
  expect((await fuzz([...idle, xors("apt", 1)])).generators.apt).toBeGreaterThan(100);
});

test("a lucky case is varied until the pass fires often", async () => {
  const { fired, features } = await fuzz([xors("rare", 0.03)]);
  // Without steering it would be about 9.
  expect(fired.swap).toBeGreaterThan(45);
  expect(features.varied).toBeGreaterThan(45);
});

test.each([
  [
    "large",
    `${Array.from({ length: 500 }, (_, at) => `%v${at} = i32.load %x`).join("; ")}; %y = i32.xor %x, 1; return %y`,
  ],
  ["long-running", "br l(%x); l(%i: i32):; %j = i32.sub %i, 1; br_if %j, l(%j), e; e:; %y = i32.xor %j, 1; return %y"],
])("a generator of %s programs gets fewer cases", async (_, body) => {
  const generate = () => run(body, 7000);
  const { generators } = await fuzz([{ name: "slow", generate }, xors("quick", 1)], 200);
  expect(generators.quick).toBeGreaterThan(2.5 * generators.slow);
});

test("plans do not depend on when results come in", () => {
  const plansWith = (mostInFlight) => {
    const [steering, plans, inFlight] = [new Steering(1, ["p"]), [], []];
    while (plans.length < 2500) {
      const plan = inFlight.length < mostInFlight && steering.plan(plans.length);
      if (plan) {
        plans.push(plan);
        inFlight.push(plan);
        continue;
      }
      const { index, ...rest } = inFlight.pop();
      const sample = { generator: `g${index % 3}`, tape: `${index}`, cost: 60 + (index % 50) };
      const marks = index % 7 === 0 ? ['["fired","p"]', `["edits","p","${index % 5}"]`] : [];
      steering.report({ index, ...rest }, { marks, feedback: { sample, pipeline: ["p"], isVaried: !!rest.parent } });
    }
    return plans;
  };
  const inOrder = plansWith(1);
  expect(inOrder.filter(({ parent }) => parent).length).toBeGreaterThan(500);
  expect(plansWith(100)).toEqual(inOrder);
});

test("a pass that fires in under 5% of cases gets a warning", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  let made = 0;
  const summary = await fuzz(
    [{ name: "once", generate: (random) => xors("", Number(made++ === 0)).generate(random) }],
    21,
  );
  const warning = "swap fired in under 5% of cases (1 of 21)";
  expect(warn.mock.calls).toEqual([[expect.stringContaining(warning)]]);
  warn.mockRestore();
  expect(formatSummary(summary)).toContain(`warning: ${warning}`);
  expect(formatSummary({ ...summary, cases: 20 })).not.toContain("warning");
});

test("the toolkit makes a generator whose loops finish or trap", async () => {
  const generate = (random) => {
    const scaffold = new Scaffold(random);
    scaffold.defineRun(["array", "count"], (code) => {
      const [array, count] = code.params;
      const range = { from: 0, to: count, streams: [{ start: { term: array, offset: 0 }, stride: 4 }] };
      countedLoop(code, drawLoopShape(random.part("loop")), range, ({ streams: [at] }) =>
        code.write("i32.store", at, code.add(code.read("i32.load", at), 1)),
      );
      code.return([count]);
    });
    const calls = random.list("calls", 2, 6, (choice, index) => {
      const count = drawCount(choice, 20, index === 0);
      return { name: "run", args: [...placeExtents(choice, [{ low: 0, high: 4 * count }], 4, index === 0), count] };
    });
    return { module: scaffold.module, calls, fill: "random" };
  };
  const summary = await fuzzPass(swapAdd, { cases: 30, generators: [{ name: "increments", generate }], checks: [] });
  expect(summary.fired["swap-add"]).toBeGreaterThan(25);
  expect(Object.keys(summary.endings)).toEqual(expect.arrayContaining(["returned", "memory-out-of-bounds"]));
});
