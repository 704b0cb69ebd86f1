import type { EncodedBody, Func, FunctionHandle, IndexReference, Module, Outline } from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { liftFunction } from "../lift/lifter.js";
import { OperatorDecoder } from "./decoder.js";
import type { Foresight } from "./foresight.js";
import { Locals } from "./locals.js";

/** A function's validated code, still in the input's bytes. */
export class Body implements EncodedBody {
  readonly kind = "encoded";
  readonly bytes: Uint8Array;
  readonly offset: number;
  readonly #module: Module;
  readonly #handle: FunctionHandle;
  readonly #range: ByteReader;
  readonly #foresight: Foresight;

  constructor(
    module: Module,
    handle: FunctionHandle,
    range: ByteReader,
    foresight: Foresight,
    readonly outline: Outline,
  ) {
    this.bytes = range.bytes.subarray(range.position, range.end);
    this.offset = range.position;
    this.#module = module;
    this.#handle = handle;
    this.#range = range;
    this.#foresight = foresight;
  }

  get usesExceptionEncoding(): boolean {
    return this.#foresight.bodiesWithExceptions.has(this.offset);
  }

  lift(): Func {
    return liftFunction(this.#handle, new OperatorDecoder(this.#module, this.#range), this.#foresight);
  }

  references(): IndexReference[] {
    const decoder = new OperatorDecoder(this.#module, this.#range);
    decoder.references = [];
    new Locals(decoder, this.#handle.type.params);
    while (decoder.remaining > 0) decoder.next();
    return decoder.references.map(({ position, length, entity }) => ({
      position: position - this.offset,
      length,
      entity,
    }));
  }
}
