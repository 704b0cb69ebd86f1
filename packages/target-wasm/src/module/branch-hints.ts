import type { EmitContext, Module } from "@reknit/ir-core";
import { type ByteReader, tryReading } from "../binary/byte-reader.js";
import { encode } from "../binary/byte-writer.js";
import type { IndexSpace } from "../binary/index-space.js";
import type { Code, Hint } from "./code.js";

export const BRANCH_HINTS = "metadata.code.branch_hint";

/** The input's hints by function index, for the functions that are copied. */
export function readBranchHints(module: Module, context: EmitContext): Map<number, readonly Hint[]> {
  const hints = new Map<number, readonly Hint[]>();
  for (const { bytes } of module.customSections.filter(({ name }) => name === BRANCH_HINTS)) {
    const entries = tryReading(bytes, (reader) => reader.vector(() => [reader.u32(), readHints(reader)] as const));
    if (entries === undefined) context.warn(`dropped the "${BRANCH_HINTS}" section, which is malformed`);
    for (const [index, list] of entries ?? []) hints.set(index, list);
  }
  return hints;
}

function readHints(reader: ByteReader): Hint[] {
  return reader
    .vector(() => ({ position: reader.u32(), payload: reader.blob() }))
    .filter(({ payload }) => payload.length === 1 && payload[0] <= 1)
    .map(({ position, payload }) => ({ position, likely: payload[0] === 1 }))
    .sort((a, b) => a.position - b.position);
}

/** The section's contents, if any function has a hint. */
export function writeBranchHints(code: readonly Code[], indices: IndexSpace): Uint8Array | undefined {
  const hinted = code.filter(({ hints }) => hints.length > 0);
  if (hinted.length === 0) return undefined;
  return encode((writer) =>
    writer.vector(hinted, ({ handle, hints }) => {
      writer.u32(indices.of(handle));
      writer.vector(hints, ({ position, likely }) => {
        writer.u32(position);
        writer.sized(() => writer.byte(likely ? 1 : 0));
      });
    }),
  );
}
