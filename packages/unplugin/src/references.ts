import MagicString from "magic-string";
import { stripLiteral } from "strip-literal";

/** How the glue from wasm-bindgen, Emscripten and AssemblyScript finds its module. It captures the path and the query. */
const REFERENCE = /\bnew\s+URL\s*\(\s*(["'`])([^"'`\n?]+\.wasm)(\?[^"'`\n]*)?\1\s*,\s*import\.meta\.url\s*,?\s*\)/g;

/** Replaces each `new URL("….wasm", import.meta.url)` for which `replace` gives other code. */
export async function rewriteReferences(
  code: string,
  replace: (path: string, query: string) => Promise<string | undefined>,
): Promise<{ code: string; map: string } | undefined> {
  const matches = code.includes(".wasm") ? [...code.matchAll(REFERENCE)] : [];
  if (matches.length === 0) return undefined;
  const [edited, blanked] = [new MagicString(code), stripLiteral(code)];
  for (const { 0: text, 2: path, 3: query = "", index } of matches) {
    const isCode = blanked.startsWith("new", index);
    const replacement = isCode ? await replace(path, query) : undefined;
    if (replacement !== undefined) edited.update(index, index + text.length, replacement);
  }
  if (!edited.hasChanged()) return undefined;
  return { code: edited.toString(), map: edited.generateMap({ hires: "boundary" }).toString() };
}
