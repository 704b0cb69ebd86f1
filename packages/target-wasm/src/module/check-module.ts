import { displayName, type FunctionHandle, InputError, InvariantError, type Module, printable } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";
import { SectionId } from "./sections.js";

/** Refuses what a front end or a pass may leave unfinished, so that it is not written as an invalid module. */
export function checkModule(module: Module, lowered: ReadonlyMap<FunctionHandle, LoweredBody>): void {
  for (const [handle, body] of lowered) {
    if (module.functions[handle.index] !== handle || handle.import !== undefined) {
      throw new InvariantError(`${displayName(handle)} was lowered, but this module does not define it`);
    }
    if (body.importCount !== module.imports.length) {
      throw new InvariantError(`an import was added after ${displayName(handle)} was lowered; lower it again`);
    }
  }
  for (const handle of module.functions) {
    if (handle.import === undefined && handle.body === undefined && !lowered.has(handle)) {
      throw new InvariantError(`${displayName(handle)} is not an import and has no body`);
    }
  }
  for (const global of module.globals) {
    if (global.import === undefined && global.init === undefined) {
      throw new InvariantError(`${displayName(global)} is not an import and has no initial value`);
    }
  }
  const exported = new Set<string>();
  for (const { name } of module.exports) {
    if (exported.has(name)) throw new InvariantError(`two exports are named "${printable(name)}"`);
    exported.add(name);
  }
  checkCustomSections(module);
}

function checkCustomSections(module: Module): void {
  const ids: readonly number[] = Object.values(SectionId);
  for (const { name, after } of module.customSections) {
    if (name === "linking" || name.startsWith("reloc.")) {
      throw new InputError(
        `the "${printable(name)}" section marks an object file, whose relocations would go stale; link it first`,
      );
    }
    if (!ids.includes(after)) {
      throw new InputError(`custom section "${printable(name)}" is to follow section ${after}, and there is none such`);
    }
  }
}
