// Takes out the nodes that only pass control on, now that it is known which jumps copy something.
import { type Graph, NONE, type Node } from "./graph.js";
import { DROP } from "./steps.js";
import { parallelCopy } from "./write-copies.js";

function isEmpty(node: Node): boolean {
  return node.ending === "jump" && node.code.length === 0 && node.catches === undefined;
}

/** Afterwards every `incoming` list is exact. */
export function skipEmptyNodes(graph: Graph): void {
  /** By id. On a cycle of empty nodes, the first one met stays. */
  const destinations = new Array<Node | undefined>(graph.nodes.length);
  const path: Node[] = [];
  const destinationOf = (start: Node): Node => {
    let node = start;
    for (; isEmpty(node) && destinations[node.id] === undefined; node = node.jumps[0].to) {
      destinations[node.id] = node;
      path.push(node);
    }
    const destination = destinations[node.id] ?? node;
    for (let skipped = path.pop(); skipped !== undefined; skipped = path.pop()) destinations[skipped.id] = destination;
    return destination;
  };
  for (const node of graph.nodes) {
    const { jumps } = node;
    for (let at = 0; at < jumps.length; at++) if (isEmpty(jumps[at].to)) jumps[at].to = destinationOf(jumps[at].to);
    if (node.ending === "branch" || node.ending === "table") simplifyChoice(node);
  }
  graph.relink();
}

function simplifyChoice(node: Node): void {
  const first = node.jumps[0];
  if (!node.jumps.every((jump) => jump.to === first.to && jump.carries === undefined)) return;
  node.code = node.code.concat(DROP, parallelCopy(node.moves));
  node.moves = NONE;
  node.ending = "jump";
  node.jumps = [first];
}
