// Keeps a location's value in a block parameter around a loop, where it is known on entry and again on each back edge:
//
//   *p = 0;                             *p = i = 0;
//   while (*p < n) *p = *p + 1;   =>    while (i < n) *p = i = i + 1;
//
// The walk meets the load before the back edges, so it only notes the load, and this is settled afterwards.
import type { Block, Edge, Func, Instruction, Value } from "@reknit/ir-core";
import { type Contents, type Entry, isAlive, latest } from "./contents.js";

/** How many entries are looked at for one load, and how many values a loop may gain. Each takes a register. */
const MAX_ENTRIES = 16;
const MAX_PER_LOOP = 6;

/** The entry that each edge into a block passes for a new parameter. */
type Sources = ReadonlyMap<Edge, Entry>;

/** Gives the loads whose entries turn out to be known, each with its value. The caller replaces them. */
export function carryAroundLoops(
  fn: Func,
  loads: ReadonlyMap<Instruction, Entry>,
  contentsAfter: (block: Block) => Contents,
): [Instruction, Value][] {
  const gained = new Map<Block, number>();
  const known: [Instruction, Value][] = [];
  for (const [load, entry] of loads) {
    if (load.isRemoved || load.block.isRemoved || load.results[0].useCount === 0) continue;
    const header = entry.carried?.header as Block;
    const count = gained.get(header) ?? 0;
    const params = count < MAX_PER_LOOP ? paramsFor(entry, contentsAfter) : undefined;
    if (params === undefined) continue;
    gained.set(header, count + 1);
    // The parameters may feed each other, so the load stands in until all are made.
    for (const [each, sources] of params) {
      const [edge] = sources.keys();
      each.value = fn.addParam(edge.target, each.type, () => load.results[0]);
    }
    for (const [{ value }, sources] of params) {
      for (const [edge, source] of sources) fn.setArg(edge, (value as Value).index, source.value as Value);
    }
    known.push([load, entry.value as Value]);
  }
  return known;
}

/** The parameters that it takes to give an entry a value, if every path has one. */
function paramsFor(root: Entry, contentsAfter: (block: Block) => Contents): Map<Entry, Sources> | undefined {
  const params = new Map<Entry, Sources>();
  const entries = new Set([root]);
  for (const entry of entries) {
    if (entries.size > MAX_ENTRIES || (entry.value !== undefined && !isAlive(entry))) return undefined;
    if (entry.value !== undefined) continue;
    const sources = sourcesOf(entry, contentsAfter);
    if (sources === undefined) return undefined;
    params.set(entry, sources);
    for (const source of sources.values()) entries.add(source);
  }
  return params;
}

function sourcesOf(entry: Entry, contentsAfter: (block: Block) => Contents): Sources | undefined {
  const { join, carried, location, type } = entry;
  // The walk cannot tell that a cycle with several entries is cut off, so such edges go only after it.
  if (join?.edges.some(({ block }) => block.isRemoved)) return undefined;
  if (join !== undefined) return new Map(join.edges.map((edge, index) => [edge, join.sources[index]]));
  if (carried === undefined || carried.header.incoming.length > MAX_ENTRIES) return undefined;
  const sources = new Map<Edge, Entry>();
  for (const edge of carried.header.incoming) {
    const source = carried.entries.includes(edge) ? carried.first : latest(contentsAfter(edge.block), location);
    if (source?.type !== type) return undefined;
    sources.set(edge, source);
  }
  return sources;
}
