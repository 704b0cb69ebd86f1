// A compiler that must reload a bound after each store passes it around the loop, starting from a load before the nest.
// If a guard finds that load equal to the hoisted one, the parameter is that value throughout.
import { conditions, type Loop, Polynomial } from "@reknit/analysis";
import type { Edge, Use, Value } from "@reknit/ir-core";
import type { Speculation } from "./speculation.js";

export function forgetReloads(speculation: Speculation): void {
  const { fn, root, parameters } = speculation;
  const { revision } = fn;
  const kindOf = (value: Value): string | undefined => {
    const definition = parameters.definitionOf(value);
    const load = definition?.kind === "input" ? definition.value.instruction : definition;
    return load && "op" in load && load.imm.kind === "access" ? `${load.op.name} ${load.imm.offset}` : undefined;
  };
  const isHoisted = (value: Value): boolean => parameters.definitionOf(value)?.kind === "operation";
  const isOnReentry = (value: Value): boolean => {
    const definition = parameters.definitionOf(value);
    return (
      speculation.isReentered &&
      definition?.kind === "input" &&
      definition.value.definition === speculation.original.header
    );
  };
  // The load before the nest is gone where a store was forwarded to it.
  const isStoredAs = (value: Value, kind: string): boolean => {
    const definition = parameters.definitionOf(value);
    const isStore = ({ user, index }: Use): boolean =>
      user.kind === "instruction" &&
      user.imm.kind === "access" &&
      index === 1 &&
      `i32.load ${user.imm.offset}` === kind;
    return definition?.kind === "input" && definition.value.uses().some(isStore);
  };
  for (const param of speculation.loops().flatMap((loop) => loop.header.params)) {
    const origins = param.type === "i32" ? originsOf(param, root) : [];
    const [hoisted, another] = origins.filter(isHoisted);
    const kind = hoisted && kindOf(hoisted);
    if (
      kind === undefined ||
      another !== undefined ||
      !origins.every((origin) => kindOf(origin) === kind || isOnReentry(origin) || isStoredAs(origin, kind))
    )
      continue;
    for (const origin of origins)
      speculation.require(conditions.equal(Polynomial.value(origin), Polynomial.value(hoisted)));
    fn.replaceAllUses(param, hoisted);
  }
  if (fn.revision !== revision) speculation.tidy();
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
