import type { Remark } from "@reknit/ir-core";
import { element, fillInPages } from "./elements.js";

const fileAndLine = ({ source }: Remark): string => (source === undefined ? "" : `${source.file}:${source.line}`);

/** A table of remarks that can be filtered. `linkTo` names a remark's function; without it there is no such column. */
export function remarksView(
  remarks: readonly Remark[],
  linkTo?: (index: number, coreModule: number | undefined) => HTMLElement,
): HTMLElement {
  if (remarks.length === 0) return element("p", { className: "quiet" }, ["No remarks."]);
  const rows = element("tbody");
  const more = element("button");
  const filter = element("input", { type: "search", placeholder: "Filter by pass, outcome, code, place or message" });
  const row = (remark: Remark): HTMLElement => {
    const { pass, kind, code, message, coreModule, functionIndex, offset } = remark;
    const at = fileAndLine(remark) || (offset === undefined ? "" : `0x${offset.toString(16)}`);
    const place =
      linkTo === undefined ? [] : [functionIndex === undefined ? "(module)" : linkTo(functionIndex, coreModule)];
    const cells = [...place, pass, kind, code, at, message];
    return element(
      "tr",
      { className: kind },
      cells.map((cell) => element("td", {}, [cell])),
    );
  };
  const refresh = (): void => {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matches = (remark: Remark): boolean =>
      words.every((word) =>
        `${remark.pass} ${remark.kind} ${remark.code} ${fileAndLine(remark)} ${remark.message}`
          .toLowerCase()
          .includes(word),
      );
    fillInPages(rows, more, remarks.filter(matches), row);
  };
  filter.oninput = refresh;
  refresh();
  const titles = [...(linkTo === undefined ? [] : ["Function"]), "Pass", "Outcome", "Code", "Place", "Message"];
  const head = element("thead", {}, [
    element(
      "tr",
      {},
      titles.map((title) => element("th", {}, [title])),
    ),
  ]);
  return element("div", {}, [...(remarks.length > 10 ? [filter] : []), element("table", {}, [head, rows]), more]);
}
