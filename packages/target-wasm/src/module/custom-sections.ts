import { type CustomSection, isDebugSection } from "@reknit/ir-core";
import type { WriteContext } from "../options.js";
import { BRANCH_HINTS } from "./branch-hints.js";
import { isUntouched } from "./code.js";
import { NAMES, updateNames } from "./name-section.js";
import { type Layout, SectionId } from "./sections.js";
import { dropStaleSections, isCodeMetadata, isSignature } from "./stale-sections.js";
import { updateFeatures, updateProducers } from "./toolchain-sections.js";

/** The custom sections of the output, but for branch hints. Those that Reknit does not know are copied in place. */
export function updateCustomSections(layout: Layout, context: WriteContext): CustomSection[] {
  const isChanged = layout.indices.isRenumbered || !isUntouched(layout.code);
  const wanted = layout.module.customSections.filter(
    ({ name }) => name !== BRANCH_HINTS && (name !== NAMES || context.options.names),
  );
  const isStale = (section: CustomSection): boolean =>
    isSignature(section) ||
    (isChanged && (isCodeMetadata(section) || (context.onOffsets === undefined && isDebugSection(section))));
  const update = ({ name, bytes }: CustomSection): Uint8Array | undefined => {
    if (name === NAMES) return updateNames(bytes, layout, context);
    if (name === "producers" && isChanged) return updateProducers(bytes) ?? bytes;
    if (name === "target_features") return updateFeatures(bytes, layout) ?? bytes;
    return bytes;
  };
  const sections = dropStaleSections(wanted, isStale, context).flatMap((section) => {
    const bytes = update(section);
    return bytes === undefined ? [] : [{ ...section, bytes }];
  });
  if (context.options.names && needsNameSection(layout)) {
    const bytes = updateNames(new Uint8Array(), layout, context);
    if (bytes?.length) sections.unshift({ name: NAMES, bytes, after: SectionId.data });
  }
  return keepNamesAfterData(sections);
}

/** A front end's names are written out, but a binary that came stripped stays so. */
function needsNameSection({ module }: Layout): boolean {
  return (
    module.customSections.every(({ name }) => name !== NAMES) &&
    module.functions.every(({ body }) => body?.kind !== "encoded")
  );
}

/** Names belong after the data section, even one that a pass added. So do the sections that followed them. */
function keepNamesAfterData(sections: CustomSection[]): CustomSection[] {
  const first = sections.findIndex(({ name, after }) => name === NAMES && after === SectionId.code);
  if (first < 0) return sections;
  return sections.map((section, position) =>
    position >= first && section.after === SectionId.code ? { ...section, after: SectionId.data } : section,
  );
}
