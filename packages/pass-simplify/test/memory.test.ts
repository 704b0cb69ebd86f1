import { describe, expect, test } from "vitest";
import { check } from "./support.js";

/** So that the pass always has something to keep. */
const fold = "\n  %five = i32.add 2, 3\n  call $log, %five";

describe("a load after a store", () => {
  test.each([
    ["nothing", "", 0],
    ["a store beside it", "i32.store offset=8 %p, 1", 0],
    ["a write of a global", "global.set $sp, 1", 0],
    ["a store to its last byte", "i32.store8 offset=7 %p, 1", 1],
    ["a store through another pointer", "i32.store offset=4 %q, 1", 1],
    ["a fill", "memory.fill %q, 0, 8", 1],
    ["a call", "call $log, 0", 1],
  ])("with %s between", async (_, between, loads) => {
    const { count } = await check(`${fold}
  i32.store offset=4 %p, %x
  ${between}
  %v = i32.load offset=4 %p
  return %v`);
    expect(count(".load")).toBe(loads);
  });

  test("gets only the bytes that it reads", async () => {
    const { count } = await check(`
  i32.store %p, %x
  %v = i32.load8_u %p
  return %v`);
    expect(count(".load")).toBe(0);
  });

  test("stays where its offset traps and the store's sum wrapped", async () => {
    const { count } = await check(`${fold}
  %at = i32.add %p, 4
  i32.store %at, %x
  %v = i32.load offset=4 %p
  return %v`);
    expect(count(".load")).toBe(1);
  });

  test("stays in the handler of a call", async () => {
    const { count } = await check(`${fold}
  i32.store %p, %x
  call $poke, %q to () done catch_all (%exception) done
done:
  %v = i32.load %p
  return %v`);
    expect(count(".load")).toBe(1);
  });

  test("takes its value from both arms of a branch", async () => {
    const { count } = await check(`
  br_if %x, one, two
one:
  i32.store %p, 1
  br done
two:
  i32.store %p, %q
  br done
done:
  %v = i32.load %p
  return %v`);
    expect(count(".load")).toBe(0);
  });
});

describe("a store that is overwritten", () => {
  test.each([
    ["nothing", "", 1],
    ["a division that may trap", "%d = i32.div_u 1, %x", 2],
    ["a load that may trap or see it", "%v = i32.load %q", 2],
    ["a call", "call $log, 0", 2],
  ])("with %s between", async (_, between, stores) => {
    const { count } = await check(`${fold}
  i32.store %p, 1
  ${between}
  i32.store %p, 2
  return 0`);
    expect(count(".store")).toBe(stores);
  });

  test("stays if only a part of it is", async () => {
    const { count } = await check(`${fold}
  i32.store %p, -1
  i32.store16 %p, 2
  return 0`);
    expect(count(".store")).toBe(2);
  });
});

describe("the frames of inlined callees", () => {
  const frame = (name, inside) => `
  %top${name} = global.get $sp
  %frame${name} = i32.sub %top${name}, 16
  global.set $sp, %frame${name}
  ${inside}
  %back${name} = i32.add %frame${name}, 16
  global.set $sp, %back${name}`;
  const twice = (inside) => `${frame("A", inside)}${frame("B", inside)}\n  return 0`;

  test("leave nothing if they are empty", async () => {
    expect((await check(twice(""))).count("global.")).toBe(0);
  });

  test("share one move of the stack pointer, which a trap still sees", async () => {
    const { count } = await check(twice("i32.store %p, %x\n  i32.store %q, 1"));
    expect([count("global.get"), count("global.set")]).toEqual([1, 2]);
  });
});

describe("in a loop", () => {
  const loop = (before, inside) => `${fold}
  ${before}
  br loop(3, 0)
loop(%left: i32, %sum: i32):
  %v = i32.load %p
  ${inside}
  %total = i32.add %sum, %v
  %less = i32.sub %left, 1
  br_if %less, loop(%less, %total), done
done:
  return %total`;
  const step = "%next = i32.add %v, 1\n  i32.store %p, %next";

  test("a counter in memory is carried in a parameter", async () => {
    const { count, applied } = await check(loop("i32.store %p, %x", step));
    expect(count(".load")).toBe(0);
    expect(applied).toContain("carried");
  });

  test("a counter that a later store may change is loaded again", async () => {
    expect((await check(loop("i32.store %p, %x", `${step}\n  i32.store %q, 7`))).count(".load")).toBe(1);
  });

  test("an invariant load moves in front", async () => {
    expect((await check(loop("", "global.set $sp, %v"))).code).toMatch(/\.load.*loop\(%left/s);
  });

  test("a load from a shared memory stays", async () => {
    const { code } = await check(loop("i32.store %p, %x", ""), { memory: "1 2 shared" });
    expect(code).toMatch(/loop\(%left.*\.load/s);
  });
});

test.each([
  ["1 2", 0],
  ["1", 1],
])("with a memory of limits %s, a sum just past an access leaves %i additions", async (memory, additions) => {
  const body = `${fold}
  i32.store %p, 1
  %at = i32.add %p, 8
  i32.store %at, 2
  return 0`;
  expect((await check(body, { memory })).count("i32.add")).toBe(additions);
});
