import type { Cursor, OperatorName, Value } from "@reknit/ir-core";
import type { Code } from "../toolkit/code.js";

const FRAME = 128;
const SLOT_BYTES = 16;

/** Keeps the variables of a finished function's loops in memory, as an unoptimizing compiler does. */
export function spillToFrame(code: Code): void {
  const { fn } = code;
  const blocks = fn.blocks();
  let slot = FRAME;
  const address = (cursor: Cursor): Value => cursor[code.scaffold.memory.addressType](slot);
  for (const [position, block] of blocks.entries()) {
    if (!block.incoming.some((edge) => blocks.indexOf(edge.block) >= position)) continue;
    for (const param of block.params) {
      for (const { instruction, args } of block.incoming) {
        const cursor = fn.before(instruction);
        cursor.store(`${param.type}.store` as OperatorName, address(cursor), args[param.index]);
      }
      const cursor = fn.before(block.instructions()[0]);
      fn.replaceAllUses(param, cursor.load(`${param.type}.load` as OperatorName, address(cursor)));
      slot += SLOT_BYTES;
    }
    fn.removeParams(block, () => true);
  }
}
