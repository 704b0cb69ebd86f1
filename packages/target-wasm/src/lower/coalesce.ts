// Lets a parameter and its argument be one variable wherever their lives do not overlap, so that the jump copies nothing.
import type { Uses } from "./count-uses.js";
import { type Graph, type Jump, type Node, successorsOf, type Variable } from "./graph.js";
import type { RangeSets } from "./range-sets.js";
import { GET, kindOf, operandOf, step } from "./steps.js";

/** By variable: the one that stands for its group in the code, and has the group's ranges. */
export type Leaders = Int32Array;

export function coalesce(graph: Graph, nodes: readonly Node[], uses: Uses, ranges: RangeSets): Leaders {
  const { types, entry } = graph;
  const leaders = new Int32Array(types.length);
  for (let variable = 0; variable < leaders.length; variable++) leaders[variable] = variable;
  const find = (variable: Variable): Variable => {
    let leader = variable;
    while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
    return leader;
  };
  // Groups only grow, so a pair that overlapped once always will.
  const refused = new Set<number>();
  const join = ({ args, to }: Jump): void => {
    for (let index = 0; index < args.length; index++) {
      if (uses.constants[args[index]] !== undefined) continue;
      const [param, arg] = [find(to.params[index]), find(args[index])];
      if (param === arg || types[param] !== types[arg]) continue;
      const pair = param * leaders.length + arg;
      if (refused.has(pair) || ranges.overlap(param, arg)) {
        refused.add(pair);
        continue;
      }
      ranges.merge(param, arg);
      leaders[arg] = param;
    }
  };
  // A copy on a conditional jump may cost a scope as well.
  for (const node of nodes) if (node.ending !== "jump" || node.handlers.length > 0) successorsOf(node).forEach(join);
  for (const node of nodes) if (node.ending === "jump") join(node.jumps[0]);

  for (let variable = 0; variable < leaders.length; variable++) leaders[variable] = find(variable);
  entry.params = entry.params.map(find);
  for (const { code } of nodes) {
    for (let index = 0; index < code.length; index++) {
      const kind = kindOf(code[index]);
      if (kind >= GET) code[index] = step(kind, leaders[operandOf(code[index])]);
    }
  }
  return leaders;
}
