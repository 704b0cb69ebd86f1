import type { EmitContext, Entity } from "@reknit/ir-core";
import { type ByteReader, tryReading } from "../binary/byte-reader.js";
import { encode } from "../binary/byte-writer.js";
import type { Layout } from "./sections.js";

export const NAMES = "name";

/** The subsections that name entities, by id. */
const namedKinds = new Map<number, Entity["kind"]>([
  [1, "function"],
  [5, "table"],
  [6, "memory"],
  [7, "global"],
  [8, "elements"],
  [9, "data"],
  [11, "tag"],
]);

/** The subsections that name the locals and the labels of each function. */
const withinFunctions = [2, 3];

/** What follows each index in a subsection, still encoded. */
type Entries = Map<number, Uint8Array>;

/**
 * Brings a name section up to date: the handles' names, final indices, and no locals or labels of lowered functions.
 * Undefined if the section must go.
 */
export function updateNames(bytes: Uint8Array, layout: Layout, context: EmitContext): Uint8Array | undefined {
  const subsections = tryReading(bytes, readSubsections);
  if (subsections !== undefined && updateSubsections(subsections, layout)) {
    return encode((writer) => {
      for (const [id, contents] of byKey(subsections)) {
        writer.byte(id);
        writer.blob(contents);
      }
    });
  }
  if (!layout.indices.isRenumbered) return bytes;
  context.warn(`dropped the "${NAMES}" section, which is malformed and cannot be renumbered`);
  return undefined;
}

function readSubsections(reader: ByteReader): Entries | undefined {
  const subsections: Entries = new Map();
  while (!reader.atEnd) {
    const id = reader.byte();
    if (subsections.has(id)) return undefined;
    subsections.set(id, reader.blob());
  }
  return subsections;
}

/** Says whether all were well formed. */
function updateSubsections(subsections: Entries, { module, indices, code }: Layout): boolean {
  const store = (id: number, kind: Entity["kind"], entries: Entries): void => {
    const renumbered = new Map([...entries].map(([index, entry]) => [indices.at(kind, index), entry]));
    if (entries.size === 0) subsections.delete(id);
    else subsections.set(id, writeEntries(renumbered));
  };
  for (const [id, kind] of namedKinds) {
    const entries = readEntries(subsections.get(id), (reader) => reader.blob());
    if (entries === undefined) return false;
    for (const { index, name } of module.entitiesOf(kind)) {
      if (name === undefined) continue;
      const entry = encode((writer) => writer.name(name));
      entries.set(index, entry);
    }
    store(id, kind, entries);
  }
  for (const id of withinFunctions) {
    const entries = readEntries(subsections.get(id), (reader) => reader.vector(() => [reader.u32(), reader.blob()]));
    if (entries === undefined) return false;
    for (const { handle, lowered } of code) if (lowered !== undefined) entries.delete(handle.index);
    store(id, "function", entries);
  }
  return true;
}

function readEntries(bytes: Uint8Array | undefined, skip: (reader: ByteReader) => void): Entries | undefined {
  if (bytes === undefined) return new Map();
  return tryReading(bytes, (reader) => new Map(reader.vector(() => [reader.u32(), reader.span(() => skip(reader))])));
}

function writeEntries(entries: Entries): Uint8Array {
  return encode((writer) =>
    writer.vector(byKey(entries), ([index, entry]) => {
      writer.u32(index);
      writer.bytes(entry);
    }),
  );
}

function byKey(entries: Entries): [number, Uint8Array][] {
  return [...entries].sort(([a], [b]) => a - b);
}
