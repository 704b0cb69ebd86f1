// Programs of one source file in any of five languages. Each exports `setup`, `run` and `checksum`, which take nothing.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  compileAssemblyScript,
  compileGo,
  compileRust,
  compileWithLibrary,
  inTemporaryFolder,
  readBeside,
} from "../compilers.js";

/** As written, with the loops swapped in the source, or as written with the compiler's SIMD turned on. */
export type Variant = "plain" | "swapped" | "simd";

export interface Language {
  readonly name: string;
  readonly extension: string;
  /** The flags of each way that people build it for release. */
  readonly levels: Readonly<Record<string, readonly string[]>>;
  compile(source: string, flags: readonly string[], variant: Variant): Uint8Array;
}

const harness = (extension: string): string => readBeside(import.meta.url, `harness/harness${extension}`);

function clang(name: string, extension: string, header: string): Language {
  const variants = { plain: [], swapped: ["-DSWAPPED"], simd: ["-msimd128"] };
  return {
    name,
    extension,
    levels: { O2: ["-O2"], Os: ["-Os"] },
    compile(source, flags, variant) {
      const files = { [`in${extension}`]: source, [`harness${header}`]: harness(header) };
      return compileWithLibrary(files, [...flags, ...variants[variant]]);
    },
  };
}

const LANGUAGES: readonly Language[] = [
  clang("C", ".c", ".h"),
  clang("C++", ".cpp", ".hpp"),
  {
    name: "Rust",
    extension: ".rs",
    levels: { O3: ["-Copt-level=3"], Os: ["-Copt-level=s"] },
    compile(source, flags, variant) {
      const variants = { plain: [], swapped: ["--cfg=swapped"], simd: ["-Ctarget-feature=+simd128"] };
      return compileRust({ "in.rs": harness(".rs"), "program.rs": source }, [...flags, ...variants[variant]]);
    },
  },
  {
    name: "AssemblyScript",
    extension: ".as.ts",
    levels: { O3: ["-O3"], stub: ["-O3", "--runtime", "stub"] },
    compile(source, flags, variant) {
      const swapped = ["--use", `SWAPPED=${Number(variant === "swapped")}`];
      const simd = [variant === "simd" ? "--enable" : "--disable", "simd"];
      return compileAssemblyScript(source, [...flags, ...swapped, ...simd], { "harness.ts": harness(".as.ts") });
    },
  },
  {
    name: "Go",
    extension: ".go",
    levels: { default: [] },
    compile(source, _, variant) {
      const files = {
        "go.mod": "module program\n\ngo 1.24\n",
        "harness.go": `${harness(".go")}\nconst swapped = ${variant === "swapped"}\n`,
        "program.go": source,
      };
      return inTemporaryFolder(files, compileGo);
    },
  },
];

/** A source at one of its language's levels. */
export interface Program {
  readonly name: string;
  readonly language: string;
  readonly level: string;
  /** Named `keep-*`: the transformation is illegal or does not pay, so it must only get no slower. */
  readonly isKept: boolean;
  compile(variant: Variant): Uint8Array;
}

export function programsIn(folder: string): Program[] {
  return readdirSync(folder)
    .sort()
    .flatMap((file) => {
      const language = LANGUAGES.find(({ extension }) => file.endsWith(extension));
      if (language === undefined)
        throw new Error(`${join(folder, file)} is in no language that the benchmarks compile`);
      return Object.entries(language.levels).map(([level, flags]) => ({
        name: file.slice(0, -language.extension.length),
        language: language.name,
        level,
        isKept: file.startsWith("keep-"),
        compile: (variant: Variant) => language.compile(readFileSync(join(folder, file), "utf8"), flags, variant),
      }));
    });
}
