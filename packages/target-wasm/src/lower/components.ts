import { type Node, successorsOf } from "./graph.js";

/** The strongly connected components with a cycle among these nodes, by Tarjan's algorithm with its own stack. */
export function cyclesAmong(nodes: readonly Node[]): Node[][] {
  const indices = new Map(nodes.map((node, index) => [node, index]));
  const successors = nodes.map((node) => successorsOf(node).map((jump) => indices.get(jump.to) ?? -1));
  const [UNSEEN, DONE] = [0, nodes.length + 1];
  const numbers = new Int32Array(nodes.length);
  const lows = new Int32Array(nodes.length);
  const followed = new Int32Array(nodes.length);
  const path: number[] = [];
  const unassigned: number[] = [];
  const cycles: Node[][] = [];
  let count = 0;
  const enter = (index: number): void => {
    numbers[index] = lows[index] = ++count;
    path.push(index);
    unassigned.push(index);
  };
  for (let root = 0; root < nodes.length; root++) {
    if (numbers[root] === UNSEEN) enter(root);
    while (path.length > 0) {
      const index = path[path.length - 1];
      if (followed[index] < successors[index].length) {
        const next = successors[index][followed[index]];
        if (next >= 0 && numbers[next] === UNSEEN) {
          enter(next);
          continue;
        }
        if (next >= 0) lows[index] = Math.min(lows[index], lows[next]);
        followed[index]++;
        continue;
      }
      path.pop();
      if (lows[index] < numbers[index]) continue;
      const members = unassigned.splice(unassigned.lastIndexOf(index));
      for (const member of members) lows[member] = DONE;
      if (members.length > 1 || successors[index].includes(index)) cycles.push(members.map((member) => nodes[member]));
    }
  }
  return cycles;
}
