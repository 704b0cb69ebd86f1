import type { Stage } from "../data.js";
import { element } from "./elements.js";
import { drawGraph } from "./graph.js";

/** Laying out more blocks than this takes long enough to ask first. */
const QUICK_GRAPH_BLOCKS = 200;

export async function unpackStages(packed: string): Promise<Stage[]> {
  const bytes = Uint8Array.from(atob(packed), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** A tab for each pass that changed the function, with the code before and after it side by side. It opens on `pass`. */
export function stagesView(stages: readonly Stage[], pass: string | undefined): HTMLElement {
  const notes = element("div");
  const panes = element("div", { className: "panes" });
  const steps = stages.length === 1 ? [stages] : stages.slice(1).map((stage, index) => [stages[index], stage]);
  const tabs = steps.map((pair) => {
    const tab = element("button", { textContent: pair[pair.length - 1].title });
    tab.onclick = (): void => {
      for (const other of tabs) other.classList.toggle("chosen", other === tab);
      notes.replaceChildren(...(pair.at(-1)?.notes ?? []).map((note) => element("pre", {}, [note])));
      panes.replaceChildren(...pair.map((stage, side) => pane(stage, pair[1 - side])));
    };
    return tab;
  });
  (tabs.find((tab) => tab.textContent === `after ${pass}`) ?? tabs[0]).click();
  return element("div", {}, [element("div", { className: "tabs" }, tabs), notes, panes]);
}

/** A profile's weights are not in the picture of the input, and are no change to the code. */
const codeOf = (text: string): string => text.replace(/ !weights\([^)]*\)/g, "");

function pane({ title, header, blocks }: Stage, other: Stage | undefined): HTMLElement {
  const shared = new Set(other?.blocks.map(({ text }) => codeOf(text)));
  const listings = blocks.map(({ text }) =>
    element("div", { textContent: text, className: shared.has(codeOf(text)) ? "" : "differs" }),
  );
  const graph = element("div", { className: "graph" });
  const draw = (): void =>
    graph.replaceChildren(
      drawGraph(blocks, (picked) => {
        for (const [position, listing] of listings.entries()) listing.classList.toggle("picked", position === picked);
        listings[picked].scrollIntoView({ block: "nearest" });
      }),
    );
  if (blocks.length <= QUICK_GRAPH_BLOCKS) draw();
  else graph.append(element("button", { textContent: `Draw ${blocks.length} blocks`, onclick: draw }));
  return element("section", {}, [element("h3", {}, [title]), graph, element("pre", {}, [header, ...listings, "}"])]);
}
