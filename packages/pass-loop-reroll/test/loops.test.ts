import { describe, expect, test } from "vitest";
import { check, copiesOf, each, forPositive, piece, unrolled, usualCalls } from "./support.js";

const update =
  "%x# = i32.load %q | %y# = i32.load %p | %z# = i32.mul %x#, 3 | %w# = i32.add %y#, %z# | i32.store %p, %w#";
const hash = "%x# = i32.load %q | %y# = i32.xor %s, %x# | %t# = i32.mul %y#, 16777619";

describe("an unrolled loop and its remainder become one loop", () => {
  const swapped = (copy) => `%x# = i32.load %q | %y# = i32.mul ${copy % 2 ? "%n, %x#" : "%x#, %n"} | i32.store %p, %y#`;
  const shuffled = (copy) => {
    const steps = ["%y# = i32.mul %x#, 5", "%z# = i32.shr_u %x#, 3"];
    return `%x# = i32.load %q | ${(copy % 2 ? steps.reverse() : steps).join("|")} | %w# = i32.sub %y#, %z# | i32.store %p, %w#`;
  };
  const maximum = (copy) => {
    const [test, arms] = [
      ["gt_s %s, %x#", "%s, %x#"],
      ["lt_s %x#, %s", "%s, %x#"],
      ["le_s %s, %x#", "%x#, %s"],
    ][copy % 3];
    return `%x# = i32.load %q | %c# = i32.${test} | %t# = select ${arms}, %c#`;
  };
  const trimmed = (copy) =>
    `%k# = i32.and %i, ${copy === 0 ? 12 : 15} | %r# = i32.add %b, %k# | %x# = i32.load8_u %r# | i32.store %p, %x#`;
  const whole = "%k# = i32.and %i, 15 | %r# = i32.add %b, %k# | %x# = i32.load8_u %r# | i32.store %p, %x#";

  test.each([
    ["calls", "call $log, %i", "call", []],
    ["several arrays", update, "i32.store", []],
    ["two groups of stores", "i32.store %p, %n | i32.store offset=64 %p, %i", "i32.store offset=64", []],
    [
      "arithmetic shared with the counter",
      "%x# = i32.add %i, 20 | %y# = i32.mul %x#, 400 | call $log, %y#",
      "call",
      [],
    ],
    [
      "a stride known at run time",
      "%x# = i32.mul %i, %n | %r# = i32.add %a, %x# | i32.store8 %r#, %i",
      "i32.store8",
      [],
    ],
    ["a falling address", "%r# = i32.sub %a, %i | i32.store8 %r#, %i", "i32.store8", []],
    ["swapped operands", swapped, "i32.store", []],
    ["operations in another order", shuffled, "i32.store", []],
    ["a maximum that each copy spells its own way", maximum, "select", ["with-recurrence"]],
    ["bulk memory", "memory.fill %p, %i, 3", "memory.fill", []],
    ["atomics", "%x# = i32.atomic.rmw8.add_u %p, 1 | %t# = i32.add %s, %x#", "i32.atomic.rmw8.add_u", []],
    ["divisions", "%x# = i32.load8_u %q | %y# = i32.and %x#, 7 | %t# = i32.rem_u %n, %y#", "i32.rem_u", []],
    ["a sum", "%x# = i32.load %q | %t# = i32.add %s, %x#", "i32.load", ["with-recurrence", "with-live-out"]],
    ["a hash", hash, "i32.load", ["with-recurrence"]],
    [
      "a hash through a table",
      `%x# = i32.load8_u %q | %y# = i32.xor %x#, %s | %k# = i32.and %y#, 255 | %u# = i32.shl %k#, 2 | %r# = i32.add %a, %u#
       %v# = i32.load %r# | %w# = i32.shr_u %s, 8 | %t# = i32.xor %v#, %w#`,
      "i32.load",
      ["with-recurrence"],
    ],
    [
      "a float sum, in its order",
      "%x# = i32.load16_s %q | %y# = f32.convert_i32_s %x# | %z# = f32.reinterpret_i32 %s | %w# = f32.add %z#, %y# | %t# = i32.reinterpret_f32 %w#",
      "f32.add",
      ["with-recurrence"],
    ],
    ["a stencil", "%t# = i32.load %q | %y# = i32.sub %t#, %s | i32.store %p, %y#", "i32.load", ["with-recurrence"]],
    [
      "branches",
      "%x# = i32.load %q | %c# = i32.gt_s %x#, 0 | br_if %c#, yes#, on# | yes#: | i32.store %p, %x# | br on# | on#:",
      "i32.store",
      ["with-branches"],
    ],
    [
      "an early exit",
      "%x# = i32.load8_u %q | %c# = i32.lt_u %x#, 30 | br_if %c#, done(%i, %x#), on# | on#: | i32.store %p, %x#",
      "i32.store",
      ["with-side-exit"],
    ],
    ["vectors", "%x# = v128.load %q | %y# = i32x4.neg %x# | v128.store %p, %y#", "v128.store", ["with-simd"]],
  ])("with %s", async (_, body, operator, traits) => {
    const { codes, count } = await check(unrolled(body));
    expect(codes).toEqual(expect.arrayContaining(["merged", ...traits]));
    expect(count(operator)).toBe(1);
  });

  test("with a mask that each copy has trimmed", async () => {
    const { codes, count } = await check(unrolled(trimmed, undefined, whole));
    expect([codes[0], count("i32.store")]).toEqual(["merged", 1]);
  });

  /** The block `name`, with up to three copies, each behind a test of `%rest`. */
  const tests = (name, next) =>
    each(3, (k) => {
      const { text, running } = copiesOf(update, 1, `${name}${k}`, `%${name}i${k}`, `%${name}s${k}`);
      return `${name}${k || ""}(%${name}i${k}: i32, %${name}s${k}: i32):
        %${name}c${k} = i32.eq %rest, ${k} | br_if %${name}c${k}, ${next}(%${name}i${k}, %${name}s${k}), ${name}body${k}
      ${name}body${k}: | ${text} | %${name}j${k} = i32.add %${name}i${k}, 1
        br ${k === 2 ? next : name + (k + 1)}(%${name}j${k}, ${running})`;
    });
  const cases = `two(%from: i32, %first: i32): | br_table %rest, done(%from, 1), left1(%from), left2(%from), left3(%from)
    ${each(3, (k) => {
      const onward = k === 0 ? `done(%next0, 1)` : `left${k}(%next${k})`;
      return `left${k + 1}(%at${k}: i32): | ${copiesOf(update, 1, `case${k}`, `%at${k}`).text}
        %next${k} = i32.add %at${k}, 1 | br ${onward}`;
    })}`;

  test.each([
    ["a loop before it", [piece("one", update, 1, "%rest", "two"), piece("two", update, 4, "%whole", "done")]],
    ["straight code after it", [piece("one", update, 4, "%whole", "two"), tests("two", "done")]],
    ["straight code before it", [tests("one", "two"), piece("two", update, 4, "%whole", "done")]],
    ["a switch", [piece("one", update, 4, "%whole", "two"), cases]],
    [
      "two more pieces",
      [
        "one(%from: i32, %first: i32): | %pair = i32.and %n, 2 | %odd = i32.and %n, 1 | br fours(%from, %first)",
        piece("fours", update, 4, "%whole", "twos"),
        piece("twos", update, 2, "%pair", "ones"),
        piece("ones", update, 1, "%odd", "done"),
      ],
    ],
  ])("if the remainder is %s", async (_, pieces) => {
    const { codes, count } = await check(forPositive(pieces, "%index"));
    expect(codes).toContain("merged");
    expect(count("i32.store")).toBe(1);
  });

  test("only if the tests above them show that the counts add up", async () => {
    // For a negative count the two pieces make `n & 0x7fffffff` iterations.
    const unguarded = unrolled("call $log, %i").replace("i32.gt_s %n, 0", "i32.ne %n, 0");
    const { outcomes } = await check(unguarded, { args: [0, 5, -0x80000000, -0x7ffffff9].map((n) => [0, 0, n]) });
    expect(outcomes.map(({ kind }) => kind)).toEqual(Array(4).fill("returned"));
  });

  test("only if the remainder does the same", async () => {
    const { codes, count } = await check(unrolled(update, undefined, update.replace("%x#, 3", "%x#, 5")));
    expect([codes[0], count("i32.store")]).toEqual(["rerolled", 2]);
  });
});

describe("a loop with no remainder", () => {
  const args = [...usualCalls, [1024, 2048, 12]].filter(([, , n]) => n > 0);
  /** Four copies through the pointer `%p`, with the latch given. */
  const walk = (step, latch) => `br loop(%a, 0, 0)
    loop(%p: i32, %i: i32, %s0: i32):
    ${each(4, (k) => `%r${k} = i32.add %p, ${k * step} | %x${k} = i32.load %r${k} | %y${k} = i32.rotl %s${k}, 5 | %s${k + 1} = i32.add %y${k}, %x${k}`)}
    %next = i32.add %p, ${4 * step} | %j = i32.add %i, 4 | ${latch} | br_if %more, loop(%next, %j, %s4), done
    done: | return %s4`;

  test.each([
    ["a bound that it may step over", 4, "%more = i32.lt_s %j, %n"],
    ["a pointer that runs down", -4, "%more = i32.lt_u %j, %n"],
    ["a test of the counter before its step", 4, "%more = i32.lt_s %i, 17"],
    [
      "a test in 64 bits",
      4,
      "%wide = i64.extend_i32_s %j | %limit = i64.extend_i32_s %n | %more = i64.lt_s %wide, %limit",
    ],
  ])("is rerolled with %s", async (_, step, latch) => {
    const { codes, count } = await check(walk(step, latch), { args });
    expect([codes[0], count("i32.load")]).toEqual(["rerolled", 1]);
  });

  test("has its accumulators merged, whatever order they are added in", async () => {
    const { codes, count } = await check(
      `br loop(%a, 0, 0, 7) | loop(%p: i32, %i: i32, %even: i32, %odd: i32):
      ${each(4, (k) => `%x${k} = i32.load offset=${4 * k} %p | %y${k} = i32.mul %x${k}, %x${k}`)}
      %e1 = i32.add %even, %y2 | %e2 = i32.add %y0, %e1 | %o1 = i32.add %odd, %y3 | %o2 = i32.add %o1, %y1
      %next = i32.add %p, 16 | %j = i32.add %i, 4 | %more = i32.ne %j, 12 | br_if %more, loop(%next, %j, %e2, %o2), done
      done: | %total = i32.add %e2, %o2 | return %total`,
      { args },
    );
    expect(codes).toContain("with-split-accumulators");
    expect(count("i32.mul")).toBe(1);
  });

  test("is rerolled when only the data ends it", async () => {
    const copy = (k) => `%j${k} = i32.add %i, ${k} | %r${k} = i32.add %a, %j${k} | %x${k} = i32.load8_u %r${k}
      %c${k} = i32.lt_u %x${k}, 20 | br_if %c${k}, done(%j${k}), on${k} | on${k}:`;
    const { codes, count } = await check(`br loop(0) | loop(%i: i32): | ${each(4, copy)}
      %j = i32.add %i, 4 | br loop(%j) | done(%at: i32): | return %at`);
    expect(codes).toContain("with-unknown-count");
    expect(count("i32.load8_u")).toBe(1);
  });

  test("is rerolled when each copy keeps the exit test, and only some share a return", async () => {
    const copy = (k) => `%r${k} = i32.add %p, ${k} | %x${k} = i32.load8_u %r${k} | %c${k} = i32.lt_u %x${k}, 20
      br_if %c${k}, found${k}, on${k} | found${k}: | %j${k} = i32.add %i, ${k} | ${k < 3 ? `return %j${k}` : "br done(%j3)"}
      on${k}: | ${k < 3 ? `%m${k} = i32.sub %n, ${k + 1} | %e${k} = i32.eq %m${k}, %i | br_if %e${k}, done(-1), next${k} | next${k}:` : ""}`;
    const { codes, count } = await check(
      `br loop(0) | loop(%i: i32): | %p = i32.add %a, %i | ${each(4, copy)}
      %j = i32.add %i, 4 | %end = i32.eq %j, %n | br_if %end, done(-1), loop(%j) | done(%at: i32): | return %at`,
      { args },
    );
    expect(codes).toContain("rerolled");
    expect(count("i32.load8_u")).toBe(1);
  });

  test("has the part of its body rolled that repeats", async () => {
    const { text } = copiesOf(update, 8, "_", "%at");
    const { codes, count } = await check(`br loop(0) | loop(%at: i32): | ${text} | call $log, %at
      %j = i32.add %at, 8 | %more = i32.lt_s %j, %n | br_if %more, loop(%j), done | done: | return 0`);
    expect([codes[0], count("i32.store"), count("call")]).toEqual(["rolled", 1, 1]);
  });

  /** Both loads come before both stores, in an array at a fixed address or at `%a`. */
  const interleaved = (base) => `br loop(0) | loop(%o: i32): | %p = i32.add %o, ${base}
    ${each(4, (k) => `%x${k} = i32.load offset=${4 * k} %p`)}
    ${each(4, (k) => `%y${k} = i32.mul %x${k}, %n | i32.store offset=${256 + 4 * k} %p, %y${k}`)}
    %next = i32.add %o, 16 | %more = i32.ne %next, 64 | br_if %more, loop(%next), done | done: | return 0`;

  test.each([
    ["its loads cannot trap", "512", {}],
    ["traps never happen", "%a", { trapsNeverHappen: true }],
  ])("is rerolled from interleaved copies if %s", async (_, base, assume) => {
    const { codes, count } = await check(interleaved(base), { assume, args: [[1024, 0, 3]] });
    expect([codes[0], count("i32.load")]).toEqual(["rerolled", 1]);
  });
});

test.each([
  ["elements", "%whole = i32.and %n, 0x1ffffffc"],
  ["bytes", "%size = i32.shl %n, 2 | %whole = i32.and %size, -16"],
])("a length of which the whole bodies drop the top bits, counted in %s", async (unit, whole) => {
  const { text, running } = copiesOf(hash, 4, "main", "%index", "%sum");
  const { codes, count, outcomes } = await check(
    `br_if %n, some, end(0, 1)
  some:
    %rest = i32.and %n, 3 | ${whole} | %isShort = i32.lt_u %n, 4
    br_if %isShort, tail(0, 1), main(0, 1)
  main(%index: i32, %sum: i32):
    ${text}
    %next = i32.add %index, 4 | %done = i32.shl %next, ${unit === "bytes" ? 2 : 0} | %isLeft = i32.ne %done, %whole
    br_if %isLeft, main(%next, ${running}), tail(%next, ${running})
    ${piece("tail", hash, 1, "%rest", "end")}
  end(%last: i32, %total: i32):
    return %total`,
    { args: [2 ** 30 + 1, 2 ** 30 + 5, 2 ** 29 + 2, 0, 1, 3, 4, 7, 13].map((n) => [1024, 2048, n]) },
  );
  expect(codes).toContain("merged");
  expect(count("i32.load")).toBe(1);
  expect(outcomes.slice(0, 2).map(({ kind }) => kind)).toEqual(["trapped", "returned"]);
});
