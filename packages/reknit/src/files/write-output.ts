import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Failure } from "../failure.js";
import { fileFailure } from "./system-error.js";

export interface Output {
  /** `-` is standard output. */
  readonly path: string;
  readonly content: Uint8Array | string;
}

/** Call it before the work that makes a binary for `path`. */
export function refuseTerminal(path: string): void {
  if (path === "-" && process.stdout.isTTY) {
    throw new Failure(2, "refusing to write a binary to a terminal; redirect it, or give -o a file");
  }
}

/** Writes each file whole or not at all, and replaces none of them until all are ready. */
export function writeOutputs(outputs: readonly Output[]): void {
  const drafts = new Map<string, string>();
  try {
    const commits = outputs.map((output) => ({ ...output, commit: attempt(output, () => prepare(output, drafts)) }));
    for (const output of commits) attempt(output, output.commit);
  } finally {
    for (const draft of drafts.values()) rmSync(draft, { force: true });
  }
}

/** Writes a draft beside the file, and returns the step that puts it in place. `drafts` are by destination. */
function prepare({ path, content }: Output, drafts: Map<string, string>): () => void {
  if (path === "-") return () => process.stdout.write(content);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
  // A device or a pipe cannot be replaced, only written to.
  if (existing !== undefined && !existing.isFile()) return () => writeFileSync(path, content);
  const destination = existing === undefined ? resolve(path) : realpathSync(path);
  if (drafts.has(destination)) throw new Error("two outputs name this file");
  const draft = join(dirname(destination), `.reknit-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  drafts.set(destination, draft);
  writeFileSync(draft, content, { mode: existing?.mode, flag: "wx" });
  return () => renameSync(draft, destination);
}

function attempt<T>({ path }: Output, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileFailure("write", path, error);
  }
}
