// `(@metadata.code.NAME "bytes")` before an instruction. The assembler encodes branch hints and skips every other
// kind. All kinds share one layout, so the assembler is given hints in their place to learn the offsets.
import { readModule } from "@reknit/source-wasm";
import { operatorsOf } from "./operators.js";
import { definitions, descendants, fieldsOf, type List, type Node, stringBytes, TextError, textOf } from "./syntax.js";
import { type Edit, encode } from "./wasm-tools.js";

const PREFIX = "@metadata.code.";
const HINT = `${PREFIX}branch_hint`;

export function mayHaveCodeMetadata(source: string): boolean {
  return /\(@metadata\.code\.(?!branch_hint\s)/.test(source);
}

/** Edits that add a custom section for each kind that the assembler skips. With `edits`, the text must be valid. */
export async function addCodeMetadata(source: string, nodes: readonly Node[], edits: readonly Edit[]): Promise<Edit[]> {
  const fields = fieldsOf(nodes);
  const functions = definitions(fields, "func");
  const byFunction = functions.map((field) => operatorsOf(field).flatMap(({ annotations }) => annotations));
  const placed = new Set(byFunction.flat().filter(({ head }) => head.startsWith(PREFIX)));
  for (const { annotations } of descendants(fields)) {
    const stray = annotations.find((annotation) => annotation.head.startsWith(PREFIX) && !placed.has(annotation));
    if (stray) throw new TextError(`${stray.head} must precede an instruction`, stray.headStart);
  }
  const added: Edit[] = [];
  for (const kind of new Set(Array.from(placed, ({ head }) => head))) {
    if (kind === HINT) continue;
    const asHints = Array.from(placed, ({ head, start, end }) => ({
      start,
      end,
      text: head === kind ? `(${HINT} "\\00")` : " ",
    }));
    const { customSections } = readModule(await encode(source, [...edits, ...asHints]));
    const hints = customSections.filter(({ name }) => `@${name}` === HINT).at(-1)?.bytes ?? new Uint8Array();
    const groups = byFunction.map((all) => all.filter(({ head }) => head === kind)).filter(({ length }) => length > 0);
    const bytes = withPayloads(hints, groups).replace(/../g, "\\$&");
    const { start } = functions[0];
    added.push({ start, end: start, text: `(@custom "${kind.slice(1)}" (before code) "${bytes}")` });
  }
  return added;
}

/** A section of hints, in hexadecimal, with the annotations' payloads in place of theirs. */
function withPayloads(hints: Uint8Array, groups: readonly (readonly List[])[]): string {
  // Everything in a section of hints reads as a LEB128 number.
  const numbers = Buffer.from(hints)
    .toString("hex")
    .matchAll(/([89a-f].)*[0-7]./g);
  const take = (count: number): string => Array.from({ length: count }, () => numbers.next().value?.[0]).join("");
  let section = take(1);
  for (const group of groups) {
    section += take(2);
    for (const annotation of group) {
      const payload = payloadOf(annotation);
      section += take(1) + Buffer.concat([leb128(payload.length), payload]).toString("hex");
      take(2);
    }
  }
  return section;
}

function payloadOf({ head, headStart, items }: List): Buffer {
  const strings = items.map(textOf);
  if (!strings.every((text) => text.startsWith('"'))) {
    throw new TextError(`write the contents of ${head} as a string of bytes`, headStart);
  }
  return Buffer.concat(strings.map(stringBytes));
}

function leb128(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return Buffer.from([...bytes, rest]);
}
