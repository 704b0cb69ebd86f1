// Compilers merge tests for 0, 1 and more trips into a table. As single tests, each can be decided on its own.
import { instructionsOf } from "../operations.js";
import type { Speculation } from "../version/speculation.js";

const MAX_CASES = 5;

export function expandTables({ fn, root }: Speculation): void {
  const tables = instructionsOf(root).filter(({ op }) => op.name === "br_table");
  for (const table of tables) {
    const { imm, args, edges } = table;
    if (imm.kind !== "cases" || imm.cases.length > MAX_CASES) continue;
    const otherwise = edges[imm.cases[imm.cases.length - 1]];
    let cursor = fn.before(table);
    for (const [index, way] of imm.cases.entries()) {
      if (edges[way] === otherwise) continue;
      const next = fn.addBlock(cursor.block);
      cursor.brIf(
        cursor.op("i32.eq", [args[0], cursor.i32(index)]),
        { target: edges[way].target, args: edges[way].args },
        next,
      );
      cursor = fn.atEnd(next);
      cursor.offset = table.offset;
    }
    cursor.br(otherwise.target, otherwise.args);
    fn.remove(table);
  }
}
