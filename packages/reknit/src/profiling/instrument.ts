import { type InstrumentResult, instrument, optimize } from "@reknit/driver";
import { inFile } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { moduleOf, readInput } from "../files/read-input.js";
import { writeOutputs } from "../files/write-output.js";

export async function readInstrumented(path: string): Promise<InstrumentResult> {
  const input = await readInput(path);
  return inFile(path, () =>
    instrument(input.format === "wasm" ? input.bytes : optimize(moduleOf(input), { passes: [] }).bytes),
  );
}

export async function writeInstrumented(path: string, output: string): Promise<void> {
  checkOutputs([path], [{ path: output, kind: "a binary module" }]);
  const { bytes, warnings } = await readInstrumented(path);
  writeOutputs([{ path: output, content: bytes }]);
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
}
