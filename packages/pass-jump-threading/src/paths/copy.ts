// Gives each thread a copy of its path without the branches whose way is known.
import type { Block, Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { repairSsa } from "@reknit/transform";
import { moveCounts } from "./counts.js";
import type { Thread } from "./find.js";
import type { Step } from "./trace.js";

/** Returns the copied blocks of each thread. SSA is repaired once, for all of them. */
export function copyPaths(fn: Func, threads: readonly Thread[]): Block[][] {
  const counts = fn.entryCount === undefined ? undefined : moveCounts(fn, threads);
  const definitions = new Map<Value, Value[]>();
  const redirections: { edge: Edge; target: Block; params: readonly Value[] }[] = [];
  // Every copy is taken from the graph as it was, so no edge moves until all are made.
  const copies = threads.map(({ path, entries }) => {
    const blocks: Block[] = [];
    let entering = entries;
    for (const step of path.steps) {
      const { block } = step.edge;
      // A parameter that every edge passes on unchanged needs no new definition. A dispatcher has dozens.
      const params = block.params.filter((param) => entering.some((edge) => edge.args[param.index] !== param));
      const twin = fn.addBlock(blocks.at(-1) ?? entries[entries.length - 1].block);
      const terminator = copyStep(fn, step, twin, params, definitions);
      if (step.isOpen && counts !== undefined) fn.setWeights(terminator, counts.copied.get(step));
      for (const edge of entering) redirections.push({ edge, target: twin, params });
      entering = [terminator.edges[step.isOpen ? step.edge.index : 0]];
      blocks.push(twin);
    }
    return blocks;
  });
  for (const { edge, target, params } of redirections) {
    fn.redirect(
      edge,
      target,
      params.map((param) => edge.args[param.index]),
    );
  }
  for (const [branch, weights] of counts?.left ?? []) fn.setWeights(branch, weights);
  repairSsa(fn, definitions.values());
  return copies;
}

/** Returns the terminator of the copy, whose edges still lead to the original blocks. */
function copyStep(
  fn: Func,
  { edge, isOpen }: Step,
  twin: Block,
  params: readonly Value[],
  definitions: Map<Value, Value[]>,
): Instruction {
  const values = new Map<Value, Value>();
  const define = (original: Value, copy: Value): void => {
    values.set(original, copy);
    const group = definitions.get(original) ?? [original];
    group.push(copy);
    definitions.set(original, group);
  };
  const valueFor = (value: Value): Value => values.get(value) ?? value;
  for (const param of params) define(param, fn.addParam(twin, param.type));
  const cursor = fn.atEnd(twin);
  for (const instruction of edge.block.instructions().slice(0, -1)) {
    const { results } = cursor.copy(instruction, valueFor);
    for (const result of instruction.results) define(result, results[result.index]);
  }
  cursor.offset = edge.instruction.offset;
  return isOpen ? cursor.copy(edge.instruction, valueFor) : cursor.br(edge.target, edge.args.map(valueFor));
}
