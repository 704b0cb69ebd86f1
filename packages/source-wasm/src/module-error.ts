import { InputError, type InputPlace } from "@reknit/ir-core";

/** Where a fault lies in a module's structure. Unlike a byte offset, it also holds for the text of the module. */
export interface ModuleSite {
  /** The section's name in the specification, such as "code" or "element". */
  readonly section: string;
  /** The entry of that section, from 0. Each type counts, in a recursion group or not. */
  readonly entry: number;
  /** If the fault is in an operator: which of the entry's, from 0, with `else` and `end` counted. */
  readonly operator: number | undefined;
}

/** A fault in one entry of a section. */
export class ModuleError extends InputError {
  constructor(
    reason: string,
    place: InputPlace | undefined,
    readonly site: ModuleSite,
  ) {
    super(reason, place);
  }
}
