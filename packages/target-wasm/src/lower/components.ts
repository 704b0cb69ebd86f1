import { cyclicComponents } from "@reknit/analysis";
import { type Node, successorsOf } from "./graph.js";

/** The strongly connected components with a cycle among these nodes. */
export function cyclesAmong(nodes: readonly Node[]): Node[][] {
  const indices = new Map(nodes.map((node, index) => [node, index]));
  const successors = nodes.map((node) => successorsOf(node).map((jump) => indices.get(jump.to) ?? -1));
  return cyclicComponents(successors).map((members) => members.map((member) => nodes[member]));
}
