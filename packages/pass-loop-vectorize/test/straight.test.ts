import { fuzzPass, generators, testPass } from "@reknit/fuzz";
import vectorize from "@reknit/pass-loop-vectorize";
import { expect, test } from "vitest";

const PAGE = 65536;
const lanes = (count, line) => Array.from({ length: count }, (_, lane) => line(lane)).join("\n");
const program = (body, { memory = "1", pointer = "i32", result = "0" } = {}) => `memory $heap ${memory}
export "heap" memory $heap
export "run" func $run
func $run(%p: ${pointer}, %q: ${pointer}) -> i32 {
${body}
return ${result}
}`;
const callsOf = (pairs) => pairs.map((args) => ({ name: "run", args }));
const nearEnd = Array.from({ length: 10 }, (_, index) => PAGE - 4 * index);
const places = [
  [256, 512],
  ...nearEnd.flatMap((end) => [
    [end, 512],
    [256, end],
  ]),
  [-4, 512],
  [256, -8],
];
const overlaps = Array.from({ length: 65 }, (_, index) => [256, 224 + index]);

async function run(rir, { pairs = places, force = false, ...rest } = {}) {
  const result = await testPass(vectorize({ force }), {
    rir,
    calls: callsOf(pairs),
    fill: "random",
    simd: true,
    ...rest,
  });
  return { ...result, codes: result.remarks.map(({ code }) => code) };
}

const compute = (lane) => `%x${lane} = i32.load offset=${4 * lane} %q
%m${lane} = i32.mul ${lane % 2 ? `%x${lane}, 77` : `77, %x${lane}`}
%s${lane} = i32.shr_u %m${lane}, 3
%v${lane} = i32.xor %s${lane}, %x${lane}`;
const store = (lane) => `i32.store offset=${4 * lane} %p, %v${lane}`;
const inOrder = lanes(8, (lane) => `${compute(lane)}\n${store(lane)}`);
const highestFirst = `${lanes(4, compute)}\n${lanes(4, (lane) => store(3 - lane))}`;

test("stores that begin with the highest, after all loads, need no guard", async () => {
  const { codes, rir } = await run(program(highestFirst), { pairs: [...places, ...overlaps] });
  expect(codes).toEqual(["straight-line"]);
  expect(rir).not.toMatch(/br_if|i32\.(load|store)/);
});

test("a trap part-way through leaves the stores before it", async () => {
  const { codes, guards, outcomes } = await run(program(inOrder));
  expect({ codes, guards }).toEqual({ codes: ["straight-line-guarded"], guards: { fast: true, fallback: true } });
  expect(outcomes.filter(({ kind }) => kind === "trapped")).toHaveLength(18);
});

test("every overlap is exact, and an update in place stays vectorized", async () => {
  expect((await run(program(inOrder), { pairs: overlaps })).guards).toEqual({ fast: true, fallback: true });
  const harmless = [
    [256, 256],
    [256, 260],
    [256, 240],
  ];
  expect((await run(program(inOrder), { pairs: harmless })).guards).toEqual({ fast: true, fallback: false });
});

test.each([
  ["an earlier access", "%a = i32.add %p, 0\n%seen = i32.load offset=12 %a\n%size = memory.size", "straight-line"],
  [
    "one that is a byte short",
    "%a = i32.add %p, 0\n%seen = i32.load offset=11 %a\n%size = memory.size",
    "straight-line-guarded",
  ],
  ["an alignment of 16", "%a = i32.and %p, -16", "straight-line"],
  ["an alignment of 8", "%a = i32.and %p, -8", "straight-line-guarded"],
])("rising stores, after %s", async (_, before, code) => {
  const body = `${before}\n${lanes(4, compute)}\n${lanes(4, store).replaceAll("%p", "%a")}`;
  expect((await run(program(body), { force: true, pairs: [...places, [PAGE - 15, 512]] })).codes).toEqual([code]);
});

test("addresses that are added may wrap between lanes", async () => {
  const body = lanes(4, (lane) => `%a${lane} = i32.add %p, ${12 - 4 * lane}\ni32.store offset=0 %a${lane}, %q`);
  const { guards } = await run(program(body), { force: true, pairs: [...places, [-8, 1], [-12, 1]] });
  expect(guards).toEqual({ fast: true, fallback: true });
});

test("a 64-bit memory", async () => {
  const pairs = [...places, ...overlaps, [2 ** 32 + 256, 256]].map((pair) => pair.map(BigInt));
  const { guards } = await run(program(inOrder, { memory: "i64 1", pointer: "i64" }), { pairs });
  expect(guards).toEqual({ fast: true, fallback: true });
});

test("a shared memory is left alone", async () => {
  expect((await run(program(inOrder, { memory: "1 1 shared" }), { fires: false })).codes).toEqual(["shared-memory"]);
});

test("a lane that is used later is extracted, and merged with the fallback's", async () => {
  expect((await run(program(inOrder, { result: "%v6" }))).rir).toContain("i32x4.extract_lane");
});

test("lanes that feed each other through memory stay scalar", async () => {
  const body = lanes(4, (lane) => `${compute(lane)}\ni32.store offset=${4 * lane + 4} %q, %v${lane}`);
  expect((await run(program(body), { force: true, fires: false })).codes).toEqual(["lanes-depend"]);
});

test("what was just stored in pieces is not loaded as a vector", async () => {
  const body = `i32.store8 offset=5 %q, %p\n%size = memory.size\n${highestFirst}`;
  expect((await run(program(body), { fires: false })).codes).toEqual(["store-forwarding"]);
});

test("complex products alternate their signs and swap their loads", async () => {
  const loads = lanes(8, (lane) => `%x${lane} = f32.load offset=${4 * lane} %q`);
  const products = lanes(4, (step) => {
    const lane = 3 - step;
    return `%l${lane} = f32.mul %x${lane}, %x${4 + (lane & 2)}
      %r${lane} = f32.mul %x${lane ^ 1}, %x${5 + (lane & 2)}
      %v${lane} = f32.${lane % 2 ? "add" : "sub"} %l${lane}, %r${lane}
      f32.store offset=${4 * lane} %p, %v${lane}`;
  });
  const { rir } = await run(program(`${loads}\n${products}`), { fill: "f32" });
  expect(rir).toMatch(/f32x4\.add/);
  expect(rir).toMatch(/f32x4\.sub/);
  expect(rir).not.toMatch(/f32\.|replace_lane/);
});

test("a transform of columns and then of rows is transposed", async () => {
  const butterflies = (to, from, at) =>
    lanes(16, (lane) => {
      const [line, index] = [lane >> 2, lane & 3];
      const [a, b] = [at(line, index & 1), at(line, 3 - (index & 1))];
      return `%${to}${at(line, index)} = i32.${index < 2 ? "add" : "sub"} %${from}${a}, %${from}${b}`;
    });
  const body = [
    lanes(16, (lane) => `%x${lane} = i32.load16_s offset=${2 * lane} %q`),
    butterflies("c", "x", (line, index) => line + 4 * index),
    butterflies("v", "c", (line, index) => 4 * line + index),
    lanes(16, store),
  ].join("\n");
  const { rir } = await run(program(body));
  expect(rir.match(/i8x16\.shuffle/g)).toHaveLength(16);
  expect(rir).not.toContain("replace_lane");
});

test("without SIMD nothing changes, and only what would pay is remarked on", async () => {
  const unlike = lanes(4, (lane) => `i32.store offset=${4 * lane} %p, ${lane % 2 ? "%p" : "%q"}`);
  expect((await run(program(inOrder), { simd: false, fires: false })).codes).toEqual(["needs-simd"]);
  expect((await run(program(unlike), { simd: false, fires: false })).codes).toEqual([]);
});

test("random like lanes", async () => {
  const { guards } = await fuzzPass(vectorize, { cases: 80, generators: [generators["like-lanes"]], checks: [] });
  expect(Math.min(guards["loop-vectorize"].fast, guards["loop-vectorize"].fallback)).toBeGreaterThan(10);
});
