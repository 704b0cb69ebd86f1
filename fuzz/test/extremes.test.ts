// Each planted fault shows only under the flag, or in the kind of program, that its test is named for.
import { fuzzPass, generators, testPass } from "@reknit/fuzz";
import { parseModule } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";
import { DEFAULT_FUEL } from "../dist/case/draw.js";
import { check } from "../dist/check/check.js";
import { loadEngines } from "../dist/check/engines.js";
import { countExactCalls } from "../dist/check/exactness.js";
import { examine } from "../dist/check/examine.js";
import { seededRandom } from "../dist/random.js";
import { passOn } from "./faulty-passes.js";

const sum = (type) =>
  parseModule(`
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run(%p: i32, %x: ${type}) -> ${type} {
  %a = ${type}.load %p
  %b = ${type}.load offset=8 %p
  %partial = ${type}.add %x, %a
  %sum = ${type}.add %partial, %b
  return %sum
}`);

describe("--fast-math", () => {
  const generate = (random) => ({
    module: sum("f32"),
    fill: "f32",
    calls: [3, 0.1].map((x) => ({ name: "run", args: [4 * random.int(0, 999), x] })),
  });
  const settings = { generators: [{ name: "sums", generate }], checks: [], cases: 50 };
  /** From `(x + a) + b` to `(x + pick(a, b)) + a`. */
  const regrouping = (isAllowed, pick) =>
    passOn("regroup", "f32.add", (fn, it) => {
      const inner = it.args[0].instruction;
      if (!isAllowed(fn.module.assumptions) || inner?.op !== it.op) return;
      const [[x, a], b] = [inner.args, it.args[1]];
      fn.setArgs(it, [fn.before(it).op("f32.add", [x, pick(a, b)]), a]);
    });
  const [whenAsked, always] = [({ fastMath }) => fastMath, () => true];
  const [other, same] = [(_, b) => b, (a) => a];

  test("allows a sum in another order, which is a fault without it", async () => {
    const { features } = await fuzzPass(regrouping(whenAsked, other), settings);
    expect(features["fast-math"]).toBeGreaterThan(3);
    await expect(fuzzPass(regrouping(always, other), settings)).rejects.toThrow("mismatch in regroup");
  });

  test("does not allow another sum", async () => {
    await expect(fuzzPass(regrouping(whenAsked, same), settings)).rejects.toThrow(/"fastMath":true/);
  });

  test.each([0.5, -0, Number.NaN, 2 ** 24])("compares no call from the first that adds %s", async (x) => {
    const calls = [1, -7, x, 2].map((arg) => ({ name: "run", args: [0, arg] }));
    const subject = { module: sum("f64"), calls, fill: "whole-f64", fuel: 100 };
    expect(countExactCalls(await loadEngines([]), subject)).toBe(2);
  });
});

describe("top-of-memory", () => {
  // It flips a bit of what is stored at a negative address, if the memory is so large that this may not trap.
  const signed = passOn("signed", "i32.store", (fn, it) => {
    const [cursor, [address]] = [fn.before(it), it.args];
    const isLarge = cursor.op("i32.gt_u", [cursor.emit("memory.size", [], it.imm.memory).results[0], cursor.i32(999)]);
    const isLost = cursor.op("i32.and", [isLarge, cursor.op("i32.lt_s", [address, cursor.i32(0)])]);
    fn.setArg(it, 1, cursor.op("i32.xor", [it.args[1], isLost]));
  });

  test("finds a store that is wrong only above 2 GiB", async () => {
    const bench = { engines: await loadEngines([]), passes: new Map([["signed", signed]]) };
    const setting = { pipeline: [{ name: "signed", options: {} }], checks: [], fuel: DEFAULT_FUEL };
    const faults = Array.from({ length: 12 }, (_, index) => {
      const program = generators["top-of-memory"].generate(seededRandom(1, index));
      return check(bench, { ...program, ...setting }).fault?.message ?? "";
    });
    expect(faults.filter((message) => /the page at 0x[8f]\w{7} of memory/.test(message)).length).toBeGreaterThan(1);
  });
});

test("a memory that grows to 256 MiB is compared by its first and last pages", async () => {
  const rir = `
memory $memory 1
export "memory" memory $memory
export "run" func $run
func $run() {
  %pages = memory.grow 4095
  i32.store 0x0ffffffc, 7
  return
}`;
  const wrong = passOn("wrong", "i32.store", (fn, it) => fn.setArg(it, 1, fn.before(it).i32(8)));
  await expect(testPass(wrong, { rir, calls: [{ name: "run", args: [] }] })).rejects.toThrow("the page at 0xfff0000");
});

describe("a pass that drops an idle loop", () => {
  const drop = passOn("drop", "br_if", (fn, it) => fn.setArg(it, 0, fn.before(it).i32(0)));
  const examined = async (step) => {
    const module = parseModule(`
export "run" func $run
func $run() {
  br idle(0)
idle(%i: i32):
  %next = i32.add %i, ${step}
  %more = i32.ne %next, 2000001
  br_if %more, idle(%next), done
done:
  return
}`);
    const bench = { engines: await loadEngines([]), passes: new Map([["drop", drop]]) };
    const setting = { pipeline: [{ name: "drop", options: {} }], checks: [], fuel: DEFAULT_FUEL };
    return examine(bench, { module, calls: [{ name: "run", args: [] }], ...setting })?.fault.message;
  };

  test("is right if it ends after millions of trips", async () => expect(await examined(1)).toBeUndefined());
  test("is wrong if it never ends", async () => expect(await examined(2)).toContain("the original ran out of fuel"));
});

test("long-blocks writes blocks longer than passes take in one piece", () => {
  const longest = Array.from({ length: 8 }, (_, index) => {
    const { module } = generators["long-blocks"].generate(seededRandom(1, index));
    const blocks = module.functions.flatMap(({ body }) => body?.blocks() ?? []);
    return Math.max(...blocks.map((block) => block.instructions().length));
  });
  expect(longest.filter((length) => length > 2048).length).toBeGreaterThanOrEqual(4);
});
