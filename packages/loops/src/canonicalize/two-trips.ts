// Of a loop with two trips, compilers leave a flag for the first in place of a counter, and give each index just its two
// values. This puts the counter back.
import { conditions, induction, type Loop } from "@reknit/analysis";
import type { Func } from "@reknit/ir-core";
import { ensurePreheader } from "@reknit/transform";
import { holdsFor } from "../samples.js";
import { binary } from "../structured.js";
import type { Speculation } from "../version/speculation.js";
import { finalExit } from "./rotate.js";

export function countTwoTrips(speculation: Speculation): void {
  const { fn } = speculation;
  speculation.editLoops((loop) => {
    const exit = finalExit(fn, loop);
    if (exit === undefined || !runsTwice(fn, loop) || fn.get(induction).exitCount(exit) !== undefined) return;
    const {
      header,
      backEdges: [back],
    } = loop;
    const isSecond = header.params.map((param) => {
      const next = back.args[param.index];
      return (
        (param.type === "i32" || param.type === "i64") &&
        (loop.isInvariant(next) || next.instruction?.op.category === "constant")
      );
    });
    const [entry] = ensurePreheader(fn, loop).outgoing;
    const counter = fn.addParam(header, "i32", (edge) => fn.before(edge.instruction).i32(0));
    const cursor = fn.before(header.instructions()[0]);
    for (const param of header.params.filter(({ index }) => isSecond[index])) {
      const [first, next] = [entry.args[param.index], back.args[param.index]];
      const second =
        next.instruction?.op.category === "constant"
          ? cursor.copy(next.instruction, (value) => value).results[0]
          : next;
      const trips = param.type === "i32" ? counter : cursor.op("i64.extend_i32_u", [counter]);
      fn.replaceAllUses(
        param,
        binary(cursor, "add", first, binary(cursor, "mul", trips, binary(cursor, "sub", second, first))),
      );
    }
    const latch = fn.before(back.instruction);
    const next = binary(latch, "add", counter, 1);
    fn.setArg(back, counter.index, next);
    fn.setArg(back.instruction, 0, binary(latch, back.index === 0 ? "lt_u" : "ge_u", next, 2));
  });
}

function runsTwice(fn: Func, { header, entries, backEdges: [back] }: Loop): boolean {
  const goesOn = fn.get(induction).conditionOn(back);
  const [leaf, ...others] = conditions.polynomialsIn(goesOn).flatMap(({ leaves }) => leaves);
  if (leaf === undefined || others.length > 0 || entries.length > 1) return false;
  let values: (number | undefined)[] = [];
  if (leaf.kind === "iteration" && leaf.loop.header === header) values = [0, 1];
  if (leaf.kind === "value" && leaf.value.definition === header) {
    const constants = [entries[0], back].map(({ args }) => args[leaf.value.index].instruction?.imm);
    values = constants.map((imm) => (imm?.kind === "i32" ? imm.value : undefined));
  }
  const [first, second] = values;
  if (first === undefined || second === undefined) return false;
  return holdsFor(goesOn, () => BigInt(first)) && !holdsFor(goesOn, () => BigInt(second));
}
