import type { Remark } from "@reknit/ir-core";
import { element, fillInPages } from "./elements.js";

/** A table of remarks that can be filtered. `linkTo` names a remark's function; without it there is no such column. */
export function remarksView(remarks: readonly Remark[], linkTo?: (index: number) => HTMLElement): HTMLElement {
  if (remarks.length === 0) return element("p", { className: "quiet" }, ["No remarks."]);
  const rows = element("tbody");
  const more = element("button");
  const filter = element("input", { type: "search", placeholder: "Filter by pass, outcome, code or message" });
  const row = ({ pass, kind, code, message, functionIndex, offset }: Remark): HTMLElement => {
    const place = linkTo === undefined ? [] : [functionIndex === undefined ? "(module)" : linkTo(functionIndex)];
    const cells = [...place, pass, kind, code, offset === undefined ? "" : `0x${offset.toString(16)}`, message];
    return element(
      "tr",
      { className: kind },
      cells.map((cell) => element("td", {}, [cell])),
    );
  };
  const refresh = (): void => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matches = ({ pass, kind, code, message }: Remark): boolean =>
      words.every((word) => `${pass} ${kind} ${code} ${message}`.toLowerCase().includes(word));
    fillInPages(rows, more, remarks.filter(matches), row);
  };
  filter.oninput = refresh;
  refresh();
  const titles = [...(linkTo === undefined ? [] : ["Function"]), "Pass", "Outcome", "Code", "Offset", "Message"];
  const head = element("thead", {}, [
    element(
      "tr",
      {},
      titles.map((title) => element("th", {}, [title])),
    ),
  ]);
  return element("div", {}, [...(remarks.length > 10 ? [filter] : []), element("table", {}, [head, rows]), more]);
}
