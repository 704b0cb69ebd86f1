// Browsers and Node both have these, but the language's own type library does not declare them.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new (
  encoding: "utf-8",
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const spellings = Array.from({ length: 256 }, (_, byte) => {
  const char = String.fromCharCode(byte);
  if (char === '"' || char === "\\") return `\\${char}`;
  return byte >= 0x20 && byte < 0x7f ? char : `\\${byte.toString(16).padStart(2, "0")}`;
});

const BACKSLASH = 0x5c;
const shortEscapes: Record<string, number | undefined> = { n: 0x0a, t: 0x09, '"': 0x22, "\\": BACKSLASH };

/** A string literal in printable ASCII. */
export function quote(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? encoder.encode(content) : content;
  return `"${Array.from(bytes, (byte) => spellings[byte]).join("")}"`;
}

/** The bytes of a string literal, quotes included; undefined if it has an unknown escape. */
export function unquote(literal: string): Uint8Array | undefined {
  const bytes = encoder.encode(literal.slice(1, -1));
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    let byte: number | undefined = bytes[at];
    if (byte === BACKSLASH) {
      const digits = String.fromCharCode(bytes[at + 1], bytes[at + 2]);
      const isHex = /^[0-9a-f]{2}$/i.test(digits);
      byte = isHex ? Number.parseInt(digits, 16) : shortEscapes[digits[0]];
      if (byte === undefined) return undefined;
      at += isHex ? 2 : 1;
    }
    bytes[length++] = byte;
  }
  return bytes.slice(0, length);
}

export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}
