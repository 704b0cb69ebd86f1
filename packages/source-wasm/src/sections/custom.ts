// Custom sections. All are kept as they are, and two are also understood.
import { type Entity, InputError, printable } from "@reknit/ir-core";
import { ByteReader } from "../binary/byte-reader.js";
import type { Reading } from "./reading.js";

const namedKinds = new Map<number, Entity["kind"]>([
  [1, "function"],
  [5, "table"],
  [6, "memory"],
  [7, "global"],
  [8, "elements"],
  [9, "data"],
  [11, "tag"],
]);

export function readCustomSection(reader: ByteReader, { module }: Reading, after: number): void {
  const start = reader.position;
  const name = reader.name();
  if (name === "linking" || name.startsWith("reloc.")) {
    const advice = "link it without --relocatable or --emit-relocs, and optimize the result";
    reader.fail(`this is an object file, as its "${printable(name)}" section shows; ${advice}`, start);
  }
  module.customSections.push({ name, bytes: reader.take(reader.remaining), after });
}

/** Takes in names and branch hints, once everything that they refer to has been read. */
export function applyCustomSections(reading: Reading): void {
  for (const [entity, name] of interpret(reading, "name", readNames) ?? []) entity.name = name;
  const hints = interpret(reading, "metadata.code.branch_hint", readBranchHints);
  if (hints !== undefined) reading.foresight.branchHints = hints;
}

/** A fault in a custom section does not make a module invalid, so a malformed one counts as absent. */
function interpret<Result>(
  reading: Reading,
  name: string,
  read: (reader: ByteReader, reading: Reading) => Result,
): Result | undefined {
  const section = reading.module.customSections.find((candidate) => candidate.name === name);
  if (section === undefined) return undefined;
  try {
    return read(new ByteReader(section.bytes, 0, section.bytes.length, name), reading);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function readNames(reader: ByteReader, { module }: Reading): Map<Entity, string> {
  const names = new Map<Entity, string>();
  while (reader.remaining > 0) {
    const kind = namedKinds.get(reader.byte());
    const part = reader.sized("a subsection");
    if (kind === undefined) continue;
    const entities = module.entitiesOf(kind);
    for (let left = part.count(); left > 0; left--) {
      // Tools that remove an entity often leave its name behind.
      const entity = entities.at(part.u32());
      const name = part.name();
      if (entity !== undefined) names.set(entity, name);
    }
    part.expectEnd();
  }
  return names;
}

function readBranchHints(reader: ByteReader, { module, bodies }: Reading): Map<number, boolean> {
  const hints = new Map<number, boolean>();
  const importCount = module.functions.length - bodies.length;
  for (let functions = reader.count(); functions > 0; functions--) {
    const body = bodies[reader.u32() - importCount] ?? reader.fail("a hint for a function without a body");
    for (let left = reader.count(); left > 0; left--) {
      const offset = body.position + reader.u32();
      if (reader.u32() !== 1) reader.fail("malformed hint");
      const isLikely = reader.flags("hint", 1) === 1;
      // One that is out of place spoils no other, so how a function lifts never depends on another's code.
      if (offset < body.end) hints.set(offset, isLikely);
    }
  }
  reader.expectEnd();
  return hints;
}
