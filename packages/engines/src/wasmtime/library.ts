import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { EngineError, messageOf } from "../errors.js";
import { fetchWheel, sha256, version, type Wheel, wheels } from "./wheel.js";

/** The path of wasmtime's C library: `WASMTIME_LIB`, or else a cached copy from its makers' Python wheel. */
export async function findLibrary(): Promise<string> {
  if (process.env.WASMTIME_LIB) return process.env.WASMTIME_LIB;
  const platform = nodePlatform();
  const wheel = wheels[platform];
  if (!wheel) throw libraryError(`wasmtime ${version} has no wheel for ${platform}`);
  const extension = { win32: "dll", darwin: "dylib" }[process.platform as string] ?? "so";
  const path = resolve(cacheFolder(), "reknit", `wasmtime-${version}-${platform}`, `libwasmtime.${extension}`);
  if (await isIntact(path, wheel)) return path;
  try {
    await fetchLibrary(path, wheel);
  } catch (error) {
    // On Windows, a process that won the race has the file open and our rename fails.
    if (!(await isIntact(path, wheel))) throw libraryError(`could not fetch wasmtime ${version}: ${messageOf(error)}`);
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

function nodePlatform(): string {
  const platform = `${process.platform}-${process.arch}`;
  if (process.platform !== "linux") return platform;
  // A full report looks up the host name of every open socket.
  const report = process.report as NodeJS.ProcessReport & { excludeNetwork: boolean };
  const { excludeNetwork } = report;
  report.excludeNetwork = true;
  const { header } = report.getReport() as { header: { glibcVersionRuntime?: string } };
  report.excludeNetwork = excludeNetwork;
  return header.glibcVersionRuntime ? platform : `${platform}-musl`;
}

/** Checked at every load, since a library that was cut short kills the process that maps it. */
async function isIntact(path: string, { hashes }: Wheel): Promise<boolean> {
  try {
    return sha256(await readFile(path)) === (hashes?.library ?? (await readFile(`${path}.sha256`, "utf8")));
  } catch {
    return false;
  }
}

/** Works in a folder of its own and ends with renames, so that processes may race and none sees half a file. */
async function fetchLibrary(path: string, wheel: Wheel): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const folder = await mkdtemp(join(dirname(path), "fetch-"));
  const install = async (target: string, content: Uint8Array | string): Promise<void> => {
    await writeFile(join(folder, "new"), content, { flush: true });
    await rename(join(folder, "new"), target);
  };
  try {
    const { name, hash, library } = await fetchWheel(wheel, folder);
    if (!wheel.hashes) {
      process.stderr.write(
        `note: fetched ${name} (SHA-256 ${hash}) for its library, kept as ${path}. ` +
          "Reknit holds no hash for this platform, so only pip checked it.\n",
      );
      await install(`${path}.sha256`, sha256(library));
    }
    await install(path, library);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
