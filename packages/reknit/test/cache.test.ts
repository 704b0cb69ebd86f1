import { existsSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { optimize } from "@reknit/driver";
import simplify from "@reknit/pass-simplify";
import { expect, test } from "vitest";
import { assemble } from "../../driver/test/profiles/support.ts";
import { project } from "./command-line.ts";

const returning = (value) => `export "f" func $f\nfunc $f() -> i32 {\n  return ${value}\n}\n`;

test("--cache reuses a result until the input, an option, the profile or a plugin's import changes", () => {
  const { run, read, folder } = project({
    "in.rir": returning(1),
    "step.mjs": "export default 10;",
    "p.json": '{"format":"reknit-profile","version":1,"functions":[]}',
    "reknit.config.mjs": `import { definePass, option } from "@reknit/ir-core";
      import step from "./step.mjs";
      const add = definePass({
        name: "add", apiVersion: 1, description: "",
        options: { more: option.int({ default: 0, description: "" }) },
        runFunction(fn, { options }) {
          const { first } = fn.entry;
          console.error("ran");
          fn.setImmediate(first, { kind: "i32", value: first.imm.value + step + options.more });
        },
      });
      export default { passes: [add({ more: Number(process.env.MORE) })] };`,
  });
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const opt = (MORE, ...flags) => {
    const { stdout, stderr } = run(["opt", "in.rir", "-o", "out.wasm", "--cache", "cache", ...flags], {
      env: { MORE },
    });
    expect(stdout.includes("reused")).toBe(!stderr.includes("ran"));
    return [stderr.includes("ran"), new WebAssembly.Instance(new WebAssembly.Module(read("out.wasm"))).exports.f()];
  };
  expect(opt("0")).toEqual([true, 11]);
  expect(opt("0")).toEqual([false, 11]);
  truncateSync(join(folder, "cache", readdirSync(join(folder, "cache"))[0]), 100);
  expect(opt("0")).toEqual([true, 11]);
  expect(opt("100")).toEqual([true, 111]);
  expect(opt("0", "--profile", "p.json")).toEqual([true, 11]);
  write("step.mjs", "export default 20;");
  expect(opt("0")).toEqual([true, 21]);
  write("in.rir", returning(2));
  expect(opt("0")).toEqual([true, 22]);
});

test("--cache tells apart code that only changed places, a script that has run to its end, and passes of one name", () => {
  const { run, read, folder } = project({
    "in.rir": returning(1),
    "a.mjs": "export default 20;",
    "b.mjs": "export default 10;",
    "c.cjs": "module.exports = 100;",
    "reknit.config.mjs": `import { definePass } from "@reknit/ir-core";
      import a from "./a.mjs";
      import b from "./b.mjs";
      import c from "./c.cjs";
      const set = (fn, value) => fn.setImmediate(fn.entry.first, { kind: "i32", value });
      const named = (runFunction) => definePass({ name: "set", apiVersion: 1, description: "", runFunction });
      const passes = [named((fn) => set(fn, a - b + c)), named((fn) => set(fn, 7))];
      if (globalThis.gc) for (let round = 0; round < 12; round++) gc();
      export default { passes: [passes[process.env.WHICH]] };`,
  });
  const write = (name, content) => writeFileSync(join(folder, name), content);
  const opt = (WHICH) => {
    run(["opt", "in.rir", "-o", "out.wasm", "--cache", "cache"], { env: { WHICH, NODE_OPTIONS: "--expose-gc" } });
    return new WebAssembly.Instance(new WebAssembly.Module(read("out.wasm"))).exports.f();
  };
  const values = [opt("0"), opt("1")];
  write("a.mjs", "export default 10;");
  write("b.mjs", "export default 20;");
  values.push(opt("0"));
  write("c.cjs", "module.exports = 200;");
  expect([...values, opt("0")]).toEqual([110, 7, 90, 190]);
});

test("--cache keeps a result under the code that made it, though that is edited during the run", () => {
  const config = (value) => `import { writeFileSync } from "node:fs";
    import { definePass } from "@reknit/ir-core";
    if (process.env.NEXT) writeFileSync("reknit.config.mjs", process.env.NEXT);
    const runFunction = (fn) => fn.setImmediate(fn.entry.first, { kind: "i32", value });
    const value = ${value};
    export default { passes: [definePass({ name: "set", apiVersion: 1, description: "", runFunction })] };`;
  const { run, read } = project({ "in.rir": returning(1), "reknit.config.mjs": config(2) });
  const values = [config(3), ""].map((NEXT) => {
    run(["opt", "in.rir", "-o", "out.wasm", "--cache", "cache"], { env: { NEXT } });
    return new WebAssembly.Instance(new WebAssembly.Module(read("out.wasm"))).exports.f();
  });
  expect(values).toEqual([2, 3]);
});

const text = (value) => `(module
  (func (export "a") (result i32) (i32.add (i32.const ${value}) (i32.const 1)))
  (func (export "b") (result i32) (i32.mul (i32.const 6) (i32.const 7))))`;

test("--cache serves from a folder that it cannot write to, and warns when it has more to keep", () => {
  const { run, read, folder } = project({
    "0.wasm": assemble(text(1)),
    "1.wasm": assemble(text(2)),
    // Permissions would not stop a test that runs as root.
    "read-only.cjs": `const fs = require("node:fs");
      for (const name of ["utimesSync", "writeFileSync"]) {
        const original = fs[name];
        fs[name] = (path, ...rest) => {
          if (process.env.LOCKED && /kept/.test(path)) throw Object.assign(new Error("read-only"), { code: "EROFS" });
          return original(path, ...rest);
        };
      }
      require("node:module").syncBuiltinESMExports();`,
  });
  const opt = (input, LOCKED) => {
    const env = { LOCKED, NODE_OPTIONS: "--require ./read-only.cjs" };
    const { stdout, stderr } = run(["opt", input, "-o", "out.wasm", "--cache=kept", "--passes=simplify"], { env });
    expect(new Uint8Array(read("out.wasm"))).toEqual(optimize(read(input), { passes: [simplify] }).bytes);
    return [/^cache +(.*)/m.exec(stdout)?.[1], stderr];
  };
  opt("0.wasm", "");
  const names = readdirSync(join(folder, "kept"));
  expect(opt("1.wasm", "1")).toEqual(["reused the work on 1 function", expect.stringContaining("not cached")]);
  expect(readdirSync(join(folder, "kept"))).toEqual(names);
});

test("--cache reuses the work on functions, from any thread, unless it is damaged, and stays within its size", () => {
  const files = [1, 2000, 3].map((value, at) => [`${at}.wasm`, assemble(text(value))]);
  const { reknit, read, folder } = project(Object.fromEntries(files));
  const cache = (name = "") => join(folder, "cache", name);
  const opt = (input) => {
    const { stdout } = reknit("opt", input, "-o", "out.wasm", "--cache=cache", "--passes=simplify", "--threads=2");
    expect(new Uint8Array(read("out.wasm"))).toEqual(optimize(read(input), { passes: [simplify] }).bytes);
    return /^cache +(.*)/m.exec(stdout)?.[1];
  };
  expect(opt("0.wasm")).toBeUndefined();
  expect(opt("1.wasm")).toBe("reused the work on 1 function");

  for (const name of readdirSync(cache())) {
    const content = readFileSync(cache(name));
    content[content.length >> 1] ^= 1;
    writeFileSync(cache(name), content);
  }
  const old = [`${"0".repeat(64)}.reknit`, ".reknit-1-a.tmp", "notes.txt"].map(cache);
  for (const path of old) {
    writeFileSync(path, "");
    truncateSync(path, 2 ** 29);
    utimesSync(path, 0, 0);
  }
  expect(opt("2.wasm")).toBeUndefined();
  expect(old.map(existsSync)).toEqual([false, false, true]);
});
