import { type FunctionHandle, Module } from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { OperatorDecoder } from "../code/decoder.js";
import { Foresight } from "../code/foresight.js";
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

  constructor(file: ByteReader) {
    this.validator = new Validator(new OperatorDecoder(this.module, file), this.foresight);
  }
}
