// Finds the commonest indices of an indirect call with a few counters, by Misra and Gries's algorithm. An index takes a
// free slot, and one that finds none costs each slot a vote. Any index with over a third of the calls ends up in a slot.
import type { AddressType, FunctionHandle, GlobalHandle, Module } from "@reknit/ir-core";
import { addHelper, type Bodies, type Code } from "./code.js";
import { addCounter } from "./counters.js";

const SLOTS = 2;

/** Adds a function that each index is to pass through. The counters are the total, and then each slot's index and hits. */
export function addTargetCounter(
  module: Module,
  bodies: Bodies,
  type: AddressType,
): { note: FunctionHandle; counters: GlobalHandle[] } {
  const total = addCounter(module);
  const slots = Array.from({ length: SLOTS }, () => ({
    index: addCounter(module),
    hits: addCounter(module),
    votes: addCounter(module),
  }));
  const note = addHelper(module, bodies, { params: [type], results: [type] }, (code) => {
    // No table is longer than 2^32, and a wild index must still make a valid count.
    const called = (): Code =>
      (type === "i64" ? code.argument().op("i32.wrap_i64") : code.argument()).op("i64.extend_i32_u");
    const leave = (): Code => code.argument().op("return").end();
    code.increment(total);
    for (const { index, hits, votes } of slots) {
      called().get(index).op("i64.eq").if().increment(hits).increment(votes);
      leave();
    }
    for (const { index, hits, votes } of slots) {
      code.get(votes).op("i64.eqz").if();
      called().set(index);
      for (const counter of [hits, votes]) code.op("i64.const", 1).set(counter);
      leave();
    }
    for (const { votes } of slots) code.get(votes).op("i64.const", 1).op("i64.sub").set(votes);
    code.argument();
  });
  return { note, counters: [total, ...slots.flatMap(({ index, hits }) => [index, hits])] };
}
