import { instrument, mergeProfiles, optimize, parseProfile, readProfile, recordProfile } from "@reknit/driver";
import { InputError } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { expect, test } from "vitest";
import { assemble, countsSeen, instantiate, profileOf, scan, source, stored } from "./profiles/support.js";

const expected = { scan: [1, "1:999", "999:1"], weigh: [1000, "250:750", "6:744"], idle: [0, "0:0"] };
const counts = (sites) => sites.map((site) => site.slice(1));

test("calls, branches, tables, selects and loops are counted exactly, and reach every pass", () => {
  const profile = profileOf(scan, 1000);
  expect(counts(profile.functions[0].loops)).toEqual([[1, 1000]]);
  expect(countsSeen(scan, profile)).toMatchObject({ seen: expected, warnings: [], bytes: scan });
});

test("a stored profile of version 1 still applies", () => {
  expect(countsSeen(scan, parseProfile(stored))).toMatchObject({ seen: expected, warnings: [] });
  expect(profileOf(scan, 1000)).toEqual(parseProfile(stored));
  expect(() => parseProfile(stored.replace('"version":1', '"version":2'))).toThrow(/version 2.*update Reknit/);
});

test("an instrumented module has the same imports, results, host calls and memory", () => {
  const observe = (bytes) => {
    const reports = [];
    const exports = instantiate(bytes, (value) => reports.push(value));
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
    return { imports, result: exports.scan(900), reports, memory: Buffer.from(exports.memory.buffer).toString("hex") };
  };
  expect(observe(instrument(scan).bytes)).toEqual(observe(scan));
});

test("counts up to a trap are kept, and reading does not reset them", () => {
  const { bytes } = instrument(scan);
  const exports = instantiate(bytes);
  expect(() => exports.idle(1)).toThrow(WebAssembly.RuntimeError);
  readProfile(bytes, exports);
  expect(countsSeen(scan, readProfile(bytes, exports)).seen.idle).toEqual([1, "1:0"]);
});

test("a recording finds the instances that glue code keeps to itself, and adds them up", async () => {
  const { bytes } = instrument(scan);
  const before = [WebAssembly.instantiate, WebAssembly.Instance];
  const recording = recordProfile(bytes);
  try {
    expect(() => recording.read()).toThrow("was not instantiated");
    const imports = { env: { report() {} } };
    (await WebAssembly.instantiate(bytes, imports)).instance.exports.scan(10);
    (await WebAssembly.instantiate(await WebAssembly.compile(bytes), imports)).exports.scan(20);
    instantiate(bytes).scan(30);
    instantiate(instrument(assemble(source.replace("500", "501"))).bytes).scan(40);
  } finally {
    recording.stop();
  }
  instantiate(bytes).scan(50);
  expect(recording.read().functions.map(({ calls }) => calls)).toEqual([3, 60, 0]);
  expect([WebAssembly.instantiate, WebAssembly.Instance]).toEqual(before);
});

test("more counters than one reading function serves are all read", () => {
  const tests = Array.from({ length: 400 }, (_, k) => `(if (i32.gt_u (local.get 0) (i32.const ${k})) (then nop))`);
  const wasm = assemble(`(module (func (export "scan") (param i32) ${tests.join("")}))`);
  expect(counts(profileOf(wasm, 300).functions[0].branches)).toEqual(tests.map((_, k) => (k < 300 ? [1, 0] : [0, 1])));
});

test("profiles add up in any order, and each build keeps its own counts", () => {
  const rebuilt = assemble(source.replace("(i32.const 5)", "(i32.const 6)"));
  const profiles = [profileOf(scan, 1000), profileOf(scan, 600), profileOf(rebuilt, 16)];
  for (const merged of [mergeProfiles(profiles), mergeProfiles(profiles.toReversed())]) {
    expect(countsSeen(scan, merged).seen).toMatchObject({
      scan: [3, "2:1614", "1613:3"],
      weigh: [1600, "400:1200", "12:1188"],
    });
    expect(countsSeen(rebuilt, merged).seen.weigh).toEqual([16, "4:12", "6:6"]);
  }
});

test("a function from another build gets no counts and is reported, and the others keep theirs", () => {
  const rebuilt = assemble(source.replace("i32.lt_u (local.get $i)", "i32.ge_u (local.get $i)"));
  const { seen, warnings, remarks } = countsSeen(rebuilt, parseProfile(stored));
  expect(seen).toEqual({ ...expected, weigh: [undefined] });
  expect(warnings).toEqual([expect.stringContaining("1 of 3 functions (weigh)")]);
  expect(remarks).toMatchObject([{ code: "profile-mismatch", functionName: "weigh" }]);
});

test("a function that moved is found by its name, and its twin in its old place is not taken for it", () => {
  const twin = "(func $twin (param $x i32) (if (local.get $x) (then unreachable)))";
  const { seen } = countsSeen(assemble(source.replace("(func $idle", `${twin} (func $idle`)), parseProfile(stored));
  expect(seen).toEqual({ ...expected, twin: [undefined] });
});

test.each([false, true])("biases are written as branch hints, which are read again (rewritten: %s)", (rewriteAll) => {
  const options = { passes: [], profile: parseProfile(stored), branchHints: true, rewriteAll };
  const { bytes } = optimize(scan, options);
  const weights = countsSeen(bytes).seen.scan.slice(1);
  expect(weights.map((pair) => Math.min(...pair.split(":")))).toEqual([1, 1]);
  if (!rewriteAll) expect(weights.map((pair) => pair.startsWith("1:"))).toEqual([true, false]);
  expect(countsSeen(bytes).seen.idle).toEqual([undefined]);
  expect(instantiate(bytes).scan(1000)).toBe(instantiate(scan).scan(1000));

  const again = readModule(optimize(bytes, options).bytes).customSections.map(({ name }) => name);
  expect(again.filter((name) => name.endsWith("branch_hint"))).toHaveLength(1);
});

test("a run for size spends no bytes on a profile's hints, unless asked to", () => {
  const hasHints = (input, more) => {
    const { bytes } = optimize(input, { passes: [], profile: parseProfile(stored), rewriteAll: true, ...more });
    return readModule(bytes).customSections.some(({ name }) => name.endsWith("branch_hint"));
  };
  const hinted = optimize(scan, { passes: [], profile: parseProfile(stored), branchHints: true }).bytes;
  expect(hasHints(scan, { goal: "size" })).toBe(false);
  expect(hasHints(scan, { goal: "size", branchHints: true })).toBe(true);
  expect(hasHints(hinted, { goal: "size" })).toBe(true);
  expect(hasHints(scan, { goal: "speed" })).toBe(true);
});

test("mistakes in using the API are explained", () => {
  const { bytes } = instrument(scan);
  for (const [mistake, message] of [
    [() => instrument(bytes), "already instrumented"],
    [() => readProfile(scan, instantiate(scan)), "not instrumented"],
    [() => readProfile(bytes, instantiate(scan)), "not the exports"],
    [() => parseProfile(Buffer.from(stored)), "as a string"],
    [() => mergeProfiles(parseProfile(stored)), "a list"],
    [() => optimize(scan, { passes: [], profile: stored }), "not a Reknit profile"],
    [() => optimize(bytes, { passes: [], profile: parseProfile(stored) }), "give the original"],
  ]) {
    expect(mistake).toThrow(InputError);
    expect(mistake).toThrow(message);
  }
});
