import { counted, element } from "./elements.js";
import { functionList, functionView, sizeChange } from "./functions.js";
import { overview } from "./overview.js";
import { functionAt, report } from "./report.js";

function headline(): string {
  const { functions } = report;
  const changed = functions.filter(({ stages }) => stages !== undefined).length;
  const total = (side: "bytesBefore" | "bytesAfter"): number | undefined =>
    functions.reduce((sum, each) => sum + (each[side] ?? 0), 0) || undefined;
  const size = sizeChange({ bytesBefore: total("bytesBefore"), bytesAfter: total("bytesAfter") });
  return `${changed.toLocaleString("en")} of ${counted(functions.length, "function")} changed${size && `. Code: ${size}`}`;
}

const content = element("main");
/** Made once, so that going back finds a filter as it was left. */
const views = { overview: overview(), functions: functionList() };

/** The address is `#functions`, `#KEY` or `#KEY/PASS`, and anything else is the overview. */
async function show(): Promise<void> {
  const { hash } = location;
  const [key, pass] = hash.slice(1).split("/");
  const entry = functionAt(key);
  const view = entry === undefined ? views[key === "functions" ? key : "overview"] : await functionView(entry, pass);
  if (location.hash !== hash) return;
  content.replaceChildren(view);
  if (entry !== undefined) scrollTo(0, 0);
}

document.title = `Reknit: ${report.input}`;
document.body.append(
  element("header", {}, [
    element("h1", {}, [report.input]),
    element("span", {}, [headline()]),
    element("nav", {}, [
      element("a", { href: "#overview" }, ["Overview"]),
      element("a", { href: "#functions" }, ["Functions"]),
    ]),
  ]),
  content,
);
addEventListener("hashchange", () => void show());
void show();
