// Each planted fault shows only beside another thread, or through the driver.
import { fuzzPass, generators, testPass } from "@reknit/fuzz";
import { definePass } from "@reknit/ir-core";
import { describe, expect, test } from "vitest";
import { instructionsOf, passOn, swapAdd } from "./faulty-passes.js";

describe("in a shared memory", () => {
  const rir = `
memory $memory 1 1 shared
export "memory" memory $memory
export "run" func $run
func $run(%p: i32) -> i32 {
  %x = i32.load %p
  i32.store8 offset=8 %p, 7
  atomic.fence
  %y = i32.xor %x, 1
  %sum = i32.add %x, %y
  return %sum
}`;
  const run = (pass, checks) => testPass(pass, { rir, calls: [{ name: "run", args: [64] }], fill: "random", checks });

  const reread = passOn("reread", "i32.xor", (fn, it) => {
    fn.setArg(it, 0, fn.before(it).load("i32.load", fn.entry.params[0]));
  });
  const writeBack = passOn("write-back", "i32.xor", (fn, it) => {
    fn.before(it).store("i32.store", fn.entry.params[0], it.args[0]);
  });
  const sink = passOn("sink", "i32.store8", (fn, it) => fn.move(it, it.block.terminator));

  test.each([
    ["acts on two values", reread],
    ["stores to byte 64", writeBack],
    ["another memory at its atomics", sink],
  ])("only the check of threads says: %s", async (message, pass) => {
    await run(pass, ["wasmtime"]);
    await expect(run(pass, ["threads"])).rejects.toThrow(message);
  });

  test("a memory that grows to 4 GiB is still watched", async () => {
    const growing = rir
      .replace("1 1 shared", "1 65536 shared")
      .replace("%x = i32.load", "%pages = memory.grow 65535\n  %x = i32.load");
    const calls = [{ name: "run", args: [64] }];
    await expect(testPass(sink, { rir: growing, calls, checks: ["threads"] })).rejects.toThrow("at its atomics");
  });

  test("a byte may be read again if only one of the values counts", async () => {
    const late = passOn("late", "i32.load", (fn, it) => {
      fn.replaceAllUses(it.results[0], fn.before(it.next).load("i32.load", it.args[0]));
    });
    expect((await run(late, ["threads"])).rir.match(/i32\.load/g)).toHaveLength(2);
  });
});

describe("through the driver", () => {
  const settings = { cases: 30, generators: [generators.hosted], checks: ["driver"] };

  test("a correct pass passes", async () => {
    expect((await fuzzPass(swapAdd, settings)).features.driver).toBeGreaterThan(20);
  });

  test("a plugin's calls are compared", async () => {
    const dropFences = definePass({
      name: "drop-fences",
      apiVersion: 1,
      description: "",
      runFunction(fn) {
        for (const it of instructionsOf(fn)) if (it.op.name === "atomic.fence") fn.remove(it);
      },
    });
    await expect(fuzzPass(dropFences, settings)).rejects.toThrow(/mismatch in driver.*\n.*global "seen"/);
  });
});
