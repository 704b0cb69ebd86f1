// Finds the scalar accesses that one vector access could make.
import type { Run, RunAccess, Stream } from "./runs.js";

/** Accesses of one size that follow each other in memory, lowest first, and fill 4, 8 or 16 bytes. */
export type Group = readonly RunAccess[];

const GROUP_BYTES = [16, 8, 4];

export const bytesOf = (group: Group): number => group.length * group[0].size;

export function isGroup(accesses: readonly RunAccess[]): boolean {
  const [{ stream, size, start }] = accesses;
  return (
    GROUP_BYTES.includes(bytesOf(accesses)) &&
    accesses.every((each, lane) => each.stream === stream && each.size === size && each.start === start + lane * size)
  );
}

/** Divides the loads or the stores of a run into groups of two or more, as wide as they can be. */
export function findGroups(run: Run, kind: "load" | "store"): Group[] {
  // Each time that a place is accessed again starts another layer.
  const streams = new Map<Stream, Map<string, RunAccess>[]>();
  for (const access of run.accesses.values()) {
    const { op } = access.instruction;
    if (op.category !== kind || op.type === "v128") continue;
    const layers = streams.get(access.stream) ?? [];
    streams.set(access.stream, layers);
    const place = `${access.size} ${access.start}`;
    const layer = layers.find((each) => !each.has(place));
    if (layer === undefined) layers.push(new Map([[place, access]]));
    else layer.set(place, access);
  }
  return [...streams.values()].flat().flatMap((layer) => divide([...layer.values()]));
}

function divide(accesses: RunAccess[]): Group[] {
  accesses.sort((a, b) => a.size - b.size || a.start - b.start);
  const groups: Group[] = [];
  for (let at = 0; at < accesses.length; ) {
    const group = GROUP_BYTES.map((bytes) => accesses.slice(at, at + bytes / accesses[at].size)).find(
      (each) => each.length > 1 && isGroup(each),
    );
    if (group !== undefined) groups.push(group);
    at += group?.length ?? 1;
  }
  return groups;
}
