// A compiler that must reload a bound after each store passes it around the loop, starting from a load before the nest.
// If a guard finds that load equal to the hoisted one, the parameter is that value throughout.
import type { Loop } from "@reknit/analysis";
import type { Edge, Value } from "@reknit/ir-core";
import { isAccess, placeKey } from "../operations.js";
import type { WorkingCopy } from "./working-copy.js";

export function forgetReloads(copy: WorkingCopy): void {
  const { fn } = copy;
  const door = copy.door();
  const { root } = copy;
  const replacements = new Map<Value, Value[]>();
  for (const param of copy.loops().flatMap((loop) => loop.header.params)) {
    const origins = originsOf(param, root);
    const keys = origins.map(({ instruction }) =>
      instruction && isAccess(instruction) ? `${instruction.op.name} ${placeKey(fn, instruction)}` : "",
    );
    const isReloaded =
      keys.every((key) => key !== "" && key === keys[0]) && origins.every((origin) => root.isInvariant(origin));
    if (param.type === "i32" && isReloaded) replacements.set(param, origins);
  }
  for (const [param, [first, ...others]] of replacements) {
    for (const other of others) copy.require(door, (cursor) => cursor.op("i32.eq", [first, other]));
    fn.replaceAllUses(param, first);
  }
  if (replacements.size > 0) copy.tidy();
}

/** The values other than parameters of the nest that can reach a parameter. */
function originsOf(param: Value, root: Loop): Value[] {
  const seen = new Set([param]);
  const origins: Value[] = [];
  for (const value of seen) {
    const { definition } = value;
    if (definition.kind !== "block" || root.isInvariant(value)) origins.push(value);
    else for (const edge of definition.incoming) seen.add(passedBy(edge, value.index));
  }
  return origins;
}

/** Where a test has just found a bound to be zero, the compiler passes the constant in its place. */
function passedBy(edge: Edge, position: number): Value {
  const arg = edge.args[position];
  const imm = arg.instruction?.imm;
  const isJump = edge.instruction.op.name === "br" && edge.block.incoming.length === 1;
  const { instruction: branch, index } = isJump ? edge.block.incoming[0] : edge;
  if (imm?.kind !== "i32" || imm.value !== 0 || branch.op.name !== "br_if") return arg;
  const [test] = branch.args;
  if (index === 1) return test;
  return test.instruction?.op.name === "i32.eqz" ? test.instruction.args[0] : arg;
}
