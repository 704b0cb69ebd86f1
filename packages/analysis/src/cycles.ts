/**
 * The strongly connected components with a cycle, of a graph given as each node's successors, by Tarjan's algorithm
 * with its own stack. A negative successor is ignored.
 */
export function cyclicComponents(successors: readonly (readonly number[])[]): number[][] {
  const { length } = successors;
  const [UNSEEN, DONE] = [0, length + 1];
  const numbers = new Int32Array(length);
  const lows = new Int32Array(length);
  const followed = new Int32Array(length);
  const path: number[] = [];
  const unassigned: number[] = [];
  const cycles: number[][] = [];
  let count = 0;
  const enter = (node: number): void => {
    numbers[node] = lows[node] = ++count;
    path.push(node);
    unassigned.push(node);
  };
  for (let root = 0; root < length; root++) {
    if (numbers[root] === UNSEEN) enter(root);
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (followed[node] < successors[node].length) {
        const next = successors[node][followed[node]];
        if (next >= 0 && numbers[next] === UNSEEN) {
          enter(next);
          continue;
        }
        if (next >= 0) lows[node] = Math.min(lows[node], lows[next]);
        followed[node]++;
        continue;
      }
      path.pop();
      if (lows[node] < numbers[node]) continue;
      const members = unassigned.splice(unassigned.lastIndexOf(node));
      for (const member of members) lows[member] = DONE;
      if (members.length > 1 || successors[node].includes(node)) cycles.push(members);
    }
  }
  return cycles;
}
