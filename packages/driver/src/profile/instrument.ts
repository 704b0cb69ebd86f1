import { type CallGraph, callGraphOf, loops } from "@reknit/analysis";
import {
  displayName,
  type Edge,
  type EncodedBody,
  type Func,
  type FunctionHandle,
  type GlobalHandle,
  InputError,
  UnsupportedError,
} from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import { type LoweredBody, wasmTarget } from "@reknit/target-wasm";
import { splitEdge } from "@reknit/transform";
import { addCounter, addReader, increment } from "./counters.js";
import {
  type FunctionProfile,
  hashBytes,
  type Profile,
  profileOf,
  type Site,
  type SiteKind,
  siteKinds,
  sitesBy,
} from "./format.js";
import { LAYOUT_SECTION, writeLayout } from "./layout.js";
import { choicesIn, indirectCallsIn } from "./sites.js";
import { addTargetCounter } from "./targets.js";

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
  const target = wasmTarget({ hints: false });
  const lowered = new Map<FunctionHandle, LoweredBody>();
  const functions: FunctionProfile[] = [];
  const counters: GlobalHandle[] = [];
  const warnings: string[] = [];
  const callGraph = callGraphOf(module);
  for (const handle of module.functions) {
    if (handle.body?.kind !== "encoded") continue;
    try {
      const fn = handle.body.lift();
      const counted = countIn(fn, handle.body, callGraph);
      lowered.set(handle, target.lower(fn));
      functions.push(counted.blank);
      for (const counter of counted.counters) counters.push(counter);
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      warnings.push(`${displayName(handle)} is not counted: ${error.message}`);
    }
  }
  const blank = profileOf(functions);
  const { section, reader } = writeLayout(blank);
  module.addExport(reader, addReader(module, counters));
  module.customSections.push(section);
  const bytes = target.emit(module, lowered, { warn: (text) => warnings.push(text) });
  return { bytes, counterCount: counters.length, reader, blank, warnings };
}

/** Adds the counting to a function. The counters come in the order of the counts in `blank`. */
function countIn(
  fn: Func,
  body: EncodedBody,
  callGraph: CallGraph,
): { blank: FunctionProfile; counters: GlobalHandle[] } {
  const sites = sitesBy(() => []);
  const byKind: Record<SiteKind, GlobalHandle[]> = { branches: [], tables: [], selects: [], loops: [] };
  const addSite = (kind: SiteKind, offset: number, ways: number): GlobalHandle[] => {
    const added = Array.from({ length: ways }, () => addCounter(fn.module));
    sites[kind].push([offset, ...added.map(() => 0)]);
    for (const counter of added) byKind[kind].push(counter);
    return added;
  };
  const countEdge = (edge: Edge, counter: GlobalHandle): void =>
    increment(fn.before(splitEdge(fn, edge).terminator), counter);

  const choices = choicesIn(fn, body.offset);
  const byOffset = new Map(
    fn
      .get(loops)
      .innermostFirst()
      .map((loop) => [loop.offset, loop]),
  );
  for (const [offset, { header, entries }] of byOffset) {
    if (offset === undefined) continue;
    const [entered, begun] = addSite("loops", offset - body.offset, 2);
    for (const edge of entries) countEdge(edge, entered);
    increment(fn.before(header.first ?? header.terminator), begun);
  }
  for (const { kind, instruction, offset, ways } of choices) {
    const counters = addSite(kind, offset, ways);
    if (kind === "tables") {
      for (const edge of instruction.edges) countEdge(edge, counters[edge.index]);
      continue;
    }
    const cursor = fn.before(instruction);
    const isZero = cursor.op("i32.eqz", instruction.args.slice(-1));
    increment(cursor, counters[1], isZero);
    increment(cursor, counters[0], cursor.op("i32.eqz", [isZero]));
  }
  const targets: Site[] = [];
  const targetCounters: GlobalHandle[] = [];
  for (const [offset, call] of indirectCallsIn(fn, body.offset)) {
    // Only there can a pass make use of them.
    if (call.imm.kind !== "indirect" || !callGraph.isConstant(call.imm.table)) continue;
    const { note, counters } = addTargetCounter(fn.module, call.imm.table.addressType);
    fn.before(call).emit("call", call.args.slice(-1), note);
    targets.push([offset, ...counters.map(() => 0)]);
    targetCounters.push(...counters);
  }
  const calls = addCounter(fn.module);
  increment(fn.before(fn.entry.first ?? fn.entry.terminator), calls);

  const { index, name } = fn.handle;
  const blank = { index, name, hash: hashBytes(body.bytes), calls: 0, ...sites, targets };
  return { blank, counters: [calls].concat(...siteKinds.map((kind) => byKind[kind]), targetCounters) };
}
