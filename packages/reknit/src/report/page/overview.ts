import type { Basis, Row } from "../data.js";
import { counted, element, matcher, quiet } from "./elements.js";
import { functionAt, report } from "./report.js";
import { sectionView, shortPath } from "./rows.js";

/** So that the changes and the advice share the first screen, side by side or not. */
const FIRST_ROWS = matchMedia("(min-width: 1100px)").matches ? 8 : 4;

const heatNotes: Record<Basis, string> = {
  profile: "Hottest first, by the share of the profiled run's instructions.",
  guess: "The order is a guess from loops and calls. Give --profile to see what really runs.",
  size: "Largest first, since this run was for size.",
};

function searchTextOf({ functionKey, places, findings }: Row): string {
  const owner = functionAt(functionKey);
  const words = findings.map(({ passes, codes, text, advice, details }) => [passes, codes, text, advice, details]);
  return [owner?.name, owner?.otherNames, places, words].flat(3).join(" ");
}

/** The flags that advice names, with how many places each is named for. That of the first row comes first. */
function advisedFlags(rows: readonly Row[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { flags, count } of rows.filter(({ section }) => section === "advice")) {
    for (const flag of flags) counts.set(flag, (counts.get(flag) ?? 0) + count);
  }
  return counts;
}

function summaryView(): HTMLElement {
  const cells = [...report.summary.matchAll(/^(.+?) {2,}(.*)$/gm)].flatMap(([, label, text]) => [
    element("dt", {}, [label]),
    element("dd", {}, [text.replace(/(?<=[ (])[^ (]+:\d+/g, shortPath)]),
  ]);
  return element("section", {}, [element("h2", {}, ["Summary"]), element("dl", {}, cells)]);
}

/** The changes and the refusals of the whole module, which can be filtered. */
export function overview(): HTMLElement {
  const filter = element("input", { type: "search", placeholder: "Filter by function, file, pass or words" });
  const onlyLocal = element("input", { type: "checkbox" });
  const columns = element("div", { className: "columns" });
  const flagButton = ([flag, count]: [string, number]): HTMLElement => {
    const onclick = (): void => {
      filter.value = filter.value === flag ? "" : flag;
      refresh();
    };
    return element("button", { onclick }, [element("code", {}, [flag]), " ", quiet(counted(count, "place"))]);
  };
  const refresh = (): void => {
    const matches = matcher(filter.value);
    const rows = report.rows.filter((row) => (row.isLocal || !onlyLocal.checked) && matches(() => searchTextOf(row)));
    const options = { first: FIRST_ROWS, namesFunctions: true };
    const flags = element("div", { className: "flags" }, [...advisedFlags(rows)].map(flagButton));
    columns.replaceChildren(
      sectionView("changes", rows, options),
      sectionView("advice", rows, { ...options, lead: [flags] }),
      sectionView("refusals", rows, options),
      summaryView(),
    );
  };
  filter.oninput = refresh;
  onlyLocal.onchange = refresh;
  refresh();

  const isMixed = new Set(report.rows.map(({ isLocal }) => isLocal)).size > 1;
  const notes = [
    heatNotes[report.basis],
    isMixed && report.basis === "guess" ? "Your own files come first." : [],
    report.hasSourceLines || report.rows.length === 0 ? [] : "With debug information, offsets become source lines.",
  ];
  const choice = isMixed ? [element("label", {}, [onlyLocal, " Only my files"])] : [];
  return element("div", {}, [
    element("div", { className: "controls" }, [filter, ...choice]),
    element("p", { className: "quiet" }, [notes.flat().join(" ")]),
    columns,
  ]);
}
