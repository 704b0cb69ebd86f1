import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { columns, fromRoot, project } from "./command-line.ts";

const plugin = (body, apiVersion = 1) => `import { definePass, option } from "@reknit/ir-core";
export default definePass({
  name: "mine",
  apiVersion: ${apiVersion},
  description: "Sets what each function returns",
  options: { newValue: option.int({ default: 2, max: 99, description: "What to return" }) },
  runFunction(fn, context) { ${body} },
});`;

const files = {
  "mine.mjs": plugin(`fn.setImmediate(fn.entry.first, { kind: "i32", value: context.options.newValue });
    context.applied(fn.entry, "set");`),
  "one.wat": '(module (func (export "get") (result i32) (i32.const 1)))',
};

function resultOf({ reknit }, ...args) {
  const opt = reknit("opt", "one.wat", "-o", "out.wasm", ...args);
  expect(opt).toMatchObject({ status: 0, stderr: "" });
  const passes = opt.stdout.match(/^\S+/gm).slice(0, -2).join();
  return [passes, Number(reknit("run", "out.wasm", "--engine", "v8", "--invoke", "get").stdout)];
}

test("a plugin runs after the preset unless --passes places it, with options from flags, in workers too", () => {
  const folder = project(files);
  expect(resultOf(folder, "--plugin", "mine.mjs", "-Os")).toEqual(["simplify,loop-reroll,mine", 2]);
  const flags = ["--passes", "mine,chr", "--option", "mine.new-value=7", "--threads", "2"];
  expect(resultOf(folder, "--plugin", "./mine.mjs", ...flags)).toEqual(["mine,chr", 7]);
  expect(folder.reknit("passes", "--plugin", "mine.mjs").stdout).toMatch(
    /mine\.newValue=2 +What to return \(at most 99\)/,
  );
});

test("a plugin with a built-in pass's name takes its place, and none of its options", () => {
  const renamed = (name) => files["mine.mjs"].replace('"mine"', `"${name}"`);
  const config = 'import mine from "./simplify.mjs"; export default { plugins: [mine({ newValue: 4 })] };';
  const folder = project({
    ...files,
    "simplify.mjs": renamed("simplify"),
    "reroll.mjs": renamed("loop-reroll"),
    "interchange.mjs": renamed("loop-interchange"),
    "config.mjs": config,
  });
  expect(resultOf(folder, "--plugin", "reroll.mjs", "-Os")).toEqual(["simplify,loop-reroll", 2]);
  const once = folder.reknit("opt", "one.wat", "-o", "out.wasm", "--plugin", "interchange.mjs").stdout;
  expect(once).toMatch(/^simplify.*\nloop-interchange +fired 1 time/m);
  expect(resultOf(folder, "--config", "config.mjs", "-Os")).toEqual(["config,simplify,loop-reroll", 4]);
});

test("a config file places passes and sets options, and flags win over it", () => {
  const config = `import { defineConfig } from "reknit";
    import mine from "./mine.mjs";
    export default defineConfig({ passes: [mine({ newValue: 5 }), "chr"] });`;
  const folder = project({
    ...files,
    "reknit.config.js": `\uFEFF${config.replaceAll("\n", "\r\n")}`,
    "package.json": '{ "type": "module" }',
  });
  expect(resultOf(folder)).toEqual(["config,mine,chr", 5]);
  expect(resultOf(folder, "--passes", "mine", "--option", "mine.newValue=6")).toEqual(["config,mine", 6]);
  expect(resultOf(folder, "--no-config", "-Os")).toEqual(["simplify,loop-reroll", 1]);
});

test("--passes none leaves the plugins that flags ask for, as in fuzz, and not the config's", () => {
  const other = plugin('throw new Error("ran");').replace('"mine"', '"other"');
  const config = 'import other from "./other.mjs"; export default { plugins: [other] };';
  const folder = project({ ...files, "other.mjs": other, "reknit.config.mjs": config });
  expect(resultOf(folder, "--passes", "none", "--plugin", "mine.mjs")).toEqual(["config,mine", 2]);
});

test.each([
  ["no type", "{}"],
  ["the type commonjs", '{ "type": "commonjs" }'],
])("TypeScript, modules named .js and CommonJS load in a project with %s, in workers too", (_, manifest) => {
  const folder = project({
    "one.wat": files["one.wat"],
    "package.json": manifest,
    "reknit.config.ts": `import { type Config, defineConfig } from "reknit";
      import mine from "./mine.js";
      import { Value } from "./values";
      import old from "./old.js";
      export default defineConfig({ passes: [mine({ newValue: Value.Five + old.one })] } satisfies Config);`,
    "values.ts": 'export { Value } from "./enum.mjs";',
    "enum.mts": "export enum Value { Five = 5 }",
    "old.js": "module.exports = { one: 1 };",
    "mine.js": files["mine.mjs"],
  });
  expect(resultOf(folder, "--threads", "2")).toEqual(["config,mine", 6]);
});

test("the summary counts a change once whatever is said of it, and each copy of inlined code", () => {
  const twice =
    'for (const code of ["set", "detail", "set", "detail"]) context.applied({ offset: 9 }, { code, message: "" });';
  const { reknit } = project({ "in.wasm": columns, "p.mjs": plugin(twice) });
  const { stdout } = reknit("opt", "in.wasm", "-o", "out.wasm", "--plugin", "p.mjs", "--passes", "mine");
  expect(stdout).toContain("fired 4 times in 2 functions");
});

test("a long run shows its progress on a terminal, and clears the line", () => {
  const { run } = project({
    "two.wat": "(module (func) (func))",
    "slow.mjs": plugin("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1600);"),
    "terminal.cjs": "process.stderr.isTTY = true;",
  });
  const args = ["opt", "two.wat", "-o", "out.wasm", "--plugin", "slow.mjs", "--passes", "mine"];
  const { stderr } = run(args, { env: { NODE_OPTIONS: "--require ./terminal.cjs" } });
  expect(stderr.replaceAll("\r\x1b[K", "|")).toMatch(/^(\|optimizing: \d+%)+\|$/);
});

test("a config file can bring its own target", () => {
  const config = `import { defineTarget, printFunction } from "@reknit/ir-core";
    const listing = defineTarget({
      name: "listing", apiVersion: 1, description: "",
      lower: (fn) => ({ size: 0, text: printFunction(fn) }),
      emit: (module, lowered) => new TextEncoder().encode([...lowered.values()].map(({ text }) => text).join("")),
    });
    export default { target: listing() };`;
  const { reknit } = project({ ...files, "listing.mjs": config });
  expect(reknit("opt", "one.wat", "-o", "-", "--config", "listing.mjs").stdout).toBe(
    "func $0() -> i32 {\nb0:\n  return 1\n}\n",
  );
});

test.each([
  [{}, ["--plugin", "nothing"], "cannot find plugin nothing"],
  [{ "p.mjs": "export default 1" }, ["--plugin", "p.mjs"], "must have a pass from definePass as its default export"],
  [{ "p.mjs": plugin("", 2) }, ["--plugin", "p.mjs"], "mine declares apiVersion 2"],
  [{}, ["--plugin", "mine.mjs", "--option", "mine.newValue=big"], 'must be an integer of at most 99, not "big"'],
  [{ "c.mjs": "export default {\n  a b\n}" }, ["--config", "c.mjs"], "Unexpected identifier 'b' at line 2"],
  [{ "c.js": "export default {\n  a b\n}" }, ["--config", "c.js"], "Unexpected identifier 'b' at line 2"],
  [{ "c.ts": 'import "./d.js";', "d.ts": "\nlet a: = 1;" }, ["--config", "c.ts"], "Unexpected token at line 2 of /"],
  [{ "p.ts": "type A = {\n  a: 1;\n};\nthrow new Error('no');" }, ["--plugin", "p.ts"], "no at line 4"],
  [{ "p.mjs": "\n\nexport default nothing" }, ["--plugin", "p.mjs"], "nothing is not defined at line 3"],
  [{ "c.mjs": "export default { pases: [] }" }, ["--config", "c.mjs"], 'c.mjs: there is no setting "pases"'],
  [{ "c.mjs": 'export default { fastMath: "yes" }' }, ["--config", "c.mjs"], '"fastMath" must be true or false'],
])("a wrong plugin or config says what to do (%#)", (more, args, message) => {
  const result = project({ ...files, ...more }).reknit("opt", "one.wat", "-o", "out.wasm", ...args);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a second copy of ir-core is refused", () => {
  const { reknit, folder } = project(files);
  for (const part of ["package.json", "dist"]) {
    cpSync(fromRoot(`packages/ir-core/${part}`), join(folder, "node_modules/@reknit/ir-core", part), {
      recursive: true,
    });
  }
  expect(reknit("opt", "one.wat", "-o", "out.wasm", "--plugin", "mine.mjs")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("second copy of @reknit/ir-core"),
  });
});

test.each([
  ["throws", 'throw new Error("lost my way")', "lost my way"],
  ["leaves invalid IR", "fn.remove(fn.entry.last)", "the block has no terminator"],
])("a pass that %s is named with its function and a reproducer", (_, fault, message) => {
  const { reknit, list } = project({ "in.wasm": columns, "p.mjs": plugin(`if (fn.handle.name === "demo") ${fault}`) });
  const flags = ["-o", "out.wasm", "--plugin", "p.mjs"];
  const failing = (input) => {
    const { status, stderr } = reknit("opt", input, ...flags, "--threads", "2");
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: pass mine failed on demo: .*${message}`));
    return /reproducer: (.*\.rir)/.exec(stderr)[1];
  };
  const reproducer = failing("in.wasm");
  expect(readFileSync(reproducer, "utf8")).toMatch(/func \$fade.*\nb0:\n {2}unreachable/);
  for (const path of [failing(reproducer), reproducer]) rmSync(dirname(path), { recursive: true });
  expect(list()).toEqual(["in.wasm", "p.mjs"]);
});
