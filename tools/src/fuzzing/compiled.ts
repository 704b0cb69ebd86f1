// Modules that real compilers make of random programs.
import { createFunction, type FunctionHandle } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import {
  compileAssemblyScript,
  compileC,
  compileGo,
  compileRust,
  compileWithLibrary,
  inTemporaryFolder,
  runProgram,
} from "../bench/compilers.js";
import { assemblyScript, c, go, rust } from "./dialects.js";
import { type Below, KERNEL_NAME, writeLoopProgram } from "./loop-programs.js";

export interface Compiler {
  readonly name: string;
  /** The flags of each. */
  readonly levels: readonly string[];
  /** A random program of about that many functions. */
  write(below: Below, count: number): string;
  compile(source: string, flags: readonly string[]): Uint8Array;
}

const CLANG_LEVELS = ["-O2", "-O3", "-Os", "-Oz", "-O1", "-O2 -fno-unroll-loops", "-O3 -msimd128", "-O0"];
const CSMITH_FLAGS = "--nomain --max-block-depth 3 --max-expr-complexity 4 --max-array-len-per-dim 6".split(" ");
const CSMITH_NAME = /^func_\d+$/;

export const compilers: readonly Compiler[] = [
  { name: "c", levels: CLANG_LEVELS, write: (below, count) => writeLoopProgram(c, below, count), compile: compileC },
  {
    name: "rust",
    levels: ["3", "s", "2", "z", "1", "3 -Ctarget-feature=+simd128"].map((level) => `-Copt-level=${level}`),
    write: (below, count) => writeLoopProgram(rust, below, count),
    compile: (source, flags) => compileRust({ "in.rs": source }, flags),
  },
  {
    name: "assemblyscript",
    levels: ["-O3", "-O3 --runtime stub", "-O3z --runtime minimal --uncheckedBehavior always", "-O0"],
    write: (below, count) => writeLoopProgram(assemblyScript, below, count),
    compile: compileAssemblyScript,
  },
  {
    name: "go",
    levels: ["-gcflags=", "-gcflags=-B", "-gcflags=-N"],
    write: (below, count) => writeLoopProgram(go, below, count),
    compile: (source, flags) =>
      inTemporaryFolder({ "go.mod": "module program\n\ngo 1.24\n", "main.go": source }, (at) => compileGo(at, flags)),
  },
  {
    name: "csmith",
    levels: CLANG_LEVELS,
    write(below, count) {
      for (;;) {
        const flags = [...CSMITH_FLAGS, "--seed", `${below(2 ** 31)}`, "--max-funcs", `${Math.max(count, 8)}`];
        // It leaves a file where it runs.
        const source = inTemporaryFolder({}, (folder) => runProgram("csmith", flags, folder));
        // Many of its programs are a few lines. What stays static would be inlined into one huge function.
        if (source.includes("for (")) return source.replace(/^static /gm, "");
      }
    },
    compile(source, flags) {
      const exported = ["-fvisibility=default", "-Wl,--export-dynamic"];
      return compileWithLibrary({ "in.c": source }, [...flags, ...exported, "-w", "-idirafter", "/usr/include/csmith"]);
    },
  },
];

/**
 * Keeps the random functions and two levels of their callees. The rest, which is the language's library and would be
 * most of what is drawn, just traps. Undefined if the compiler left nothing of the program.
 */
export function withoutLibrary(bytes: Uint8Array): Uint8Array | undefined {
  const module = readModule(bytes);
  const isRandom = (name = ""): boolean => KERNEL_NAME.test(name) || CSMITH_NAME.test(name);
  const exported = module.exports.flatMap(({ name, entity }) =>
    entity.kind === "function" && isRandom(name) ? [entity] : [],
  );
  const own = [...exported, ...module.functions.filter(({ name }) => isRandom(name))];
  if (!own.some(({ body }) => body?.kind === "encoded" && body.bytes.length > 16)) return undefined;
  const calleesOf = ({ body }: FunctionHandle): FunctionHandle[] =>
    (body?.kind === "encoded" ? (body.outline?.calls ?? []) : []).flatMap(({ callee }) =>
      callee.kind === "function" ? [callee] : [],
    );
  const near = own.flatMap(calleesOf);
  const kept = new Set([...own, ...near, ...near.flatMap(calleesOf)]);
  for (const handle of module.functions.filter((each) => each.body && !kept.has(each))) {
    const fn = createFunction(module, handle);
    fn.atEnd(fn.entry).unreachable();
    module.setBody(handle, fn);
  }
  module.customSections = [];
  return wasmTarget().emit(module);
}
