// Edits of the edges between blocks.
import type { Loop } from "@reknit/analysis";
import { type Block, type Edge, type Func, InvariantError, type Value } from "@reknit/ir-core";

/** Puts a new block on an edge, and returns it. Outputs of the edge that were arguments become its parameters. */
export function splitEdge(fn: Func, edge: Edge): Block {
  const middle = fn.addBlock(edge.block);
  const outputs = edge.args.filter((arg) => arg.definition === edge);
  const args = edge.args.map((arg, index) =>
    arg.definition === edge ? fn.addParam(middle, edge.target.params[index].type) : arg,
  );
  const cursor = fn.atEnd(middle);
  cursor.offset = edge.instruction.offset;
  cursor.br(edge.target, args);
  fn.redirect(edge, middle, outputs);
  return middle;
}

/**
 * The block that all these edges, which have one target, pass last: it ends in a plain jump to that target. It is made
 * unless the edges are a single jump already.
 */
export function funnelEdges(fn: Func, edges: readonly Edge[]): Block {
  if (edges.length === 0) throw new InvariantError("there are no edges to funnel");
  const [first] = edges;
  if (edges.length === 1) return first.instruction.op.name === "br" ? first.block : splitEdge(fn, first);
  const { target } = first;
  const funnel = fn.addBlock(edges[edges.length - 1].block);
  const args = target.params.map((param): Value => {
    const arg = first.args[param.index];
    return edges.every((edge) => edge.args[param.index] === arg) ? arg : fn.addParam(funnel, param.type);
  });
  for (const edge of edges) {
    const differing = edge.args.filter((_, index) => args[index].definition === funnel);
    fn.redirect(edge, funnel, differing);
  }
  fn.atEnd(funnel).br(target, args);
  return funnel;
}

/** The block through which alone the loop is entered, made if need be. It ends in a plain jump to the header. */
export function ensurePreheader(fn: Func, loop: Loop): Block {
  const entries = loop.header.incoming.filter((edge) => !loop.contains(edge.block));
  return funnelEdges(fn, entries);
}

/** Replaces a `br_if` or a `br_table` with a jump along this edge of it. Other targets may become unreachable. */
export function takeEdge(fn: Func, edge: Edge): void {
  const { instruction, target, args } = edge;
  if (instruction.op.calls || instruction.op.throws) throw new InvariantError(`${instruction.op.name} is not a branch`);
  fn.before(instruction).br(target, args);
  fn.remove(instruction);
}
