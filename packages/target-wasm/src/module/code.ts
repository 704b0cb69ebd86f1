// Gives each function its final bytes. A lowered body lacks the indices of new block types, and a copied body has the
// old indices of whatever an added import moved. Both are patched alike, and their branch hints follow the patches.
import type { EncodedBody, FunctionHandle, IndexReference, Module, OffsetMap } from "@reknit/ir-core";
import { ByteWriter, encode, unsignedLength } from "../binary/byte-writer.js";
import { type IndexSpace, indexSpaceOf } from "../binary/index-space.js";
import { EXPLICIT_MEMORY } from "../binary/write-operator.js";
import type { LoweredBody } from "../lowered-body.js";
import type { TypeSection } from "./type-section.js";

export type Hint = LoweredBody["hints"][number];

/** An entry of the code section. It comes from either `lowered` or `copied`. */
export interface Code {
  readonly handle: FunctionHandle;
  readonly bytes: Uint8Array;
  readonly hints: readonly Hint[];
  readonly patches: readonly Patch[];
  readonly lowered?: LoweredBody;
  readonly copied?: EncodedBody;
}

interface Patch {
  readonly position: number;
  readonly length: number;
  readonly replacement: Uint8Array;
}

/** `inputHints` are by the `index` of the function's handle. */
export function linkCode(
  module: Module,
  bodies: ReadonlyMap<FunctionHandle, LoweredBody>,
  types: TypeSection,
  inputHints: ReadonlyMap<number, readonly Hint[]>,
): Code[] {
  const indices = indexSpaceOf(module);
  const link = (handle: FunctionHandle): Code => {
    const lowered = bodies.get(handle);
    if (lowered !== undefined) {
      return { handle, lowered, ...applyPatches(lowered.bytes, lowered.hints, blockTypePatches(lowered, types)) };
    }
    const copied = handle.body as EncodedBody;
    const hints = inputHints.get(handle.index) ?? [];
    return { handle, copied, ...applyPatches(copied.bytes, hints, indexPatches(copied, indices)) };
  };
  return module.functions.filter((handle) => handle.import === undefined).map(link);
}

/** Whether the code section is the input's own, with every body as far from the one before as it was. */
export function isUntouched(code: readonly Code[]): boolean {
  return code.every(({ bytes, copied }, position) => {
    if (copied?.bytes !== bytes) return false;
    const before = code[position - 1]?.copied;
    return before === undefined || copied.offset === before.offset + before.bytes.length + unsignedLength(bytes.length);
  });
}

/** Where a function's final bytes come from. */
export function offsetMapOf({ lowered, patches }: Code): OffsetMap {
  let growth = 0;
  const shifts = patches.map(({ position, length, replacement }) => {
    growth += replacement.length - length;
    return { from: position + length, to: position + length + growth };
  });
  if (lowered === undefined) return { kind: "copied", shifts };
  const { positions = [], origins = [] } = lowered.offsets ?? {};
  let [next, distance] = [0, 0];
  const shift = (position: number): number => {
    for (; next < shifts.length && shifts[next].from <= position; next++)
      distance = shifts[next].to - shifts[next].from;
    return position + distance;
  };
  return { kind: "lowered", positions: positions.map(shift), origins };
}

function blockTypePatches({ newBlockTypes }: LoweredBody, types: TypeSection): Patch[] {
  return newBlockTypes
    .toSorted((a, b) => a.position - b.position)
    .map(({ position, signature }) => ({
      position,
      length: 1,
      replacement: encode((writer) => writer.s32(types.indexOf(signature))),
    }));
}

function indexPatches(body: EncodedBody, indices: IndexSpace): Patch[] {
  if (!indices.isRenumbered) return [];
  return body
    .references()
    .filter(({ entity }) => indices.of(entity) !== entity.index)
    .map((reference) => indexPatch(body.bytes, reference, indices.of(reference.entity)));
}

function indexPatch(bytes: Uint8Array, { position, length }: IndexReference, index: number): Patch {
  if (length > 0) return { position, length, replacement: encode((writer) => writer.u32(index)) };
  // The memory was implied, so the alignment before it must now announce an index. That field may be padded.
  let start = position - 1;
  while (bytes[start - 1] >= 0x80) start--;
  const replacement = encode((writer) => {
    writer.byte((bytes[start] & 0x7f) | EXPLICIT_MEMORY);
    writer.u32(index);
  });
  return { position: start, length: position - start, replacement };
}

/** Both lists are in order of position. */
function applyPatches(
  bytes: Uint8Array,
  hints: readonly Hint[],
  patches: readonly Patch[],
): Pick<Code, "bytes" | "hints" | "patches"> {
  if (patches.length === 0) return { bytes, hints, patches };
  const writer = new ByteWriter(bytes.length + patches.length);
  const moved: Hint[] = [];
  let done = 0;
  const copyUpTo = (end: number): void => {
    while (moved.length < hints.length && hints[moved.length].position < end) {
      const { position, likely } = hints[moved.length];
      moved.push({ position: position - done + writer.length, likely });
    }
    writer.bytes(bytes.subarray(done, end));
  };
  for (const { position, length, replacement } of patches) {
    copyUpTo(position);
    writer.bytes(replacement);
    done = position + length;
  }
  copyUpTo(bytes.length);
  return { bytes: writer.finish(), hints: moved, patches };
}
