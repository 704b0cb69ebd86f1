// The compilers that make benchmarks' inputs, and the programs that they are compared with.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { reknitProgram } from "../packages.js";

/** Runs a program from `PATH`, and returns what it printed. Throws if it is missing or fails. */
export function runProgram(program: string, args: readonly string[], cwd?: string, env = process.env): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (error !== undefined) throw new Error(`cannot run ${program}; is it installed and on PATH? (${error.message})`);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

type Files = Readonly<Record<string, string | Uint8Array>>;

/** Gives `work` a folder that holds `files`, and removes it afterwards. */
export function inTemporaryFolder<Result>(files: Files, work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "reknit-"));
  try {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs commands in a temporary folder that holds `files`, and returns the `out.wasm` that they leave there. */
export function buildWasm(files: Files, ...commands: readonly (readonly string[])[]): Uint8Array {
  return inTemporaryFolder(files, (folder) => {
    for (const [program, ...args] of commands) runProgram(program, args, folder);
    return new Uint8Array(readFileSync(join(folder, "out.wasm")));
  });
}

export function npmProgram(path: string): string[] {
  return [process.execPath, fileURLToPath(new URL(`../../node_modules/${path}`, import.meta.url))];
}

/** Compiles freestanding C with clang-22, with no wasm-opt after it. Every function that is not static is exported. */
export function compileC(source: string, flags: readonly string[] = ["-O2"]): Uint8Array {
  const target = ["--target=wasm32", "-nostdlib", "--no-wasm-opt", "-fvisibility=default"];
  const link = "-Wl,--no-entry,--export-dynamic";
  return buildWasm({ "in.c": source }, ["clang-22", ...target, link, ...flags, "in.c", "-o", "out.wasm"]);
}

/** Compiles AssemblyScript with npm's asc. The module imports nothing: a failed check traps. */
export function compileAssemblyScript(source: string, flags: readonly string[] = ["-O3"], others?: Files): Uint8Array {
  const asc = npmProgram("assemblyscript/bin/asc.js");
  return buildWasm({ ...others, "in.ts": source }, [...asc, "in.ts", "--use", "abort=", ...flags, "-o", "out.wasm"]);
}

/** Compiles `in.c` or `in.cpp` with its standard library, as a WASI reactor, with no wasm-opt after it. */
export function compileWithLibrary(files: Files, flags: readonly string[]): Uint8Array {
  const compiler = "in.cpp" in files ? ["clang++-22", "-fno-exceptions", "in.cpp"] : ["clang-22", "in.c"];
  const target = ["--target=wasm32-wasi", "-Wno-deprecated", "-mexec-model=reactor", "--no-wasm-opt"];
  return buildWasm(files, [...compiler, ...target, "-Wl,--strip-debug", ...flags, "-o", "out.wasm"]);
}

/** Compiles the crate whose root is `in.rs`. The module imports nothing: a panic traps. */
export function compileRust(files: Files, flags: readonly string[]): Uint8Array {
  const target = ["--edition=2021", "--target=wasm32-unknown-unknown", "--crate-type=cdylib", "--crate-name=program"];
  const release = ["-Cpanic=abort", "-Cstrip=debuginfo", "-Ccodegen-units=1"];
  return buildWasm(files, ["rustc", "in.rs", ...target, ...release, ...flags, "-o", "out.wasm"]);
}

/** Compiles a Go module as a WASI reactor. */
export function compileGo(sourceFolder: string, flags: readonly string[] = []): Uint8Array {
  const env = { ...process.env, GOOS: "wasip1", GOARCH: "wasm", GOTOOLCHAIN: "local" };
  return inTemporaryFolder({}, (folder) => {
    const output = join(folder, "out.wasm");
    runProgram(
      "go",
      ["-C", sourceFolder, "build", "-buildmode=c-shared", "-buildvcs=false", "-trimpath", ...flags, "-o", output],
      folder,
      env,
    );
    return new Uint8Array(readFileSync(output));
  });
}

/** Runs npm's build of wasm-opt. */
export function wasmOpt(wasm: Uint8Array, flags: readonly string[]): Uint8Array {
  const program = npmProgram("binaryen/bin/wasm-opt");
  return buildWasm({ "in.wasm": wasm }, [...program, "in.wasm", ...flags, "-o", "out.wasm"]);
}

/** What wasm-opt must be told in order to read published modules. */
export const FEATURE_FLAGS = [
  "bulk-memory",
  "sign-ext",
  "nontrapping-float-to-int",
  "mutable-globals",
  "reference-types",
  "multivalue",
].map((feature) => `--enable-${feature}`);

/** Runs the wasm-opt on `PATH`, which is several times as fast as npm's. */
export function nativeWasmOpt(wasm: Uint8Array, level: string): Uint8Array {
  return buildWasm({ "in.wasm": wasm }, ["wasm-opt", "in.wasm", level, ...FEATURE_FLAGS, "-o", "out.wasm"]);
}

/** Runs `reknit opt` as a user does, with flags such as `-O --simd`. `profile` is the text of one. */
export function reknitOpt(wasm: Uint8Array, flags: string, profile?: string): Uint8Array {
  const command = [process.execPath, reknitProgram, "opt", "in.wasm", ...flags.split(" "), "-o", "out.wasm"];
  if (profile === undefined) return buildWasm({ "in.wasm": wasm }, command);
  return buildWasm({ "in.wasm": wasm, "in.profile": profile }, [...command, "--profile", "in.profile"]);
}

/** The path of something beside a suite's source, such as a C kernel. Pass the suite's `import.meta.url`. */
export function pathBeside(moduleUrl: string, path: string): string {
  const built = new URL(path, moduleUrl).href;
  const at = built.lastIndexOf("/dist/");
  return fileURLToPath(`${built.slice(0, at)}/src/${built.slice(at + "/dist/".length)}`);
}

export function readBeside(moduleUrl: string, path: string): string {
  return readFileSync(pathBeside(moduleUrl, path), "utf8");
}
