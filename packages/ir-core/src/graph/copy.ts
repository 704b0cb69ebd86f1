import { InvariantError } from "../errors.js";
import { displayName } from "../module/entities.js";
import { createFunction } from "./editable-function.js";
import type { Func } from "./function.js";
import type { Block, Value } from "./nodes.js";
import { reversePostorder } from "./order.js";

/** An independent copy of a function's reachable blocks, in the same layout. */
export function copyFunction(original: Func): Func {
  const copy = createFunction(original.module, original.handle);
  copy.entryCount = original.entryCount;
  const order = original.get(reversePostorder);
  const reachable = new Set(order);
  const blocks = new Array<Block>(original.blockIdBound);
  const values = new Array<Value | undefined>(original.valueIdBound);

  for (const block of original.blocks()) {
    if (!reachable.has(block)) continue;
    const twin = block === original.entry ? copy.entry : copy.addBlock();
    twin.name = block.name;
    blocks[block.id] = twin;
    for (const param of block.params) {
      const value = twin.params[param.index] ?? copy.addParam(twin, param.type);
      value.name = param.name;
      values[param.id] = value;
    }
  }

  const valueFor = (value: Value): Value => {
    const twin = values[value.id];
    if (twin !== undefined) return twin;
    throw new InvariantError(`${displayName(original.handle)} uses a value before its definition`);
  };
  const blockFor = (block: Block): Block => blocks[block.id];
  for (const block of order) {
    const cursor = copy.atEnd(blocks[block.id]);
    for (let instruction = block.first; instruction !== undefined; instruction = instruction.next) {
      const { results } = cursor.copy(instruction, valueFor, blockFor);
      for (const result of instruction.results) values[result.id] = results[result.index];
    }
  }
  return copy;
}
