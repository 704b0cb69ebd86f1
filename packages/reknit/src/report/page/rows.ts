import type { Finding, FunctionReport, Row } from "../data.js";
import { element, pagedList, quiet } from "./elements.js";
import { functionAt, report } from "./report.js";

const PLACES_NAMED = 3;
/** The powers of ten below the whole at which a guess's bar is empty. */
const GUESS_RANGE = 5;

/** Only a profile's counts deserve a figure. */
export function heatGauge(heat: number | undefined): HTMLElement {
  if (heat === undefined) return element("span", { className: "heat" });
  const isCounted = report.basis === "profile";
  const value = isCounted ? Math.sqrt(heat) : 1 + Math.log10(Math.max(heat, Number.MIN_VALUE)) / GUESS_RANGE;
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--filled", `${100 * Math.max(0, value)}%`);
  return element("span", { className: "heat" }, [isCounted ? percentage(heat) : "", bar]);
}

function percentage(share: number): string {
  if (share === 0) return "not run";
  return share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** With `pass`, the link opens on what that pass did. */
export function functionLink({ key, name, otherNames, coreModule }: FunctionReport, pass?: string): HTMLElement {
  return element("a", {
    className: "name",
    href: pass === undefined ? `#${key}` : `#${key}/${pass}`,
    title: otherNames[0] ?? "",
    textContent: coreModule === undefined ? name : `${name} (module ${coreModule})`,
  });
}

export function shortPath(path: string): string {
  const parts = path.split(/[/\\]/);
  return parts.length <= 3 ? path : ["…", ...parts.slice(-2)].join("/");
}

/** `src/grid.rs:11, 14 (3 times)`. The whole paths are a tooltip. */
function placesView({ places, count }: Row): HTMLElement {
  const fileOf = (place = ""): string => place.replace(/\d+$/, "");
  const named = places.slice(0, PLACES_NAMED).map((place, position) => {
    const isSameFile = place.includes(":") && fileOf(place) === fileOf(places[position - 1]);
    return isSameFile ? place.slice(fileOf(place).length) : shortPath(place);
  });
  const rest = places.length > PLACES_NAMED ? ", …" : "";
  const text = `${named.join(", ")}${rest}${count > 1 ? ` (${count} times)` : ""}`;
  return element("span", { className: "place", title: places.join("\n") }, [text]);
}

function findingView({ passes, codes, text, advice, details }: Finding): HTMLElement {
  return element("div", { className: "finding" }, [
    ...passes.map((pass) => element("span", { className: "pass", title: codes.join(", ") }, [pass])),
    text,
    ...(advice === undefined ? [] : [" → ", element("strong", {}, [advice])]),
    " ",
    detailsView(details),
  ]);
}

function detailsView(details: readonly string[]): HTMLElement | string {
  if (details.length < 2) return details.length === 0 ? "" : quiet(`· ${details[0]}`);
  const lines = details.map((detail) => element("div", {}, [detail]));
  return element("details", { className: "quiet" }, [element("summary", {}, [`${details.length} details`]), ...lines]);
}

function rowView(row: Row, namesFunction: boolean): HTMLElement {
  const { section, functionKey, findings, heat } = row;
  const owner = functionAt(functionKey);
  const pass = section === "changes" ? findings[0].passes[0] : undefined;
  const name = namesFunction ? [owner === undefined ? "The module" : functionLink(owner, pass), " "] : [];
  return element("li", { className: "row" }, [
    heatGauge(heat),
    element("div", {}, [element("p", {}, [...name, placesView(row)]), ...findings.map(findingView)]),
  ]);
}

const sectionTitles: Record<Row["section"], string> = {
  changes: "What changed",
  advice: "What to change",
  refusals: "Other refusals",
};

interface SectionOptions {
  /** How many rows show before the button for more. */
  readonly first: number;
  readonly namesFunctions: boolean;
  readonly lead?: readonly Node[];
}

/** Those of `rows` that belong in the section. */
export function sectionView(section: Row["section"], rows: readonly Row[], options: SectionOptions): HTMLElement {
  const own = rows.filter((row) => row.section === section);
  return element("section", { className: section }, [
    element("h2", {}, [`${sectionTitles[section]} `, quiet(own.length.toLocaleString("en"))]),
    ...(options.lead ?? []),
    own.length === 0 ? quiet("Nothing.") : pagedList(own, options.first, (row) => rowView(row, options.namesFunctions)),
  ]);
}
