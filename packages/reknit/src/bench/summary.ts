import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import { printable } from "@reknit/ir-core";
import type { Binary } from "../command/user-command.js";
import { formatTable } from "../running/table.js";
import { LEAST_CHANGE, LEAST_ROUNDS, median, type Speedup, speedupOf } from "./statistics.js";

export interface Timed {
  /** The names of the parts of the work. */
  readonly parts: readonly string[];
  /** In milliseconds: by module, by round, and by part. */
  readonly times: readonly (readonly (readonly number[])[])[];
}

/** Below this, the cost of a call from outside is much of what is timed. */
const LEAST_MILLISECONDS = 1;

const encodings: Readonly<Record<string, (bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>>> = {
  size: (bytes) => bytes,
  "gzip -9": (bytes) => promisify(gzip)(bytes, { level: 9 }),
  // The highest level takes seconds for each megabyte.
  "brotli -9": (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
};

export async function describeBench(modules: readonly Binary[], { parts, times }: Timed): Promise<string> {
  const names = modules.map(({ path }) => printable(path));
  const totals = times.map((rounds) => rounds.map((each) => each.reduce((sum, time) => sum + time)));
  const byPart = parts.map((name, at) =>
    timeRow(
      `  ${name}`,
      times.map((rounds) => rounds.map((each) => each[at])),
    ),
  );
  const sizes = await Promise.all(Object.entries(encodings).map(([name, encode]) => sizeRow(name, modules, encode)));
  const rows = [["", ...names, ""], timeRow("time", totals), ...(parts.length > 1 ? byPart : []), ...sizes];
  const isShort = Math.max(...totals.map(median)) < LEAST_MILLISECONDS;
  const advice = isShort ? "A run takes under 1 ms, which is too little work to time well.\n" : "";
  return `${formatTable(rows, "lrrl")}\n${conclude(names[1], speedupOf(totals[0], totals[1]))}\n${advice}`;
}

async function sizeRow(
  name: string,
  modules: readonly Binary[],
  encode: (typeof encodings)[string],
): Promise<string[]> {
  const [a, b] = await Promise.all(modules.map(async ({ bytes }) => (await encode(bytes)).length));
  const change = a === b ? "same" : `${b > a ? "+" : ""}${((100 * (b - a)) / a).toFixed(1)}%`;
  return [name, ...[a, b].map((size) => `${size.toLocaleString("en")} B`), change];
}

function timeRow(name: string, [first, second]: readonly (readonly number[])[]): string[] {
  const speedup = speedupOf(first, second);
  const digits = { minimumSignificantDigits: 3, maximumSignificantDigits: 4 };
  const medians = [first, second].map((times) => `${median(times).toLocaleString("en", digits)} ms`);
  const isReal = speedup.verdict === "faster" || speedup.verdict === "slower";
  return [name, ...medians, `speed ${factor(speedup.ratio)} (${spreadOf(speedup)})${isReal ? "" : ", noise"}`];
}

const factor = (ratio: number): string => `${ratio < 0.1 ? ratio.toPrecision(2) : ratio.toFixed(2)}x`;

const spreadOf = ({ low, high }: Pick<Speedup, "low" | "high">): string => `${factor(low)} to ${factor(high)}`;

function conclude(name: string, speedup: Speedup): string {
  const { ratio, low, high, verdict } = speedup;
  switch (verdict) {
    case "faster":
      return `${name} is ${factor(ratio)} faster: ${spreadOf(speedup)}, with 99% confidence.`;
    case "slower":
      return `${name} is ${factor(1 / ratio)} slower: ${spreadOf({ low: 1 / high, high: 1 / low })}, with 99% confidence.`;
    case "within the spread":
      return "The difference in time is noise: its spread includes 1.00x. More --rounds or more work may narrow that.";
    case "too small":
      return `The difference in time is noise: where the code lies in memory can account for ${100 * LEAST_CHANGE}%.`;
    case "too few rounds":
      return `It takes ${LEAST_ROUNDS} rounds to tell a difference in time from noise.`;
  }
}
