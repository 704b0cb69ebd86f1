import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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
