import type { BlockPicture } from "../data.js";
import { shape } from "./elements.js";

declare const dagre: typeof import("@dagrejs/dagre");

interface Point {
  readonly x: number;
  readonly y: number;
}

const NODE_HEIGHT = 24;
const CHARACTER_WIDTH = 7.3;

/** The control-flow graph. A click on a block reports its position. */
export function drawGraph(blocks: readonly BlockPicture[], onPick: (position: number) => void): SVGElement {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 18, ranksep: 26, marginx: 12, marginy: 8 });
  for (const [position, { label, edges }] of blocks.entries()) {
    graph.setNode(`${position}`, { width: label.length * CHARACTER_WIDTH + 18, height: NODE_HEIGHT });
    for (const [index, { to, caption }] of edges.entries()) {
      const size = caption === "" ? {} : { width: caption.length * 6, height: 10, labelpos: "c" };
      graph.setEdge(`${position}`, `${to}`, size, `${index}`);
    }
  }
  dagre.layout(graph);

  const arrows = blocks.flatMap(({ edges }, position) =>
    edges.flatMap(({ to, caption, isHandler }, index) => {
      const { points = [], x = 0, y = 0 } = graph.edge(`${position}`, `${to}`, `${index}`);
      const route = to === position ? loopBeside(graph.node(`${position}`), x) : points;
      const line = shape("path", { d: curveThrough(route), class: isHandler ? "edge handler" : "edge" });
      return caption === "" ? [line] : [line, shape("text", { x, y, class: "caption" }, [caption])];
    }),
  );
  const boxes = blocks.map(({ label, text }, position) => {
    const { x = 0, y = 0, width, height } = graph.node(`${position}`);
    const box = shape("g", { class: "node" }, [
      shape("title", {}, [text]),
      shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 4 }),
      shape("text", { x, y }, [label]),
    ]);
    box.onclick = (): void => onPick(position);
    return box;
  });
  const tip = { id: "tip", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" };
  const { width = 0, height = 0 } = graph.graph();
  return shape("svg", { width, height }, [
    shape("marker", tip, [shape("path", { d: "M0 0L8 4L0 8z" })]),
    ...arrows,
    ...boxes,
  ]);
}

/** The layout leaves room for an edge from a block to itself, but its points do not touch the block. */
function loopBeside({ x = 0, y = 0, width }: Partial<Point> & { readonly width: number }, captionX: number): Point[] {
  const side = x + width / 2;
  const far = Math.max(captionX, side + 16);
  return [
    { x: side, y: y + 6 },
    { x: far, y: y + 20 },
    { x: far, y: y - 20 },
    { x: side, y: y - 6 },
  ];
}

function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      if (index === 0) return `M${x} ${y}`;
      const next = points[index + 1];
      return next === undefined ? `L${x} ${y}` : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join("");
}
