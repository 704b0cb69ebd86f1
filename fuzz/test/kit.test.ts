import { fuzzPass, generators, testPass } from "@reknit/fuzz";
import { definePass, parseModule } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";
import { passOn, swapAdd, swapSub } from "./faulty-passes.js";

const module = (body) => `
memory $memory 1
global $g mut i32 = i32.const 0
table $t 2 funcref
tag $e(i32)
func $log(i32) import "env" "log"
export "memory" memory $memory
export "g" global $g
export "t" table $t
export "e" tag $e
export "run" func $run
func $run(%x: i32) -> i32 {
${body.replaceAll("; ", "\n")}
}`;
const calls = [{ name: "run", args: [5] }];
const dropping = (operator) => passOn("drop", operator, (fn, it) => fn.remove(it));

describe("testPass", () => {
  const adds = module("%y = i32.add %x, 1; return %y");

  test("gives the result of a correct pass", async () => {
    const result = await testPass(swapAdd, { rir: adds, calls });
    expect(result.rir).toContain("i32.add 1, %x");
    expect(result.remarks).toMatchObject([{ kind: "applied", code: "swapped" }]);
    expect(result.outcomes).toEqual([{ kind: "returned", values: [{ type: "i32", value: 6 }] }]);
  });

  test("fails if the pass does not fire as it should", async () => {
    await expect(testPass(swapSub, { rir: adds, calls })).rejects.toThrow("did not change");
    await expect(testPass(swapAdd, { rir: adds, calls, fires: false })).rejects.toThrow("changed the module");
  });

  test("fails if there is nothing to compare", async () => {
    await expect(testPass(swapAdd, { rir: adds, calls: [] })).rejects.toThrow("at least one call");
    await expect(testPass(swapAdd, { rir: adds, calls: [{ name: "walk" }] })).rejects.toThrow("no function named");
    const endless = module("%y = i32.add %x, 1; br spin; spin:; br spin");
    await expect(testPass(swapAdd, { rir: endless, calls, fuel: 1000 })).rejects.toThrow("ran out of fuel");
  });

  test.each([1, 2])("fails if the module does not start, with %i calls", async (count) => {
    const rir = `${adds}\nstart $init\nfunc $init() {\nunreachable\n}`;
    const run = testPass(swapAdd, { rir, calls: Array(count).fill(calls[0]) });
    await expect(run).rejects.toThrow("the original trapped: unreachable while starting");
  });

  test.each([
    [{ trapsNeverHappen: true }, "unreachable", "call 1 does not return"],
    [{ fastMath: true }, "%h = f32.const 0.5; %f = f32.add %h, %h; return 0", "call 1 has floats"],
  ])("fails if %o leaves nothing to compare", async (assume, rest, message) => {
    const rir = module(`%y = i32.sub %x, 1; global.set $g, %y; ${rest}`);
    await expect(testPass(swapSub, { rir, calls, assume })).rejects.toThrow(message);
  });

  test("takes a stack overflow for a difference unless the original came near one", async () => {
    const rir = module(
      "br_if %x, deeper, done; deeper:; %y = i32.sub %x, 1; %z = call $run, %y; return %z; done:; return 0",
    );
    const endless = passOn("endless", "call", (fn, it) => fn.setArg(it, 0, fn.entry.params[0]));
    await expect(testPass(endless, { rir, calls })).rejects.toThrow(/stack-overflow, but the original returned/);
    const { outcomes } = await testPass(endless, { rir, calls: [{ name: "run", args: [1900] }], checks: [] });
    expect(outcomes[0].kind).toBe("returned");
  });

  test.each([
    ["a result", swapSub, "%y = i32.sub %x, 1; return %y", /returned i32:-4, but the original returned i32:4/],
    ["memory", dropping("i32.store"), "i32.store 65532, %x; return 0", /"memory" holds 00000000 .* byte 65532/],
    ["a global", dropping("global.set"), "global.set $g, %x; return 0", /global "g" holds i32:0 instead of i32:5/],
    ["a table", dropping("table.set"), "%f = ref.func $run; table.set $t, 1, %f; return 0", /table "t" holds/],
    ["a host call", dropping("call"), "call $log, %x; return 0", /host call 1 is missing/],
    ["the state at a trap", dropping("i32.store"), "i32.store 0, %x; unreachable", /trapped: unreachable, and memory/],
    ["a trap's kind", dropping("i32.div_u"), "%y = i32.div_u %x, 0; unreachable", /original trapped: divide-by-zero/],
    ["a payload", swapSub, "%y = i32.sub %x, 1; throw $e, %y", /threw "e"\(i32:-4\)/],
    [
      "a loop that no longer ends",
      swapSub,
      "br l(%x); l(%i: i32):; %j = i32.sub %i, 1; br_if %j, l(%j), e; e:; return 0",
      /^.*\ncall 1 ran out of fuel/,
    ],
    [
      "a loop that now ends",
      swapSub,
      "br l(1); l(%i: i32):; %j = i32.sub 3, %i; %c = i32.gt_s %j, 0; br_if %c, l(%j), e; e:; return 0",
      /but the original ran out of fuel/,
    ],
    ["invalid IR", dropping("i32.add"), "%y = i32.add %x, 1; return %y", /error in drop.*not defined/s],
  ])("sees a difference in %s", async (_, pass, body, message) => {
    await expect(testPass(pass, { rir: module(body), calls, fuel: 20_000 })).rejects.toThrow(message);
  });

  test("says which ways guards went", async () => {
    const guard = passOn("guard", "br_if", (fn, it) => fn.markGuard(it));
    const rir = module("br_if %x, a, b; a:; return 1; b:; return 2");
    expect((await testPass(guard, { rir, calls })).guards).toEqual({ fast: true, fallback: false });
  });
});

describe("fuzzPass", () => {
  test("accepts a correct pass, and counts what it did", async () => {
    const summary = await fuzzPass(swapAdd, { cases: 40 });
    expect(summary).toMatchObject({ cases: 40, failures: 0, engines: { interpreter: 40, wasmtime: 40 } });
    expect(summary.applied["swap-add"].swapped).toBe(summary.fired["swap-add"]);
    expect(summary.fired["swap-add"]).toBeGreaterThan(20);
  });

  test("shrinks a miscompile to a few instructions", async () => {
    const { message } = await fuzzPass(swapSub, { checks: [] }).catch((error) => error);
    expect(message).toMatch(/^mismatch in swap-sub/);
    // The first failure may need a loop, which then stays.
    expect(message.match(/^ {2}\S/gm).length).toBeLessThanOrEqual(12);
  });

  test("fails if the pass never fires", async () => {
    const idle = definePass({ name: "idle", apiVersion: 1, description: "Nothing", runFunction() {} });
    await expect(fuzzPass(idle, { cases: 5, generators: [generators.graphs] })).rejects.toThrow("changed none of 5");
  });

  test("reports a miscompile in a module that cannot be printed", async () => {
    const generate = () => {
      const unprintable = parseModule(module("%y = i32.sub %x, 1; return %y"));
      Object.defineProperty(unprintable, "customSections", {
        get() {
          throw new Error("no text");
        },
      });
      return { module: unprintable, calls };
    };
    const run = fuzzPass(swapSub, { cases: 10, checks: [], generators: [{ name: "own", generate }] });
    await expect(run).rejects.toThrow(/cannot be printed: no text.*mismatch in swap-sub/s);
  });

  test("takes the author's own generator", async () => {
    const generate = (random) => ({
      module: parseModule(module(`%y = i32.add %x, ${random.word()}; return %y`)),
      calls,
    });
    const summary = await fuzzPass(swapAdd, { cases: 10, generators: [{ name: "own", generate }] });
    expect(summary.generators).toEqual({ own: 10 });
  });
});
