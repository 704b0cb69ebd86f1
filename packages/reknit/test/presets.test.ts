import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromRoot, project } from "./command-line.ts";

const repeat = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");

const mixers = ["xor", "add", "rotl", "sub", "xor", "rotr"];

/** A loop would do several times the work of `fill`'s stores, and hardly more than `stir`'s long rounds. */
const unrolled = `(module (memory (export "memory") 1 1)
  (func $fill (export "fill") (param $p i32)
    ${repeat(16, (at) => `(i32.store offset=${4 * at} (local.get $p) (i32.const ${10 * at}))`)})
  (func $stir (export "stir") (param $x i32) (result i32)
    ${repeat(48, (at) => `(local.set $x (i32.${mixers[at % 6]} (i32.mul (local.get $x) (i32.const 77)) (i32.shr_u (local.get $x) (i32.const 7))))`)}
    (local.get $x)))`;

/** Each of `first`, `second` and `third` calls a small function six times in a loop. */
const callers = `(module (memory (export "memory") 1)
  (func $step (param i32) (result i32)
    ${repeat(4, (at) => `(i32.store offset=${8 * at} (i32.const 0) (local.get 0))`)} (i32.add (local.get 0) (i32.const 1)))
  ${["first", "second", "third"]
    .map(
      (name) => `(func $${name} (export "${name}") (param i32) (result i32)
    (loop ${"(local.set 0 (call $step (local.get 0)))".repeat(6)} (br_if 0 (i32.lt_u (local.get 0) (i32.const 99))))
    (local.get 0))`,
    )
    .join(" ")})`;

function optimized(text, calls, flags, files = {}) {
  const { reknit, read } = project({ "in.wat": text, ...files });
  reknit("opt", "in.wat", "-o", "in.wasm", "--passes", "none", "--no-config");
  const run = reknit("opt", "in.wasm", "-o", "out.wasm", "--remarks", "remarks.json", ...flags);
  expect(run).toMatchObject({ status: 0 });
  const invocations = calls.flatMap((call) => ["--invoke", call]);
  expect(reknit("verify", "in.wasm", "out.wasm", "--engine", "v8", ...invocations).status).toBe(0);
  const { remarks } = JSON.parse(read("remarks.json"));
  const where = (code) => [...new Set(remarks.filter((each) => each.code === code).map((each) => each.functionName))];
  return { where, growth: read("out.wasm").length / read("in.wasm").length, stderr: run.stderr };
}

test("-Os rolls what stays quick, and -Oz all that gets smaller", () => {
  const at = (level) => optimized(unrolled, ["fill 8", "stir 12345"], [level]).where;
  const gently = at("-Os");
  expect([gently("rolled"), gently("too-slow")]).toEqual([["stir"], ["fill"]]);
  expect(at("-Oz")("rolled")).toEqual(["fill", "stir"]);
});

const inlining = (flags, files) => optimized(callers, ["first 1", "second 2", "third 3"], flags, files);

test("--only and --skip choose functions by name, index or range, and win over the config", () => {
  const config = { "reknit.config.mjs": 'export default { only: ["third"], skip: [2] };' };
  expect(inlining(["--only", "f*,2"]).where("inlined")).toEqual(["first", "second"]);
  expect(inlining([], config).where("inlined")).toEqual(["third"]);
  expect(inlining(["--only", "1-3"], config).where("inlined")).toEqual(["first", "third"]);
});

test("--max-growth holds, and a function that is optimized again counts as one change", () => {
  expect(inlining(["--passes", "inline"]).growth).toBeGreaterThan(2);
  const { where, growth, stderr } = inlining(["--max-growth", "100", "--passes", "inline", "--bisect-limit", "3"]);
  expect(growth).toBeLessThanOrEqual(2);
  expect(where("inlined")).toContain("first");
  expect(where("growth-budget")).toContain("third");
  expect(stderr).toContain("3 of at most 3 changes");
});

test.each([
  [["--max-growth", "-1"], "It must be a percentage"],
  [["--skip", "first,fourth"], '"fourth", given for skip, matches no function'],
])("%s is refused", (flags, message) => {
  const { status, stderr } = project({ "in.wat": callers }).reknit("opt", "in.wat", "-o", "out.wasm", ...flags);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
});

test.each(["O0", "O2"])(
  "-O interchanges or blocks every nest from clang -%s that interchange alone does, and each once",
  (level) => {
    const input = readFileSync(fromRoot(`packages/pass-loop-interchange/test/compiled/${level}.wasm`));
    const { reknit, read } = project({ "in.wasm": input });
    const interchanged = (...flags) => {
      reknit("opt", "in.wasm", "-o", "out.wasm", "--remarks", "remarks.json", "--max-growth", "1000", ...flags);
      // What a nest needs on the way, such as hoisting, depends on the passes before.
      return JSON.parse(read("remarks.json")).remarks.filter(
        ({ code }) => code === "interchanged" || code === "jammed",
      );
    };
    const alone = interchanged("--passes", "loop-interchange");
    const functions = new Set(alone.map(({ functionIndex }) => functionIndex));
    expect(functions.size).toBeGreaterThan(5);
    const together = interchanged("-O").filter(({ functionIndex }) => functions.has(functionIndex));
    expect(together.map(({ functionIndex }) => functionIndex)).toEqual(alone.map(({ functionIndex }) => functionIndex));
  },
);
