import { compareBehaviour, formatOutcome, loadEngine } from "@reknit/engines";
import { describe, expect, it } from "vitest";

const wasmtime = await loadEngine("wasmtime", { fuel: 1_000_000, cheapCompile: true });

const build = (body) =>
  wasmtime.wat2wasm(`(module
    (import "env" "log" (func $log (param i32) (result i32))) (import "env" "m" (memory 17))
    (import "env" "e" (tag (param i32))) (global (export "g") (mut i32) (i32.const 0)) (table (export "t") 1 funcref)
    (func $f (export "f") (param i32) (result f32) ${body} f32.const 1))`);
const calls = [0, 1].map((arg) => ({ name: "f", args: [arg] }));
const compare = (first, second, options) => compareBehaviour(wasmtime, build(first), build(second), calls, options);

describe("compareBehaviour", () => {
  it("finds equal modules the same, and lists what they did", () => {
    const body = "(global.set 0 (call $log (local.get 0))) (if (local.get 0) (then (throw 0 (i32.const 4))))";
    const { kind, outcomes } = compare(body, `nop ${body}`);
    expect([kind, ...outcomes.map(formatOutcome)]).toEqual(["same", "returned f32:1", 'threw "env.e"(i32:4)']);
  });

  it.each([
    ["outcome", "(return (f32.const 0))", "(return (f32.const -0))", /call 1 .* f32:0, .* f32:-0/],
    ["outcome", "unreachable", "(call_indirect (i32.const 0))", /unreachable.*null-call/],
    ["outcome", "(throw 0 (i32.const 0))", "(throw 0 (local.get 0))", /call 2/],
    ["outcome", "", "(loop br 0)", /second ran out of fuel/],
    ["host-calls", "(drop (call $log (i32.const 0)))", "(drop (call $log (local.get 0)))", /"env.log"\(i32:1\)/],
    ["host-calls", "", "(drop (call $log (i32.const 0)))", /never made in the first/],
    ["memory", "unreachable", "(i32.store8 (i32.const 1100000) (i32.const 7)) unreachable", /byte 1100000/],
    ["memory", "", "(drop (memory.grow (local.get 0)))", /call 2.*bytes/],
    ["global", "", "(global.set 0 (local.get 0))", /"g" is i32:0 in the first, i32:1/],
    ["table", "", "(table.set (i32.const 0) (ref.func $f))", /"t" at 0/],
  ])("reports a different %s: %s | %s", (aspect, first, second, message) => {
    expect(compare(first, second)).toMatchObject({
      kind: "different",
      aspect,
      message: expect.stringMatching(message),
    });
  });

  it("takes all NaNs as one unless asked not to", () => {
    const pair = ["(return (f32.const nan))", "(return (f32.const -nan:0x1))"];
    expect(compare(...pair).kind).toBe("same");
    expect(compare(...pair, { exactNans: true }).kind).toBe("different");
  });

  it("claims nothing once fuel or stack has run out", () => {
    expect(compare("(loop br 0)", "(loop br 0)").kind).toBe("inconclusive");
    expect(compare("(drop (call $f (i32.const 0)))", "").kind).toBe("inconclusive");
  });

  it("prepares each side, and uses the host functions it is given", () => {
    const body = "(return (f32.convert_i32_s (call $log (global.get 0))))";
    const { kind, outcomes } = compare(body, body, {
      setup: (instance) => instance.global("g").set(20),
      imports: (instance) => ({ env: { log: ([arg]) => [arg.value + instance().global("g").get().value] } }),
    });
    expect([kind, formatOutcome(outcomes[0])]).toEqual(["same", "returned f32:40"]);
  });

  it("compares traps by class across engines", async () => {
    const body = "(call_indirect (i32.const 0))";
    expect(compare(body, body, { secondEngine: await loadEngine("v8") }).kind).toBe("same");
  });
});
