import { type FunctionHandle, type InputError, Module } from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { OperatorDecoder } from "../code/decoder.js";
import { Foresight } from "../code/foresight.js";
import { ModuleError } from "../module-error.js";
import { Validator } from "../validate/validator.js";

/** A module that is being read, with what one section leaves for a later one. */
export class Reading {
  readonly module = new Module();
  readonly foresight = new Foresight();
  readonly validator: Validator;
  /** What the function section declares, and what the code section gives them. */
  definedFunctions: readonly FunctionHandle[] = [];
  bodies: readonly ByteReader[] = [];
  dataCount: number | undefined;
  /** The section that is being read, if it is a standard one. */
  section: string | undefined;
  #entry = 0;
  #operatorsBefore = 0;

  constructor(file: ByteReader) {
    this.validator = new Validator(new OperatorDecoder(this.module, file), this.foresight);
  }

  /** Notes that an entry of the section begins. */
  enter(entry: number): void {
    this.#entry = entry;
    this.#operatorsBefore = this.validator.decoder.operatorCount;
  }

  /** Adds to an error what was being read. */
  withSite(error: InputError): InputError {
    const { reason, place } = error;
    if (this.section === undefined || place === undefined || !("offset" in place)) return error;
    const { operatorCount, start, position } = this.validator.decoder;
    const begun = operatorCount - this.#operatorsBefore;
    const operator = begun > 0 && place.offset >= start && place.offset < position ? begun - 1 : undefined;
    return new ModuleError(reason, place, { section: this.section, entry: this.#entry, operator });
  }
}
