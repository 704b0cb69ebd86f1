import { instrument, optimize, readProfile } from "@reknit/driver";
import { fuzzPass, generators } from "@reknit/fuzz";
import { parseModule } from "@reknit/ir-core";
import reroll from "@reknit/pass-loop-reroll";
import { wasmTarget } from "@reknit/target-wasm";
import { expect, test } from "vitest";
import { check, each, program, straight, unrolled } from "./support.js";

const body = "%x# = i32.load %q | %y# = i32.mul %x#, 3 | i32.store %p, %y#";
const encode = (text) => wasmTarget().emit(parseModule(program(text)));
const input = encode(unrolled(body));

async function profileOf(n) {
  const { bytes } = instrument(input);
  const { instance } = await WebAssembly.instantiate(bytes, { env: { log() {} } });
  instance.exports.run(0, 0, n);
  return readProfile(bytes, instance.exports);
}

test.each([
  ["size", undefined, {}, true],
  ["size", 40, {}, true],
  ["size", 8003, {}, false],
  ["size", 8003, { hotCount: 5000 }, true],
  ["speed", 0, {}, true],
  ["speed", 43, {}, false],
])("for %s, after a run of %s iterations and with %j, rolling is %s", async (goal, n, options, isRolled) => {
  const profile = n === undefined ? undefined : await profileOf(n);
  const { bytes, remarks } = optimize(input, { passes: [reroll(options)], goal, profile });
  expect(bytes.length < input.length).toBe(isRolled);
  expect(remarks[0].code).toBe(isRolled ? "merged" : "hot");
});

test("for speed without a profile, nothing is even lifted", () => {
  const seen = [];
  const { bytes } = optimize(input, { passes: [reroll], goal: "speed", onPass: (pass) => seen.push(pass) });
  expect([bytes, seen]).toEqual([input, []]);
});

test("a function that would not shrink keeps its bytes", async () => {
  const short = `${[1, 2, 3, 4].map((k) => `call $log, ${k}`).join("|")} | return 0`;
  const wasm = encode(short);
  const { bytes, remarks } = optimize(wasm, { passes: [reroll] });
  expect(bytes).toBe(wasm);
  expect(remarks.map(({ code }) => code)).toEqual(["no-saving"]);
  expect((await check(short, { options: { force: true } })).count("call")).toBe(1);
});

test("a search that runs out of budget says so", async () => {
  const { codes } = await check(straight(body, 12), { options: { effort: 0 }, fires: false });
  expect(codes).toEqual(["search-budget"]);
});

test("whatever the effort, repeats are all rolled or a remark says that the budget ran out", () => {
  const row = (r) => each(12, (k) => `call $log, ${1000 * r * r + k}`);
  const wasm = encode(`${each(6, (r) => `${row(r)} | i32.store${["", 8, 16][r % 3]} %a, %n`)} | return 0`);
  const codesAt = (effort) => optimize(wasm, { passes: [reroll({ effort })] }).remarks.map(({ code }) => code);
  const all = [...Array(12).keys(), 250].map(codesAt);
  const finished = all.filter((codes) => !codes.includes("search-budget"));
  expect(finished.length).toBeLessThan(all.length);
  expect(new Set(finished.map(String))).toEqual(new Set([String(all.at(-1))]));
});

test("generated repeats and near misses keep their behaviour", async () => {
  const { applied } = await fuzzPass(reroll, { cases: 200, generators: [generators.repeats], checks: [] });
  expect(Object.keys(applied["loop-reroll"])).toEqual(expect.arrayContaining(["rolled", "rerolled", "merged"]));
});

test("a long sum of unrelated values gets no look-up that would make its time quadratic", () => {
  const count = 120;
  const params = Array.from({ length: count }, (_, index) => `%v${index}: i32`);
  const steps = params.map(
    (_, index) => `%m${index} = i32.mul %h${index}, 1000003
      %r${index} = i32.rotl %m${index}, 13
      %s${index} = i32.add %r${index}, 0x12345678
      %h${index + 1} = i32.xor %s${index}, %v${index}`,
  );
  const text = `export "f" func $f
  func $f(%h0: i32, ${params.join(", ")}) -> i32 {
    ${steps.join("\n")}
    return %h${count}
  }`;
  const [before, after] = [[], [reroll]].map((passes) => optimize(parseModule(text), { passes }));
  const args = Array.from({ length: count + 1 }, (_, index) => index * index);
  const run = (bytes) => new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.f(...args);
  expect(run(after.bytes)).toBe(run(before.bytes));
  const copies = after.remarks
    .filter(({ code }) => code === "rolled")
    .map(({ message }) => Number.parseInt(message, 10));
  expect(copies.length).toBeGreaterThan(0);
  expect(Math.max(...copies)).toBeLessThanOrEqual(32);
});
