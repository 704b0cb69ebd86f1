// Takes wasmtime's C library out of its makers' Python wheel.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

export const version = "49.0.0";

export interface Wheel {
  /** The newest platform tag that will do. Pip also takes older ones of the same system and processor. */
  readonly tag: string;
  /** SHA-256 of the wheel and of the library in it, where we have seen them. */
  readonly hashes?: { readonly wheel: string; readonly library: string };
}

/** By the platform of Node, which need not be Python's: a Mac may run one of them under Rosetta. */
export const wheels: Readonly<Record<string, Wheel | undefined>> = {
  "linux-x64": {
    tag: "manylinux1_x86_64",
    hashes: {
      wheel: "94f0288f9e1c33924995a72bb769f4c4e2885002391589dd6992cdaa35d1990a",
      library: "9594714d3c73c3087ab3d42d9614cf72973b25c181b8625ffcc46a8a75972d7e",
    },
  },
  "linux-arm64": { tag: "manylinux2014_aarch64" },
  "linux-x64-musl": { tag: "musllinux_1_2_x86_64" },
  "linux-arm64-musl": { tag: "musllinux_1_2_aarch64" },
  "darwin-x64": { tag: "macosx_11_0_x86_64" },
  "darwin-arm64": { tag: "macosx_11_0_arm64" },
  "win32-x64": { tag: "win_amd64" },
  "win32-arm64": { tag: "win_arm64" },
};

export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Downloads the wheel into an empty folder, checks it, and returns its name, its hash and its library. */
export async function fetchWheel(
  { tag, hashes }: Wheel,
  folder: string,
): Promise<{ name: string; hash: string; library: Uint8Array }> {
  await download(tag, folder);
  const name = (await readdir(folder)).find((file) => file.endsWith(".whl"));
  if (!name) throw new Error("pip saved no wheel");
  // Pip falls back on a wheel tagged `any`, whose library is for one platform all the same.
  const tags = name.slice(name.lastIndexOf("-") + 1, -".whl".length).split(".");
  if (!tags.map(withoutVersion).includes(withoutVersion(tag))) throw new Error(`${name} is not a wheel for ${tag}`);
  const wheel = await readFile(join(folder, name));
  const hash = sha256(wheel);
  if (hashes && hash !== hashes.wheel) throw new Error(`${name} has the SHA-256 ${hash}, not ${hashes.wheel}`);
  const { unzipSync } = await import("fflate");
  const isLibrary = /^wasmtime\/[^/]+\/_(lib)?wasmtime\.(so|dylib|dll)$/;
  const [library] = Object.values(unzipSync(wheel, { filter: (file) => isLibrary.test(file.name) }));
  if (!library) throw new Error(`${name} holds no library`);
  return { name, hash, library };
}

function withoutVersion(tag: string): string {
  return tag.replace(/^([a-z]+)[\d_]+/, "$1_");
}

async function download(tag: string, folder: string): Promise<void> {
  const wanted = [`wasmtime==${version}`, "--no-deps", "--only-binary=:all:", "--platform", tag];
  const quietly = ["--retries", "0", "--disable-pip-version-check", "--no-input"];
  const args = ["-m", "pip", "download", ...wanted, ...quietly, "--dest", folder];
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
