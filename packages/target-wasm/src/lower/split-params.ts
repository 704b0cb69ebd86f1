// A loop's parameter cannot share a variable with its next value while the old value is still needed, as in `*p++`.
// That costs one copy. On the latch's jump the copy needs a scope and an extra branch, so it goes to the header instead:
//
//   loop  get p, +1, set q … if  get q, set p, br loop  end      loop  get q, tee p, +1, set q … br_if loop
import type { Graph, Node } from "./graph.js";
import type { LiveRanges } from "./live-ranges.js";
import { GET, isGet, operandOf, SET, type Step, step, TEE } from "./steps.js";

/** Says whether it changed anything, which makes the live ranges stale. */
export function splitParams(graph: Graph, nodes: readonly Node[], live: LiveRanges): boolean {
  const plans: { node: Node; limits: Map<number, number> }[] = [];
  for (const node of nodes) {
    const limits = node.params.length === 0 || node.catches !== undefined ? undefined : findOverlaps(node, live);
    if (limits !== undefined) plans.push({ node, limits });
  }
  for (const { node, limits } of plans) split(graph, node, limits);
  return plans.length > 0;
}

/** For each parameter to split, the step before which the copy must be made. */
function findOverlaps(header: Node, { positions, ranges, definitions }: LiveRanges): Map<number, number> | undefined {
  let limits: Map<number, number> | undefined;
  const first = positions.at(header, 0);
  for (const { from, args } of header.incoming) {
    if (positions.start(from) < positions.start(header)) continue;
    for (let index = 0; index < args.length; index++) {
      const param = header.params[index];
      const defined = definitions[args[index]];
      if (defined < first || !ranges.overlapsRange(param, defined, defined + 1)) continue;
      limits ??= new Map();
      const latest = header.handlers.length > 0 ? positions.firstSite(header) : header.code.length;
      limits.set(param, Math.min(limits.get(param) ?? latest, defined - first));
    }
  }
  return limits;
}

/** The last read before the limit makes the copy, and a parameter that has none is copied at once. */
function split(graph: Graph, header: Node, limits: ReadonlyMap<number, number>): void {
  const lastReads = new Map<number, number>();
  header.code.forEach((read, index) => {
    if (isGet(read) && index < (limits.get(operandOf(read)) ?? 0)) lastReads.set(operandOf(read), index);
  });
  const code: Step[] = [];
  const entering = new Map<number, number>();
  header.params.forEach((param, index) => {
    if (!limits.has(param)) return;
    const variable = graph.addVariable(graph.types[param]);
    entering.set(param, variable);
    if (!lastReads.has(param)) code.push(step(GET, variable), step(SET, param));
    header.params[index] = variable;
  });
  header.code.forEach((original, index) => {
    const param = operandOf(original);
    const lastRead = isGet(original) ? (lastReads.get(param) ?? -1) : -1;
    code.push(index > lastRead ? original : step(GET, entering.get(param) as number));
    if (index === lastRead) code.push(step(TEE, param));
  });
  header.code = code;
}
