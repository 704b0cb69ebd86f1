import type { FunctionReport, ReportData } from "../data.js";

export const report: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");

const functionsByKey = new Map<string | undefined, FunctionReport>(report.functions.map((each) => [each.key, each]));

export const functionAt = (key: string | undefined): FunctionReport | undefined => functionsByKey.get(key);
