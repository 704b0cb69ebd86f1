import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, parseModule } from "@reknit/ir-core";
import writeFileAtomic from "write-file-atomic";
import { type CaseFile, parseCaseFile } from "../case/format.js";

export interface LoadedCase extends CaseFile {
  readonly path: string;
}

/** Reads a case file, or each one in a folder. Throws `InputError` with the file's name. */
export function readCaseFiles(path: string): LoadedCase[] {
  if (!existsSync(path)) throw new InputError(`cannot read ${path}: no such file or folder`);
  if (statSync(path).isDirectory()) {
    const names = readdirSync(path).filter((name) => name.endsWith(".rir"));
    return names.sort().flatMap((name) => readCaseFiles(join(path, name)));
  }
  try {
    const file = parseCaseFile(readFileSync(path, "utf8"));
    if (file === undefined) throw new InputError('this is not a case file: it has no ";! case" line');
    parseModule(file.case.rir);
    return [{ ...file, path }];
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
}

/** Writes a file whole or not at all, with the folders above it. */
export function writeWhole(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text, { fsync: false });
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
}

/** The same for the same key in every shard, so that their folders merge by copying. */
export function fileNameFor(label: string, key: string): string {
  return `${label.replace(/[^\w]+/g, "-")}-${createHash("sha256").update(key).digest("hex").slice(0, 8)}.rir`;
}
