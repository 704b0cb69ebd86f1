import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { EngineError, messageOf } from "../errors.js";

const version = "49.0.0";
const platform = `${process.platform}-${process.arch}`;

/** SHA-256 of the wheels that we have seen, by the end of their file name. */
const wheelHashes: Readonly<Record<string, string>> = {
  "manylinux1_x86_64.whl": "94f0288f9e1c33924995a72bb769f4c4e2885002391589dd6992cdaa35d1990a",
};

/** The path of wasmtime's C library: `WASMTIME_LIB`, or else a cached copy from its makers' Python wheel. */
export async function findLibrary(): Promise<string> {
  if (process.env.WASMTIME_LIB) return process.env.WASMTIME_LIB;
  const extension = { win32: "dll", darwin: "dylib" }[process.platform as string] ?? "so";
  const path = join(cacheFolder(), "reknit", `wasmtime-${version}-${platform}`, `libwasmtime.${extension}`);
  if (existsSync(path)) return path;
  try {
    await fetchLibrary(path);
  } catch (error) {
    // On Windows, a process that won the race has the file open and our rename fails.
    if (!existsSync(path)) throw libraryError(`could not fetch wasmtime ${version}: ${messageOf(error)}`);
  }
  return path;
}

export function libraryError(cause: string): EngineError {
  const advice =
    `Reknit takes the library from the Python wheel wasmtime==${version}, for which it needs Python and pip. ` +
    `To supply it yourself, set WASMTIME_LIB to the shared library of the wasmtime ${version} C API: ` +
    "_libwasmtime.* in that wheel, or libwasmtime.* in the c-api archive of wasmtime's release.";
  return new EngineError("load", `${cause}\n${advice}`);
}

function cacheFolder(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === "win32") return process.env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local");
  return process.platform === "darwin" ? join(homedir(), "Library", "Caches") : join(homedir(), ".cache");
}

/** Works in a folder of its own and ends with a rename, so that processes may race and none sees half a file. */
async function fetchLibrary(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const folder = await mkdtemp(join(dirname(path), "fetch-"));
  try {
    await downloadWheel(folder);
    const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
    if (!name) throw new Error("pip saved no wheel");
    const wheel = await readFile(join(folder, name));
    checkHash(name, wheel);
    const { unzipSync } = await import("fflate");
    const isLibrary = /^wasmtime\/[^/]+\/_(lib)?wasmtime\.(so|dylib|dll)$/;
    const [library] = Object.values(unzipSync(wheel, { filter: (file) => isLibrary.test(file.name) }));
    if (!library) throw new Error(`${name} holds no library`);
    await writeFile(join(folder, "library"), library, { flush: true });
    await rename(join(folder, "library"), path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function checkHash(name: string, wheel: Uint8Array): void {
  const expected = wheelHashes[name.slice(name.lastIndexOf("-") + 1)];
  const actual = createHash("sha256").update(wheel).digest("hex");
  if (expected && actual !== expected) throw new Error(`${name} has the SHA-256 ${actual}, not ${expected}`);
}

async function downloadWheel(folder: string): Promise<void> {
  const download = ["download", `wasmtime==${version}`, "--no-deps", "--only-binary=:all:", "--retries", "0"];
  const args = ["-m", "pip", ...download, "--disable-pip-version-check", "--no-input", "--dest", folder];
  let problem = "Python is not on PATH";
  for (const python of process.platform === "win32" ? ["py", "python"] : ["python3", "python"]) {
    try {
      // `python -m` looks in the working folder first, so that must not be the user's.
      await promisify(execFile)(python, args, { cwd: folder, timeout: 300_000 });
      return;
    } catch (error) {
      const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
      if (code !== "ENOENT") problem = stderr.trim().split("\n").at(-1) || `${python} -m pip failed`;
    }
  }
  throw new Error(problem);
}
