// The assembler of wasm-tools. It does not validate.
import { InputError } from "@reknit/ir-core";
import { proposalOfKeyword } from "@reknit/source-wasm";
import { messageOf } from "../failure.js";
import { loadAssembler } from "./load-assembler.js";
import { endOfToken, type Span, TextError } from "./syntax.js";

/** Text to put in place of a span. */
export interface Edit extends Span {
  readonly text: string;
  /** What to blame for a fault in the text, if not the span. */
  readonly origin?: number;
}

/** Assembles `source` with the edits made. A `TextError` points into `source` as it was. */
export async function encode(source: string, edits: readonly Edit[] = []): Promise<Uint8Array> {
  const sorted = withoutOverlaps([...edits, ...escapeDirectionMarks(source)]);
  const pieces = sorted.map((edit, at) => source.slice(sorted[at - 1]?.end ?? 0, edit.start) + edit.text);
  const edited = pieces.join("") + source.slice(sorted.at(-1)?.end ?? 0);
  const parse = await loadAssembler();
  try {
    return parse(edited);
  } catch (error) {
    // The message is Rust's debug form of the error.
    const fault = /span: Span \{ offset: (\d+) \}, kind: (Custom|Lex)\((.*)\) \} \}\) \}$/.exec(messageOf(error));
    if (fault === null) throw new InputError(`the assembler gave up on this text: ${messageOf(error).slice(0, 200)}`);
    const position = originalPosition(Buffer.from(edited).toString("utf8", 0, Number(fault[1])).length, sorted);
    const reason = fault[2] === "Lex" ? lexicalReason(fault[3]) : syntaxReason(fault[3], source, position);
    throw new TextError(reason, position);
  }
}

/** The format allows them in strings and comments, but the assembler takes them only as escapes. */
function escapeDirectionMarks(source: string): Edit[] {
  return Array.from(source.matchAll(/[\u202a-\u202e\u2066-\u206c]/g), ({ 0: mark, index }) => ({
    start: index,
    end: index + 1,
    text: `\\u{${mark.charCodeAt(0).toString(16)}}`,
  }));
}

/** Sorts the edits, and leaves out those within text that another replaces. */
function withoutOverlaps(edits: Edit[]): Edit[] {
  const kept: Edit[] = [];
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start >= (kept.at(-1)?.end ?? 0)) kept.push(edit);
  }
  return kept;
}

function originalPosition(position: number, edits: readonly Edit[]): number {
  let growth = 0;
  for (const { start, end, text, origin = start } of edits) {
    if (position < start + growth) break;
    if (position < start + growth + text.length) return origin;
    growth += text.length - (end - start);
  }
  return position - growth;
}

/** From `InvalidStringEscape('q')` to "invalid string escape 'q'". */
function lexicalReason(variant: string): string {
  const [, name, detail = ""] = /^(\w*)(?:\((.*)\))?/.exec(variant) as RegExpExecArray;
  return `${name.replace(/\B[A-Z]/g, " $&").toLowerCase()} ${detail}`.trim();
}

function syntaxReason(quoted: string, source: string, position: number): string {
  const reason = quoted.slice(1, -1).replace(/\\(["'\\])/g, "$1");
  if (!/^(unknown operator|unexpected token|expected)/.test(reason) || source[position] === '"') return reason;
  const token = source.slice(position, Math.min(endOfToken(source, position), position + 60));
  return token === "" ? reason : (proposalOfKeyword(token) ?? `${reason} (found \`${token}\`)`);
}
