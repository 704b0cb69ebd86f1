import { mergeProfiles, type Profile, parseProfile } from "@reknit/driver";
import { inFile } from "../failure.js";
import { checkOutputs } from "../files/check-outputs.js";
import { decodeText, readBytes } from "../files/read-input.js";
import { writeOutputs } from "../files/write-output.js";

/** The sum of the profiles in these files. */
export async function readProfiles(paths: readonly string[]): Promise<Profile> {
  const profiles: Profile[] = [];
  for (const path of paths) {
    const text = decodeText(path, await readBytes(path));
    profiles.push(inFile(path, () => parseProfile(text)));
  }
  return mergeProfiles(profiles);
}

export async function mergeProfileFiles(paths: readonly string[], output: string): Promise<void> {
  checkOutputs(paths, [{ path: output, kind: "a sum of profiles" }]);
  writeProfile(output, await readProfiles(paths));
}

/** Each function gets a line, which keeps the file small and its diffs readable. */
export function writeProfile(path: string, { functions, ...header }: Profile): void {
  const lines = functions.map((entry) => JSON.stringify(entry)).join(",\n");
  writeOutputs([{ path, content: `${JSON.stringify(header).slice(0, -1)},"functions":[\n${lines}\n]}\n` }]);
}
