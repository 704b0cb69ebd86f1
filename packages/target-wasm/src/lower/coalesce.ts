// Lets a parameter and its argument be one variable wherever their lives do not overlap, so that the jump copies nothing.
import type { Uses } from "./count-uses.js";
import { type Graph, identity, type Jump, type Node, successorsOf, type Variable } from "./graph.js";
import type { RangeSets } from "./range-sets.js";
import { GET, kindOf, operandOf, step } from "./steps.js";

/** By variable: the one that stands for its group in the code, and has the group's ranges. */
export type Leaders = Int32Array;

export function coalesce(graph: Graph, nodes: readonly Node[], uses: Uses, ranges: RangeSets): Leaders {
  const groups = new Groups(graph, uses, ranges);
  // A copy on a conditional jump may cost a scope as well.
  for (const node of nodes)
    if (node.ending !== "jump" || node.handlers.length > 0) groups.joinAlong(successorsOf(node));
  for (const node of nodes) if (node.ending === "jump") groups.joinAlong(node.jumps);
  if (groups.hasJoined) groups.rename(nodes);
  return groups.leaders;
}

class Groups {
  readonly leaders: Leaders;
  hasJoined = false;
  /** Groups only grow, so a pair that overlapped once always will. */
  private readonly refused = new Set<number>();

  constructor(
    private readonly graph: Graph,
    private readonly uses: Uses,
    private readonly ranges: RangeSets,
  ) {
    this.leaders = identity(graph.types.length);
  }

  joinAlong(jumps: readonly Jump[]): void {
    for (let at = 0; at < jumps.length; at++) {
      const { args, to } = jumps[at];
      for (let index = 0; index < args.length; index++) {
        if (this.uses.constants[args[index]] === undefined)
          this.join(this.find(to.params[index]), this.find(args[index]));
      }
    }
  }

  private join(param: Variable, arg: Variable): void {
    const { types } = this.graph;
    if (param === arg || types[param] !== types[arg]) return;
    const pair = param * types.length + arg;
    if (this.refused.has(pair) || this.ranges.overlap(param, arg)) {
      this.refused.add(pair);
      return;
    }
    this.ranges.merge(param, arg);
    this.leaders[arg] = param;
    this.hasJoined = true;
  }

  private find(variable: Variable): Variable {
    const { leaders } = this;
    let leader = variable;
    while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
    return leader;
  }

  rename(nodes: readonly Node[]): void {
    const { leaders } = this;
    const { params } = this.graph.entry;
    for (let variable = 0; variable < leaders.length; variable++) leaders[variable] = this.find(variable);
    for (let index = 0; index < params.length; index++) params[index] = leaders[params[index]];
    for (let at = 0; at < nodes.length; at++) {
      const { code } = nodes[at];
      for (let index = 0; index < code.length; index++) {
        const kind = kindOf(code[index]);
        if (kind >= GET) code[index] = step(kind, leaders[operandOf(code[index])]);
      }
    }
  }
}
