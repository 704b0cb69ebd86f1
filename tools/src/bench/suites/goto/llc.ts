import { buildWasm } from "../../compilers.js";
import { codeSize } from "../../figures.js";
import { type Exit, type Expression, fold, type Program, variables } from "./program.js";

function toLlvm(program: Program, attributes: string): string {
  const lines = [`define i32 @run(i32 %start) ${attributes} {`];
  for (const name of variables) {
    lines.push(`%${name} = alloca i32`, `store i32 ${name === "fuel" ? "%start" : 0}, ptr %${name}`);
  }
  lines.push("br label %n0");
  const define = (instruction: string): string => {
    const name = `%v${lines.length}`;
    lines.push(`${name} = ${instruction}`);
    return name;
  };
  const evaluate = (expression: Expression): string =>
    fold(expression, {
      constant: String,
      variable: (name) => define(`load i32, ptr %${name}`),
      binary: (operator, left, right) => define(`${operator} i32 ${left}, ${right}`),
    });
  const terminator = (exit: Exit): string => {
    if (exit.kind === "goto") return `br label %n${exit.target}`;
    if (exit.kind === "return") return `ret i32 ${evaluate(exit.value)}`;
    const labels = exit.targets.map((target) => `label %n${target}`);
    if (exit.kind === "if") return `br i1 ${define(`icmp ne i32 ${evaluate(exit.nonzero)}, 0`)}, ${labels.join(", ")}`;
    const cases = labels.slice(0, -1).map((label, index) => `i32 ${index}, ${label}`);
    return `switch i32 ${evaluate(exit.index)}, ${labels.at(-1)} [${cases.join(" ")}]`;
  };
  for (const [index, { assignments, exit }] of program.entries()) {
    lines.push(`n${index}:`);
    for (const [name, value] of assignments) lines.push(`store i32 ${evaluate(value)}, ptr %${name}`);
    lines.push(terminator(exit));
  }
  return [...lines, "}"].join("\n");
}

/** The smaller of its outputs with and without `minsize`. */
export function compileWithLlc(program: Program): Uint8Array {
  const [plain, small] = ["", "minsize optsize"].map((attributes) =>
    buildWasm(
      { "in.ll": toLlvm(program, attributes) },
      ["opt-22", "-passes=mem2reg", "in.ll", "-o", "ssa.bc"],
      ["llc-22", "-O2", "-mtriple=wasm32", "-filetype=obj", "ssa.bc", "-o", "run.o"],
      ["wasm-ld-22", "--no-entry", "--export=run", "--strip-all", "--compress-relocations", "run.o", "-o", "out.wasm"],
    ),
  );
  return codeSize(small) < codeSize(plain) ? small : plain;
}
