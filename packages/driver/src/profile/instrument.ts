import { displayName, InputError } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { wasmTarget } from "@reknit/target-wasm";
import type { Bodies } from "./code.js";
import { addReader, type Count } from "./counters.js";
import { type CountedSite, Counting } from "./counting.js";
import { type FunctionProfile, hashBytes, type Profile, profileOf, type Site, sitesBy } from "./format.js";
import { LAYOUT_SECTION, writeLayout } from "./layout.js";

/** What engines allow a function. */
const MAX_BYTES = 7_654_321;

export interface InstrumentResult {
  readonly bytes: Uint8Array;
  /** How many counters it has. */
  readonly counterCount: number;
  /** The export that gives a counter's value for its position. */
  readonly reader: string;
  /** The profile of a module that has not run. The counters come in the order of its counts. */
  readonly blank: Profile;
  /** What was lost or left uncounted. */
  readonly warnings: readonly string[];
}

/**
 * Makes a module that behaves the same and also counts its calls, branches, selects and loops. It has the same imports
 * and memories, and one more export, through which `readProfile` gets the counts.
 */
export function instrument(input: Uint8Array): InstrumentResult {
  const module = readModule(input);
  if (module.customSections.some(({ name }) => name === LAYOUT_SECTION)) {
    throw new InputError("the module is already instrumented; give the original");
  }
  const bodies: Bodies = new Map();
  const counting = new Counting(module, bodies);
  const functions: FunctionProfile[] = [];
  const counts: Count[] = [];
  const warnings: string[] = [];
  for (const handle of module.functions) {
    const { index, name, body } = handle;
    if (body?.kind !== "encoded") continue;
    const { counted, sites } = counting.addTo(body);
    if (counted.bytes.length > MAX_BYTES) {
      const reason = `it would need ${counted.bytes.length} bytes, and engines allow ${MAX_BYTES}`;
      warnings.push(`${displayName(handle)} is not counted: ${reason}`);
      continue;
    }
    bodies.set(handle, counted);
    // The counts come in the order of these calls.
    const take = (kind: CountedSite["kind"]): Site[] =>
      sites
        .filter((site) => site.kind === kind)
        .map((site) => {
          const zeros: [number, ...number[]] = [site.offset];
          for (const count of site.counts) {
            counts.push(count);
            zeros.push(0);
          }
          return zeros;
        });
    take("calls");
    functions.push({ index, name, hash: hashBytes(body.bytes), calls: 0, ...sitesBy(take), targets: take("targets") });
  }
  const blank = profileOf(functions);
  const { section, reader } = writeLayout(blank);
  module.addExport(reader, addReader(module, bodies, counts));
  module.customSections.push(section);
  const bytes = wasmTarget({ hints: false }).emit(module, bodies, { warn: (text) => warnings.push(text) });
  return { bytes, counterCount: counts.length, reader, blank, warnings };
}
