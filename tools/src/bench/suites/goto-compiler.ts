import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compareBehaviour, loadEngine } from "@reknit/engines";
import { repositoryRoot } from "../../packages.js";
import { buildWasm, FEATURE_FLAGS, reknitOpt, wasmOpt } from "../compilers.js";
import { codeSize, geometricMean, table, times } from "../figures.js";
import type { Suite } from "../suite.js";

const example = join(repositoryRoot, "examples", "goto-compiler");

/** Node 20 runs only the one encoding of exceptions, and wasmtime only the other. */
const engines = { legacy: "v8", exnref: "wasmtime" } as const;

type Encoding = keyof typeof engines;

/** Bytes of code. */
interface Row extends Record<"input" | "reknit" | "peer", number> {
  readonly program: string;
}

/** Throws unless each program does after `-Os` what it did before. */
export async function measurePrograms(encoding: Encoding): Promise<Row[]> {
  const engine = await loadEngine(engines[encoding]);
  return readdirSync(join(example, "programs")).map((program) => {
    const source = join(example, "programs", program);
    const input = buildWasm({}, [
      process.execPath,
      join(example, "dist/main.js"),
      "build",
      source,
      "out.wasm",
      encoding,
    ]);
    const reknit = reknitOpt(input, "-Os");
    const { kind } = compareBehaviour(engine, input, reknit, [{ name: "main" }]);
    if (kind !== "same") throw new Error(`${program} behaves differently after -Os`);
    const peer = wasmOpt(input, ["-Os", "--enable-exception-handling", ...FEATURE_FLAGS]);
    return { program, input: codeSize(input), reknit: codeSize(reknit), peer: codeSize(peer) };
  });
}

export default {
  title: "A small front end through `-Os`, beside binaryen.js",
  async run() {
    const lines: (string | number)[][] = [];
    for (const encoding of ["exnref", "legacy"] as const) {
      const rows = await measurePrograms(encoding);
      for (const { program, input, reknit, peer } of rows) {
        lines.push([program, encoding, input, reknit, peer, times(reknit / peer)]);
      }
      const mean = geometricMean(rows.map(({ reknit, peer }) => reknit / peer));
      lines.push(["**Geometric mean**", encoding, "", "", "", `**${times(mean)}**`]);
    }
    return `The programs of \`examples/goto-compiler\`, in each encoding of exceptions, through \`reknit opt -Os\` and through the
\`wasm-opt -Os\` of npm's binaryen. Figures are bytes of code. Files also differ by the name section, which Reknit keeps
and Binaryen drops.

${table(["Program", "Exceptions", "Input", "Reknit", "binaryen.js", "Reknit's over binaryen.js's"], lines)}`;
  },
} satisfies Suite;
