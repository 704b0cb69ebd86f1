/** Lines up the columns. `alignments` has an `l` or an `r` for each. */
export function formatTable(rows: readonly (readonly string[])[], alignments: string): string {
  const widths = [...alignments].map((_, at) => rows.reduce((most, row) => Math.max(most, row[at].length), 0));
  const pad = (cell: string, at: number): string => cell[alignments[at] === "r" ? "padStart" : "padEnd"](widths[at]);
  return rows.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}
