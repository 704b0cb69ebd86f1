// Compares what two programs have made of their copies of the same folders.
import { posix } from "node:path";
import { quote } from "../values.js";
import { Errno } from "../wasi/abi.js";
import type { CopiedEntry } from "../wasi/files/copy.js";
import type { File, OpenFile } from "../wasi/files/entries.js";
import { contrast, type Difference, memoryChunk, outputDifference } from "./differences.js";

type Pair = readonly [path: string, first: CopiedEntry | undefined, second: CopiedEntry | undefined];

/** Names, kinds, contents and the targets of links are compared, and times are not. */
export function filesDifference(
  first: ReadonlyMap<string, CopiedEntry>,
  second: ReadonlyMap<string, CopiedEntry>,
): Difference | undefined {
  const pending = [...first].map(([name, folder]): Pair => [name, folder, second.get(name)]);
  for (const [path, a, b] of pending) {
    if (a?.origin === b?.origin && !a?.mayDiffer && !b?.mayDiffer) continue;
    try {
      const message = entryDifference(path, a, b, pending);
      if (message !== undefined) return { aspect: "files", message };
    } catch (error) {
      if (!(error instanceof Errno)) throw error;
      return { aspect: "files", message: `${quote(path)} comes from two different files, and cannot be read` };
    }
  }
  return undefined;
}

/** Adds to `pending` what two folders hold. */
function entryDifference(path: string, a: Pair[1], b: Pair[2], pending: Pair[]): string | undefined {
  if (describe(a) !== describe(b)) return `${quote(path)} is ${contrast(describe(a), describe(b))}`;
  if (a?.kind === "file" && b?.kind === "file") return contentDifference(`the file ${quote(path)}`, [a, b]);
  if (a?.kind === "folder" && b?.kind === "folder") {
    const names = [a, b].flatMap((folder) => (a.origin === b.origin ? [...folder.usedNames()] : folder.names()));
    for (const name of new Set(names.sort())) pending.push([posix.join(path, name), a.find(name), b.find(name)]);
  }
  return undefined;
}

function describe(entry: CopiedEntry | undefined): string {
  if (entry === undefined) return "missing";
  return entry.kind === "link" ? `a link to ${quote(entry.target())}` : `a ${entry.kind}`;
}

function contentDifference(subject: string, files: readonly File[]): string | undefined {
  const handles: OpenFile[] = [];
  try {
    for (const file of files) handles.push(file.open({ read: true, write: false }));
    for (let end = memoryChunk; ; end += memoryChunk) {
      const [left, right] = handles.map((handle) => handle.read(end - memoryChunk, memoryChunk));
      if (Buffer.compare(left, right) !== 0) {
        const starts = handles.map((handle) => handle.read(0, end));
        return outputDifference(subject, starts)?.message;
      }
      if (left.length < memoryChunk) return undefined;
    }
  } finally {
    for (const handle of handles) handle.close();
  }
}
