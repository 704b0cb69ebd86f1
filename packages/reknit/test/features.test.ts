import { expect, test } from "vitest";
import { project } from "./command-line.ts";

const plugin = (body) => `import { definePass } from "@reknit/ir-core";
  import "@reknit/loops";
  export default definePass({ name: "probe", apiVersion: 1, description: "A probe.", ${body} });`;
const asks = plugin(`runFunction(fn, context) {
  if (!fn.module.allows("simd128")) context.missed(undefined, { code: "needs-simd", message: "needs SIMD" });
}`);
const run = (input, text, source, ...flags) => {
  const { reknit, read } = project({
    [input]: text,
    "probe.mjs": source,
    "simd.mjs": "export default { simd: true };",
  });
  const result = reknit("opt", input, "-o", "out.wasm", "--passes", "probe", "--plugin", "probe.mjs", ...flags);
  expect(result).toMatchObject({ status: 0, stderr: "" });
  return { row: /^features +(.*)/m.exec(result.stdout)?.[1], read };
};

test.each([
  ["nothing", "(func)", [], "--simd would help in at least 2 places"],
  ["the flag", "(func)", ["--simd", "--threads", "2"], undefined],
  ["the config", "(func)", ["--config", "simd.mjs"], undefined],
  ["an operator", "(func (drop (i32x4.splat (i32.const 1))))", [], undefined],
  ["a local", "(func (local v128))", [], undefined],
  ["a type", "(type (func (param v128)))", [], undefined],
  ["a global", '(import "env" "g" (global v128))', [], undefined],
])("whether SIMD is allowed, by %s", (_, fields, flags, row) => {
  expect(run("in.wat", `(module ${fields} (func))`, asks, ...flags).row).toBe(row);
});

test("SIMD in .rir text allows it too", () => {
  const text = (line) => `func $f(%x: i32) {\n  ${line}\n  return\n}\n`;
  expect(run("in.rir", text("%v = i32x4.splat %x"), asks).row).toBeUndefined();
  expect(run("in.rir", text("%v = i32.eqz %x"), asks).row).toBe("--simd would help in at least 1 place");
});

test.each([
  [
    "simd128",
    `runFunction(fn) {
      const cursor = fn.before(fn.entry.first);
      cursor.store("v128.store", cursor.i32(0), cursor.zero("v128"));
    }`,
  ],
  ["multimemory", "runModule(module) { module.addMemory({ min: 1 }); }"],
])("a plugin that brings in %s is found out", (feature, body) => {
  const wat = '(module (memory 1) (func) (@custom "target_features" "\\00"))';
  const { row, read } = run("in.wat", wat, plugin(body), "--remarks", "remarks.json");
  expect(row).toBe(`the output now needs ${feature}`);
  expect(JSON.parse(read("remarks.json")).gainedFeatures).toEqual([feature]);
  expect(String(read("out.wasm"))).toContain(`+${String.fromCharCode(feature.length)}${feature}`);
});
