// Looks for the sizes at which a nest comes out slower than it went in.
import { fileURLToPath } from "node:url";
import { inTemporaryFolder, reknitOpt, runProgram } from "../../compilers.js";
import { geometricMean, speedUp, table } from "../../figures.js";
import { compileNest, type Nest } from "./nests.js";

const BANDS = [
  [2, 3, 4, 5],
  [8, 11, 16, 23],
  [32, 50, 64, 100],
  [256, 500, 1024, 2047, 2048],
];
export const SIZES = BANDS.flat();
/** A time over the input's that counts as slower. */
export const SLOWER = 1.05;

const ENGINES = { wasmtime: "wasmtime", v8: "V8" };
const BUILDS = { plain: "`-O`", simd: "`-O --simd`", moved: "Input, moved" };

export type Build = keyof typeof BUILDS;

interface Point {
  readonly nest: string;
  readonly engine: string;
  readonly size: number;
  readonly costs: Readonly<Record<Build, number>>;
}

function sweep(nest: Nest): Point[] {
  const input = compileNest(nest, ["-O3"], false);
  const builds = {
    input,
    plain: reknitOpt(input, "-O"),
    simd: reknitOpt(input, "-O --simd"),
    moved: compileNest(nest, ["-O3", "-DMOVED"], false),
  };
  const script = fileURLToPath(new URL("time-sizes.js", import.meta.url));
  return inTemporaryFolder(builds, (folder) =>
    Object.keys(ENGINES).flatMap((engine) => {
      const printed = runProgram(process.execPath, ["--no-liftoff", script, nest.name, engine], folder);
      const bySize: Point["costs"][] = JSON.parse(printed);
      return bySize.map((costs, at) => ({ nest: nest.name, engine, size: SIZES[at], costs }));
    }),
  );
}

function summarize(points: readonly Point[], build: Build): string[] {
  const costs = points.map((point) => point.costs[build]);
  const { nest, size } = points[costs.indexOf(Math.max(...costs))];
  const slower = `${costs.filter((cost) => cost > SLOWER).length} of ${costs.length}`;
  return [speedUp(geometricMean(costs)), slower, speedUp(Math.max(...costs)), `${nest} at ${size}`];
}

export function sweepTable(nests: readonly Nest[], progress: (step: string) => void): string {
  const points = nests.flatMap((nest) => {
    progress(`${nest.name} at every size`);
    return sweep(nest);
  });
  const rows = BANDS.flatMap((sizes) =>
    Object.entries(ENGINES).flatMap(([engine, engineTitle]) => {
      const own = points.filter((point) => point.engine === engine && sizes.includes(point.size));
      return Object.entries(BUILDS).map(([build, title]) => [
        sizes.join(", "),
        engineTitle,
        title,
        ...summarize(own, build as Build),
      ]);
    }),
  );
  return table(["Sizes", "Engine", "Build", "Mean", "Over 5% slower", "Worst", "Where"], rows);
}
