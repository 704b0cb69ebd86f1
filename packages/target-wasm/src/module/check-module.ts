import { displayName, type FunctionHandle, InputError, InvariantError, type Module, printable } from "@reknit/ir-core";
import type { LoweredBody } from "../lowered-body.js";
import { SectionId } from "./sections.js";

/** Refuses bodies and custom sections that cannot go into this module, however valid the rest is. */
export function checkModule(module: Module, lowered: ReadonlyMap<FunctionHandle, LoweredBody>): void {
  for (const [handle, body] of lowered) {
    if (module.functions[handle.index] !== handle || handle.import !== undefined) {
      throw new InvariantError(`${displayName(handle)} was lowered, but this module does not define it`);
    }
    if (body.importCount !== module.imports.length) {
      throw new InvariantError(`an import was added after ${displayName(handle)} was lowered; lower it again`);
    }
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
