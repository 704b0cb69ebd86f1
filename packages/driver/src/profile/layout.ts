// An instrumented module describes its own counters: a custom section holds a profile whose counts are all zero, and
// the counters come in the order of those counts.
import { type CustomSection, InputError } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { hashBytes, type Profile } from "./format.js";
import { parseProfile } from "./parse.js";

declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export const LAYOUT_SECTION = "reknit.counters";
const DATA_SECTION = 11;

export interface Layout {
  readonly blank: Profile;
  /** The export that reads a counter. It is named after the layout, so another module's is never taken for it. */
  readonly reader: string;
}

const readerName = (bytes: Uint8Array): string => `reknit.counter.${hashBytes(bytes)}`;

export function writeLayout(blank: Profile): { section: CustomSection; reader: string } {
  const bytes = new TextEncoder().encode(JSON.stringify(blank));
  return { section: { name: LAYOUT_SECTION, bytes, after: DATA_SECTION }, reader: readerName(bytes) };
}

export function readLayout(instrumented: Uint8Array): Layout {
  const section = readModule(instrumented).customSections.find(({ name }) => name === LAYOUT_SECTION);
  if (section === undefined) throw new InputError("the module is not instrumented; run `reknit instrument` on it");
  return { blank: parseProfile(new TextDecoder().decode(section.bytes)), reader: readerName(section.bytes) };
}
