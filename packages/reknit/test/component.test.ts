import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { $init, generate } from "@bytecodealliance/jco-transpile/component";
import { componentEmbed, componentNew, parse, print } from "@bytecodealliance/jco-transpile/wasm-tools";
import { expect, test } from "vitest";
import { columns, project } from "./command-line.ts";

await $init;

// An import that takes a string needs the memory, so jco adds two modules that tie the knot through a table.
const witSource = `package test:columns;
  world columns { import log: func(text: string); export demo: func(side: s32) -> f32; export greet: func(); }`;
const text = (await print(columns))
  .replace(/^ *\(table|^ *\(memory/m, '(import "$root" "log" (func $log (param i32 i32))) $&')
  .replace(/\)\s*$/, '(data (i32.const 8) "hello") (func (export "greet") (call $log (i32.const 8) (i32.const 5))))');
const made = await componentNew(await componentEmbed({ binary: await parse(text), witSource }));

/** jco validates the component as it writes the bindings. */
async function run(folder, name, bytes) {
  const files = Object.fromEntries((await generate(bytes, { name, instantiation: { tag: "async" } })).files);
  writeFileSync(join(folder, `${name}.mjs`), files[`${name}.js`]);
  const { instantiate } = await import(pathToFileURL(join(folder, `${name}.mjs`)).href);
  const logged = [];
  const imports = { log: { default: (line) => logged.push(line) } };
  const { demo, greet } = await instantiate((file) => WebAssembly.compile(files[file]), imports);
  greet();
  return { logged, results: [0, 1, 70].map((side) => demo(side)) };
}

test("a component from jco is optimized, on any number of threads, and gives the same results", async () => {
  const { reknit, read, folder } = project({ "in.wasm": made });
  const result = reknit("opt", "in.wasm", "-o", "out.wasm", "--remarks", "remarks.json", "--report", "report.html");
  expect(result).toMatchObject({ status: 0, stderr: "" });
  expect(result.stdout).toMatch(/^loop-interchange +fired .*^component +3 core modules$/ms);
  expect(JSON.parse(read("remarks.json")).remarks).toContainEqual(
    expect.objectContaining({ kind: "applied", coreModule: 0, functionName: "fade" }),
  );
  expect(String(read("report.html"))).toMatch(/"name":"\$?fade"[^}]*"stages":"[^}]*"coreModule":0/);
  reknit("opt", "in.wasm", "-o", "threads.wasm", "--threads", "2");
  expect(read("threads.wasm").equals(read("out.wasm"))).toBe(true);

  const before = await run(folder, "before", made);
  expect(before).toEqual({ logged: ["hello"], results: [-1, 0, expect.closeTo(35 * (1 - 0.75 ** 10), 3)] });
  expect(await run(folder, "after", read("out.wasm"))).toEqual(before);
});

test("text may hold a component, a faulty pass leaves a small reproducer, and other commands say what they take", () => {
  const { reknit } = project({
    "in.wat": "(component (core module (func)) (component (core module (func (param i32)))))",
    "bad.wat": "(component (core module) (core module (func (result i32))))",
    "faulty.mjs": `import { definePass } from "@reknit/ir-core";
      const runFunction = (fn) => fn.entry.params.length > 0 && fn.missing();
      export default definePass({ name: "faulty", apiVersion: 1, description: "", runFunction });`,
  });
  expect(reknit("opt", "in.wat", "-o", "out.wasm", "--rewrite-all").stdout).toMatch(/2 rewritten/);
  const refusal = (pattern, status = 2) => ({ status, stderr: expect.stringMatching(pattern) });
  expect(reknit("opt", "bad.wat", "-o", "out.wasm")).toMatchObject(refusal(/core module 1: .*type mismatch/));
  expect(reknit("print", "in.wat")).toMatchObject(refusal(/a WebAssembly component.*only `opt` takes one/));
  expect(reknit("opt", "in.wat", "-o", "out.wasm", "--plugin", "faulty.mjs")).toMatchObject(
    refusal(/core module 1: .*reproducer\.rir/s, 1),
  );
});
