// One of two values, picked by a test: a `select`, or the parameter of a block where the two ways of a branch meet.
import { type Block, dominators, type Edge, type Func, type Value } from "@reknit/ir-core";

export interface Choice {
  readonly test: Value;
  /** The first is for a test that holds. */
  readonly arms: readonly Value[];
}

export function choiceOf(fn: Func, { definition, index }: Value): Choice | undefined {
  if (definition.kind === "instruction") {
    const { op, args } = definition;
    return op.name === "select" ? { test: args[2], arms: args.slice(0, 2) } : undefined;
  }
  if (definition.kind === "edge" || definition.incoming.length !== 2) return undefined;
  const branch = fn.get(dominators).parent(definition)?.terminator;
  if (branch?.op.name !== "br_if") return undefined;
  const ways = branch.edges.flatMap((side) => wayFrom(fn, side, definition) ?? []);
  return ways.length === 2 ? { test: branch.args[0], arms: ways.map(({ args }) => args[index]) } : undefined;
}

function wayFrom(fn: Func, side: Edge, join: Block): Edge | undefined {
  const { target } = side;
  return join.incoming.find(
    (edge) => edge === side || (target.incoming.length === 1 && fn.get(dominators).dominates(target, edge.block)),
  );
}
