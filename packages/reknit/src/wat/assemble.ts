import { InputError, printable } from "@reknit/ir-core";
import { findCoreModules, ModuleError, readModule } from "@reknit/source-wasm";
import { addCodeMetadata, mayHaveCodeMetadata } from "./code-metadata.js";
import { unfoldTries } from "./folded-try.js";
import { locate } from "./locate.js";
import { fieldsOf, lineFinder, parseNodes, TextError } from "./syntax.js";
import { type Edit, encode } from "./wasm-tools.js";

/** Turns WebAssembly text into a valid binary, or throws `InputError` with the line and column at fault. */
export async function assemble(source: string): Promise<Uint8Array> {
  try {
    const { bytes, edits } = await encodeAnyForm(source);
    await validate(source, bytes);
    if (!mayHaveCodeMetadata(source)) return bytes;
    if (findCoreModules(bytes) !== undefined) {
      throw new InputError("in a component, the only code metadata that can be assembled is branch hints");
    }
    return await encode(source, [...edits, ...(await addCodeMetadata(source, parseNodes(source), edits))]);
  } catch (error) {
    if (!(error instanceof TextError)) throw error;
    throw new InputError(printable(error.message), lineFinder(source)(error.position));
  }
}

/** Most text needs no edits, and is then never parsed here. */
async function encodeAnyForm(source: string): Promise<{ bytes: Uint8Array; edits: readonly Edit[] }> {
  try {
    return { bytes: await encode(source), edits: [] };
  } catch (error) {
    if (!(error instanceof TextError)) throw error;
    // Elsewhere the assembler's complaint is the better one: it sees where a parenthesis is missing.
    const mayBeTry = /^(do|catch|catch_all|delegate)\b/.test(source.slice(error.position, error.position + 10));
    if (!mayBeTry && error.position < source.length) throw error;
    const edits = unfoldTries(parseNodes(source));
    return { bytes: await encode(source, edits), edits };
  }
}

async function validate(source: string, bytes: Uint8Array): Promise<void> {
  try {
    const cores = findCoreModules(bytes);
    if (cores === undefined) readModule(bytes);
    for (const core of cores ?? []) core.read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const nodes = parseNodes(source);
    const position = error instanceof ModuleError ? await locate(source, fieldsOf(nodes), error) : undefined;
    throw new TextError(error.reason, position ?? nodes[0]?.start ?? 0);
  }
}
