// Guesses at which node of one copy answers to which of another. A wrong guess only fails the proof.

import { magnitude } from "../integers/interval.js";
import { bitLength } from "../words/integers.js";
import { isInteger, offsetIn, partsOf, type Term } from "../words/term.js";
import { immediateKey } from "../words/terms.js";
import type { Node } from "./execution.js";

function termLikeness(a: Term, b: Term): number {
  if (a.type !== b.type || !isInteger(a.type)) return 0;
  const atoms = new Set(partsOf(a).map(({ atom }) => atom));
  const shared = partsOf(b).filter(({ atom }) => atoms.has(atom)).length;
  return shared + 1 / (2 + bitLength(magnitude(offsetIn(a) - offsetIn(b))));
}

/** Higher for nodes that are more alike. */
export function likeness(a: Node, b: Node, depth = 3): number {
  if (a.term === b.term) return a.role === "load" ? 3 : 8;
  if (a.latest < 0 && b.latest < 0) return 1 + termLikeness(a.term, b.term);
  if (a.role !== b.role || a.op !== b.op) return 0;
  if (a.access !== undefined && b.access !== undefined) {
    const near = 1 / (2 + bitLength(magnitude(a.access.start - b.access.start)));
    const through = depth > 0 && a.args[0].latest >= 0 ? likeness(a.args[0], b.args[0], depth - 1) : 0;
    return 3 + termLikeness(a.access.stem, b.access.stem) + near + through;
  }
  if (a.role !== "pure" || depth === 0) return 2;
  const swapped = a.op?.commutative ? likenessOfAll(a.args, b.args.toReversed(), depth - 1) : 0;
  return 2 + Math.max(likenessOfAll(a.args, b.args, depth - 1), swapped);
}

function likenessOfAll(left: readonly Node[], right: readonly Node[], depth: number): number {
  return left.reduce((total, node, index) => total + likeness(node, right[index], depth), 0);
}

/** `items` in the order that suits `model` best, picked greedily. */
export function alignWith<Item>(
  model: readonly Item[],
  items: readonly Item[],
  score: (a: Item, b: Item) => number,
): Item[] {
  const left = [...items];
  if (model.length === 2 && items.length === 2) {
    const [[a, b], [x, y]] = [model, items];
    return score(a, y) + score(b, x) > score(a, x) + score(b, y) ? [y, x] : left;
  }
  return model.flatMap((wanted) => {
    const scores = left.map((item) => score(wanted, item));
    return left.splice(scores.indexOf(Math.max(...scores)), 1);
  });
}

/** Equal for computations that differ only in addresses, constants and the order of operands. */
export function fingerprint(node: Node, depth = 4): number {
  if (node.latest < 0) return 0;
  let hash = (node.op?.id ?? 999) + 1;
  if (node.role !== "pure" || depth === 0) return hash;
  const operands = node.args.map((arg) => fingerprint(arg, depth - 1));
  for (const operand of node.op?.commutative ? operands.sort() : operands) hash = (Math.imul(hash, 1009) + operand) | 0;
  return hash;
}

export function isSameOperation(a: Node, b: Node): boolean {
  if (a.role !== b.role || a.op !== b.op || a.args.length !== b.args.length) return false;
  return a.imm === b.imm || immediateKey(a.imm) === immediateKey(b.imm);
}

/** The nodes under a sum that come from the copies, with their coefficients. */
export function summandsOf(root: Node): { node: Node; scale: bigint }[] {
  const summands: { node: Node; scale: bigint }[] = [];
  const seen = new Set([root]);
  const scales = new Map(partsOf(root.term).map(({ atom, scale }) => [atom, scale]));
  for (const node of seen) {
    const scale = scales.get(node.term);
    if (node.latest < 0 || seen.size > 64) continue;
    if (scale !== undefined) summands.push({ node, scale });
    else if (node.role === "pure") for (const arg of node.args) seen.add(arg);
    scales.delete(node.term);
  }
  return summands;
}
