import { InputError, printable } from "@reknit/ir-core";
import { readModule } from "@reknit/source-wasm";
import loadWabt from "wabt";
import { inFile, messageOf } from "../failure.js";

type Wabt = Awaited<ReturnType<typeof loadWabt>>;
type WatModule = ReturnType<Wabt["parseWat"]>;

const features = {
  exceptions: true,
  threads: true,
  tail_call: true,
  memory64: true,
  multi_memory: true,
  extended_const: true,
  relaxed_simd: true,
  annotations: true,
  code_metadata: true,
};

/** Turns WebAssembly text into a valid binary. */
export async function assemble(path: string, text: string): Promise<Uint8Array> {
  const wabt = await loadWabt();
  return inFile(path, () => {
    const module = located(() => parse(wabt, new TextEncoder().encode(text)));
    try {
      const { buffer } = located(() => module.toBinary({ write_debug_names: true }));
      try {
        readModule(buffer);
      } catch (error) {
        // Our verdict stands, but wabt can name the line.
        located(() => module.validate());
        throw error;
      }
      return buffer;
    } finally {
      module.destroy();
    }
  });
}

/** Typed references are tried second, since allowing them changes how wabt encodes plain modules. */
function parse(wabt: Wabt, source: Uint8Array): WatModule {
  try {
    return wabt.parseWat("input", source, features);
  } catch {
    return wabt.parseWat("input", source, { ...features, function_references: true, gc: true });
  }
}

function located<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    const [, line, column, reason] = /^input:(\d+):(\d+): error: (.*)/m.exec(messageOf(error)) ?? [];
    if (reason === undefined) throw new InputError(printable(messageOf(error)));
    throw new InputError(printable(reason.replace(/\.$/, "")), { line: Number(line), column: Number(column) });
  }
}
