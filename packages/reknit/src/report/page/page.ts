import type { FunctionReport, ReportData } from "../data.js";
import { element, fillInPages } from "./elements.js";
import { stagesView, unpackStages } from "./function-view.js";
import { remarksView } from "./remarks-view.js";

const report: ReportData = JSON.parse(document.getElementById("data")?.textContent ?? "");
const keyOf = (index: number | undefined, coreModule: number | undefined): string =>
  coreModule === undefined ? `${index}` : `${coreModule}.${index}`;
const byKey = new Map(report.functions.map((entry) => [keyOf(entry.index, entry.coreModule), entry]));
const content = element("main");

function functionLink(index: number, coreModule: number | undefined): HTMLElement {
  const key = keyOf(index, coreModule);
  const name = byKey.get(key)?.name ?? `function ${index}`;
  return element("a", {
    href: `#${key}`,
    textContent: coreModule === undefined ? name : `${name} (module ${coreModule})`,
  });
}

function sizeChange({ bytesBefore, bytesAfter }: FunctionReport): string {
  const sizes = new Set([bytesBefore, bytesAfter].flatMap((size) => size?.toLocaleString("en") ?? []));
  return sizes.size === 0 ? "" : `${[...sizes].join(" → ")} B`;
}

function functionList(): HTMLElement {
  const list = element("ul");
  const more = element("button");
  const filter = element("input", { type: "search", placeholder: "Find a function" });
  const changedFirst = report.functions.toSorted((a, b) => Number(!a.stages) - Number(!b.stages));
  const item = (entry: FunctionReport): HTMLElement =>
    element("li", { className: entry.stages ? "changed" : "" }, [
      functionLink(entry.index, entry.coreModule),
      element("span", {}, [sizeChange(entry)]),
    ]);
  const refresh = (): void => {
    const wanted = filter.value.toLowerCase();
    fillInPages(
      list,
      more,
      changedFirst.filter(({ name }) => name.toLowerCase().includes(wanted)),
      item,
    );
  };
  filter.oninput = refresh;
  refresh();
  const home = element("h1", {}, [element("a", { href: "#" }, ["Reknit report"])]);
  return element("nav", {}, [home, filter, list, more]);
}

async function show(): Promise<void> {
  const { hash } = location;
  const entry = byKey.get(hash.slice(1));
  if (entry === undefined) {
    const remarks = remarksView(
      report.remarks.toSorted((a, b) => a.kind.localeCompare(b.kind)),
      functionLink,
    );
    content.replaceChildren(element("h2", {}, [report.input]), element("pre", {}, [report.summary]), remarks);
    return;
  }
  const stages = entry.stages === undefined ? undefined : await unpackStages(entry.stages);
  if (location.hash !== hash) return;
  const { index, coreModule } = entry;
  const owner = coreModule === undefined ? "" : ` of core module ${coreModule}`;
  content.replaceChildren(
    element("h2", {}, [entry.name]),
    element("p", { className: "quiet" }, [`Function ${index}${owner}. ${sizeChange(entry)}`]),
    remarksView(report.remarks.filter((remark) => remark.functionIndex === index && remark.coreModule === coreModule)),
    stages === undefined ? element("p", { className: "quiet" }, ["No pass changed it."]) : stagesView(stages),
  );
}

document.title = `Reknit: ${report.input}`;
document.body.append(functionList(), content);
addEventListener("hashchange", () => void show());
void show();
