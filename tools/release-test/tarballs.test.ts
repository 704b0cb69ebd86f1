// Follows the manual in an empty folder, and then uses what that installed.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { publishedPackages, repositoryRoot } from "../dist/packages.js";
import { codeBlocks, columns, emptyFolder, promisedOutput, shell } from "./outside.ts";

const [folder, library] = [emptyFolder(), emptyFolder()];
const read = (...path) => readFileSync(join(...path), "utf8");
const [setUp, use, onePass] = codeBlocks(read(repositoryRoot, "docs/writing-a-pass.md"), "sh");

beforeAll(async () => {
  expect(await shell(folder, setUp)).toMatch(/pass 3\b/);
  // Some of the READMEs' examples read it.
  cpSync(columns, join(folder, "app.wasm"));
});

test("the README's install is the one made here, and gives text input without another toolchain's programs", async () => {
  const install = codeBlocks(read(repositoryRoot, "README.md"), "sh").find((block) => block.includes("npm install"));
  for (const line of install.trim().split("\n")) expect(setUp).toContain(line);
  writeFileSync(join(folder, "seven.wat"), '(func (export "f") (result i32) (i32.const 7))');
  expect(await shell(folder, "npx reknit run seven.wat --invoke f")).toContain("7");
  // Sucrase loads TypeScript. A WebAssembly tool here would hide the user's own.
  expect(readdirSync(join(folder, "node_modules/.bin"))).toEqual(["reknit", "sucrase", "sucrase-node"]);
});

test("the README's first screen ends in a measured result", async () => {
  const [, borrow, measure] = codeBlocks(read(repositoryRoot, "README.md"), "sh");
  const output = await shell(folder, borrow + measure.replace("reknit bench", "reknit bench --rounds 1"));
  expect(output).toMatch(/loop-interchange +fired[\s\S]*behave the same[\s\S]*^time .* speed \d/m);
});

test("the scaffolded pass loads, and passes a campaign", async () => {
  expect(await shell(folder, use)).toMatch(/loop-interchange +fired[\s\S]*shifts/);
  expect(JSON.parse(read(folder, "fuzz-out/summary.json"))).toMatchObject({ cases: 300, failures: 0 });
});

test("one command installs one pass, whose example then runs", async () => {
  const [example] = codeBlocks(read(repositoryRoot, "packages/pass-loop-interchange/README.md"), "js");
  writeFileSync(join(library, "example.mjs"), example);
  const output = await shell(library, `npm init -y && cp "${columns}" app.wasm\n${onePass}node example.mjs`);
  expect(output).toContain(promisedOutput(example).join("\n"));
  const installed = readdirSync(join(library, "node_modules/@reknit"));
  expect(installed.filter((name) => /^pass-|engines|fuzz/.test(name))).toEqual(["pass-loop-interchange"]);
});

test("the manual's plugin and config work as they stand, as .js and as .ts", async () => {
  const [plugin] = codeBlocks(read(repositoryRoot, "docs/writing-a-pass.md"), "ts");
  writeFileSync(join(folder, "count-loops.ts"), plugin);
  writeFileSync(join(folder, "manual.js"), codeBlocks(read(repositoryRoot, "docs/cli.md"), "js")[0]);
  cpSync(join(repositoryRoot, "examples/hoist/dist/index.js"), join(folder, "hoist.js"));
  const output = await shell(
    folder,
    "npx reknit opt app.wasm -o a.wasm --config manual.js --plugin count-loops.ts 2>&1",
  );
  expect(output).toMatch(/^config +manual\.js\n[\s\S]*hoist [\s\S]*loop-interchange +fired[\s\S]*count-loops /);
});

test("a bug planted in the example plugin is found, blamed and shrunk", async () => {
  const sound = read(repositoryRoot, "examples/hoist/dist/index.js");
  const buggy = sound.replace("!wholeLoop.clobbers(own)", "true");
  expect(buggy).not.toBe(sound);
  writeFileSync(join(folder, "hoist.mjs"), buggy);
  const output = await shell(
    folder,
    "npx reknit fuzz --plugin hoist.mjs --passes hoist --seed 1 --cases 300 --out buggy || echo exit $?",
  );
  expect(output).toContain("exit 1");
  const [finding] = JSON.parse(read(folder, "buggy/summary.json")).findings;
  expect(JSON.stringify(finding)).toContain("hoist");
  expect(finding.instructions).toBeLessThan(40);
});

const manuals = [
  ...publishedPackages().map((each) => [each.name, join(each.folder, "README.md"), 0]),
  ["docs/ir.md", join(repositoryRoot, "docs/ir.md"), 0],
  ["docs/ir.md on memories", join(repositoryRoot, "docs/ir.md"), 1],
];

test.each(manuals)("the example of %s runs, and prints what it says", async (_, path, position) => {
  const example = codeBlocks(read(path), "js")[position];
  const promised = promisedOutput(example ?? "");
  expect(promised).not.toEqual([]);
  writeFileSync(join(folder, "example.mjs"), example);
  const output = await shell(folder, "node example.mjs");
  for (const line of promised) expect(output).toContain(line);
});

test.each(readdirSync(join(repositoryRoot, "packages")).concat("fuzz"))("%s passes publint and attw", async (name) => {
  const tarball = `"$REKNIT"/tarballs/${name === "reknit" ? name : `reknit-${name}`}-[0-9]*.tgz`;
  const tools = join(repositoryRoot, "tools");
  expect(await shell(tools, `node_modules/.bin/publint run --strict ${tarball}`)).toContain("All good");
  await shell(tools, `node_modules/.bin/attw --profile esm-only --no-definitely-typed ${tarball}`);
});
