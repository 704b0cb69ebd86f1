import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { columns, fromRoot, project } from "../../packages/reknit/test/command-line.ts";

function newPlugin() {
  const { reknit, folder } = project();
  reknit("new-plugin", "shifts");
  const cwd = join(folder, "shifts");
  return { cwd, at: (path) => join(cwd, path), read: (path) => readFileSync(join(cwd, path), "utf8") };
}

test("a new plugin's nightly calls the workflow that ours does, and passes actionlint", () => {
  const { cwd, read } = newPlugin();
  const ours = (name) => readFileSync(fromRoot(`.github/workflows/${name}`), "utf8");
  expect(load(read(".github/workflows/nightly.yml")).jobs.fuzz.uses).toBe(load(ours("nightly.yml")).jobs.fuzz.uses);
  expect(read(".github/workflows/fuzz.yml")).toBe(ours("fuzz.yml"));
  // In a repository, actionlint also checks a call's inputs against the called workflow.
  execFileSync("git", ["init", "--quiet"], { cwd });
  expect(spawnSync("actionlint", { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test("the workflow's scripts draw from the seeds, report a plugin's bug, and keep it for the next night", () => {
  const { cwd, at, read } = newPlugin();
  const { on, jobs } = load(read(".github/workflows/fuzz.yml"));
  // Every case meets this bug, however few there is time for.
  writeFileSync(at("index.ts"), read("index.ts").replace(/runFunction.*\{/, '$& throw new Error("boom");'));
  for (const folder of ["node_modules/.bin", "real modules"]) mkdirSync(at(folder), { recursive: true });
  symlinkSync(fromRoot("packages/reknit/bin/reknit.js"), at("node_modules/.bin/reknit"));
  writeFileSync(at("real modules/columns.wasm"), columns);
  const env = {
    ...process.env,
    ...{ GITHUB_OUTPUT: at("output"), GITHUB_STEP_SUMMARY: at("page"), REKNIT: on.workflow_call.inputs.reknit.default },
    ...{ GIVEN: "7", COUNT: "3", DURATION: "1", SEED: "7", SHARD: "1/1" },
    ...{ PLUGIN: ".", PASSES: "none", SEEDS: "real modules" },
  };
  const run = (job) =>
    jobs[job].steps
      .filter((step) => step.run && step.name !== "Set up")
      .map((step) => spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env }).status);

  expect(run("plan")).toEqual([0, 0]);
  expect(read("output")).toBe("seed=7\nshards=[1,2,3]\nminutes=30\n");
  expect(run("fuzz")).toEqual([0]);
  expect(readdirSync(at("fuzz-out/kept/corpus"))).toContain("columns.wasm");
  // The report's job gets the shard's files as an artifact, on another machine.
  for (const name of ["shard", "kept"]) {
    cpSync(at(`fuzz-out/${name}`), at(`fuzz-out/shards/shard-1/${name}`), { recursive: true });
    rmSync(at(`fuzz-out/${name}`), { recursive: true });
  }
  expect(run("report")).toEqual([1, 0]);
  expect(read("page")).toContain("error in shifts");
  expect(Object.keys(JSON.parse(read("fuzz-out/report/summary.json")).fired)).toEqual(["shifts"]);
  expect(readdirSync(at("fuzz-out/kept/known"))).toEqual([expect.stringMatching(/^shifts-error-.*\.rir$/)]);
});
