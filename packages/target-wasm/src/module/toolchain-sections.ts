// The sections in which tools record themselves and the features that they used. Each update gives undefined when
// the section should stay as it is: it needs no change, or is malformed.
import { declaredFeatures, sameBytes } from "@reknit/ir-core";
import { tryReading } from "../binary/byte-reader.js";
import { encode, utf8 } from "../binary/byte-writer.js";
import type { Layout } from "./sections.js";

const PROCESSED_BY = "processed-by";
const TOOL = "reknit";
const USED = 0x2b;
const DISALLOWED = 0x2d;

function spells(bytes: Uint8Array, text: string): boolean {
  return sameBytes(bytes, utf8(text));
}

export function updateProducers(bytes: Uint8Array): Uint8Array | undefined {
  const fields = tryReading(bytes, (reader) =>
    reader.vector(() => ({
      name: reader.blob(),
      values: reader.vector(() => ({ name: reader.blob(), version: reader.blob() })),
    })),
  );
  if (fields === undefined) return undefined;
  let tools = fields.find(({ name }) => spells(name, PROCESSED_BY));
  if (tools === undefined) {
    tools = { name: utf8(PROCESSED_BY), values: [] };
    fields.push(tools);
  }
  if (tools.values.some(({ name }) => spells(name, TOOL))) return undefined;
  // With no version, a release that changes no code changes no output.
  tools.values.push({ name: utf8(TOOL), version: utf8("") });
  return encode((writer) =>
    writer.vector(fields, (field) => {
      writer.blob(field.name);
      writer.vector(field.values, ({ name, version }) => {
        writer.blob(name);
        writer.blob(version);
      });
    }),
  );
}

export function updateFeatures(bytes: Uint8Array, { module, code, hasDataCount }: Layout): Uint8Array | undefined {
  const listed = tryReading(bytes, (reader) => reader.vector(() => ({ prefix: reader.byte(), name: reader.blob() })));
  if (listed === undefined) return undefined;
  const isListed = (feature: string): boolean =>
    listed.some(({ prefix, name }) => prefix !== DISALLOWED && spells(name, feature));
  const used = new Set([...declaredFeatures(module), ...code.flatMap(({ lowered }) => lowered?.features ?? [])]);
  used.delete("mvp");
  // This subset is memory.copy and memory.fill, which the operator table counts as bulk memory.
  if (isListed("bulk-memory-opt") && !hasDataCount) used.delete("bulk-memory");
  const missing = [...used].filter((feature) => !isListed(feature)).sort();
  if (missing.length === 0) return undefined;
  const entries = [
    ...listed.filter(({ name }) => !missing.some((feature) => spells(name, feature))),
    ...missing.map((feature) => ({ prefix: USED, name: utf8(feature) })),
  ];
  return encode((writer) =>
    writer.vector(entries, ({ prefix, name }) => {
      writer.byte(prefix);
      writer.blob(name);
    }),
  );
}
