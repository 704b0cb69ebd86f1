import { InputError, type Module } from "@reknit/ir-core";
import { ByteReader } from "./binary/byte-reader.js";
import { readHeader } from "./binary/header.js";
import { attachBodies, readCodeSection } from "./sections/code.js";
import { applyCustomSections, readCustomSection } from "./sections/custom.js";
import { definitionSection, readExportSection, readImportSection, readStartSection } from "./sections/entities.js";
import { Reading } from "./sections/reading.js";
import { readDataCountSection, readDataSection, readElementSection } from "./sections/segments.js";
import { readTypeSection } from "./sections/types.js";

const CUSTOM_SECTION = 0;

/** The standard sections, in the order in which they must come. */
const sections = [
  { id: 1, name: "type", read: readTypeSection },
  { id: 2, name: "import", read: readImportSection },
  { id: 3, name: "function", read: definitionSection("function") },
  { id: 4, name: "table", read: definitionSection("table") },
  { id: 5, name: "memory", read: definitionSection("memory") },
  { id: 13, name: "tag", read: definitionSection("tag") },
  { id: 6, name: "global", read: definitionSection("global") },
  { id: 7, name: "export", read: readExportSection },
  { id: 8, name: "start", read: readStartSection },
  { id: 9, name: "element", read: readElementSection },
  { id: 12, name: "data count", read: readDataCountSection },
  { id: 10, name: "code", read: readCodeSection },
  { id: 11, name: "data", read: readDataSection },
];

/**
 * Decodes a WebAssembly binary and validates all of it, or throws `InputError` with the cause and the byte offset.
 * Bodies stay encoded until `module.lift` asks for one. The module keeps views of `bytes`, so do not change them.
 */
export function readModule(bytes: Uint8Array): Module {
  if (!ArrayBuffer.isView(bytes)) throw new InputError("a module's bytes must be given as a Uint8Array");
  // A plain view, since a Node `Buffer` has slower methods, and some that mean something else.
  const file = new ByteReader(
    new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    0,
    bytes.byteLength,
    "the file",
  );
  readHeader(file);
  const reading = new Reading(file);
  try {
    readSections(file, reading);
    finish(file, reading);
  } catch (error) {
    throw error instanceof InputError ? reading.withSite(error) : error;
  }
  return reading.module;
}

/** Checks what spans sections, and validates the code. */
function finish(file: ByteReader, reading: Reading): void {
  const { module, definedFunctions, bodies, dataCount } = reading;
  if (definedFunctions.length !== bodies.length) {
    file.fail(`the function section has ${definedFunctions.length} entries but the code section has ${bodies.length}`);
  }
  if (dataCount !== undefined && dataCount !== module.data.length) {
    file.fail(`the data count section says ${dataCount} but the data section has ${module.data.length} segments`);
  }
  module.hasDataCount = dataCount !== undefined;
  applyCustomSections(reading);
  attachBodies(reading);
}

function readSections(file: ByteReader, reading: Reading): void {
  let last = -1;
  while (file.remaining > 0) {
    const start = file.position;
    const id = file.byte();
    if (id === CUSTOM_SECTION) {
      readCustomSection(file.sized("a custom section"), reading, last < 0 ? 0 : sections[last].id);
      continue;
    }
    const place = sections.findIndex((section) => section.id === id);
    if (place < 0) {
      file.refuseProposal("section id", id, start);
      file.fail(`unknown section id ${id}`, start);
    }
    const { name, read } = sections[place];
    reading.section = name;
    reading.enter(place === last ? 1 : 0);
    if (place === last) file.fail(`a second ${name} section`, start);
    if (place < last) file.fail(`the ${name} section must come before the ${sections[last].name} section`, start);
    last = place;
    const reader = file.sized(`the ${name} section`);
    read(reader, reading);
    reader.expectEnd();
    reading.section = undefined;
  }
}
