import type { Func, Instruction, Module } from "@reknit/ir-core";

/** The functions that a module holds as IR. Editing one edits the module. */
export function bodiesOf(module: Module): Func[] {
  return module.functions.flatMap(({ body }) => (body?.kind === "ir" ? [body] : []));
}

export function instructionsOf(fn: Func): Instruction[] {
  return fn.blocks().flatMap((block) => block.instructions());
}
