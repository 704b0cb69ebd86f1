import { optimize } from "@reknit/driver";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { testPass } from "@reknit/fuzz";
import { parseModule, printFunction } from "@reknit/ir-core";
import interchange from "@reknit/pass-loop-interchange";
import vectorize from "@reknit/pass-loop-vectorize";
import { wasmTarget } from "@reknit/target-wasm";
import { describe, expect, test } from "vitest";

const [P, Q, END] = [4096, 8192, 65536];
const FAST = { fast: true, fallback: false };
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/**
 * `body` sees `%to` and `%from`, which move by `steps`, and `%total`, whose next value it may give as `%sum`. It may leave
 * to `done`.
 */
function loop(body, { steps = [4, 4], memory = "1", pointer = "i32", start = 0 } = {}) {
  const sum = body.includes("%sum =") ? "%sum" : "%total";
  return `memory $heap ${memory}
export "heap" memory $heap
export "run" func $run
func $run(%p: ${pointer}, %q: ${pointer}, %n: i32) -> i32 {
  %isEntered = i32.gt_s %n, 0
  br_if %isEntered, trip(0, %p, %q, ${start}), done(${start})
trip(%i: i32, %to: ${pointer}, %from: ${pointer}, %total: i32):
  ${body}
  %next = i32.add %i, 1
  %nextTo = ${pointer}.add %to, ${steps[0]}
  %nextFrom = ${pointer}.add %from, ${steps[1]}
  %goesOn = i32.lt_s %next, %n
  br_if %goesOn, trip(%next, %nextTo, %nextFrom, ${sum}), done(${sum})
done(%result: i32):
  return %result
}`;
}

async function run(rir, args, { force = true, writes, ...rest } = {}) {
  const calls = args.map((each) => ({ name: "run", args: each, writes }));
  const result = await testPass(vectorize({ force }), {
    ...{ rir, calls, fill: "random", simd: true, checks: ["wasmtime"] },
    ...rest,
  });
  return { ...result, codes: result.remarks.map(({ code }) => code) };
}

/** Each call must get past the guard, and leave a remainder or none. */
async function vectorized(rir, more) {
  const result = await run(
    rir,
    [64, 77].map((n) => [P, Q, n]),
    more,
  );
  expect(result.codes).toContain("vectorized");
  expect(result.guards).toEqual(FAST);
  return result;
}

const scale = (load, store) => `%x = ${load} %from\n %y = i32.mul %x, 5\n %z = i32.add %y, 1\n ${store} %to, %z`;
const WORDS = scale("i32.load", "i32.store");
const sizes = [
  [1, loop(scale("i32.load8_u", "i32.store8"), { steps: [1, 1] })],
  [4, loop(WORDS)],
  [-4, loop(WORDS, { steps: [-4, -4] })],
].map(([step, rir]) => ({ step, rir }));
const widthOf = ({ remarks }) => Number(/runs (\d+) iterations/.exec(remarks[0].message)[1]);

describe.each(sizes)("with a step of $step", ({ step, rir }) => {
  const [size, way] = [Math.abs(step), Math.sign(step)];

  test("every count leaves the right remainder", async () => {
    const width = widthOf(await vectorized(rir, { force: false }));
    const counts = (from, to) => range(from, to).map((n) => [P, Q, n]);
    expect((await run(rir, counts(-1, width - 1))).guards.fast).toBe(false);
    expect((await run(rir, counts(width, 9 * width))).guards).toEqual(FAST);
  });

  test("only a store less than a vector ahead of the load takes the original loop", async () => {
    const result = await vectorized(rir);
    const isHarmful = (gap) => way * gap > 0 && way * gap < size * widthOf(result);
    const at = (gaps) => gaps.map((gap) => [P + gap, P, 70]);
    expect((await run(rir, at(range(-32, 32).filter(isHarmful)))).guards.fast).toBe(false);
    const harmless = range(-32, 32).filter((gap) => !isHarmful(gap));
    const isWhole = (gap) => gap % size === 0;
    expect((await run(rir, at(harmless.filter(isWhole)))).guards).toEqual(FAST);
    if (size > 1) await run(rir, at(harmless.filter((gap) => !isWhole(gap))));
  });

  test("a trap part-way through a vector leaves just the earlier stores", async () => {
    const last = way > 0 ? END - 64 * size : 63 * size;
    const at = (start) => [
      [start, Q, 64],
      [P, start, 64],
    ];
    expect((await run(rir, at(last))).guards).toEqual(FAST);
    const { outcomes } = await run(
      rir,
      range(1, 33).flatMap((beyond) => at(last + way * beyond)),
    );
    expect(new Set(outcomes.map(({ kind }) => kind))).toEqual(new Set(["trapped"]));
  });
});

test("a 64-bit memory is checked in 64 bits", async () => {
  const rir = loop(WORDS, { memory: "i64 1", pointer: "i64" });
  const at = (...pairs) => pairs.map(([p, q]) => [BigInt(p), BigInt(q), 70]);
  const checks = ["wasmtime"];
  expect((await run(rir, at([P, Q], [P, P], [END - 280, Q]), { checks })).guards).toEqual(FAST);
  const unsafe = at([P + 4, P], [2 ** 32 + P, Q], [P, 2 ** 32 + Q], [END - 100, Q], [-8, Q], [P, -(2 ** 63)]);
  expect((await run(rir, unsafe, { checks })).guards.fast).toBe(false);
});

const CONDITIONAL = `%x = i32.load %from
  %isWanted = i32.gt_s %x, 7
  br_if %isWanted, store, rest
store:
  i32.store %to, %x
  br rest
rest:`;
const SEARCH = `%x = i32.load8_u %from
  %isFound = i32.eq %x, 200
  br_if %isFound, done(%i), rest
rest:`;

describe("in a shared memory", () => {
  const memory = "1 1 shared";

  test("plain loads and stores run in lanes", () => vectorized(loop(WORDS, { memory })));

  test.each([
    ["no store is invented", CONDITIONAL, [4, 4]],
    ["a search reads no further than it did", SEARCH, [1, 1]],
  ])("%s", async (_, body, steps) => {
    const { codes } = await run(loop(body, { memory, steps }), [[P, Q, 70]], { fires: false });
    expect(codes).toEqual(["shared-memory"]);
  });

  test("the gaps between records are not written", async () => {
    const { rir } = await vectorized(loop(WORDS, { memory, steps: [8, 4] }));
    expect(rir).not.toMatch(/v128\.store /);
  });
});

test("a conditional store is blended, unless the skipped places are out of bounds", async () => {
  const rir = loop(CONDITIONAL);
  expect((await vectorized(rir)).codes).toContain("blended-store");
  const writes = [{ address: Q, words: range(0, 63).map((at) => (at < 30 ? 9 * (at % 3) : 0)) }];
  const { guards, outcomes } = await run(rir, [[END - 120, Q, 64]], { writes });
  expect([guards.fast, outcomes[0].kind]).toEqual([false, "returned"]);
});

describe.each([
  ["with a count", loop(SEARCH, { steps: [1, 1] })],
  ["without one", loop(SEARCH, { steps: [1, 1] }).replace(/br_if %goesOn, (trip\(.*?\)).*/, "br $1")],
])("a search %s", (_, rir) => {
  const needleAt = (address) => ({ fill: "zero", writes: [{ address: address - 3, words: [200 << 24] }] });

  test("finds its needle in any lane, up to the last byte of memory", async () => {
    const distances = [...range(0, 40), ...range(120, 136)];
    const { codes, guards, outcomes } = await run(
      rir,
      distances.map((distance) => [P, END - 1 - distance, 1000]),
      needleAt(END - 1),
    );
    expect(codes).toContain("search");
    expect(outcomes.map(({ values }) => values[0].value)).toEqual(distances);
    const inside = await run(
      rir,
      distances.map((distance) => [P, Q - distance, 1000]),
      needleAt(Q),
    );
    expect(inside.outcomes.map(({ values }) => values[0].value)).toEqual(distances);
    expect([guards.fallback, inside.guards.fast]).toEqual([true, true]);
  });

  test("traps if memory ends first", async () => {
    const { outcomes } = await run(rir, [[P, END - 200, 1000]], { fill: "zero" });
    expect(outcomes[0].kind).toBe("trapped");
  });
});

const pick = (test) => `%x = i32.load %from\n %wins = i32.${test} %x, %total\n %sum = select %x, %total, %wins`;

test.each([
  ...["add", "mul", "and", "or", "xor", "sub"].map((op) => [
    op,
    `%x = i32.load %from\n %odd = i32.or %x, ${op === "and" ? -1025 : 1}\n %sum = i32.${op} %total, %odd`,
    4,
  ]),
  ...["lt_s", "gt_u"].map((test) => [test, pick(test), 4]),
  ["a sum of bytes", "%x = i32.load8_u %from\n %sum = i32.add %total, %x", 1],
  ["a count", "%x = i32.load8_s %from\n %is = i32.lt_s %x, 9\n %sum = i32.add %total, %is", 1],
  [
    "a dot product",
    "%x = i32.load16_s %from\n %y = i32.load16_s %to\n %xy = i32.mul %x, %y\n %sum = i32.add %total, %xy",
    2,
  ],
])("a reduction by %s", async (_, body, step) => {
  expect((await vectorized(loop(body, { steps: [step, step], start: 12345 }))).codes).toContain("reduction");
});

describe("a search that ends soon", () => {
  test.each([
    [0, false],
    [15, false],
    [16, true],
  ])("at element %i gets to the guard: %s", async (at, fast) => {
    const rir = loop("%x = i32.load8_u %from\n br_if %x, done(%i), on\non:", { steps: [1, 1] });
    const writes = [{ address: Q + at, words: [1] }];
    const { guards, outcomes } = await run(rir, [[P, Q, 100]], { fill: "zero", writes });
    expect([guards.fast, outcomes[0].values[0].value]).toEqual([fast, at]);
  });

  const scan = (body, step, goesOn = "i32.ne %x, 7") =>
    loop(body, { steps: [4, step] }).replace("i32.lt_s %next, %n", goesOn);

  test.each([
    ["words", "%x = i32.load %from\n %is = i32.lt_s %x, %n\n br_if %is, done(%i), on\non:", 4],
    ["a byte of each record", "%x = i32.load8_u %from", -20],
    ["words that are copied", "%x = i32.load %from\n i32.store %to, %x", 4],
  ])("is taken for granted with no bound, of %s", async (_, body, step) => {
    const [rir, args] = [scan(body, step), [[P, Q, 1]]];
    const writes = [{ address: Q + 40 * step, words: [7] }];
    expect((await run(rir, args, { writes, force: false, fires: false })).codes).toEqual(["short-search"]);
    expect((await run(rir, args, { writes })).codes).toContain("search");
  });

  test.each([
    ["text", scan("%x = i32.load8_u %from", 1)],
    ["text that is read downwards", scan("%x = i32.load8_u %from", -1)],
    [
      "words up to a limit in memory",
      scan(
        "%x = i32.load %from\n %is = i32.eq %x, 7\n br_if %is, done(%i), on\non:\n %limit = i32.load %p",
        4,
        "i32.lt_s %next, %limit",
      ),
    ],
  ])("is not taken for granted of %s", async (_, rir) => {
    const writes = [{ address: P, words: [100] }];
    expect((await run(rir, [[P, Q, 1]], { writes, force: false })).codes).toContain("search");
  });
});

test("a count of bytes does not wrap in its narrow lanes", async () => {
  const rir = loop("%x = i32.load8_u %from\n %is = i32.eqz %x\n %sum = i32.add %total, %is", { steps: [1, 1] });
  const { guards, outcomes } = await run(rir, [[P, 0, 20_000]], { fill: "zero" });
  expect([guards.fast, outcomes[0].values[0].value]).toEqual([true, 20_000]);
});

test("a float sum keeps its order, unless fast math is asked for", async () => {
  const rir = loop("%x = i32.load %from\n %f = f32.convert_i32_s %x\n %sum = f32.add %total, %f")
    .replace(/%(total|result): i32/g, "%$1: f32")
    .replace("-> i32", "-> f32");
  expect((await run(rir, [[P, Q, 70]], { fires: false, force: false })).codes).toEqual(["float-reduction"]);
  expect((await vectorized(rir)).codes).toContain("serial-part");
  expect((await vectorized(rir, { fill: "small", assume: { fastMath: true } })).codes).toContain("reduction");
});

describe("a hash of terms that are much work", () => {
  const terms = `%x = i32.load %from
    %f = f32.convert_i32_s %x
    %g = f32.abs %f
    %root = f32.sqrt %g
    %term = i32.reinterpret_f32 %root
    %scaled = i32.mul %total, 31
    %sum = i32.xor %scaled, %term`;

  test("takes them from lanes, in order", async () => {
    const { codes } = await vectorized(loop(`${terms}\n i32.store %to, %term`), { force: false });
    expect(codes).toContain("serial-part");
  });

  test("stays scalar if a branch passes it on", async () => {
    const body = `${terms}\n br_if %x, join(0), join(%scaled)\njoin(%shown: i32):\n i32.store %to, %shown`;
    expect((await run(loop(body), [[P, Q, 70]], { fires: false })).codes).toEqual(["serial-value"]);
  });

  test("stays scalar if it is stored on the way", async () => {
    const { codes } = await run(loop(`${terms}\n i32.store %to, %scaled`), [[P, Q, 70]], { fires: false });
    expect(codes).toEqual(["serial-value"]);
  });
});

describe("a sum that is stored on the way", () => {
  const SUM = "%sum = i32.add %total, %x";
  test.each([
    ["of words", `%x = i32.load %from\n ${SUM}\n i32.store %to, %sum`, [4, 4]],
    ["before it grows", `%x = i32.load8_s %from\n i32.store16 %to, %total\n ${SUM}`, [2, 1]],
    [
      "cut to a byte",
      "%x = i32.load8_u %from\n %wide = i32.sub %total, %x\n %sum = i32.and %wide, 255\n i32.store8 %to, %wide",
      [1, 1],
    ],
    [
      "cut where it is read",
      "%x = i32.load8_s %from\n %short = i32.extend16_s %total\n %sum = i32.add %short, %x\n i32.store %to, %sum",
      [4, 1],
    ],
    [
      "of some elements",
      "%x = i32.load %from\n %is = i32.lt_s %x, 0\n %more = i32.add %total, %x\n %sum = select %more, %total, %is\n i32.store %to, %sum",
      [4, 4],
    ],
  ])("%s is added up across the lanes", async (_, body, steps) => {
    expect((await vectorized(loop(body, { steps, start: 123_456 }))).codes).toContain("running-total");
  });

  test("stays scalar if it decides what is added", async () => {
    const body = `%y = i32.load %from\n %is = i32.lt_s %total, 9\n %x = select %y, 1, %is\n ${SUM}\n i32.store %to, %sum`;
    expect((await run(loop(body), [[P, Q, 70]], { fires: false })).codes).toEqual(["serial-value"]);
  });
});

const members = (count, line) =>
  range(0, count - 1)
    .map(line)
    .join("\n");

test.each([
  [
    "RGB to grey",
    [1, 3],
    `${members(3, (at) => `%x${at} = i32.load8_u offset=${at} %from\n %y${at} = i32.mul %x${at}, ${[77, 150, 29][at]}`)}
    %rg = i32.add %y0, %y1\n %rgb = i32.add %rg, %y2\n %grey = i32.shr_u %rgb, 8\n i32.store8 %to, %grey`,
  ],
  [
    "RGBA to BGR",
    [3, 4],
    members(3, (at) => `%x${at} = i32.load8_u offset=${2 - at} %from\n i32.store8 offset=${at} %to, %x${at}`),
  ],
  [
    "mono to stereo",
    [4, 2],
    `%x = i32.load16_s %from\n %y = i32.shr_s %x, 1\n i32.store16 %to, %x\n i32.store16 offset=2 %to, %y`,
  ],
])("interleaved data: %s", async (_, steps, body) => {
  const rir = loop(body, { steps });
  expect((await vectorized(rir)).codes).toContain("interleaved");
  // The last record ends with its last byte that is used.
  const nearEnd = (step) => range(-2, 2).map((beyond) => END - 64 * step + beyond);
  await run(rir, [...nearEnd(steps[0]).map((p) => [p, Q, 64]), ...nearEnd(steps[1]).map((q) => [P, q, 64])]);
});

test("a square of 64-bit values may wrap to a negative number", async () => {
  const body = `%x = i64.load %from
    %square = i64.mul %x, %x
    %isLarge = i64.gt_u %square, 1000
    %shifted = i64.shr_u %square, 60
    %y = select %shifted, %x, %isLarge
    i64.store %to, %y`;
  // 3037000500 is the least number whose square is 2^63 or more.
  await vectorized(loop(body, { steps: [8, 8] }), { writes: [{ address: Q, words: [3037000500 | 0, 0] }] });
});

test("members whose products fit in 64 bits are not woven into one that does not", async () => {
  // The first is a product of 40 and 24 bits, and the second of 24 and 40. The further loads make weaving pay.
  const member = (at) => `%x${at} = i64.load offset=${8 * at} %from
    %y${at} = i64.load offset=${8 * at} %to
    %a${at} = i64.and %x${at}, ${2 ** (40 - 16 * at) - 2}
    %b${at} = i64.and %y${at}, ${2 ** (24 + 16 * at) - 2}
    %ab${at} = i64.mul %a${at}, %b${at}
    %high${at} = i64.shr_u %ab${at}, 7
    %u${at} = i64.load offset=${2048 + 8 * at} %from
    %v${at} = i64.load offset=${4096 + 8 * at} %from
    %uv${at} = i64.xor %u${at}, %v${at}
    %z${at} = i64.xor %high${at}, %uv${at}
    i64.store offset=${8 * at} %to, %z${at}`;
  await vectorized(loop(members(2, member), { steps: [16, 16] }));
});

test("a nest that is interchanged runs its new inner loop in lanes, under the same guard", async () => {
  const rir = `memory $heap 1
export "heap" memory $heap
export "run" func $run
func $run(%p: i32, %q: i32, %n: i32) {
  br column(0)
column(%j: i32):
  br row(0)
row(%i: i32):
  %start = i32.mul %i, %n
  %index = i32.add %start, %j
  %at = i32.shl %index, 2
  %to = i32.add %p, %at
  %from = i32.add %q, %at
  ${WORDS}
  %below = i32.add %i, 1
  %down = i32.lt_s %below, %n
  br_if %down, row(%below), next
next:
  %right = i32.add %j, 1
  %across = i32.lt_s %right, %n
  br_if %across, column(%right), done
done:
  return
}`;
  const input = wasmTarget().emit(parseModule(rir));
  let text = "";
  const onPass = (_, fn) => {
    text = printFunction(fn);
  };
  const { bytes, remarks } = optimize(input, { passes: [interchange, vectorize], simd: true, maxGrowth: 1000, onPass });
  expect(remarks.map(({ code }) => code)).toEqual(expect.arrayContaining(["interchanged", "vectorized"]));
  const fallbacks = [...text.matchAll(/br_if \S+ \S+ (\w+).*!guard/g)].map(([, block]) => block);
  expect(new Set(fallbacks).size).toBe(1);

  const calls = [
    [P, Q, 19],
    [P, P, 20],
    [P + 4, P, 19],
    [END - 1000, Q, 19],
  ].map((args) => ({ name: "run", args }));
  expect(compareBehaviour(await loadEngine("wasmtime"), input, bytes, calls).kind).toBe("same");
  // With a trap in place of each vector store, the first call must trap.
  const tripwire = text.replace(/v128\.store .*/g, "i32.store -1, 0");
  const engine = await loadEngine("wasmtime");
  const wired = wasmTarget().emit(parseModule(rir.replace(/^func [\s\S]*/m, tripwire)));
  expect(compareBehaviour(engine, input, wired, calls.slice(0, 1)).kind).not.toBe("same");
});

test("the original of a vectorized loop gets no vectors of its own", async () => {
  const copy = (at) => `%x${at} = i32.load8_u offset=${at} %from\n i32.store8 offset=${at} %to, %x${at}`;
  const rir = loop(`${range(0, 15).map(copy).join("\n")}\n %sum = i32.add %total, 0`, { steps: [16, 16] });
  const { remarks } = await run(rir, [[P, Q, 40]], { force: false });
  expect(remarks.map(({ code }) => code)).toContain("vectorized");
  expect(remarks.map(({ code }) => code)).not.toContain("straight-line-guarded");
});
