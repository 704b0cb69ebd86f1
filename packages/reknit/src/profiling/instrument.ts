import { instrument, optimize } from "@reknit/driver";
import { Failure, inFile } from "../failure.js";
import { moduleOf, readInput } from "../files/read-input.js";
import { writeOutputs } from "../files/write-output.js";

export async function readInstrumented(path: string): Promise<Uint8Array> {
  const input = await readInput(path);
  const { bytes, warnings } = inFile(path, () =>
    instrument(input.format === "wasm" ? input.bytes : optimize(moduleOf(input), { passes: [] }).bytes),
  );
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
  return bytes;
}

export async function writeInstrumented(path: string, output: string): Promise<void> {
  if (output === "-" && process.stdout.isTTY) {
    throw new Failure(2, "refusing to write a binary to a terminal; redirect it, or give -o a file");
  }
  writeOutputs([{ path: output, content: await readInstrumented(path) }]);
}
