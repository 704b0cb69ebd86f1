// What the legacy encoding needs beyond the other. An exception is not a value there: `rethrow` names a `catch` that it
// lies in. And a `try` passes what it does not catch to one place, whichever call the exception came from.
import { UnsupportedError } from "@reknit/ir-core";
import type { BuiltGraph } from "./build-graph.js";
import { type Catch, type Graph, type Node, redirect, type Variable } from "./graph.js";

export function inexpressible(reason: string): UnsupportedError {
  return new UnsupportedError("legacy-exceptions", `the legacy exception encoding cannot express ${reason}`);
}

/** Replaces each `throw_ref` with a rethrow of the one landing that its operand can come from. */
export function findRethrows({ nodes, variableOf }: BuiltGraph): void {
  const rethrowers = nodes.filter((node) => node.body.at(-1)?.op.name === "throw_ref");
  if (rethrowers.length === 0) return;
  const origins = new Map<Variable, Node>();
  const params = new Map<Variable, { node: Node; index: number }>();
  for (const node of nodes) {
    if (node.catches !== undefined) origins.set(node.catches.exception, node);
    for (const [index, param] of node.params.entries()) params.set(param, { node, index });
  }
  for (const node of rethrowers) {
    const web = new Set(node.body.pop()?.args.map((arg) => variableOf[arg.id]));
    const landings = new Set<Node>();
    for (const variable of web) {
      const [origin, param] = [origins.get(variable), params.get(variable)];
      if (origin !== undefined) landings.add(origin);
      else if (param === undefined || param.node.incoming.length === 0) {
        throw inexpressible("throwing an exception that this function did not catch");
      } else for (const jump of param.node.incoming) web.add(jump.args[param.index]);
    }
    if (landings.size !== 1) throw inexpressible("one rethrow of exceptions from several handlers");
    const [landing] = landings;
    for (const variable of web) origins.set(variable, landing);
    node.ending = "rethrow";
    node.rethrows = landing;
  }
}

/** Gives each landing its `outer`, with a clone for each other list of handlers that follows it somewhere. */
export function nestLandings(graph: Graph, nodes: readonly Node[]): void {
  const variants = new Map<Node, Map<Node | undefined, Node>>();
  for (const node of nodes) {
    if (node.rethrows?.catches !== undefined) node.rethrows.catches.rethrowCount++;
  }
  for (const node of nodes) {
    let outer: Node | undefined;
    for (const jump of node.handlers.toReversed()) {
      const known = variants.get(jump.to) ?? new Map<Node | undefined, Node>();
      variants.set(jump.to, known);
      let variant = known.get(outer);
      if (variant === undefined) {
        if (known.size > 0 && jump.to.catches?.rethrowCount !== 0) {
          throw inexpressible("a rethrow in a handler that is followed by different handlers at different calls");
        }
        variant = known.size === 0 ? jump.to : graph.clone(jump.to);
        (variant.catches as Catch).outer = outer;
        known.set(outer, variant);
      }
      redirect(jump, variant);
      outer = variant;
    }
  }
  graph.relink();
}
