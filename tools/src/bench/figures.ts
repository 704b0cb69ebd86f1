import { brotliCompressSync } from "node:zlib";
import { readModule } from "@reknit/source-wasm";

/** The bytes of all function bodies, their locals included. Names, data and the other sections do not count. */
export function codeSize(wasm: Uint8Array): number {
  return readModule(wasm).functions.reduce(
    (sum, { body }) => sum + (body?.kind === "encoded" ? body.bytes.length : 0),
    0,
  );
}

export const compressedSize = (bytes: Uint8Array): number => brotliCompressSync(bytes).length;

export function geometricMean(ratios: readonly number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

/** As in `1.25x`. */
export function times(ratio: number): string {
  return `${ratio.toFixed(2)}x`;
}

/** How far a ratio is from 1, as in `+0.4%`. */
export function change(ratio: number): string {
  return `${ratio >= 1 ? "+" : ""}${((ratio - 1) * 100).toFixed(1)}%`;
}

/** A Markdown table. Numbers are rounded and grouped; columns of figures are aligned to the right. */
export function table(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const line = (cells: readonly (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? Math.round(cell).toLocaleString("en-US") : cell)).join(" | ")} |`;
  const isFigures = (column: number): boolean => rows.every((row) => /^\**([-+]?\d|$)/.test(String(row[column] ?? "")));
  return [header, header.map((_, column) => (isFigures(column) ? "--:" : "---")), ...rows].map(line).join("\n");
}

/** A column of ratios, in which more is worse: a time or a size over the input's. */
export interface CostColumn<Row> {
  readonly heading: string;
  cost(row: Row): number;
  show(cost: number): string;
}

/** Shows a time over the input's as a speed-up. */
export const speedUp = (cost: number): string => times(1 / cost);

/** A table that ends with each column's geometric mean and its worst. `labels` gives the cells before the ratios. */
export function costTable<Row>(
  rows: readonly Row[],
  labels: Readonly<Record<string, (row: Row) => string | number>>,
  columns: readonly CostColumn<Row>[],
): string {
  const summary = (title: string, sumUp: (costs: number[]) => number): string[] => [
    ...Object.keys(labels).map((_, index) => (index === 0 ? `**${title}**` : "")),
    ...columns.map(({ cost, show }) => `**${show(sumUp(rows.map(cost)))}**`),
  ];
  return table(
    [...Object.keys(labels), ...columns.map(({ heading }) => heading)],
    [
      ...rows.map((row) => [
        ...Object.values(labels).map((label) => label(row)),
        ...columns.map(({ cost, show }) => show(cost(row))),
      ]),
      summary("Geometric mean", geometricMean),
      summary("Worst", (costs) => Math.max(...costs)),
    ],
  );
}
