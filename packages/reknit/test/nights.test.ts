import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { fromRoot, project } from "./command-line.ts";

/** A pass that runs `action` on each instruction `it`. Its cases use `i32.shl` often, `i32.sub` seldom, or both. */
const plugin = (action) => `
import { definePass, parseModule } from "@reknit/ir-core";
export default definePass({ name: "bad", apiVersion: 1, description: "", runFunction(fn) {
  for (const block of fn.blocks()) for (const it of block.instructions()) { ${action} }
} });
export const generators = [{ name: "own", generate(random) {
  const [first, second] = [random.chance(0.9) ? "shl" : "add", random.chance(0.3) ? "sub" : "add"];
  const body = \`%y = i32.\${first} %x, \${random.int(1, 9)}\\n%z = i32.\${second} %y, 77\\nreturn %z\`;
  const module = parseModule(\`export "run" func $f\\nfunc $f(%x: i32) -> i32 {\\n\${body}\\n}\`);
  return { module, calls: [{ name: "run", args: [random.int(10, 20)] }] };
} }];`;
const swaps = (pattern) => plugin(`if (${pattern}.test(it.op.name)) fn.setArgs(it, it.args.toReversed());`);
const throwsOn = (operator) => `if (it.op.name === "${operator}") throw new Error("boom");\n`;

const words = (line) => line.split(" ");
const campaign = words("fuzz --passes none --checks none --threads 1 --plugin bad.mjs --generators own");

function nights(source) {
  const it = project({ "bad.mjs": source });
  const summaryIn = (out) => JSON.parse(it.read(`${out}/summary.json`));
  const night = (out, flags) => ({ ...it.reknit(...campaign, "--out", out, ...words(flags)), ...summaryIn(out) });
  const merge = (line) => it.reknit("fuzz", "--out", "merged", "--merge", ...words(line));
  return { ...it, summaryIn, night, merge, edit: (name, text) => writeFileSync(join(it.folder, name), text) };
}

test("a steered campaign has the same cases on any number of threads and shards", () => {
  const { night, merge, summaryIn } = nights(swaps("/add/"));
  const { fired, features, endings } = night("whole", "--seed 1 --cases 150");
  expect(features.varied).toBeGreaterThan(3);
  night("one", "--seed 1 --cases 150 --shard 1/2 --threads 2");
  night("two", "--seed 1 --cases 150 --shard 2/2");
  expect(merge("one two").status).toBe(0);
  expect(summaryIn("merged")).toMatchObject({ cases: 150, fired, features, endings });
});

describe("--known", () => {
  test("a miscompile fails every night until it is fixed, even one that does not meet it", () => {
    const { night, merge, edit, folder } = nights(swaps("/shl/"));
    const [{ file }] = night("first", "--seed 1 --cases 5").findings;
    expect(readdirSync(join(folder, "first"))).toHaveLength(2);
    const second = night("second", "--seed 2 --known first --cases 1 --shard 1/2");
    expect(second).toMatchObject({ status: 1, cases: 0, failures: 1, findings: [{ isKnown: true, file }] });
    night("other", "--seed 2 --known first --cases 1 --shard 2/2");
    expect(merge("second other")).toMatchObject({ status: 1, stdout: expect.stringContaining("STILL FAILING") });
    edit("bad.mjs", swaps("/add/"));
    expect(night("third", "--seed 3 --cases 5 --known first")).toMatchObject({ status: 0, findings: [] });
  });

  test("a second miscompile in the pass gets a finding and a file of its own", () => {
    const { night, edit, read } = nights(swaps("/shl/"));
    const [first] = night("out", "--seed 1 --cases 5").findings;
    const kept = read(first.file);
    edit("bad.mjs", swaps("/shl|sub/"));
    const { findings } = night("out", `--seed 1 --cases 100 --known ${first.file}`);
    const unlike = findings.filter(({ isKnown, resembles }) => !isKnown && resembles === undefined);
    expect(unlike).toHaveLength(1);
    expect(`${read(unlike[0].file)}`).toMatch(/^(?!.*i32\.shl).*i32\.sub/s);
    expect(findings.filter(({ isKnown }) => isKnown)).toMatchObject([{ file: first.file }]);
    expect(findings.length).toBeLessThanOrEqual(3);
    expect(read(first.file)).toEqual(kept);
  });

  test("a reproducer is given only the campaign's checks", () => {
    const { reknit } = project();
    const flags = words("fuzz --passes none --checks none --threads 1 --cases 1 --known");
    expect(reknit(...flags, fromRoot("fuzz/test/regressions")).stdout).toMatch(/^1 cases, 0 failed/);
  });

  test("an exception is excused, but not the same message from another place", () => {
    const { night, edit, read } = nights(plugin(throwsOn("i32.shl")));
    night("first", "--seed 1 --cases 5");
    const second = night("second", "--seed 2 --cases 20 --known first");
    expect(second).toMatchObject({ status: 0, failures: 0, findings: [{ isKnown: true }] });
    expect(second.findings[0].count).toBeGreaterThan(10);
    edit("bad.mjs", plugin(throwsOn("i32.shl") + throwsOn("i32.sub")));
    const third = night("third", "--seed 2 --cases 200 --known first");
    expect(third).toMatchObject({ status: 1, findings: [{ isKnown: true }, { isKnown: false }] });
    expect(`${read(third.findings[1].file)}`).toContain("i32.sub");
  });
});

describe("--merge", () => {
  test("needs each shard exactly once", () => {
    const { night, merge, summaryIn, edit } = nights(swaps("/add/"));
    night("a", "--cases 4 --seed 1 --shard 1/2");
    const changes = {
      b: { shards: ["2/2"] },
      zero: { shards: ["0/2"] },
      late: { shards: ["2/2"], seeds: [2] },
      whole: { shards: [] },
    };
    for (const [name, change] of Object.entries(changes))
      edit(`${name}.json`, JSON.stringify({ ...summaryIn("a"), ...change }));
    expect(merge("a b.json").status).toBe(0);
    for (const [line, message] of [
      ["a b.json ./a", "shard 1/2 of seed 1 (passes: bad) is given twice"],
      ["a b.json zero.json", "given twice"],
      ["whole.json whole.json", "given twice"],
      ["a b.json whole.json", "differently"],
      ["a late.json", "seed 2 (passes: bad) is missing shard 1/2"],
      ["a", "missing shard 2/2"],
    ]) {
      expect(merge(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
    expect(summaryIn("merged")).toMatchObject({ cases: 2, wasInterrupted: true });
  });

  test("fails on a killed shard, and keeps what it found", async () => {
    const { merge, summaryIn, folder, read } = nights(swaps("/shl/"));
    const command = [fromRoot("packages/reknit/bin/reknit.js"), ...campaign, ...words("--time 100 --out a")];
    const child = spawn(process.execPath, command, { cwd: folder, stdio: "ignore" });
    const hasFound = () => existsSync(join(folder, "a/summary.json")) && summaryIn("a").findings.length > 0;
    await vi.waitUntil(hasFound, { timeout: 60_000 }).finally(() => child.kill("SIGKILL"));
    await once(child, "exit");
    expect(merge("a")).toMatchObject({ status: 2, stderr: expect.stringContaining("interrupted or killed") });
    expect(`${read(summaryIn("merged").findings[0].file)}`).toContain("i32.shl");
  });

  test("does not trust a stored summary that excused a miscompile", () => {
    const stored = JSON.parse(readFileSync(fromRoot("fuzz/test/formats/summary-1.json"), "utf8"));
    const findings = [{ ...stored.findings[0], kind: "mismatch", isKnown: true }];
    const { reknit } = project({ "old.json": JSON.stringify({ ...stored, shards: [], failures: 0, findings }) });
    expect(reknit("fuzz", "--merge", "old.json")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^75 cases, 1 f/),
    });
  });
});
