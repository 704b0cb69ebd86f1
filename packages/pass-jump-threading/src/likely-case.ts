// A function that can be resumed starts with a table, although nearly every call starts it afresh. A test goes first:
//
//   br_table pc, start, a, b     =>     br_if pc < 1, start, { br_table pc, a, b }
import { type Block, type Edge, type Func, type Instruction, reversePostorder, type Successor } from "@reknit/ir-core";
import { FIRST_IS_LIKELY, sum } from "./cost.js";
import type { Context } from "./options.js";

/** Each table costs a search of the function. */
const MAX_TABLES = 4;
const LIKELY_SHARE = 0.8;

/** Looks at the tables on a parameter, and at what is left of `dispatchers`. Returns the blocks of the rare cases. */
export function testLikelyCases(fn: Func, context: Context, dispatchers: ReadonlySet<Instruction>): Block[] {
  const tables = fn
    .get(reversePostorder)
    .map((block) => block.terminator)
    .filter((at) => at.op.name === "br_table" && (at.args[0].definition === fn.entry || dispatchers.has(at)));
  return tables.slice(0, MAX_TABLES).flatMap((table) => {
    if (table.imm.kind !== "cases" || table.edges.length < 2) return [];
    const { cases } = table.imm;
    const start = table.edges[cases[0]];
    if (!isStart(start)) return [];
    const { weights = [] } = table;
    const total = sum(weights);
    const likely = total === 0 ? start : table.edges.find(({ index }) => weights[index] >= LIKELY_SHARE * total);
    if (likely === undefined) return [];
    const [first, last] = [cases.indexOf(likely.index), cases.lastIndexOf(likely.index)];
    if (last === cases.length - 1 || cases.slice(first, last).some((index) => index !== likely.index)) return [];
    context.applied(table, { code: "likely-case", message: "tested the likely case ahead of its table" });
    return [testFirst(fn, likely, cases, first, last)];
  });
}

/** Whether the edge leads on to most of the other cases, and never back to its table. */
function isStart({ target, block, instruction }: Edge): boolean {
  const reached = new Set([target]);
  for (const from of reached) for (const edge of from.outgoing) reached.add(edge.target);
  const others = instruction.edges.filter(
    (edge) => edge.target !== target && edge.target.first?.op.name !== "unreachable",
  );
  const missed = others.filter((edge) => !reached.has(edge.target)).length;
  return !reached.has(block) && (missed === 0 || 2 * missed < others.length);
}

function testFirst(fn: Func, likely: Edge, cases: readonly number[], first: number, last: number): Block {
  const { instruction: table, block } = likely;
  const [index] = table.args;
  const rest = fn.addBlock(block);
  const successors = table.edges.map(({ target, args }): Successor => ({ target, args }));
  const fallback = cases[cases.length - 1];
  const others = cases.slice(0, -1).map((edge) => (edge === likely.index ? fallback : edge));
  const tail = fn.atEnd(rest);
  tail.offset = table.offset;
  const smaller = tail.brTable(
    index,
    others.map((edge) => successors[edge]),
    successors[fallback],
  );

  const cursor = fn.before(table);
  const distance = first === 0 ? index : cursor.op("i32.sub", [index, cursor.i32(first)]);
  const isOther = first === last ? distance : cursor.op("i32.gt_u", [distance, cursor.i32(last - first)]);
  const test = cursor.brIf(isOther, rest, successors[likely.index]);
  const { weights } = table;
  if (weights === undefined || (fn.entryCount === undefined && sum(weights) === 0)) {
    fn.setWeights(test, FIRST_IS_LIKELY.toReversed());
  } else {
    fn.setWeights(test, [sum(weights) - weights[likely.index], weights[likely.index]]);
    fn.setWeights(
      smaller,
      [...new Set([...others, fallback])].map((edge) => weights[edge]),
    );
  }
  fn.remove(table);
  return rest;
}
