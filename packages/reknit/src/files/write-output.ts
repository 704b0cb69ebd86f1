import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileFailure } from "./system-error.js";

export interface Output {
  /** `-` is standard output. */
  readonly path: string;
  readonly content: Uint8Array | string;
}

/** Writes each file whole or not at all, and replaces none of them until all are ready. */
export function writeOutputs(outputs: readonly Output[]): void {
  const drafts: string[] = [];
  try {
    const commits = outputs.map((output) => ({ ...output, commit: attempt(output, () => prepare(output, drafts)) }));
    for (const output of commits) attempt(output, output.commit);
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}

/** Writes a draft beside the file, and returns the step that puts it in place. */
function prepare({ path, content }: Output, drafts: string[]): () => void {
  if (path === "-") return () => process.stdout.write(content);
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
  // A device or a pipe cannot be replaced, only written to.
  if (existing !== undefined && !existing.isFile()) return () => writeFileSync(path, content);
  const destination = existing === undefined ? path : realpathSync(path);
  const draft = join(dirname(destination), `.reknit-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  drafts.push(draft);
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
