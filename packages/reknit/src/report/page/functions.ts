import type { FunctionReport } from "../data.js";
import { element, matcher, pagedList, quiet } from "./elements.js";
import { report } from "./report.js";
import { functionLink, heatGauge, sectionView } from "./rows.js";
import { stagesView, unpackStages } from "./stages.js";

const FIRST_FUNCTIONS = 200;
const FIRST_OWN_ROWS = 5;

export function sizeChange({ bytesBefore, bytesAfter }: Pick<FunctionReport, "bytesBefore" | "bytesAfter">): string {
  const sizes = new Set([bytesBefore, bytesAfter].flatMap((size) => size?.toLocaleString("en") ?? []));
  return sizes.size === 0 ? "" : `${[...sizes].join(" → ")} bytes`;
}

export function functionList(): HTMLElement {
  const list = element("div");
  const filter = element("input", { type: "search", placeholder: "Find a function" });
  const item = (entry: FunctionReport): HTMLElement =>
    element("li", { className: entry.stages ? "function changed" : "function" }, [
      heatGauge(entry.heat),
      functionLink(entry),
      quiet(sizeChange(entry)),
    ]);
  const refresh = (): void => {
    const matches = matcher(filter.value);
    const found = report.functions.filter(({ name, otherNames }) => matches(() => [name, ...otherNames].join(" ")));
    list.replaceChildren(pagedList(found, FIRST_FUNCTIONS, item));
  };
  filter.oninput = refresh;
  refresh();
  const controls = element("div", { className: "controls" }, [filter, quiet("Those in bold were changed.")]);
  return element("div", {}, [controls, list]);
}

/** One function's rows, and its code around `pass`. */
export async function functionView(entry: FunctionReport, pass: string | undefined): Promise<HTMLElement> {
  const { key, index, name, otherNames, coreModule, stages } = entry;
  const rows = report.rows.filter(({ functionKey }) => functionKey === key);
  const sections = (["changes", "advice", "refusals"] as const)
    .filter((section) => rows.some((row) => row.section === section))
    .map((section) => sectionView(section, rows, { first: FIRST_OWN_ROWS, namesFunctions: false }));
  const owner = coreModule === undefined ? "" : ` of core module ${coreModule}`;
  return element("div", {}, [
    element("h2", { className: "name title" }, [name]),
    ...otherNames.map((other) => element("p", { className: "name quiet" }, [other])),
    element("p", { className: "quiet" }, [`Function ${index}${owner}. ${sizeChange(entry)}`]),
    element("div", { className: "columns" }, sections),
    element("h2", {}, ["Code"]),
    stages === undefined ? quiet("No pass changed it.") : stagesView(await unpackStages(stages), pass),
  ]);
}
