import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { publishedPackages, repositoryRoot } from "../dist/packages.js";

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** A folder with these files of the repository. */
function copyOf(...paths) {
  const folder = mkdtempSync(join(tmpdir(), "reknit-clone-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of paths) cpSync(join(repositoryRoot, path), join(folder, path));
  return folder;
}

test("a clone installs again when Node changes, and not at all on a Node that cannot build it", () => {
  const folder = copyOf("package.json", "pnpm-lock.yaml", "tools/bootstrap.js", "tools/build.js");
  const programs = join(folder, "node_modules/.bin");
  const log = join(folder, "log");
  mkdirSync(programs, { recursive: true });
  writeFileSync(join(programs, "npx"), "#!/bin/sh\nprintf install > log\n", { mode: 0o755 });
  writeFileSync(join(programs, "turbo"), "#!/bin/sh\n", { mode: 0o755 });
  const buildOn = (version) => {
    rmSync(log, { force: true });
    const script = `Object.defineProperty(process.versions, "node", { value: "${version}" }); import("./tools/build.js")`;
    const { status, stderr } = spawnSync(process.execPath, ["-e", script], { cwd: folder, encoding: "utf8" });
    if (status !== 0) return existsSync(log) ? stderr : stderr.replace(/Reknit needs Node .*\n/, "refuses");
    return existsSync(log) ? "installs" : "builds";
  };
  const steps = [
    ["20.9.0", "refuses"],
    ["20.19.0", "installs"],
    ["20.19.0", "builds"],
    ["21.7.3", "refuses"],
    ["22.11.0", "refuses"],
    ["24.0.0", "installs"],
  ];
  expect(steps.map(([version]) => [version, buildOn(version)])).toEqual(steps);
});

test("every package asks for the same Node as the workspace", () => {
  for (const { name, folder } of publishedPackages()) {
    expect(manifestIn(folder).engines, name).toEqual(manifestIn(repositoryRoot).engines);
  }
});

test("a release names the repository that builds it in every package", () => {
  const script = "tools/dist/release/set-repository.js";
  const manifests = ["package.json", "fuzz/package.json", "packages/driver/package.json"];
  const folder = copyOf(script, "tools/dist/packages.js", ...manifests);
  const env = { GITHUB_SERVER_URL: "https://example.com", GITHUB_REPOSITORY: "owner/name" };
  expect(spawnSync(process.execPath, [script], { cwd: folder, env }).status).toBe(0);
  for (const directory of ["fuzz", "packages/driver"]) {
    expect(manifestIn(join(folder, directory))).toEqual({
      ...manifestIn(join(repositoryRoot, directory)),
      repository: { type: "git", url: "git+https://example.com/owner/name.git", directory },
    });
  }
});

test(".ci/run fails at once without the specification's scripts", () => {
  const folder = copyOf(".ci/run");
  const env = { ...process.env, SPEC_TESTS: join(folder, "absent") };
  const { status, stdout, stderr } = spawnSync(join(folder, ".ci/run"), { env, encoding: "utf8" });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("Set SPEC_TESTS");
});
