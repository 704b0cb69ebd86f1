// A legacy `rethrow` belongs to one `catch`. Where the exceptions of several meet in a block parameter, as they do when
// a compiler merges the tails of its clean-ups, each gets its own copy of the code up to the rethrow.
import { type Block, type Edge, type Func, reversePostorder, type Value } from "@reknit/ir-core";
import { cloneBlocks, repairSsa } from "@reknit/transform";
import { handlersOf, landingKey } from "./build-graph.js";
import { append } from "./write-copies.js";

/** How much the function may grow, and how many rounds that may take. Each round visits all of it. */
const MAX_GROWTH = 8;
const MIN_BUDGET = 2000;
const MAX_ROUNDS = 64;

/** Edits the function. It stops early, leaving a valid one, if the copies do not end: a cycle can keep mixing them. */
export function separateRethrows(fn: Func): void {
  const limit = MAX_GROWTH * fn.instructionIdBound + MIN_BUDGET;
  for (let round = 0; round < MAX_ROUNDS && fn.instructionIdBound < limit; round++) {
    fn.removeUnreachableBlocks();
    const groups = new Map<Value, Value[]>();
    if (!separateOnce(fn, groups, limit)) return;
    repairSsa(
      fn,
      [...groups].map(([original, copies]) => [original, ...copies]),
    );
  }
}

/** Handles the first meetings, as long as their regions are apart. `groups` gets the copies of each value. */
function separateOnce(fn: Func, groups: Map<Value, Value[]>, limit: number): boolean {
  const order = fn.get(reversePostorder);
  const rethrown = rethrownParams(order);
  const origins = new Map<Value, string>();
  const claimed = new Set<Block>();
  const plans: { region: Block[]; edges: Edge[] }[] = [];
  for (const block of order) {
    for (const param of block.params) {
      if (!rethrown.has(param)) continue;
      const byOrigin = new Map<string, Edge[]>();
      for (const edge of block.incoming) {
        const origin = originOn(edge, edge.args[param.index], origins);
        if (origin !== undefined) append(byOrigin, origin, edge);
      }
      if (byOrigin.size === 1) origins.set(param, [...byOrigin.keys()][0]);
      if (byOrigin.size < 2) continue;
      const region = liveRegion(param, rethrown);
      // Copying a block changes the edges that enter its successors.
      if (region.some((member) => claimed.has(member))) continue;
      for (const member of region)
        for (const near of [member, ...member.outgoing.map((edge) => edge.target)]) claimed.add(near);
      for (const edges of [...byOrigin.values()].slice(1)) plans.push({ region, edges });
    }
  }
  for (const { region, edges } of plans) {
    if (fn.instructionIdBound > limit) break;
    const copy = cloneBlocks(fn, region, edges[0].block);
    for (const edge of edges) fn.redirect(edge, copy.block(region[0]));
    for (const [original, twin] of copy.values) append(groups, original, twin);
  }
  return plans.length > 0;
}

/** Names the `catch` that an argument comes from, by its handler and those tried after it. */
function originOn(edge: Edge, arg: Value, origins: ReadonlyMap<Value, string>): string | undefined {
  if (arg.definition !== edge) return origins.get(arg);
  const handlers = handlersOf(edge.instruction);
  return handlers.includes(edge) ? handlers.slice(handlers.indexOf(edge)).map(landingKey).join("/") : undefined;
}

/** The parameters whose value may reach a `throw_ref`. */
function rethrownParams(blocks: readonly Block[]): Set<Value> {
  const values = new Set<Value>();
  for (const { terminator } of blocks) if (terminator.op.name === "throw_ref") values.add(terminator.args[0]);
  for (const { definition, index } of values) {
    if (definition.kind !== "block") continue;
    for (const edge of definition.incoming) values.add(edge.args[index]);
  }
  return values;
}

/** The parameter's block, and those from which it is still on its way to a rethrow. */
function liveRegion(param: Value, rethrown: ReadonlySet<Value>): Block[] {
  const region = new Set([param.block]);
  for (const { user, index } of param.uses()) {
    if (user.kind !== "edge" || rethrown.has(user.target.params[index])) region.add(user.block);
  }
  for (const block of region) if (block !== param.block) for (const edge of block.incoming) region.add(edge.block);
  return [...region];
}
