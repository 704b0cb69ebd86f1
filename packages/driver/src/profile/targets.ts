// Finds the commonest indices of an indirect call with a few counters, by Misra and Gries's algorithm. An index takes a
// free slot, and one that finds none costs each slot a vote. Any index with over a third of the calls ends up in a slot.
import {
  type AddressType,
  buildFunction,
  type FunctionHandle,
  type GlobalHandle,
  type Module,
  type Value,
} from "@reknit/ir-core";
import { addCounter, increment } from "./counters.js";

const SLOTS = 2;

/** Adds a function to be called with each index. The counters are the total, and then each slot's index and hits. */
export function addTargetCounter(
  module: Module,
  type: AddressType,
): { note: FunctionHandle; counters: GlobalHandle[] } {
  const total = addCounter(module);
  const slots = Array.from({ length: SLOTS }, () => ({
    index: addCounter(module),
    hits: addCounter(module),
    votes: addCounter(module),
  }));
  const note = module.addFunction({ type: { params: [type], results: [] } });
  buildFunction(module, note, (builder) => {
    const get = (global: GlobalHandle): Value => builder.op("global.get", [], global);
    const set = (global: GlobalHandle, value: Value): unknown => builder.emit("global.set", [value], global);
    const returnIf = (condition: Value, finish: () => void): void => {
      const [yes, no] = [builder.addBlock(), builder.addBlock()];
      builder.brIf(condition, yes, no);
      builder.switchTo(yes);
      finish();
      builder.return();
      builder.switchTo(no);
    };
    // No table is longer than 2^32, and a wild index must still make a valid count.
    const low = type === "i64" ? builder.op("i32.wrap_i64", builder.params) : builder.params[0];
    const called = builder.op("i64.extend_i32_u", [low]);
    increment(builder, total);
    for (const { index, hits, votes } of slots) {
      returnIf(builder.op("i64.eq", [get(index), called]), () => {
        for (const counter of [hits, votes]) increment(builder, counter);
      });
    }
    for (const { index, hits, votes } of slots) {
      returnIf(builder.op("i64.eqz", [get(votes)]), () => {
        set(index, called);
        for (const counter of [hits, votes]) set(counter, builder.i64(1));
      });
    }
    for (const { votes } of slots) set(votes, builder.op("i64.sub", [get(votes), builder.i64(1)]));
    builder.return();
  });
  return { note, counters: [total, ...slots.flatMap(({ index, hits }) => [index, hits])] };
}
