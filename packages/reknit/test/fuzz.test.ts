import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allChecks, generators } from "@reknit/fuzz";
import { describe, expect, test, vi } from "vitest";
import { columns, fromRoot, project } from "./command-line.js";

/** A plugin that runs `action` on each instruction `it` with this operator. */
const plugin = (name, operator, action) => `
import { definePass } from "@reknit/ir-core";
export default definePass({ name: "${name}", apiVersion: 1, description: "", runFunction(fn) {
  for (const block of fn.blocks()) for (const it of block.instructions()) if (it.op.name === "${operator}") { ${action} }
} });`;
const swapping = (name, operator) => plugin(name, operator, "fn.setArgs(it, it.args.toReversed());");
const files = { "good.mjs": swapping("good", "i32.add"), "bad.mjs": swapping("bad", "i32.shl") };

const words = (line) => line.split(" ");
const quick = words("fuzz --passes none --checks none --threads 1 --seed 1");
const summaryIn = ({ read }, folder = "fuzz-out") => JSON.parse(read(`${folder}/summary.json`));

describe("reknit fuzz", () => {
  test("a seeded campaign is clean, and every pass changes a twentieth of its cases", () => {
    const it = project();
    const { status, stdout } = it.reknit(...words("fuzz --seed 1 --cases 1000 --threads 2"));
    expect(stdout).toContain("1000 cases, 0 failed");
    expect(status).toBe(0);
    const summary = summaryIn(it);
    expect(summary).toMatchObject({
      version: 1,
      cases: 1000,
      failures: 0,
      engines: { interpreter: 1000 },
    });
    // A case that only lacks fuel is checked again with more, and that run is not counted.
    expect(summary.engines.wasmtime).toBeGreaterThan(995);
    expect(summary.engines.v8).toBeGreaterThan(10);
    expect(Object.keys(summary.fired).length).toBeGreaterThan(0);
    for (const count of Object.values(summary.fired)) expect(count).toBeGreaterThanOrEqual(50);
  });

  test("past findings stay fixed", () => {
    const folder = fromRoot("fuzz/test/regressions");
    const { status, stdout } = project().reknit("fuzz", "--replay", folder);
    expect(stdout).toBe(`${readdirSync(folder).length} replayed, 0 failed\n`);
    expect(status).toBe(0);
  });

  test("blames the faulty plugin, shrinks its finding, and replays it", () => {
    const it = project(files);
    const campaign = [...quick, ...words("--plugin good.mjs --plugin bad.mjs --cases 40")];
    const { status, stdout } = it.reknit(...campaign);
    const { failures, findings } = summaryIn(it);
    expect(status).toBe(1);
    expect(findings).toMatchObject([{ culprit: "bad", kind: "mismatch", count: failures, isKnown: false }]);
    expect(failures).toBeGreaterThan(1);
    const [{ file, replay, instructions }] = findings;
    expect(instructions).toBeLessThanOrEqual(8);
    expect(stdout).toContain(`${it.read(file)}`);
    expect(`${it.read(file)}`).toContain(`; replay: ${replay}\n`);
    expect(it.reknit(...words(replay).slice(1))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("mismatch in bad"),
    });
    expect(it.reknit("fuzz", "--replay", file).stderr).toContain("needs the pass bad; add it with --plugin");
  });

  test("finds the bug that the manual has a reader plant in a new plugin", () => {
    const it = project();
    it.reknit("new-plugin", "shifts");
    const buggy = `${it.read("shifts/index.ts")}`.replace("cursor.i32(shift)", "cursor.i32(shift + 1)");
    writeFileSync(join(it.folder, "shifts/index.ts"), buggy);
    expect(it.reknit(...quick, ...words("--plugin ./shifts --cases 300 --max-findings 1")).status).toBe(1);
    expect(summaryIn(it).findings).toMatchObject([{ culprit: "shifts", kind: "mismatch" }]);
  });

  test("the help names every generator and check", () => {
    const help = project().reknit("fuzz", "--help").stdout.replace(/\s+/g, " ");
    for (const names of [Object.keys(generators), allChecks]) expect(help).toContain(names.join(", "));
  });

  test("shards add up to the whole campaign, and merge with their reproducers", () => {
    const it = project(files);
    const campaign = [...quick, ...words("--plugin bad.mjs --cases 21")];
    it.reknit(...campaign, "--out", "whole");
    for (const shard of [1, 2]) it.reknit(...campaign, "--shard", `${shard}/2`, "--out", `shard ${shard}`);
    expect(it.reknit("fuzz", "--merge", "shard 1", "shard 2", "--out", "merged").status).toBe(1);
    const [{ cases, failures, fired, endings, generators }, merged] = [summaryIn(it, "whole"), summaryIn(it, "merged")];
    expect(merged).toMatchObject({ cases, failures, fired, endings, generators, shards: ["1/2", "2/2"] });
    expect(merged.findings).toMatchObject([{ count: failures, file: expect.stringMatching(/^merged/) }]);
    expect(it.reknit(...words(merged.findings[0].replay).slice(1)).status).toBe(1);
  });

  test("keeps the cases that reach something new, and runs them again", () => {
    const it = project();
    const campaign = [...quick, ...words("--cases 40 --corpus corpus")];
    it.reknit(...campaign);
    const kept = readdirSync(join(it.folder, "corpus")).length;
    expect(kept).toBeGreaterThan(2);
    expect(kept).toBeLessThan(20);
    expect(it.reknit(...campaign).status).toBe(0);
    expect(summaryIn(it).cases).toBe(40 + kept);
    expect(summaryIn(it).generators.stored).toBeGreaterThan(kept);
  });

  test.each([
    ["crash", "process.exit(3);", "60"],
    ["hang", "for (;;);", "3"],
  ])("a %s is a finding, and the campaign goes on", (kind, action, timeout) => {
    const second = `${plugin("fatal", "i32.clz", action)}
      import { parseModule } from "@reknit/ir-core";
      const text = (op) => 'export "run" func $f\\nfunc $f() -> i32 {\\n%x = ' + op + ' 1\\nreturn %x\\n}';
      const generate = (random) => ({ module: parseModule(text(random.chance(0.1) ? "i32.clz" : "i32.ctz")), calls: [] });
      export const generators = [{ name: "own", generate }];`;
    const it = project({ "fatal.mjs": second });
    const { status } = it.reknit(
      ...quick,
      ...words("--plugin fatal.mjs --generators own --cases 4 --timeout"),
      timeout,
    );
    expect(summaryIn(it)).toMatchObject({ cases: 4, findings: [{ kind, culprit: "fatal" }] });
    expect(summaryIn(it).failures).toBeLessThan(4);
    expect(`${it.read(summaryIn(it).findings[0].file)}`).toContain("i32.clz");
    expect(status).toBe(1);
  });

  test("Ctrl-C still writes the summary", async () => {
    const it = project(files);
    const command = [fromRoot("packages/reknit/bin/reknit.js"), ...quick, ...words("--plugin bad.mjs --time 100")];
    const child = spawn(process.execPath, command, { cwd: it.folder, stdio: "ignore" });
    const hasBegun = () => existsSync(join(it.folder, "fuzz-out/summary.json")) && summaryIn(it).cases > 0;
    await vi.waitUntil(hasBegun, { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([1, null]);
    expect(summaryIn(it).wasInterrupted).toBe(true);
  });

  test.each([
    ["--shard 3/2", "Expected I/N"],
    ["--generators nest --cases 1", 'no generator named "nest"'],
    ["--checks v9", 'no check named "v9"'],
    ["--passes chrr", 'no pass named "chrr"'],
    ["--replay missing.rir", "cannot read missing.rir"],
    ["--replay good.mjs", "not a case file"],
    ["--merge nowhere", "cannot read"],
    ["--out good.mjs/inside", "cannot write"],
  ])("refuses %s", (flags, message) => {
    const { status, stderr } = project(files).reknit("fuzz", ...words(flags));
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});

describe("reknit reduce", () => {
  const subject = words("reduce in.wasm -o small.rir --passes none");

  test("shrinks a binary on which a pass throws", () => {
    const it = project({ "in.wasm": columns, "p.mjs": plugin("throws", "i32.shl", 'throw new Error("boom");') });
    const { status, stderr } = it.reknit(...subject, "--plugin", "p.mjs");
    expect(stderr).toMatch(/error in throws\n.*boom.*reduced to [23]\n/s);
    expect(status).toBe(0);
    expect(it.reknit(...words("fuzz --plugin p.mjs --replay small.rir")).status).toBe(1);
  });

  test("shrinks a miscompiled module, and the result again", () => {
    const wat = `(module (memory (export "memory") 1) (func $unused (result i32) (i32.const 1))
      (func $scale (param i32) (result i32) (i32.shl (local.get 0) (i32.const 2)))
      (func (export "run") (param $n i32)
        (loop $again
          (i32.store (call $scale (local.get $n)) (i32.mul (local.get $n) (local.get $n)))
          (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))))`;
    const it = project({ ...files, "in.wat": wat });
    const plugins = words("--plugin good.mjs --plugin bad.mjs");
    const { stderr } = it.reknit(...words("reduce in.wat -o small.rir --passes none"), ...plugins, "--invoke", "run 9");
    expect(stderr).toMatch(/^mismatch in bad\n.*reduced to [2-4]\n/s);
    expect(`${it.read("small.rir")}`).not.toMatch(/unused|"good"/);
    expect(it.reknit(...words("reduce small.rir -o smaller.rir"), ...plugins).stderr).toMatch(/^mismatch in bad\n/);
  });

  test("says so if the input does not fail, and writes nothing", () => {
    const it = project({ ...files, "in.wasm": columns });
    const { status, stderr } = it.reknit(...subject, "--plugin", "good.mjs");
    expect(stderr).toContain("in.wasm does not fail");
    expect(status).toBe(2);
    expect(it.list()).not.toContain("small.rir");
  });
});
