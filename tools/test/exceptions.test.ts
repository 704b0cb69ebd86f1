import { readFileSync } from "node:fs";
import { optimize } from "@reknit/driver";
import { formatOutcome, loadEngine, toNumber } from "@reknit/engines";
import { expect, test } from "vitest";

const engines = { legacy: await loadEngine("v8"), exnref: await loadEngine("wasmtime") };
const compiled = (encoding) => readFileSync(new URL(`exceptions/${encoding}.wasm`, import.meta.url));

/** What exceptions/program.cpp does for every choice of what its first six risky calls throw. */
function traces(bytes, encoding) {
  const steps = [];
  const note = ([step]) => {
    steps.push(toNumber(step));
    return [];
  };
  const instance = engines[encoding].instantiate(bytes, { env: { note } });
  const all = Array.from({ length: 4 ** 6 }, (_, plan) => {
    const outcome = formatOutcome(instance.call("run", [plan]));
    return `${steps.splice(0).join(" ")} ${outcome}`;
  });
  instance.dispose();
  return all;
}

const expected = traces(compiled("legacy"), "legacy");

test("both builds unwind as C++ says", () => {
  expect(expected[0b0001]).toBe("10 -3 11 -4 -2 -1 30 returned i32:1021");
  expect(expected[0b0110]).toBe("10 -3 12 13 -9 14 -2 -1 30 returned i32:14");
  expect(expected[0b0011]).toBe("10 -3 -2 -1 30 20 returned i32:-1");
  expect(new Set(expected).size).toBeGreaterThan(500);
  expect(traces(compiled("exnref"), "exnref")).toEqual(expected);
});

test.each([
  ["legacy", undefined],
  ["exnref", undefined],
  ["legacy", "exnref"],
  ["exnref", "legacy"],
])("the %s build behaves the same rewritten with exceptions: %s", (encoding, exceptions) => {
  const result = optimize(compiled(encoding), { passes: [], rewriteAll: true, exceptions });
  expect([result.copied, result.rewritten.length]).toEqual([[], result.functionCount]);
  expect(traces(result.bytes, exceptions ?? encoding)).toEqual(expected);
});

test("the legacy build runs on wasmtime only once it is converted", () => {
  expect(engines.exnref.validate(compiled("legacy"))).toBeDefined();
  expect(traces(optimize(compiled("legacy"), { passes: [], exceptions: "exnref" }).bytes, "exnref")).toEqual(expected);
});
