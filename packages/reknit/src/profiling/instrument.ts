import { instrument } from "@reknit/driver";
import { inFile } from "../failure.js";
import { binaryOf } from "../files/binary-of.js";
import { checkOutputs } from "../files/check-outputs.js";
import { readInput } from "../files/read-input.js";
import { writeOutputs } from "../files/write-output.js";

export async function writeInstrumented(path: string, output: string): Promise<void> {
  checkOutputs([path], [{ path: output, kind: "a binary module" }]);
  const original = binaryOf(await readInput(path));
  const { bytes, warnings } = inFile(path, () => instrument(original.bytes));
  writeOutputs([{ path: output, content: bytes }]);
  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
}
