// A table with more entries than engines take hands the rest on:
//
//   br_table a b c d default        tee i  br_table a b rest      rest: get i  const 2  sub  br_table c d default
import { operators } from "@reknit/ir-core";
import { connect, type Graph, type Jump, type Node, type Variable } from "./graph.js";
import type { RangeSets } from "./range-sets.js";
import { APPLY, GET, NUMBER, step, TEE } from "./steps.js";

/** V8's limit, besides the default. */
const MAX_ENTRIES = 65_520;

/** Says whether there were any. */
export function splitLongTables(graph: Graph, order: readonly Node[], ranges: RangeSets): boolean {
  const isLong = ({ ending, cases }: Node): boolean => ending === "table" && cases.length > MAX_ENTRIES + 1;
  const pending = order.filter(isLong);
  if (pending.length === 0) return false;
  const index = graph.addVariable("i32");
  ranges.add(index, 0, 2 ** 30 - 1);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const rest = split(graph, node, index);
    if (isLong(rest)) pending.push(rest);
  }
  graph.relink();
  return true;
}

function split(graph: Graph, node: Node, index: Variable): Node {
  const targets = node.cases.map((position) => node.jumps[position]);
  const rest = graph.addNode(node.rank + 1);
  rest.code = [step(GET, index), step(NUMBER, MAX_ENTRIES), step(APPLY, operators["i32.sub"].id)];
  node.code = node.code.concat(step(TEE, index));
  endWithTable(rest, targets.slice(MAX_ENTRIES));
  endWithTable(node, [...targets.slice(0, MAX_ENTRIES), connect(node, rest)]);
  return rest;
}

function endWithTable(node: Node, targets: readonly Jump[]): void {
  const positions = new Map([...new Set(targets)].map((jump, position) => [jump, position]));
  node.ending = "table";
  node.jumps = [...positions.keys()].map(({ to, weight }) => Object.assign(connect(node, to), { weight }));
  node.cases = targets.map((jump) => positions.get(jump) as number);
}
