import type { FunctionOutline, ModuleOutline } from "../expose/source.js";
import { sectionIds } from "./codes.js";
import { skipConstant } from "./instructions.js";
import { readDeclarations } from "./read-interface.js";
import { Reader, readSections } from "./reader.js";

/** Reads the start function of a valid module, and the functions that it can make references to. */
export function readOutline(bytes: Uint8Array): ModuleOutline {
  const { imports, inConstants } = readDeclarations(bytes);
  const referenced = new Set(inConstants);
  let start: number | undefined;
  let bodies: Uint8Array[] = [];
  let names = new Map<number, string>();
  for (const { id, content } of readSections(bytes)) {
    const reader = new Reader(content);
    if (id === sectionIds.start) start = reader.index();
    else if (id === sectionIds.element) reader.vector(() => readSegment(reader, (index) => referenced.add(index)));
    else if (id === sectionIds.code) bodies = reader.vector(() => reader.sized());
    else if (id === 0 && reader.name() === "name") names = readFunctionNames(reader);
  }
  const imported = imports.filter(({ kind }) => kind === "function");
  const functions = [...referenced].map(
    (index): FunctionOutline => ({
      index,
      import: imported[index],
      name: names.get(index),
      code: bodies[index - imported.length],
    }),
  );
  return { start, functions };
}

function readSegment(reader: Reader, onFunction: (index: number) => void): void {
  const flags = reader.index();
  const mode = flags & 3;
  if (mode === 2) reader.index();
  if (mode === 0 || mode === 2) skipConstant(reader);
  if (mode !== 0) reader.skipType();
  reader.vector(() => (flags & 4 ? skipConstant(reader, onFunction) : onFunction(reader.index())));
}

/** No engine validates the name section, so a damaged one gives the names up to the damage. */
function readFunctionNames(section: Reader): Map<number, string> {
  const names = new Map<number, string>();
  try {
    while (section.byte() !== 1) section.sized();
    const reader = new Reader(section.sized());
    for (let left = reader.index(); left > 0; left--) names.set(reader.index(), reader.name());
  } catch {}
  return names;
}
