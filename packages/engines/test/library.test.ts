import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

const entry = new URL("../dist/index.js", import.meta.url).href;

/** Loads wasmtime in a new process with an empty cache, where `python3` is the given shell script. */
function load(python, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), "reknit-library-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const cache = join(folder, "cache");
  mkdirSync(cache);
  if (python) writeFileSync(join(folder, "python3"), `#!/bin/sh\n${python}\n`, { mode: 0o755 });
  const script = `import("${entry}").then((m) => m.loadEngine("wasmtime")).catch((e) => console.log(e.stage, e.message))`;
  const { stdout } = spawnSync(process.execPath, ["-e", script], {
    env: { PATH: folder, XDG_CACHE_HOME: cache, ...env },
  });
  const entries = readdirSync(cache, { recursive: true, withFileTypes: true });
  return { message: stdout.toString(), files: entries.filter((file) => file.isFile()) };
}

describe("finding wasmtime's library", () => {
  it.each([
    ["there is no Python", undefined, /Python is not on PATH/],
    ["pip fails", "echo 'ERROR: no network' >&2; exit 1", /ERROR: no network/],
    ["the wheel has another hash", "echo x > wasmtime-49.0.0-py3-none-manylinux1_x86_64.whl", /SHA-256/],
  ])("caches nothing and says what to do when %s", (_, python, cause) => {
    const { message, files } = load(python);
    expect(message).toMatch(cause);
    expect(message).toMatch(/^load .*set WASMTIME_LIB/s);
    expect(files).toEqual([]);
  });

  it("takes WASMTIME_LIB in place of fetching", () => {
    expect(load(undefined, { WASMTIME_LIB: "./absent.so" }).message).toMatch(
      /could not load wasmtime from \.\/absent\.so/,
    );
  });
});
