// From a function in SSA form to the bytes of its body, one stage after another.
import { copyFunction, type Func, InvariantError, UnsupportedError } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";
import { assignLocals } from "./assign-locals.js";
import { buildGraph } from "./build-graph.js";
import { coalesce } from "./coalesce.js";
import { countUses } from "./count-uses.js";
import { emit } from "./emit.js";
import { Graph, type Node } from "./graph.js";
import { groupCalls } from "./group-calls.js";
import { findRethrows, inexpressible, nestLandings } from "./legacy-exceptions.js";
import { findLiveRanges } from "./live-ranges.js";
import { makeReducible } from "./make-reducible.js";
import { depthFirstOrder, orderNodes } from "./order.js";
import { passResults } from "./pass-results.js";
import { placeCopies } from "./place-copies.js";
import type { RangeSets } from "./range-sets.js";
import { separateRethrows } from "./separate-rethrows.js";
import { skipEmptyNodes } from "./simplify.js";
import { splitParams } from "./split-params.js";
import { splitLongTables } from "./split-tables.js";
import { stackify } from "./stackify.js";
import { structure } from "./structure.js";

/** What engines allow a function. Its parameters count as locals. */
const MAX_LOCALS = 50_000;
const MAX_BYTES = 7_654_321;

/** Leaves `fn` as it is. Throws `UnsupportedError` for what the legacy encoding cannot express or no engine takes. */
export function lowerFunction(fn: Func, options: { readonly exceptions: "legacy" | "exnref" }): LoweredBody {
  try {
    return lower(new Graph(fn, options.exceptions === "legacy"));
  } catch (error) {
    if (!(error instanceof UnsupportedError) || error.code !== "legacy-exceptions") throw error;
    const copy = copyFunction(fn);
    separateRethrows(copy);
    return lower(new Graph(copy, true));
  }
}

function lower(graph: Graph): LoweredBody {
  const ranges = leaveSsa(graph);
  const order = passResults(graph, layOut(graph, ranges));
  const scopes = structure(graph, order);
  const locals = assignLocals(graph, order, ranges);
  checkSize("locals", graph.entry.params.length + locals.declared.length, MAX_LOCALS);
  const body = emit(graph, scopes, graph.hasHandlers ? groupCalls(scopes) : [], locals);
  checkSize("bytes", body.bytes.length, MAX_BYTES);
  return body;
}

function checkSize(unit: string, count: number, limit: number): void {
  if (count > limit)
    throw new UnsupportedError("too-large", `it would need ${count} ${unit}, and engines allow ${limit}`);
}

/** Gives every node its stack code over mutable variables, and returns where each of those is alive. */
function leaveSsa(graph: Graph): RangeSets {
  const built = buildGraph(graph);
  if (graph.isLegacy) findRethrows(built);
  const uses = countUses(graph, built);
  stackify(graph, built, uses);
  const nodes = depthFirstOrder(graph);
  let live = findLiveRanges(graph, nodes, uses);
  if (splitParams(graph, nodes, live)) live = findLiveRanges(graph, nodes, uses);
  placeCopies(graph, nodes, uses, live, coalesce(graph, nodes, uses, live.ranges));
  return live.ranges;
}

function layOut(graph: Graph, ranges: RangeSets): Node[] {
  skipEmptyNodes(graph);
  let order = orderNodes(graph);
  if (order === undefined) {
    makeReducible(graph, ranges);
    order = orderNodes(graph);
    if (order === undefined) throw new InvariantError("a cycle still has several entries");
  }
  if (splitLongTables(graph, order, ranges)) order = orderNodes(graph) as Node[];
  if (graph.isLegacy && graph.hasHandlers) {
    nestLandings(graph, order);
    order = orderNodes(graph);
    if (order === undefined) throw inexpressible("a rethrow that cannot be placed inside its handler");
  }
  return order;
}
