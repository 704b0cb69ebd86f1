import { type CustomSection, InputError, printable } from "@reknit/ir-core";
import type { WriteContext } from "../options.js";

export function isSourceMap({ name }: CustomSection): boolean {
  return name === "sourceMappingURL";
}

/** It vouches for the whole file, byte for byte. */
export function isSignature({ name }: CustomSection): boolean {
  return name === "signature" || name === "signature_delimiter";
}

export function isCodeMetadata({ name }: CustomSection): boolean {
  return name.startsWith("metadata.code.");
}

/** The sections that are left, after a warning; or a refusal, if the options ask for that. */
export function dropStaleSections(
  sections: readonly CustomSection[],
  isStale: (section: CustomSection) => boolean,
  { options, warn }: WriteContext,
): CustomSection[] {
  const names = new Set(sections.filter(isStale).map(({ name }) => `"${printable(name)}"`));
  if (names.size > 0) {
    const subject = `${names.size === 1 ? "section" : "sections"} ${[...names].join(", ")}`;
    if (options.keepDebug && sections.some((section) => isStale(section) && !isSignature(section))) {
      throw new InputError(
        `the custom ${subject} would no longer match the module; turn off --keep-debug (keepDebug) to go on without`,
      );
    }
    warn(`dropped the custom ${subject}, which would no longer match the module`);
  }
  return sections.filter((section) => !isStale(section));
}
