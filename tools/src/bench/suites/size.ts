import { programs, type Workload, workloadNamed } from "../../workloads/index.js";
import { nativeWasmOpt, reknitOpt, runProgram } from "../compilers.js";
import { type CostColumn, change, codeSize, compressedSize, costTable, geometricMean, table } from "../figures.js";
import { measureEach, timeOnNode } from "../published.js";
import type { Suite } from "../suite.js";
import { mapValues } from "../timing.js";

const ROUNDS = 31;
const codecs = ["jpeg encoder", "webp encoder", "brotli-wasm"].map(workloadNamed);
const modules = [...new Set([...programs, ...codecs, workloadNamed("blake3")])];

const headings = { Os: "`-Os`", Oz: "`-Oz`", peer: "wasm-opt -Oz" };
type Build = keyof typeof headings;

/** Each build's figures are over the input's. */
interface Row extends Record<"code" | "compressed" | "time", Record<Build, number>> {
  readonly workload: Workload;
}

function measure(workload: Workload): Row {
  const input = workload.original();
  const builds = {
    input,
    Os: reknitOpt(input, "-Os"),
    Oz: reknitOpt(input, "-Oz"),
    peer: nativeWasmOpt(input, "-Oz"),
  };
  const ratiosOf = (size: (wasm: Uint8Array) => number): Record<Build, number> => {
    const sizes = mapValues(builds, size);
    return mapValues(sizes, (bytes) => bytes / sizes.input);
  };
  return {
    workload,
    code: ratiosOf(codeSize),
    compressed: ratiosOf(compressedSize),
    time: timeOnNode(workload, builds, ROUNDS),
  };
}

function summary(rows: readonly Row[]): string {
  const codecRows = rows.filter(({ workload }) => codecs.includes(workload));
  const figuresOf = (build: Build): number[] => [
    geometricMean(rows.map((row) => row.code[build])),
    geometricMean(codecRows.map((row) => row.code[build])),
    geometricMean(rows.map((row) => row.compressed[build])),
    geometricMean(rows.map((row) => row.time[build])),
    Math.max(...rows.map((row) => row.time[build])),
  ];
  return table(
    ["Build", "Code", "The codecs' code", "File after brotli", "Run time", "Worst run time"],
    Object.values(mapValues(headings, (heading, build) => [heading, ...figuresOf(build).map(change)])),
  );
}

function details(rows: readonly Row[]): string {
  const columnsOf = (build: Build): CostColumn<Row>[] => [
    { heading: `${headings[build]} code`, cost: (row) => row.code[build], show: change },
    { heading: "Its run time", cost: (row) => row.time[build], show: change },
  ];
  return costTable(
    rows,
    { Module: ({ workload }) => workload.name, "Code bytes": ({ workload }) => codeSize(workload.original()) },
    [...columnsOf("Os"), ...columnsOf("Oz")],
  );
}

export default {
  title: "Optimizing for size",
  async run(progress) {
    const version = runProgram("wasm-opt", ["--version"]).trim();
    const rows = await measureEach(modules, measure, progress);
    return `The [published programs](#published-programs), the webp encoder and hash-wasm's blake3 go through \`reknit opt\` and through
native \`wasm-opt\` (${version}). They are checked and timed as there, in ${ROUNDS} rounds. The figures are
changes from the published module, in geometric mean. The codecs are ${codecs.map(({ name }) => name).join(", ")}.

${summary(rows)}

Each module:

${details(rows)}`;
  },
} satisfies Suite;
