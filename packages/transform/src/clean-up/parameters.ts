import { type Block, type Func, reversePostorder, type Value } from "@reknit/ir-core";

const MAX_SWEEPS = 8;

/** Replaces each block parameter that only ever gets one value with that value. Says whether there were any. */
export function removeRedundantParams(fn: Func): boolean {
  fn.removeUnreachableBlocks();
  const order = fn.get(reversePostorder).filter((block) => block !== fn.entry && block.params.length > 0);
  // Uses move only at the end: moving them at each step would be quadratic along a chain of parameters.
  const replacements = new Map<Value, Value>();
  for (let sweep = 0, known = -1; sweep < MAX_SWEEPS && known < replacements.size; sweep++) {
    known = replacements.size;
    for (const block of order) findRedundant(block, replacements);
    // Joins settle going forwards, and nested loops going backwards.
    order.reverse();
  }
  for (const param of replacements.keys()) fn.replaceAllUses(param, resolve(param, replacements));
  for (const block of order) fn.removeParams(block, (param) => replacements.has(param));
  return replacements.size > 0;
}

function findRedundant(block: Block, replacements: Map<Value, Value>): void {
  for (const param of block.params) {
    if (replacements.has(param)) continue;
    let only: Value | undefined;
    const agree = block.incoming.every((edge) => {
      const arg = resolve(edge.args[param.index], replacements);
      if (arg !== param) only ??= arg;
      return arg === param || arg === only;
    });
    if (agree && only !== undefined && only.definition.kind !== "edge") replacements.set(param, only);
  }
}

function resolve(value: Value, replacements: Map<Value, Value>): Value {
  let current = value;
  for (let next = replacements.get(current); next !== undefined; next = replacements.get(current)) {
    const further = replacements.get(next) ?? next;
    replacements.set(current, further);
    current = further;
  }
  return current;
}
