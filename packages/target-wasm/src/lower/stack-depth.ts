import type { Graph, Node } from "./graph.js";
import { popCount, pushCount } from "./steps.js";

/** The first step before which the stack is empty, so that a scope may open there; -1 if the node has none. */
export function firstEmptyStack({ takes, code }: Node, { instructions }: Graph): number {
  let depth = takes.length;
  for (let index = 0; index < code.length; index++) {
    if (depth === 0) return index;
    depth += pushCount(code[index], instructions) - popCount(code[index], instructions);
  }
  return depth === 0 ? code.length : -1;
}

/** For a branch, the step that starts its condition; -1 if that uses what the node takes. */
export function lastEmptyStack({ code }: Node, { instructions }: Graph): number {
  let depth = 1;
  for (let index = code.length - 1; index >= 0; index--) {
    depth += popCount(code[index], instructions) - pushCount(code[index], instructions);
    if (depth === 0) return index;
  }
  return -1;
}
