import { displayName, InputError } from "@reknit/ir-core";
import type { ByteReader } from "../binary/byte-reader.js";
import { Body } from "../code/body.js";
import { checkLimit } from "../limits.js";
import type { Reading } from "./reading.js";

/** Only finds the bodies. They can name data segments, which come later. */
export function readCodeSection(reader: ByteReader, reading: Reading): void {
  reading.module.inputCode = { bytes: reader.bytes.subarray(reader.position, reader.end), offset: reader.position };
  reading.bodies = reader.vector((entry) => {
    reading.enter(entry);
    const body = reader.sized("the body");
    checkLimit("bytes in a function body", body.remaining, body.position);
    return body;
  }, "functions");
}

/** Validates each body and gives it to its function. */
export function attachBodies(reading: Reading): void {
  const { module, validator, foresight, definedFunctions, bodies, dataCount } = reading;
  reading.section = "code";
  validator.decoder.knowsData = dataCount !== undefined;
  for (const [position, handle] of definedFunctions.entries()) {
    reading.enter(position);
    try {
      const outline = validator.validateBody(handle.type, bodies[position]);
      module.setBody(handle, new Body(module, handle, bodies[position], foresight, outline));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const name = handle.name === undefined ? "" : ` (${displayName(handle)})`;
      throw new InputError(`${error.reason}, in function ${handle.index}${name}`, error.place);
    }
  }
}
