import {
  type BigIntStats,
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { exitIfOrphaned } from "../supervise.js";
import { destinationOf } from "./destination.js";
import { holdingSignals } from "./hold-signals.js";
import { writeAll } from "./standard-output.js";
import { writing } from "./system-error.js";

export interface Output {
  /** `-` is standard output. */
  readonly path: string;
  readonly content: Uint8Array | string;
}

interface FileOutput extends Output {
  /** The file that `path` leads to, and what is there now. */
  readonly target: string;
  readonly existing: BigIntStats | undefined;
  /** A new name in the target's folder. */
  readonly draft: string;
}

/**
 * Writes each file whole or not at all, and replaces none of them until all are ready. `checkOutputs` should have seen
 * the paths before the work began.
 */
export function writeOutputs(outputs: readonly Output[]): void {
  exitIfOrphaned();
  const files: FileOutput[] = [];
  // Streams come first: they cannot be taken back, and Ctrl-C must still work while one waits for its reader.
  for (const { path, content } of outputs) {
    writing(path, () => {
      const destination = destinationOf(path);
      if (destination.kind === "descriptor") writeAll(destination.descriptor, content);
      else if (destination.kind === "device") writeFileSync(path, content);
      else {
        const { path: target, stats: existing } = destination;
        const draft = join(dirname(target), `.reknit-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
        files.push({ path, content, target, existing, draft });
      }
    });
  }
  holdingSignals(() => {
    try {
      const commits = files.map((file) => writing(file.path, () => prepare(file)));
      for (const [index, commit] of commits.entries()) writing(files[index].path, commit);
    } finally {
      for (const { draft } of files) rmSync(draft, { force: true });
    }
  });
}

/** Makes a folder for outputs, with those above it. */
export function makeFolder(path: string): void {
  writing(path, () => mkdirSync(path, { recursive: true }));
}

/** Makes a folder for what `work` writes. If that fails, the folders that were made go again. */
export async function intoFolder(path: string, work: () => void | Promise<void>): Promise<void> {
  const missing: string[] = [];
  for (let folder = resolve(path); !existsSync(folder); folder = dirname(folder)) missing.push(folder);
  makeFolder(path);
  try {
    await work();
  } catch (error) {
    // Another program may have put something there meanwhile.
    for (const folder of missing) if (readdirSync(folder).length === 0) rmdirSync(folder);
    throw error;
  }
}

/** Writes the draft, and returns the step that puts it in place. */
function prepare({ content, target, existing, draft }: FileOutput): () => void {
  writeFileSync(draft, content, { mode: existing === undefined ? 0o666 : 0o600, flag: "wx" });
  if (existing === undefined || copyOwnerAndMode(existing, draft)) return () => renameSync(draft, target);
  // Only writing over the file keeps an owner that we cannot give it. The draft has shown that there is room.
  return () => {
    rmSync(draft);
    writeFileSync(target, content);
  };
}

/** Says whether the system allowed it. */
function copyOwnerAndMode({ uid, gid, mode }: BigIntStats, path: string): boolean {
  const own = statSync(path, { bigint: true });
  try {
    if (own.uid !== uid || own.gid !== gid) chownSync(path, Number(uid), Number(gid));
    if (own.mode !== mode) chmodSync(path, Number(mode) & 0o7777);
    return true;
  } catch {
    return false;
  }
}
