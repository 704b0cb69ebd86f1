// That the proofs can fail. `npm run prove` is what runs them.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { conditions, Range, resultRange } from "@reknit/analysis";
import { loadEngine } from "@reknit/engines";
import { operators } from "@reknit/ir-core";
import { Expander } from "@reknit/transform";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { conditionRule, rule } from "../../packages/transform/dist/clean-up/rules/rule.js";
import { planting } from "../dist/mutants/mutant.js";
import { guardClaim } from "../dist/prove/claims/guards.js";
import { rangeClaim, rangeClaims } from "../dist/prove/claims/ranges.js";
import { ruleClaim } from "../dist/prove/claims/rules.js";
import { pairingClaim } from "../dist/prove/claims/table.js";
import { idiomClaim, kernelClaim } from "../dist/prove/claims/vectorizers.js";
import { testMeanings } from "../dist/prove/conformance.js";
import { Execution } from "../dist/prove/meaning/execution.js";
import { Prover } from "../dist/prove/prover.js";
import { isFailure, tabulate } from "../dist/prove/report.js";
import { Solver } from "../dist/prove/solver.js";
import { suites } from "../dist/prove/suites.js";

const solver = await Solver.start();
afterAll(() => solver.stop());
const prover = new Prover(solver);
const decide = (...parts) => prover.decide(ruleClaim(rule(...parts)));

test("a wrong rule in the built product is refuted, with a counterexample", () => {
  const folder = mkdtempSync(join(tmpdir(), "reknit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = fileURLToPath(new URL("../../packages/transform/dist/clean-up/rules/widths.js", import.meta.url));
  const find = '"(i64.lt_u #c 32)"), ...["and"';
  const env = planting({ title: "a count of 32", path, find, replace: find.replace("lt_u", "le_u") }, folder);
  const main = fileURLToPath(new URL("../dist/prove/main.js", import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [main, "rules", "(i32.wrap_i64 (i64.shl"], {
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  expect(stdout).toMatch(
    /^REFUTED rules: .*le_u #c 32\)\n {2}by #c = 0x20, x = 0x\w+, before = 0x0, after = 0x[1-9a-f]/,
  );
  expect(stdout).toContain("| rules | 1 | 0 | 0 | 1 |");
  expect(status).toBe(1);
});

test("a rule that is wrong only in its trap is refuted", () => {
  expect(decide("(i32.div_s x -1)", "(i32.sub 0 x)").counterexample).toMatchObject({ x: 2n ** 31n, "trap after": 0n });
  expect(decide("(i64.rem_u x x)", "0").counterexample).toMatchObject({ x: 0n });
  const { counterexample } = decide("(i32.and (i32.load p) 255)", "(i32.load8_u p)");
  expect([1n, 2n, 3n]).toContain(counterexample["bytes in bounds"]);
});

test("a rule that is wrong for one constant in 2^32 is refuted", () => {
  const powers = ["(i32.eq (i32.popcnt #c) 1)", "(i32.lt_s x 0)", "(i32.eqz (i32.and x (i32.sub #c 1)))"];
  const { counterexample } = decide("(i32.div_s x #c)", "(i32.shr_s x (i32.ctz #c))", ...powers);
  expect(counterexample).toMatchObject({ "#c": 2n ** 31n, before: 1n, after: 2n ** 32n - 1n });
});

test("floats are compared by their bits", () => {
  expect(decide("(f32.add x 0)", "x", "(f32.eq x x)").counterexample).toMatchObject({ x: 2n ** 31n, before: 0n });
});

test("a rule for conditions need only keep zero apart from the rest", () => {
  expect(prover.decide(ruleClaim(conditionRule("(i32.sub 0 x)", "x"))).kind).toBe("proved");
  expect(prover.decide(ruleClaim(conditionRule("(i32.shl x 1)", "x"))).counterexample.x).toBe(2n ** 31n);
  expect(decide("(i32.sub 0 x)", "x").kind).toBe("refuted");
});

test("a claim that says nothing is not proved", () => {
  expect(decide("(i32.add x 1)", "x", "(i32.lt_u x 0)")).toEqual({ kind: "empty", reason: "its premises never hold" });
  const plainSum = idiomClaim("i8x16.avgr_u", "(i32.store8 o (i32.add (i32.load8_u a) (i32.load8_u b)))");
  expect(prover.decide(plainSum)).toEqual({ kind: "empty", reason: "the idiom did not fire" });
});

test.each(["in a loop", "unrolled"])("a kernel that stays scalar %s is not proved", (form) => {
  expect(prover.decide(kernelClaim(form, "(i32.store o (i32.xor (i32.load a) (i32.load b)))")).kind).toBe("proved");
  const verdict = prover.decide(kernelClaim(form, "(i32.store o (i32.atomic.load a))"));
  expect(verdict).toEqual({ kind: "empty", reason: "the vectorizer did not fire" });
});

test.each([undefined, Range.i32])("an operator of which no range is known is not proved (%#)", (nothing) => {
  const forgetful = (op, ...operands) => (op.name === "i32.add" ? nothing : resultRange(op, ...operands));
  const claims = rangeClaims(10, forgetful).filter(({ name }) => name.endsWith("has a range"));
  expect(claims.map((claim) => [claim.name, prover.decide(claim).kind])).toEqual([["i32.add has a range", "empty"]]);
});

test("a guard that always fails is proved only if its condition never holds", () => {
  const failing = (cursor) => cursor.i32(0);
  const above = (least) => (params) => ({ condition: conditions.atLeast(params[0], least), known: conditions.always });
  const suite = suites.find(({ name }) => name === "guards");
  const results = ["i32", "i64"].map((type) => ({
    suite,
    verdict: prover.decide(guardClaim(type, above(5), failing)),
  }));
  expect(results[0].verdict.reason).toBe("the guard never passes, though its condition can hold");
  expect(tabulate(results)).toContain("| guards | 2 | 0 | 2 | 0 |");
  expect(results.map(isFailure)).toEqual([true, false]);
  expect(prover.decide(guardClaim("i32", above(2n ** 31n), failing)).kind).toBe("proved");
});

test("what the solver cannot decide is never counted, and fails the run if it is a rule", () => {
  const [ofRules, ofGuards] = ["rules", "guards"].map((name) => ({
    suite: suites.find((suite) => suite.name === name),
    verdict: { kind: "undecided" },
  }));
  expect([isFailure(ofRules), isFailure(ofGuards)]).toEqual([true, false]);
  expect(tabulate([ofGuards])).toContain("| guards | 1 | 0 | 1 | 0 |");
});

test.each([
  ["f32.min", "f32x4.pmin"],
  ["i32.lt_u", "i32x4.lt_s"],
  ["i32.trunc_f32_s", "i32x4.trunc_sat_f32x4_s"],
])("%s is no lane of %s", (scalar, vector) => {
  expect(prover.decide(pairingClaim(operators[scalar], operators[vector])).kind).toBe("refuted");
});

test("a range that forgets wrapping is refuted", () => {
  const natural = Range.i32.signed(0, 2 ** 31 - 1);
  const claim = rangeClaim(operators["i32.add"], [natural, Range.i32.signed(1, 1)], natural);
  expect(prover.decide(claim).counterexample).toMatchObject({ result: 2n ** 31n });
});

test("a guard that wraps is refuted, where the real one is proved", () => {
  const fits = ([start, , count]) => ({
    condition: conditions.atLeast(1000, start.plus(count.times(4))),
    known: conditions.always,
  });
  const wrapping = (cursor, { of }) => cursor.op("i32.ge_s", [new Expander(cursor).expand(of, "i32"), cursor.i32(0)]);
  expect(prover.decide(guardClaim("i32", fits)).kind).toBe("proved");
  const { v0, v2 } = prover.decide(guardClaim("i32", fits, wrapping)).counterexample;
  expect(BigInt.asIntN(32, v0) + 4n * BigInt.asIntN(32, v2)).toBeGreaterThan(1000n);
});

test("a wrong meaning disagrees with wasmtime", async () => {
  const mistaken = { "i32.rem_s": "i32.div_s", "i64.load8_s": "i64.load8_u", "f32x4.min": "f32x4.pmin" };
  class Mistaken extends Execution {
    step = (op, ...rest) => super.step(operators[mistaken[op.name] ?? op.name], ...rest);
  }
  const ops = [...Object.keys(mistaken), "i32.div_s"].map((name) => operators[name]);
  const wasmtime = await loadEngine("wasmtime", { canonicalizeNans: true });
  const { disagreements } = testMeanings(solver, wasmtime, 0, ops, Mistaken);
  expect(disagreements.map((line) => line.split(" ")[0])).toEqual(Object.keys(mistaken));
});
