import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { zipSync } from "fflate";
import { describe, expect, it, onTestFinished } from "vitest";
import { findLibrary } from "../src/wasmtime/library.ts";

const entry = new URL("../dist/index.js", import.meta.url).href;
const library = readFileSync(await findLibrary());
const wheel = zipSync({ "wasmtime/linux-x86_64/_libwasmtime.so": library }, { level: 0 });

/** Makes a process take itself for this platform. Koffi must find its own binary first. */
const pretend = (arch, glibc) => `await import("koffi");
  Object.defineProperties(process, { platform: { value: "linux" }, arch: { value: "${arch}" } });
  process.report.getReport = () => ({ header: { glibcVersionRuntime: "${glibc}" } });`;
const [x64, musl, arm64] = [pretend("x64", "2.36"), pretend("x64", ""), pretend("arm64", "2.36")];

/** A machine with an empty cache. `load` loads wasmtime in a new process, where `python3` is the given shell script. */
function machine(platform = x64) {
  const folder = mkdtempSync(join(tmpdir(), "reknit-library-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const cache = join(folder, "cache");
  mkdirSync(cache);
  const load = (python, env = {}) => {
    if (python) writeFileSync(join(folder, "python3"), `#!/bin/sh\n${python}\n`, { mode: 0o755 });
    const script = `${platform} await (await import("${entry}")).loadEngine("wasmtime")
      .then(() => console.log("loaded"), (error) => console.log(error.stage, error.message))`;
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd: new URL(".", import.meta.url),
      env: { PATH: folder, XDG_CACHE_HOME: cache, ...env },
    });
    return { message: `${stdout}`, notice: `${stderr}` };
  };
  const serving = (tag) => {
    writeFileSync(join(folder, "wheel"), wheel);
    return `echo "$@" > "${folder}/arguments"; /bin/cp "${folder}/wheel" wasmtime-49.0.0-py3-none-${tag}.whl`;
  };
  const files = () =>
    readdirSync(cache, { recursive: true })
      .map((file) => join(cache, file))
      .filter((file) => statSync(file).isFile());
  return { load, serving, files, cache, pipArguments: () => readFileSync(join(folder, "arguments"), "utf8") };
}

describe("finding wasmtime's library", () => {
  it.each([
    ["there is no Python", undefined, /Python is not on PATH/],
    ["pip fails", "echo 'ERROR: no network' >&2; exit 1", /ERROR: no network/],
  ])("caches nothing and says what to do when %s", (_, python, cause) => {
    const { load, files } = machine();
    const { message } = load(python);
    expect(message).toMatch(cause);
    expect(message).toMatch(/^load .*set WASMTIME_LIB/s);
    expect(files()).toEqual([]);
  });

  it.each([
    ["manylinux1_x86_64", /SHA-256/, x64],
    ["manylinux_2_17_x86_64.manylinux2014_x86_64", /SHA-256/, x64],
    ["any", /not a wheel for manylinux1_x86_64/, x64],
    ["manylinux1_x86_64", /not a wheel for musllinux_1_2_x86_64/, musl],
    ["manylinux2014_x86_64", /not a wheel for manylinux2014_aarch64/, arm64],
  ])("refuses a working library in a wheel tagged %s: %s", (tag, cause, platform) => {
    const { load, serving, files } = machine(platform);
    expect(load(serving(tag)).message).toMatch(cause);
    expect(files()).toEqual([]);
  });

  it("says once that only pip checked a wheel, and fetches it again when the cache is damaged", () => {
    const { load, serving, files, pipArguments } = machine(musl);
    const fetched = { message: "loaded\n", notice: expect.stringMatching(/musllinux_1_1_x86_64.whl.*only pip/) };
    expect(load(serving("musllinux_1_1_x86_64"))).toEqual(fetched);
    expect(pipArguments()).toContain("--platform musllinux_1_2_x86_64");
    expect(load()).toEqual({ message: "loaded\n", notice: "" });
    const cached = files().find((file) => file.endsWith(".so"));
    writeFileSync(cached, library.subarray(0, 100_000));
    expect(load()).toEqual(fetched);
  });

  it("does not load a cached library that lacks the hash we hold", () => {
    const { load, cache } = machine();
    const cached = join(cache, "reknit/wasmtime-49.0.0-linux-x64/libwasmtime.so");
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(cached, Buffer.concat([library, Buffer.of(0)]));
    expect(load("echo 'ERROR: asked again' >&2; exit 1").message).toMatch(/asked again/);
  });

  it("takes WASMTIME_LIB in place of fetching", () => {
    expect(machine().load(undefined, { WASMTIME_LIB: "./absent.so" }).message).toMatch(
      /could not load wasmtime from \.\/absent\.so/,
    );
  });
});
