import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { printable, type Remark } from "@reknit/ir-core";
import type { Basis, FunctionReport, ReportData, Row } from "./data.js";
import { demangle } from "./demangle.js";
import { readableName } from "./names.js";
import { unobserved } from "./observations.js";
import type { RecordedFunction } from "./recorder.js";
import { rowsOf } from "./rows.js";

export interface Run {
  readonly input: string;
  readonly summary: string;
  readonly functions: readonly RecordedFunction[];
  readonly remarks: readonly Remark[];
}

/** The first that any function was measured in is the report's, and work in another does not compare with it. */
const BASES: readonly Basis[] = ["size", "profile", "guess"];

const byHeat = (a: Pick<Row, "heat">, b: Pick<Row, "heat">): number => (b.heat ?? 0) - (a.heat ?? 0);

/** Puts functions and rows on one scale of heat, and what matters most first. */
export function reportOn({ input, summary, functions, remarks }: Run): ReportData {
  const basis = BASES.find((each) => functions.some((fn) => fn.basis === each)) ?? "guess";
  const total = functions.reduce((sum, fn) => sum + (fn.basis === basis ? fn.work : 0), 0);
  const isLocal = localFiles();
  const described = functions.map((fn) => {
    const heatOf = (work: number): number | undefined =>
      fn.basis === basis && (work > 0 || basis === "profile") ? shareOf(work, total) : undefined;
    const report = describeFunction(fn, heatOf(fn.work));
    return { report, rows: rowsOf(fn.remarks, report.key, { heatOf, isLocal }) };
  });
  const general = remarks
    .filter(({ functionIndex }) => functionIndex === undefined)
    .map((remark) => ({ ...remark, ...unobserved(remark, 0) }));
  const rows = described
    .flatMap((each) => each.rows)
    .concat(rowsOf(general, undefined, { heatOf: () => undefined, isLocal }))
    // A guess cannot tell a library's unused loops from the program's own.
    .sort((a, b) => (basis === "guess" && Number(b.isLocal) - Number(a.isLocal)) || byHeat(a, b));
  return {
    input: printable(input),
    summary,
    basis,
    hasSourceLines: remarks.some(({ source }) => source !== undefined),
    functions: described.map(({ report }) => report).sort(byHeat),
    rows,
  };
}

/** Inlining counts some work twice. */
function shareOf(work: number, total: number): number {
  return work === 0 ? 0 : Number(Math.min(1, work / total).toPrecision(3));
}

function describeFunction(fn: RecordedFunction, heat: number | undefined): FunctionReport {
  const { coreModule, index, symbol = `function ${index}`, bytesBefore, bytesAfter, stages } = fn;
  const key = coreModule === undefined ? `${index}` : `${coreModule}.${index}`;
  const [name, ...otherNames] = new Set([readableName(symbol), printable(demangle(symbol)), printable(symbol)]);
  return { key, index, name, otherNames, bytesBefore, bytesAfter, heat, stages, coreModule };
}

/** No file is read: a module must not be able to put one's content into a page that gets passed around. */
function localFiles(): (file: string) => boolean {
  const known = new Map<string, boolean>();
  return (file) => {
    if (!known.has(file)) known.set(file, resolve(file).startsWith(resolve() + sep) && existsSync(file));
    return known.get(file) === true;
  };
}
