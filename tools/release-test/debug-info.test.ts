// Programs from real compilers trap before and after, and LLVM's tools say where.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { readModule } from "@reknit/source-wasm";
import { beforeAll, describe, expect, test } from "vitest";
import { runProgram } from "../dist/bench/compilers.js";
import { reknitProgram, repositoryRoot } from "../dist/packages.js";
import { emptyFolder, shell } from "./outside.ts";

const folder = emptyFolder();
cpSync(join(repositoryRoot, "tools/release-test/debug"), folder, { recursive: true });
const read = (name) => readFileSync(join(folder, name));
const reknit = (line) => runProgram(process.execPath, [reknitProgram, ...line.split(" ")], folder);
const dump = (...args) => runProgram("llvm-dwarfdump-22", args, folder);

const wasi = "--target=wasm32-wasi -Wno-deprecated -mexec-model=reactor --no-wasm-opt -Wl,--build-id";
const builds = {
  "c4-O2": `clang-22 ${wasi} -O2 -gdwarf-4 kernels.c accessors.c`,
  "c5-O0": `clang-22 ${wasi} -O0 -gdwarf-5 -g3 -gembed-source -gpubnames kernels.c accessors.c`,
  "cpp5-O2": `clang++-22 ${wasi} -O2 -gdwarf-5 -fno-exceptions kernels.cpp`,
  rust: "rustc --edition=2021 --target=wasm32-unknown-unknown --crate-type=cdylib -Copt-level=2 -g kernels.rs",
  script: `cp kernels.as kernels.ts; node "$REKNIT/tools/node_modules/assemblyscript/bin/asc.js" kernels.ts --runtime stub --use abort= --debug --sourceMap`,
};

function instantiate(file) {
  const module = new WebAssembly.Module(read(file));
  const imports = { wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }) };
  const { exports } = new WebAssembly.Instance(module, imports);
  exports._initialize?.();
  return { exports, start: exports.buffer(), end: exports.memory.buffer.byteLength };
}

/** Guards hold in the first, which fails in the fast path. Those that run off the memory fail in a fallback. */
const traps = (start, end) => [
  ["checked", start, 100, 100, 50],
  ["checked", start, 40, 100, 500],
  ["checked", end - 80, 100, 100, 500],
  ["columns", end - 4000, 64],
  ["add", start, end - 88, 100],
  ["add", end - 88, start, 100],
  ["untouched", start, 0],
  ["untouched", end, 1],
  ["library", 0x7fff_0000, 5],
];

/** The file offsets of each trap's stack, innermost first. */
function stacksOf(file) {
  Error.stackTraceLimit = 100;
  return traps(0, 0).map((_, index) => {
    const { exports, start, end } = instantiate(file);
    const [name, ...args] = traps(start, end)[index];
    try {
      exports[name](...args);
    } catch (error) {
      return [...error.stack.matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g)].map((match) => Number(match[1]));
    }
    throw new Error(`${name} did not trap`);
  });
}

/** Fast paths seldom trap, but a profiler samples them: each of their loads and stores, as a stack of its own. */
function accessesOf(file) {
  const module = readModule(read(file));
  return module.exports
    .filter(({ name }) => ["checked", "columns", "add"].includes(name))
    .flatMap(({ entity }) => module.read(entity).blocks())
    .flatMap((block) => block.instructions())
    .flatMap(({ op, offset }) => (op.accessBytes > 0 ? [[offset]] : []));
}

function dwarfTraces(file, dwarf = file, stacks = stacksOf(file)) {
  const { offset } = readModule(read(file)).inputCode;
  const addresses = stacks.flat().map((at) => `${at - offset}`);
  // Longer names would come from the symbol table, whose addresses count from elsewhere.
  const flags = ["--output-style=JSON", "--functions=short", "-e", dwarf];
  const found = JSON.parse(runProgram("llvm-symbolizer-22", [...flags, ...addresses], folder));
  return stacks.map(({ length }) =>
    found
      .splice(0, length)
      .flatMap(({ Symbol: frames }) => frames)
      // A loop that was outlined adds a frame of its function, with no line.
      .filter(({ FunctionName, Line }, at, all) => Line !== 0 || FunctionName !== all[at - 1]?.FunctionName)
      .map(({ FunctionName, FileName, Line }) => `${FunctionName} ${FileName.replace(`${folder}/`, "")}:${Line}`),
  );
}

/** A source map has no frames, so only the innermost place of each trap is the same after inlining. */
function mappedTraps(file, stacks = stacksOf(file)) {
  const map = new TraceMap(read(`${file}.map`).toString());
  return stacks.map(([column]) => originalPositionFor(map, { line: 1, column }));
}

/** The kinds of fault, which is all that can be compared. */
function faultsIn(file) {
  const { stdout, stderr, error } = spawnSync("llvm-dwarfdump-22", ["--verify", file], {
    cwd: folder,
    maxBuffer: 1 << 28,
  });
  if (error !== undefined) throw error;
  expect(`${stdout}`).toContain("Verifying .debug_line");
  return [
    ...new Set(`${stdout}${stderr}`.match(/^(error|warning): .*/gm)?.map((line) => line.replace(/0x\w+|\d+/g, "N"))),
  ];
}

describe.each(Object.keys(builds))("%s", (name) => {
  const input = `${name}.wasm`;
  let before = {};
  beforeAll(async () => {
    await shell(folder, `${builds[name]} -o ${input}`);
    const { start } = instantiate(input);
    const calls = [`checked ${start} 4000 4000 9999`, `columns ${start} 64`, `add ${start} ${start + 8000} 2000`];
    const invocations = Array(8)
      .fill(calls)
      .flat()
      .flatMap((call) => ["--invoke", call]);
    runProgram(process.execPath, [reknitProgram, "profile", input, ...invocations, "-o", `${name}.profile`], folder);
    before =
      name === "script" ? { traces: mappedTraps(input) } : { traces: dwarfTraces(input), faults: faultsIn(input) };
  });

  const profile = `--profile ${name}.profile`;
  test.each([
    [`-O --simd ${profile}`, name === "c5-O0" ? ["inline"] : ["inline", "loop-interchange", "loop-vectorize"]],
    // The first trap is in chr's fast path, and its fallback takes the next two.
    [`--passes inline,chr ${profile}`, name === "c5-O0" ? ["inline"] : ["inline", "chr"]],
    ["-Oz", []],
  ])("%s", (flags, fired) => {
    const output = `${name}-out.wasm`;
    const summary = reknit(`opt ${input} ${flags} --skip untouched --keep-debug -o ${output}`);
    expect(summary).toMatch(/functions +[1-9]\d* rewritten/);
    for (const pass of fired) expect(summary).toMatch(new RegExp(`${pass} +fired .*\\w\\.\\w+:\\d+`));
    expect(JSON.stringify(before.traces)).toMatch(/kernels\.\w+/);
    if (fired.includes("loop-vectorize")) {
      // The accessor's own loads come in as it is inlined.
      reknit(`opt ${input} --passes inline ${profile} -o ${name}-inlined.wasm`);
      expect(linesOfAccesses(`${name}-inlined.wasm`)).toEqual(expect.arrayContaining(linesOfAccesses(output)));
    }
    if (name === "script") return expect(mappedTraps(output)).toEqual(before.traces);
    expect(before.faults).toEqual(expect.arrayContaining(faultsIn(output)));
    expect(dwarfTraces(output)).toEqual(before.traces);
  });

  function linesOfAccesses(file) {
    const stacks = accessesOf(file);
    const lines =
      name === "script"
        ? mappedTraps(file, stacks).map(({ source, line }) => `${source}:${line}`)
        : dwarfTraces(file, file, stacks).map(([innermost]) => innermost);
    return [...new Set(lines)].sort();
  }
});

test("an untouched function keeps its variables, and a rewritten one has no location left", () => {
  reknit("opt c4-O2.wasm -O --only checked -o some.wasm");
  const locations = (file, name) => dump(`--name=${name}`, "--show-children", file).match(/DW_OP_.*/g) ?? [];
  expect(locations("c4-O2.wasm", "untouched").length).toBeGreaterThan(2);
  expect(locations("some.wasm", "untouched")).toEqual(locations("c4-O2.wasm", "untouched"));
  expect(locations("c4-O2.wasm", "checked")).not.toEqual([]);
  expect(locations("some.wasm", "checked")).toEqual([]);
});

test("DWARF in a file of its own follows the code too, and a second run goes on from the first", async () => {
  const link = (url) => `\\x${url.length.toString(16).padStart(2, "0")}${url}`;
  await shell(
    folder,
    `printf '${link("c4-O2.wasm")}' > link
     llvm-objcopy-22 --remove-section='.debug_*' --add-section=external_debug_info=link c4-O2.wasm split.wasm`,
  );
  expect(reknit("opt split.wasm -O --keep-debug -o once.wasm")).toContain("wrote once.wasm.debug.wasm");
  reknit("opt once.wasm -Oz --only checked --only columns --keep-debug -o once.wasm");
  expect(faultsIn("c4-O2.wasm")).toEqual(expect.arrayContaining(faultsIn("once.wasm.debug.wasm")));
  expect(dwarfTraces("once.wasm", "once.wasm.debug.wasm")).toEqual(dwarfTraces("c4-O2.wasm"));
});

test("the output is the same on any number of threads, and its code the same without debug information", () => {
  for (const flags of ["--threads 1 -o one.wasm", "--threads 3 -o three.wasm", "--strip-debug -o bare.wasm"]) {
    reknit(`opt c4-O2.wasm -O --simd ${flags}`);
  }
  expect(read("three.wasm").equals(read("one.wasm"))).toBe(true);
  const code = (file) => Buffer.from(readModule(read(file)).inputCode.bytes);
  expect(code("bare.wasm").equals(code("one.wasm"))).toBe(true);
});

// Binaryen has been over its DWARF, and its map names sources that were taken out before it was published.
test("Emscripten's build of tree-sitter keeps the line of every call, in its DWARF and in its source map", () => {
  const published = join(repositoryRoot, "tools/node_modules/web-tree-sitter/debug/web-tree-sitter.wasm");
  for (const suffix of ["", ".map"]) cpSync(published + suffix, join(folder, `web-tree-sitter.wasm${suffix}`));
  reknit("opt web-tree-sitter.wasm --passes none --rewrite-all --keep-debug -o tree.wasm");
  const [before, after] = ["web-tree-sitter.wasm", "tree.wasm"].map((file) => {
    const module = readModule(read(file));
    const calls = module.functions
      .flatMap((handle) => module.read(handle)?.blocks() ?? [])
      .flatMap((block) => block.instructions().flatMap(({ op, offset }) => (op.calls ? [[offset]] : [])));
    return {
      dwarf: dwarfTraces(file, file, calls)
        // The ranges of the library's inlined calls are broken in the input, so only its lines can be compared.
        .map((frames) => (frames.join().includes("/src/lib/") ? frames.join() : frames[0].replace(/.*:/, "")))
        .sort(),
      mapped: mappedTraps(file, calls)
        .map(({ source, line }) => (source ? `${source}:${line}` : ""))
        .sort(),
    };
  });
  expect(Math.min(new Set(before.dwarf).size, new Set(before.mapped).size)).toBeGreaterThan(1000);
  expect(after).toEqual(before);
  expect(faultsIn("web-tree-sitter.wasm")).toEqual(expect.arrayContaining(faultsIn("tree.wasm")));
});
