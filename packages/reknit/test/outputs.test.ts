import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, linkSync, lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assemble } from "../../driver/test/profiles/support.ts";
import { columns, fromRoot, project } from "./command-line.ts";

const wat = '(module (func (export "run") (result i32) (i32.shl (i32.const 1) (i32.const 2))))';
const pass = (body) => `import { definePass } from "@reknit/ir-core";
  export default definePass({ name: "mine", apiVersion: 1, description: "", runFunction(fn) { ${body} } });`;
/** More than a pipe holds. */
const large = `(module (memory 9) (data (i32.const 0) "${"x".repeat(300_000)}"))`;

/** A project with a way to run a line of bash in which `reknit` is the command line. */
function shellProject(files) {
  const it = project(files);
  const env = { ...process.env, NODE: process.execPath, BIN: fromRoot("packages/reknit/bin/reknit.js") };
  const shell = (line) => {
    const script = `set -o pipefail; reknit() { "$NODE" $PRELOAD "$BIN" "$@"; }; ${line}`;
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd: it.folder, env });
    return { status, bytes: stdout, stderr: `${stderr}` };
  };
  return { ...it, shell, at: (name) => join(it.folder, name) };
}

describe("an output that would destroy an input is refused before the work", () => {
  const files = {
    "a.wat": wat,
    "a.wasm": columns,
    "a.rir": "rir 1\n",
    "data.txt": "input",
    "p.json": '{"format":"reknit-profile","version":1,"functions":[]}',
    "mine.mjs": pass('throw new Error("the work began");'),
    "reknit.config.mjs": 'import mine from "./mine.mjs"; export default { plugins: [mine] };',
  };
  test.each([
    ["opt a.wat -o a.wat", "an input (a.wat) with a binary module"],
    ["opt a.wat -o soft.wasm", "an input (a.wat)"],
    ["opt soft.wat -o hard.wasm", "an input (soft.wat)"],
    ["opt a.wat -o down/../../a.wat", "an input (a.wat)"],
    ["opt - -o a.wat < a.wat", "an input (standard input)"],
    ["opt a.wasm -o a.wasm --remarks a.wasm", "two outputs"],
    ["opt a.wasm -o out.wasm --remarks ./a.wasm", "an input (a.wasm) with remarks"],
    ['opt a.wasm -o out.wasm --report "$PWD/a.wasm"', "an input (a.wasm) with a report"],
    ["opt a.wasm -o out.wasm --profile p.json --remarks p.json", "an input (p.json)"],
    ["opt a.wasm -o reknit.config.mjs", "reknit.config.mjs) with"],
    ["opt a.wasm -o mine.mjs", "mine.mjs) with"],
    ["opt a.wasm -o out.wasm --remarks dangling", "two outputs"],
    ["opt a.wasm -o - --remarks /dev/stdout", "two outputs"],
    ["opt a.wasm -o - >> a.wasm", "redirected into an input"],
    ["opt a.wasm -o nowhere/out.wasm", "no such file or directory"],
    ["print a.wat >> a.wat", "redirected into an input"],
    ["instrument a.wat -o a.wat", "an input (a.wat)"],
    ["profile a.wasm -o a.wasm", "an input (a.wasm) with a profile"],
    ["profile a.wasm --stdin data.txt -o data.txt", "an input (data.txt)"],
    ["reduce a.rir -o a.rir", "an input (a.rir) with a reproducer"],
    ["reduce a.wasm --plugin mine.mjs -o mine.mjs", "mine.mjs) with a reproducer"],
    ["fuzz --cases 1 --plugin mine.mjs --out deep", "mine.mjs) with a summary"],
  ])("%s", (line, message) => {
    const { shell, at, read, list } = shellProject(files);
    mkdirSync(at("deep/er"), { recursive: true });
    linkSync(at("a.wat"), at("hard.wasm"));
    const links = { "soft.wasm": "a.wat", "soft.wat": "a.wat", down: "deep/er", dangling: "out.wasm" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
    symlinkSync("../mine.mjs", at("deep/summary.json"));
    const before = list();
    expect(shell(`reknit ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(list()).toEqual(before);
    for (const [name, content] of Object.entries(files)) expect(read(name)).toEqual(Buffer.from(content));
  });

  test("and so is text from a config's target, once it is seen to be text", () => {
    const config = `import { defineTarget } from "@reknit/ir-core";
      const emit = () => new TextEncoder().encode("text");
      export default { target: defineTarget({ name: "text", apiVersion: 1, description: "", lower: () => ({ size: 0 }), emit })() };`;
    const { reknit, read } = project({ "a.wasm": columns, "reknit.config.mjs": config });
    expect(reknit("opt", "a.wasm", "-o", "a.wasm").stderr).toContain("with the target's output");
    expect(read("a.wasm")).toEqual(columns);
  });
});

test("a replaced file keeps its mode and owner, and a link leads to a new file", () => {
  const { shell, at, read } = shellProject({ "a.wasm": columns });
  if (process.getuid() === 0) chownSync(at("a.wasm"), 1234, 5678);
  chmodSync(at("a.wasm"), 0o664);
  symlinkSync("made.json", at("link.json"));
  const { mode, uid, gid } = statSync(at("a.wasm"));
  expect(shell("umask 027; reknit opt a.wasm -o a.wasm --remarks link.json").status).toBe(0);
  expect(read("a.wasm")).not.toEqual(columns);
  expect(statSync(at("a.wasm"))).toMatchObject({ mode, uid, gid });
  expect(lstatSync(at("link.json")).isSymbolicLink()).toBe(true);
  expect(statSync(at("made.json")).mode & 0o777).toBe(0o640);
});

test("every name for standard output gets the module alone", () => {
  const { shell } = shellProject({ "a.wat": large });
  const { bytes } = shell("reknit opt a.wat -o - | { sleep 1; cat; }");
  expect(bytes.length).toBeGreaterThan(300_000);
  for (const rest of ["/dev/stdout", "/dev/fd/1 | cat", "out > out; cat out"]) {
    const result = shell(`reknit opt a.wat -o ${rest}`);
    expect(result.bytes.equals(bytes)).toBe(true);
    expect(result.stderr).toContain("functions");
  }
  expect(shell("reknit opt a.wat -o /dev/null --remarks /dev/null > /dev/null")).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test("a log behind standard error is added to, not replaced", () => {
  const { shell, read } = shellProject({ "a.wasm": columns, log: "earlier\n" });
  shell("reknit opt a.wasm -o out.wasm --remarks /dev/stderr 2>> log");
  expect(`${read("log")}`).toMatch(/^earlier\n\{.*"remarks"/s);
});

test.each([
  ["ulimit -f 8; reknit opt a.wat -o - --remarks old > cut", "cannot write standard output: file too large"],
  ["ulimit -f 8; reknit print a.wat > cut", "cannot write standard output: file too large"],
  ["ulimit -f 8; reknit opt a.wat -o old", "cannot write old: file too large"],
  ["reknit opt a.wat -o - --remarks old | head -c 1", "cannot write standard output: broken pipe"],
  ["reknit print a.wat | head -c 1", /^$/],
])("output that is cut short fails, and replaces no file: %s", (line, message) => {
  const { shell, read, list } = shellProject({ "a.wat": large, old: "precious", cut: "" });
  const { status, stderr } = shell(line);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
  expect(`${read("old")}`).toBe("precious");
  expect(list()).toEqual(["a.wat", "cut", "old"]);
});

test.each([
  ["SIGINT", 130, "opt a.wat -o made"],
  ["SIGHUP", 129, "new-plugin made"],
  ["SIGTERM", 143, "reduce a.wat -o made --passes none --checks none --plugin mine.mjs"],
])("%s while a draft exists ends the command, and leaves no draft", (signal, status, line) => {
  const files = {
    "a.wat": wat,
    "mine.mjs": pass('throw new Error("boom");'),
    "signal.cjs": `const fs = require("node:fs");
      const { renameSync } = fs;
      fs.renameSync = (...paths) => (process.kill(process.pid, "${signal}"), renameSync(...paths));`,
  };
  const { shell, list } = shellProject(files);
  expect(shell(`PRELOAD="-r ./signal.cjs" reknit ${line}; exit $?`).status).toBe(status);
  expect(list()).toEqual([...Object.keys(files), "made"].sort());
});

describe("with a small heap", () => {
  const SMALL = "export NODE_OPTIONS=--max-old-space-size=24;";
  const long = assemble(
    `(module (memory 1) (func (param i32) ${"(i32.store (local.get 0) (i32.const 1))".repeat(1e5)}))`,
  );

  test.each([
    ["long.wasm --rewrite-all", "", /^error: long\.wasm: out of memory: .*--max-old-space-size=\d+\n$/],
    [
      "a.wasm --plugin mine.mjs",
      'process.kill(process.pid, "SIGKILL");',
      /^error: a\.wasm: killed, .* out of memory\n$/,
    ],
    ["a.wasm --plugin mine.mjs", "new ArrayBuffer(2 ** 52);", /^error: out of memory: .*\n$/],
  ])("running out of memory is one line, and replaces no file: %s %s", (words, body, message) => {
    const files = { "a.wasm": columns, "long.wasm": long, "mine.mjs": pass(body), old: "precious" };
    const { shell, read, list } = shellProject(files);
    const { status, stderr } = shell(`${SMALL} ulimit -c 0; reknit opt ${words} --passes none -o old`);
    expect(stderr).toMatch(message);
    expect([status, `${read("old")}`, list()]).toEqual([2, "precious", Object.keys(files)]);
  });

  test("the child process has the command's streams and descriptors", () => {
    const { shell, read } = shellProject({ "a.wasm": columns });
    const line = "reknit opt <(cat a.wasm) --passes none -o - --remarks=/dev/fd/5 5> remarks";
    const { status, bytes, stderr } = shell(`${SMALL} ${line}`);
    expect([status, bytes, JSON.parse(read("remarks")).version]).toEqual([0, columns, 1]);
    expect(stderr).toContain("functions");
  });

  test.each([
    ["SIGTERM", 143],
    ["SIGKILL", 137],
  ])("%s to the command also ends its child, which writes nothing", (signal, status) => {
    const wait = "for (const end = Date.now() + 60_000; process.ppid === parent && Date.now() < end; ) sleep();";
    const body = `const parent = process.ppid;
      const sleep = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      process.kill(parent, "${signal}"); ${wait}`;
    const { shell, list } = shellProject({ "a.wasm": assemble(wat), "mine.mjs": pass(body) });
    expect(shell(`${SMALL} reknit opt a.wasm --passes none --plugin mine.mjs -o made; exit $?`).status).toBe(status);
    expect(list()).toEqual(["a.wasm", "mine.mjs"]);
  });
});
