// What the passes that copy and reorder code make of GC operators, wide arithmetic and pages of one byte.
import { testPass } from "@reknit/fuzz";
import chr from "@reknit/pass-chr";
import inline from "@reknit/pass-inline";
import jumpThreading from "@reknit/pass-jump-threading";
import loopInterchange from "@reknit/pass-loop-interchange";
import loopReroll from "@reknit/pass-loop-reroll";
import loopVectorize from "@reknit/pass-loop-vectorize";
import { describe, expect, test } from "vitest";

const declarations = `
type open struct (mut i32, i32, mut (ref null 0))
type sub=0 struct (mut i32, i32, mut (ref null 0), i32)
type array mut i32
memory $memory 1000 pagesize=1
global $root mut (ref 0) = struct.new_default type=0
export "memory" memory $memory
export "run" func $run`;

const run = (pass, code, argLists, rest = {}) =>
  testPass(pass, {
    rir: `${declarations}\n${code.replaceAll(" | ", "\n")}`,
    calls: argLists.map((args) => ({ name: "run", args })),
    checks: ["wasmtime"],
    ...rest,
  });
const endings = ({ outcomes }) => outcomes.map(({ trap, values }) => trap ?? values[0].value);

const prologue = `%fixed = struct.new type=0, 0, 5, %null | %some = select_typed (ref null 0), %fixed, %null, %at
  %list = array.new type=2, 7, 12`;
/** Stores `%word` to `rows` rows of 16 words, by columns. */
const nest = (body) => `func $run(%at: i32, %rows: i32) -> i32 {
  %null = ref.null 0 | ${prologue} | br outer(0)
outer(%x: i32):
  br inner(0)
inner(%y: i32):
  %row = i32.shl %y, 4 | %i = i32.add %row, %x | %bytes = i32.shl %i, 2 | %p = i32.add %at, %bytes
  ${body} | i32.store %p, %word
  %y1 = i32.add %y, 1 | %more = i32.lt_s %y1, %rows | br_if %more, inner(%y1), next
next:
  %x1 = i32.add %x, 1 | %again = i32.lt_s %x1, 16 | br_if %again, outer(%x1), done
done:
  %hash = struct.get type=0 field=0, %fixed | return %hash
}`;
/** The same words, in one loop. */
const single = (body) => `func $run(%at: i32, %rows: i32) -> i32 {
  %null = ref.null 0 | ${prologue} | %count = i32.shl %rows, 4 | br loop(0)
loop(%i: i32):
  %bytes = i32.shl %i, 2 | %p = i32.add %at, %bytes
  ${body} | i32.store %p, %word
  %i1 = i32.add %i, 1 | %more = i32.lt_s %i1, %count | br_if %more, loop(%i1), done
done:
  %hash = struct.get type=0 field=0, %fixed | return %hash
}`;

describe.each([
  ["loop-interchange", loopInterchange({ force: true, minTrips: 0, minIterations: 0 }), nest],
  ["loop-vectorize", loopVectorize({ force: true }), single],
])("%s", (_, pass, program) => {
  const calls = [
    [8, 4],
    [0, 4],
    [1000 - 256, 4],
    [1001 - 256, 4],
    [600, 8],
  ];

  test("takes an immutable field for a value, and guards by the memory's own size", async () => {
    const body = "%five = struct.get type=0 field=1, %fixed | %word = i32.add %i, %five";
    const result = await run(pass, program(body), calls, { simd: true });
    expect(endings(result)).toEqual([0, 0, 0, "memory-out-of-bounds", "memory-out-of-bounds"]);
    expect(result.guards).toEqual({ fast: true, fallback: true });
  });

  test.each([
    [
      "a write of a field",
      "%old = struct.get type=0 field=0, %fixed | %times = i32.mul %old, 31 | %word = i32.add %times, %i | struct.set type=0 field=0, %fixed, %word",
    ],
    ["an allocation", "%a = struct.new_default type=0 | %b = struct.new_default type=0 | %word = ref.eq %a, %b"],
    ["a null check", "%word = struct.get type=0 field=1, %some"],
    ["a cast", "%cast = ref.cast 0, %some | %word = struct.get type=0 field=1, %cast"],
    ["an array's bounds check", "%word = array.get type=2, %list, %i"],
    ["a write of an element", "%word = i32.and %i, 7 | array.set type=2, %list, %word, %i"],
  ])("does not reorder %s", async (_, body) => {
    const { remarks } = await run(pass, program(body), calls, { simd: true, fires: false });
    expect(remarks).toContainEqual(expect.objectContaining({ kind: "missed", code: "side-effect" }));
  });
});

test("loop-interchange keeps both results of wide arithmetic", async () => {
  const body = `%long = i64.extend_i32_u %i | %low, %high = i64.mul_wide_u %long, -3
    %sum = i64.add %low, %high | %word = i32.wrap_i64 %sum`;
  const { guards } = await run(loopInterchange({ force: true, minTrips: 0, minIterations: 0 }), nest(body), [[8, 4]]);
  expect(guards.fast).toBe(true);
});

describe("chr", () => {
  const eager = chr({ force: true, biasThreshold: 0.55, jointThreshold: 0, hotCount: 0 });
  const checks = (first, between, second) => `func $run(%at: i32) -> i32 {
    %null = ref.null 0 | ${prologue}
    ${first} | br_if %a, one, next !weights(1, 999)
  next:
    ${between} | ${second} | br_if %b, two, done !weights(1, 999)
  one:
    return 1
  two:
    return 2
  done:
    return 0
  }`;
  const [nothing, isZero] = ["%unused = i32.eqz %at", "%a = i32.eqz %at"];

  test.each([
    [
      "reads a field of a non-null struct early",
      isZero,
      nothing,
      "%b = struct.get type=0 field=0, %fixed",
      true,
      [1, 0],
    ],
    ["reads none ahead of its null test", isZero, nothing, "%b = struct.get type=0 field=0, %some", false, [1, 0]],
    [
      "reads none ahead of a write",
      isZero,
      "struct.set type=0 field=0, %some, 1",
      "%b = struct.get type=0 field=0, %fixed",
      false,
      [1, 2],
    ],
    [
      "trusts no page to go on",
      "%a = i32.load8_u %at",
      nothing,
      "%b = i32.load8_u offset=1 %at",
      false,
      [0, "memory-out-of-bounds"],
    ],
  ])("%s", async (_, first, between, second, fires, expected) => {
    expect(endings(await run(eager, checks(first, between, second), [[0], [999]], { fires }))).toEqual(expected);
  });
});

describe("loop-reroll", () => {
  const copies = (make) => Array.from({ length: 12 }, (_, at) => make(at, at + 1)).join(" | ");

  test("makes an object in each iteration, from a chain that starts with a narrower type", async () => {
    const code = `func $run(%x: i32) -> i32 {
      %null = ref.null 0 | %n0 = struct.new type=1, 0, %x, %null, 0
      ${copies((from, to) => `%n${to} = struct.new type=0, ${to}, %x, %n${from} | global.set $root, %n${to}`)}
      %last = struct.get type=0 field=2, %n12 | %number = struct.get type=0 field=0, %last | return %number
    }`;
    expect(endings(await run(loopReroll({ force: true }), code, [[1]]))).toEqual([11]);
  });

  test("keeps the null checks of a walk that starts from a non-null type", async () => {
    const code = `func $run(%x: i32) -> i32 {
      %null = ref.null 0 | %n0 = global.get $root | %link = select_typed (ref null 0), %n0, %null, %x
      struct.set type=0 field=2, %n0, %link
      ${copies((from, to) => `struct.set type=0 field=0, %n${from}, ${to} | %n${to} = struct.get type=0 field=2, %n${from}`)}
      %number = struct.get type=0 field=0, %n0 | return %number
    }`;
    expect(endings(await run(loopReroll({ force: true }), code, [[1], [0]]))).toEqual([12, "null-reference"]);
  });
});

test("inline keeps the objects of two calls apart", async () => {
  const code = `func $run(%x: i32) -> i32 {
    %a = call $make | %b = call $make | %same = ref.eq %a, %b | return %same
  }
  func $make() -> (ref 0) { | %new = struct.new_default type=1 | return %new | }`;
  const result = await run(inline({ force: true }), code, [[0]]);
  expect([endings(result), result.rir.includes("call $make")]).toEqual([[0], false]);
});

test("jump-threading joins copies of a non-null value that have different types", async () => {
  const code = `func $run(%x: i32) -> i32 {
    br_if %x, left, right
  left:
    %wide = struct.new_default type=0 | br join(%wide, 0)
  right:
    %narrow = struct.new_default type=1 | br join(%narrow, 1)
  join(%object: (ref 0), %flag: i32):
    br_if %flag, write, done
  write:
    struct.set type=0 field=0, %object, 9 | br done
  done:
    global.set $root, %object | %word = struct.get type=0 field=0, %object | return %word
  }`;
  expect(endings(await run(jumpThreading({ force: true }), code, [[0], [1]]))).toEqual([9, 0]);
});
