import type { CoreModule, NestedSection } from "@reknit/source-wasm";
import { leb128 } from "../leb128.js";

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly bytes: ArrayLike<number>;
}

/** The component with other bytes for some of its core modules. Besides those, only the sizes around them change. */
export function replaceCoreModules(component: Uint8Array, replaced: ReadonlyMap<CoreModule, Uint8Array>): Uint8Array {
  if (replaced.size === 0) return component;
  const edits: Edit[] = [];
  const growths = new Map<NestedSection, number>();
  for (const [{ section }, bytes] of replaced) {
    edits.push({ start: section.start, end: section.end, bytes });
    growths.set(section, bytes.length - (section.end - section.start));
    for (let outer = section.parent; outer !== undefined && !growths.has(outer); outer = outer.parent) {
      growths.set(outer, 0);
    }
  }
  // A section starts after its parent, so it is settled first.
  for (const section of [...growths.keys()].sort((a, b) => b.start - a.start)) {
    const { sizeOffset, start, end, parent } = section;
    const growth = growths.get(section) as number;
    if (growth === 0) continue;
    const size = leb128(end - start + growth);
    edits.push({ start: sizeOffset, end: start, bytes: size });
    if (parent !== undefined) {
      growths.set(parent, (growths.get(parent) as number) + growth + size.length - (start - sizeOffset));
    }
  }
  return applyEdits(
    component,
    edits.sort((a, b) => a.start - b.start),
  );
}

function applyEdits(input: Uint8Array, edits: readonly Edit[]): Uint8Array {
  const pieces = edits.flatMap(({ start, bytes }, at) => [input.subarray(edits[at - 1]?.end ?? 0, start), bytes]);
  pieces.push(input.subarray(edits[edits.length - 1].end));
  const output = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let position = 0;
  for (const piece of pieces) {
    output.set(piece, position);
    position += piece.length;
  }
  return output;
}
