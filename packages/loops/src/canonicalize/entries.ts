// A coroutine can be resumed in the middle of a nest, so its outer loop starts with a switch on where that is. The
// switch takes one way in every iteration but the first, and in the first too when the nest is entered as written.
import type { Edge, Value } from "@reknit/ir-core";
import { simplifyControlFlow } from "@reknit/transform";
import { Refusal } from "../refusal.js";
import { binary } from "../structured.js";
import { exitUnless } from "../version/cold-exits.js";
import type { Speculation } from "../version/speculation.js";

export function assumeUsualEntry(speculation: Speculation): void {
  const { fn, original, root } = speculation;
  const constantOn = ({ args }: Edge, { index }: Value): number | undefined => {
    const imm = args[index].instruction?.imm;
    return imm?.kind === "i32" ? imm.value : undefined;
  };
  const invariants = root.header.params.flatMap((param) => {
    const [value, ...others] = original.backEdges.map((edge) => constantOn(edge, param));
    const isInvariant = value !== undefined && others.every((other) => other === value);
    return isInvariant && original.entries.some((edge) => constantOn(edge, param) === value) ? [{ param, value }] : [];
  });
  if (invariants.length === 0) return;
  const jump = speculation.preheaderTerminator();
  for (const { param, value } of invariants) {
    const first = jump.edges[0].args[param.index];
    exitUnless(speculation, jump, binary(fn.before(jump), "eq", first, value), new Refusal("irregular-flow"));
    fn.replaceAllUses(param, fn.before(jump).i32(value));
  }
  simplifyControlFlow(fn);
  speculation.tidy();
}
