// How near the matrix product comes to what the engine can do at all.
import { compileC, readBeside, reknitOpt } from "../../compilers.js";
import { leastTimes, timeExport } from "../../timing.js";
import { compileNest, countFor, iterationsOf, type Nest, timeNest } from "./nests.js";

const TRIPS = 4e6;
/** Seven multiplies and seven adds, of four lanes each. */
const OPERATIONS_PER_TRIP = 56;

export async function shareOfPeak(product: Nest): Promise<string> {
  const chains = compileC(readBeside(import.meta.url, "peak.c"), ["-O3", "-msimd128"]);
  const best = await timeExport({ chains }, { name: "run", args: [TRIPS, 1] });
  const reknit = reknitOpt(compileNest(product, ["-O3"], false), "-O --simd");
  const [rounds] = await timeNest(product, { reknit }, [product.size], "wasmtime", 9);
  const operations = 2 * iterationsOf(product, product.size, countFor(product, product.size));
  const [peak, own] = [(TRIPS * OPERATIONS_PER_TRIP) / best.chains, operations / leastTimes(rounds).reknit].map(
    (perMillisecond) => perMillisecond / 1e6,
  );
  return `\`${product.name}\`, the textbook matrix product, runs at ${own.toFixed(1)} GFLOP/s after Reknit. That is ${Math.round((100 * own) / peak)}% of the
${peak.toFixed(1)} that wasmtime reaches on independent \`f32x4.mul\` and \`f32x4.add\` with no loads.`;
}
