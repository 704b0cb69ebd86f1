import { InputError, printable } from "@reknit/ir-core";
import type { Token } from "./syntax.js";

const keywords = new Set(["fn", "var", "goto", "if", "else", "try", "catch", "throw", "return"]);
const pattern = /\s+|#.*|(?<word>[A-Za-z_]\w*)|(?<number>\d+)|(?<symbol>[=!<>]=|[-+*/%<>=(){},;:])|(?<other>.)/gu;

/** Keywords count as symbols. The last token is always `end`. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  const lines = source.split("\n");
  for (const [index, line] of lines.entries()) {
    for (const match of line.matchAll(pattern)) {
      const { word, number, symbol, other } = match.groups ?? {};
      const token = { text: match[0], line: index + 1, column: match.index + 1 };
      if (other) throw new InputError(`unexpected "${printable(other)}"`, token);
      if (symbol || keywords.has(word)) tokens.push({ ...token, kind: "symbol" });
      else if (word || number) tokens.push({ ...token, kind: word ? "name" : "number" });
    }
  }
  tokens.push({ kind: "end", text: "", line: lines.length, column: lines[lines.length - 1].length + 1 });
  return tokens;
}
