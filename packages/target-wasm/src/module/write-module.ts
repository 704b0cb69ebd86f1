// Writes a module: settles every function's code, brings the custom sections up to date, and lays out the sections.
import type { CustomSection, FunctionHandle, Module } from "@reknit/ir-core";
import { ByteWriter } from "../binary/byte-writer.js";
import { indexSpaceOf } from "../binary/index-space.js";
import type { LoweredBody } from "../lowered-body.js";
import { exceptionEncodingOf, type WriteContext } from "../options.js";
import { BRANCH_HINTS, readBranchHints, writeBranchHints } from "./branch-hints.js";
import { checkModule } from "./check-module.js";
import { type Code, linkCode, offsetMapOf } from "./code.js";
import { updateCustomSections } from "./custom-sections.js";
import { needsDataCount, undeclaredFunctions } from "./declarations.js";
import { leftoverExnrefTypes } from "./leftover-types.js";
import { type Layout, SectionId, standardSections } from "./sections.js";
import { dropStaleSections, isSourceMap } from "./stale-sections.js";
import { TypeSection } from "./type-section.js";

const HEADER = [0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00];

/** Every defined function must be in `lowered` or have an encoded body. The module is left as it was. */
export function writeModule(
  module: Module,
  lowered: ReadonlyMap<FunctionHandle, LoweredBody>,
  context: WriteContext,
): Uint8Array {
  checkModule(module, lowered);
  const indices = indexSpaceOf(module);
  const isLegacy = exceptionEncodingOf(module, context.options) === "legacy";
  const types = new TypeSection(module, isLegacy ? leftoverExnrefTypes(module, lowered) : new Set());
  const code = linkCode(module, lowered, types, readBranchHints(module, context));
  const layout: Layout = {
    module,
    indices,
    types,
    code,
    undeclared: undeclaredFunctions(module, code),
    hasDataCount: needsDataCount(module, code),
  };
  const sections = updateCustomSections(layout, context);
  const hints = context.options.hints ? writeBranchHints(code, indices) : undefined;
  if (hints !== undefined) sections.push({ name: BRANCH_HINTS, bytes: hints, after: SectionId.dataCount });

  const { bytes, codeEnd } = assemble(layout, sections);
  context.onOffsets?.(code.map(offsetMapOf));
  if (context.onOffsets !== undefined) return bytes;
  // A source map counts from the start of the file, so it goes stale even when untouched code only moves.
  if (!sections.some(isSourceMap) || codeEnd === inputEndOf(code)) return bytes;
  return assemble(layout, dropStaleSections(sections, isSourceMap, context)).bytes;
}

function assemble(layout: Layout, sections: readonly CustomSection[]): { bytes: Uint8Array; codeEnd?: number } {
  const writer = new ByteWriter(1 << 12);
  const writeCustomSections = (after: number): void => {
    for (const section of sections.filter((candidate) => candidate.after === after)) {
      writer.byte(SectionId.custom);
      writer.sized(() => {
        writer.name(section.name);
        writer.bytes(section.bytes);
      });
    }
  };
  let codeEnd: number | undefined;
  writer.bytes(HEADER);
  writeCustomSections(SectionId.custom);
  for (const { id, isNeeded, write } of standardSections(writer, layout)) {
    if (isNeeded) {
      writer.byte(id);
      writer.sized(write);
      if (id === SectionId.code) codeEnd = writer.length;
    }
    writeCustomSections(id);
  }
  return { bytes: writer.finish(), codeEnd };
}

function inputEndOf(code: readonly Code[]): number | undefined {
  const last = code.at(-1)?.copied;
  return last === undefined ? undefined : last.offset + last.bytes.length;
}
