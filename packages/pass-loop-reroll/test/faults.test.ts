// Ways in which rerolling has gone wrong in other compilers, and those that WebAssembly's traps and wrapping add.
import { expect, test } from "vitest";
import { check, END, each, forPositive, piece, straight, unrolled } from "./support.js";

const force = { force: true };
const move = "%x# = i32.load %q | i32.store %p, %x#";

test("a counter that is used after the loop has its old value", async () => {
  const { codes, outcomes } = await check(unrolled(move, "%index"), { args: [0, 3, 4, 11].map((n) => [0, 512, n]) });
  expect(codes).toContain("with-live-out");
  expect(outcomes.map(({ values }) => values[0].value)).toEqual([0, 3, 4, 11]);
});

test.each(["%one_i", "%one_j", "%one_left", "%pone0", "%pone2", "%xone3"])("so has %s", async (value) => {
  const loop = piece("one", move, 4, "%whole", "done").replace("done(%one_j, %one_s)", `done(${value}, 0)`);
  expect((await check(forPositive([loop], "%index"), { options: force })).codes).toContain("rerolled");
});

test("two groups of calls are not interleaved", async () => {
  const calls = [0, 1, 2, 3, 100, 101, 102, 103].map((k) => `%x${k} = i32.add %i, ${k} | call $log, %x${k}`);
  const { codes } = await check(
    `br loop(0) | loop(%i: i32): | ${calls.join("|")}
    %j = i32.add %i, 4 | %more = i32.lt_s %j, %n | br_if %more, loop(%j), done | done: | return 0`,
    { options: force },
  );
  expect(codes).not.toContain("rerolled");
});

const loop = (body) => `br loop(%a, 3) | loop(%p: i32, %left: i32): | ${body}
  %next = i32.add %p, 8 | %less = i32.sub %left, 1 | br_if %less, loop(%next, %less), done | done: | return 0`;
const nearTheEnd = [0, 4, 8, 12, 16, 20, 24].map((room) => [END - room, 0, 3]);

test("a load that may trap does not move past a store", async () => {
  const body = `%x = i32.load %p | %y = i32.load offset=4 %p | %u = i32.mul %x, %n | %v = i32.mul %y, %n
    i32.store %p, %u | i32.store offset=4 %p, %v`;
  const { codes } = await check(loop(body), { args: nearTheEnd, options: { effort: 1000 }, fires: false });
  expect(codes).toContain("trap-order");
});

test("stores that may trap keep their order", async () => {
  const body = "%x = i32.mul %n, %n | i32.store offset=4 %p, %x | i32.store %p, %x";
  expect((await check(loop(body), { args: nearTheEnd, options: force, fires: false })).codes).toContain("trap-order");
});

test("shuffled stores are sorted only if traps never happen and they do not overlap", async () => {
  const shuffled = (step) =>
    loop(
      [0, 3, 2, 1].map((k) => `%v${k} = i32.add %p, ${2 * k} | i32.store16 offset=${step * k} %p, %v${k}`).join("|"),
    );
  const settings = { assume: { trapsNeverHappen: true }, args: [[64, 0, 0]] };
  expect((await check(shuffled(2), settings)).codes).toContain("rerolled");
  await check(shuffled(1), { ...settings, fires: false });
  await check(shuffled(2), { args: nearTheEnd, fires: false });
});

test("a load whose result is unused still traps", async () => {
  const { outcomes } = await check(unrolled("%x# = i32.load %q | i32.store %p, %i"), { args: [[0, END - 20, 9]] });
  expect(outcomes[0].kind).toBe("trapped");
});

test("if traps never happen, the loop still adds none", async () => {
  // The remainder's address wraps to the start of the memory, and the unrolled loop's offset would not.
  const [byOffset, bySum] = ["i32.store offset=8 %p, %i", "%r# = i32.add %p, 8 | i32.store %r#, %i"];
  const settings = { assume: { trapsNeverHappen: true }, args: [[-8, 0, 3]] };
  for (const bodies of [
    [byOffset, bySum],
    [bySum, byOffset],
  ]) {
    const args = bodies[0] === bySum ? [[-8, 0, 4]] : settings.args;
    const { outcomes } = await check(unrolled(bodies[0], undefined, bodies[1]), { ...settings, args });
    expect(outcomes[0].kind).toBe("returned");
  }
});

test("several counters that only count are no obstacle", async () => {
  const { codes } = await check(`br loop(%a, 3, 0, 50) | loop(%p: i32, %left: i32, %up: i32, %idle: i32):
    ${each(4, (k) => `%x${k} = i32.load offset=${4 * k} %p | call $log, %x${k}`)}
    %next = i32.add %p, 16 | %less = i32.sub %left, 1 | %more = i32.add %up, 7 | %other = i32.sub %idle, 3
    %again = i32.ne %more, 21 | br_if %again, loop(%next, %less, %more, %other), done | done: | return %less`);
  expect(codes).toContain("rerolled");
});

test("loops that an earlier change took in are not looked at again", async () => {
  const pieces = [
    piece("one", move, 4, "%whole", "two"),
    piece("two", move, 1, "%rest", "three"),
    piece("three", "call $log, %i", 4, "%whole", "four"),
    piece("four", "call $log, %i", 1, "%rest", "done"),
  ];
  const { count } = await check(forPositive(pieces, "%index"));
  expect([count("i32.store"), count("call")]).toEqual([1, 1]);
});

test.each([
  ["is halved", "%bound = i32.shr_u %m, 1"],
  ["is loaded again", "%bound = i32.load8_u offset=900 %i"],
])("a bound that %s in each iteration gives no count", async (_, update) => {
  const body = `%few = i32.and %n, 255 | %end = i32.add %few, 64 | br loop(0, %b) | loop(%i: i32, %m: i32):
    ${each(4, (k) => `%p${k} = i32.add %i, ${k} | i32.store8 %p${k}, 7`)}
    %j = i32.add %i, 4 | ${update} | %low = i32.and %bound, 12 | %stop = i32.add %low, 4 | %more = i32.ne %j, %stop
    br_if %more, loop(%j, %bound), rest(%j)
    rest(%k: i32): | i32.store8 %k, 7 | %l = i32.add %k, 1 | %again = i32.ne %l, %end | br_if %again, rest(%l), done
    done: | return 0`;
  const { codes } = await check(body, { args: [0, 8, 16, 24, 48, 255].map((b) => [0, b, 5]), options: force });
  expect(codes.filter((code) => code === "merged" || code === "rerolled")).toEqual([]);
});

test("a copy may hold a loop with no branch and no end", async () => {
  const body =
    "%x# = i32.load %q | %c# = i32.eq %x#, %n | br_if %c#, spin#, on# | spin#: | call $log, %i | br spin# | on#:";
  expect((await check(straight(body, 8), { args: [[0, 64, 5]] })).codes).toContain("with-inner-loop");
});

test("a path that only a side exit ends keeps its own values", async () => {
  // The counter never meets an odd bound, and would walk off the memory before it passed that.
  const copy = (k) => `%r${k} = i32.add %i, ${k} | %x${k} = i32.load8_u %r${k} | %c${k} = i32.lt_u %x${k}, 60
    br_if %c${k}, out, on${k} | on${k}:`;
  const body = `%odd = i32.and %n, 1 | br_if %odd, start(111, -1), start(222, -4) | start(%mark: i32, %stop: i32): | br loop(0)
    loop(%i: i32): | ${each(4, copy)} | %j = i32.add %i, 4 | %more = i32.ne %j, %stop | br_if %more, loop(%j), done
    out: | return %mark | done: | return 0`;
  const { outcomes } = await check(body, { args: [0, 1].map((n) => [0, 0, n]), options: force });
  expect(outcomes.map(({ values }) => values[0].value)).toEqual([222, 111]);
});

test("a side exit may come back to the first copy", async () => {
  const copy = (k) => `%r${k} = i32.add %i, ${k} | %x${k} = i32.load8_u %r${k} | %c${k} = i32.lt_u %x${k}, 40
    br_if %c${k}, retry(%r${k}), on${k} | on${k}:`;
  const body = `br loop(0) | loop(%i: i32): | %more = i32.ne %i, 32 | br_if %more, first, done
    first: | ${each(4, copy)} | %j = i32.add %i, 4 | br loop(%j)
    retry(%at: i32): | i32.store8 %at, 99 | br first | done: | return 0`;
  expect((await check(body, { args: [[0, 0, 0]], options: force })).codes).not.toContain("rerolled");
});

test("a misaligned atomic access keeps its kind of trap", async () => {
  const body = (k) =>
    `%c# = i32.and %n, ${1 << k} | br_if %c#, yes#, on# | yes#: | i32.atomic.store offset=${4 * k} %a, 7 | br on# | on#:`;
  const { codes } = await check(straight(body, 8), { args: [[-3, 0, 2]], options: force, fires: false });
  expect(codes).toContain("trap-order");
});

test("a sum with very many other addends does not become one deep expression", async () => {
  const loads = straight("%x# = i32.load %q | %t# = i32.add %s, %x#", 6).replace(
    "return %t_5",
    "%u0 = i32.add %t_5, 1",
  );
  const body = `${loads} | ${each(8000, (k) => `%u${k + 1} = i32.add %u${k}, 1`)} | return %u8000`;
  await check(body, { args: [[0, 64, 3]], options: force, checks: [] });
});

test("a count whose parts are shared many times over is still found", async () => {
  const mixed = each(40, (k) => `%n${k + 1} = i32.rotl %n${k}, %n${k}`);
  const body = `br_if %n, start, done(0, 1) | start: | %n0 = i32.add %n, 0 | ${mixed} | %whole = i32.and %n40, 28
    br one(0, 1) | ${piece("one", move, 4, "%whole", "done")} | done(%index: i32, %total: i32): | return %index`;
  expect((await check(body, { args: [0, 1, 77, -5].map((n) => [0, 512, n]) })).codes).toContain("rerolled");
});

test("a count times the copies may pass 32 bits", async () => {
  // 2^30 + 1 rounds of four copies are not four iterations: the loop must go on until the data ends it.
  const copy = (k) => `%j${k} = i32.add %i, ${k} | call $log, %j${k} | %c${k} = i32.eq %j${k}, %b
    br_if %c${k}, done(1), on${k} | on${k}:`;
  const body = `br loop(0, %n) | loop(%i: i32, %left: i32): | ${each(4, copy)} | %j = i32.add %i, 4
    %less = i32.sub %left, 1 | br_if %less, loop(%j, %less), done(0) | done(%early: i32): | return %early`;
  const { outcomes } = await check(body, { args: [1, 0x40000001].map((n) => [0, 9, n]), options: force });
  expect(outcomes.map(({ values }) => values[0].value)).toEqual([0, 1]);
});

test.each([
  ["0", true],
  ["%b", false],
])("`or` adds only where the bits are clear: from %s", async (start, isAddition) => {
  const body = `br loop(${start}, 3) | loop(%i: i32, %left: i32): | ${each(4, (k) => `%x${k} = i32.or %i, ${k} | call $log, %x${k}`)}
    %j = i32.add %i, 4 | %less = i32.sub %left, 1 | br_if %less, loop(%j, %less), done | done: | return 0`;
  const { codes } = await check(body, { args: [0, 1, 2, 7].map((b) => [0, b, 0]), options: force });
  expect(codes.includes("rerolled")).toBe(isAddition);
});

test("a float sum is not put in order", async () => {
  const terms = [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11];
  const add = (k) => `%x${k} = f32.load offset=${4 * terms[k]} %b | %s${k + 1} = f32.add %s${k}, %x${k}`;
  await check(`%s0 = f32.const 0 | ${each(12, add)} | f32.store %a, %s12 | return 0`, { options: force, fill: "f32" });
});

test("loads of a shared memory keep their number and order", async () => {
  const body = "%x# = i32.load %q | %y# = i32.load %q | %z# = i32.sub %x#, %y# | i32.store %p, %z#";
  const { count } = await check(straight(body, 8), { memory: "1 1 shared", checks: [] });
  expect([count("i32.load"), count("i32.store")]).toEqual([2, 1]);
});
