import { instrument, optimize, profileOfCounters } from "@reknit/driver";
import { compareBehaviour, loadEngine, toNumber } from "@reknit/engines";
import { definePass } from "@reknit/ir-core";
import { expect, test } from "vitest";
import { randomProgram } from "../../source-wasm/test/random-programs.js";
import { assemble, countsSeen } from "./profiles/support.js";

const [wasmtime, v8] = await Promise.all([loadEngine("wasmtime"), loadEngine("v8")]);

/** The profile of a call of `run` with each argument. */
function profileOn(input, args) {
  const result = instrument(input);
  const instance = wasmtime.instantiate(result.bytes);
  for (const arg of args) instance.call("run", [arg]);
  const counters = Array.from({ length: result.counterCount }, (_, at) => instance.call(result.reader, [at]));
  instance.dispose();
  return profileOfCounters(result, [counters.map(({ values }) => toNumber(values[0]))]);
}

const program = (code) =>
  assemble(`(module
  (type $unary (func (param i32) (result i32)))
  (table $narrow 2 2 funcref) (elem (table $narrow) (i32.const 0) func $same $same)
  (table $wide i64 2 2 funcref) (elem (table $wide) (i64.const 0) func $same $same)
  (func $run (export "run") (param $x i32) (result i32) (local $ref anyref)
    (local.set $ref (select (result anyref) (ref.i31 (i32.const 1)) (ref.null any) (local.get $x)))
    ${code})
  (func $same (type $unary) (local.get 0)))`);

const ARGS = [0, 1, 1, 1, 9];
const calls = ARGS.map((arg) => ({ name: "run", args: [arg] }));

test.each([
  ["(i32.const 5) (if (param i32) (result i32) (local.get $x) (then (i32.eqz)))", "4:1"],
  ["(br_if 0 (i32.const 5) (local.get $x)) (i32.eqz)", "4:1"],
  ["(select (i32.const 5) (i32.const 6) (local.get $x))", "4:1"],
  ["(block (result i32) (block (result i32) (br_table 2 0 2 1 (i32.const 5) (local.get $x))) (i32.eqz))", "1:3:1"],
  ["(br_table 0 (i32.const 5) (local.get $x))", "5"],
  ["(block (br_on_null 0 (local.get $ref)) (return (i32.const 5))) (i32.const 6)", "1:4"],
  ["(block (result anyref) (br_on_non_null 0 (local.get $ref)) (return (i32.const 5))) (ref.is_null)", "1:4"],
  [
    "(block (result anyref) (br_on_cast 0 anyref (ref i31) (local.get $ref)) (return (i32.const 5))) (ref.is_null)",
    "4:1",
  ],
  [
    "(block (result anyref) (br_on_cast_fail 0 anyref (ref i31) (local.get $ref)) (return (i32.const 5))) (ref.is_null)",
    "4:1",
  ],
])("%s behaves the same, and a pass sees the weights %s", (code, weights) => {
  const input = program(code);
  expect(compareBehaviour(wasmtime, input, instrument(input).bytes, calls).kind).toBe("same");
  expect(countsSeen(input, profileOn(input, ARGS)).seen.run).toEqual([5, "4:1", weights]);
});

test.each([
  "(call_indirect $narrow (type $unary) (i32.const 5) (local.get $x))",
  "(return_call_indirect $wide (type $unary) (i32.const 5) (i64.extend_i32_u (local.get $x)))",
])("%s behaves the same, and its commonest indices are found", (code) => {
  const input = program(code);
  expect(compareBehaviour(wasmtime, input, instrument(input).bytes, calls).kind).toBe("same");
  const [[, ...counts]] = profileOn(input, ARGS).functions[0].targets;
  expect(counts).toEqual([5, 1, 3, 0, 1]);
});

test.each([
  ["exnref", wasmtime],
  ["legacy", v8],
])("control flow with %s exceptions behaves the same, and each lifted choice has its site", (encoding, engine) => {
  const runs = Array.from({ length: 6 }, (_, index) => ({ name: "run", args: [index, 100 - index] }));
  for (let seed = 0; seed < 40; seed++) {
    const input = assemble(randomProgram(seed, encoding));
    const { bytes, blank } = instrument(input);
    expect(compareBehaviour(engine, input, bytes, runs).kind, `seed ${seed}`).toBe("same");
    const unweighted = definePass({
      name: "unweighted",
      apiVersion: 1,
      description: "",
      runFunction(fn, context) {
        for (const { terminator } of fn.blocks())
          if (terminator.op.name.startsWith("br_") && !terminator.weights) context.missed(terminator, "no counts");
      },
    });
    expect(optimize(input, { passes: [unweighted], profile: blank }).remarks).toEqual([]);
  }
});

test("a function that its counters would make too large is left as it is, with a warning", () => {
  const branches = "local.get 0 br_if 0 ".repeat(20_000);
  const padding = "f64.const 0 drop ".repeat(750_000);
  const { bytes, warnings, blank } = instrument(
    assemble(`(func $big (param i32) ${branches} ${padding}) (func $small)`),
  );
  expect(warnings).toEqual([expect.stringMatching(/^big is not counted: it would need \d+ bytes/)]);
  expect(blank.functions.map(({ name }) => name)).toEqual(["small"]);
  expect(WebAssembly.validate(bytes)).toBe(true);
});
