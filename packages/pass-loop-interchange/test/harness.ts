// Test nests are AssemblyScript or C functions `(a, b, rows, cols)`, compiled together and then tested one at a time.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { testPass } from "@reknit/fuzz";
import { printModule } from "@reknit/ir-core";
import interchange from "@reknit/pass-loop-interchange";
import { readModule } from "@reknit/source-wasm";

export const [A, B, END] = [8192, 24576, 65536];

/** Arrays apart, the same, overlapping, empty, and running off the end of memory part-way through. */
export const usualArguments = [
  [A, B, 19, 21],
  [A, B, 8, 16],
  [A, A, 9, 7],
  [A, A + 24, 9, 7],
  [A + 24, A, 9, 7],
  [A, B, 1, 1],
  [A, B, 2, 3],
  [A, B, 0, 5],
  [A, B, 5, 0],
  [END - 240, B, 9, 7],
  [A, END - 24, 9, 7],
];

const PRELUDE = `
@inline function get(p: i32, at: i32): i32 { return load<i32>(p + at * 4); }
@inline function set(p: i32, at: i32, x: i32): void { store<i32>(p + at * 4, x); }
@inline function getFloat(p: i32, at: i32): f32 { return load<f32>(p + at * 4); }
@inline function setFloat(p: i32, at: i32, x: f32): void { store<f32>(p + at * 4, x); }
`;

/** Without optimization, so that each loop stays as it is written. */
export async function compileAssemblyScript(source, options = {}) {
  const tools = new URL("../../../tools/package.json", import.meta.url);
  const folder = createRequire(tools).resolve("assemblyscript/package.json");
  const asc = await import(new URL("dist/asc.js", pathToFileURL(folder)).href);
  const settings = { runtime: "stub", debug: true, use: "abort=", initialMemory: 1, ...options };
  const { binary, stderr } = await asc.compileString(source, settings);
  if (!binary) throw new Error(stderr.toString());
  return binary;
}

/** Gives each case the module in which its `code` is the body of `run`. */
export async function compileCases(cases, helpers = "") {
  const functions = cases.map(
    ({ code }, index) =>
      `export function nest${index}(a: i32, b: i32, rows: i32, cols: i32): i32 { let s = 0; ${code}; return s; }`,
  );
  const wasm = await compileAssemblyScript(PRELUDE + helpers + functions.join("\n"), { enable: "threads" });
  const module = textOf(wasm);
  return cases.map((each, index) => ({ ...each, rir: only(module, `nest${index}`) }));
}

export function textOf(wasm) {
  return printModule(readModule(wasm), { offsets: true });
}

/** The module with one of its exported functions, now called `run`. */
export function only(module, name) {
  let rir = module.replace(/^custom .*\n/gm, "");
  for (const [line, exported, label] of module.matchAll(/^export "(\w+)" func (.*)\n/gm)) {
    rir = rir.replace(line, () => (exported === name ? `export "run" func ${label}\n` : ""));
    const start = rir.indexOf(`\nfunc ${label}(`);
    if (exported !== name) rir = rir.slice(0, start) + rir.slice(rir.indexOf("\n}", start) + 2);
  }
  return rir;
}

/** Runs the calls before and after, and gives the remarks' codes too. */
export async function check({ rir, options = {}, args = usualArguments, edit = (text) => text, ...test }) {
  const { fires, assume, fill = "random", goal, writes, fuel } = test;
  const { calls = args.map((each) => ({ args: each, writes })) } = test;
  const result = await testPass(interchange({ minTrips: 0, minIterations: 0, ...options }), {
    rir: edit(rir),
    calls: calls.map((call) => ({ name: "run", ...call })),
    checks: ["wasmtime"],
    ...{ fires, assume, fill, goal, fuel },
  });
  return { ...result, codes: result.remarks.map(({ code }) => code) };
}

export const COLUMNS = "for (let j = 0; j < cols; j++)";
export const ROWS = "for (let i = 0; i < rows; i++)";
/** The element that a nest of those two loops is at. */
export const AT = "i * cols + j";
