// The one place where a program's path is followed. The system never gets to follow one, so no `..`, absolute path or
// link leads out of the folder that it starts from.
import { errno, fail } from "../abi.js";
import type { Entry, Folder } from "./entries.js";

const MAX_LINKS = 40;
const MAX_PATH_LENGTH = 4096;

export interface Place {
  readonly folder: Folder;
  /** Absent if the path ends in `.` or `..`, which no call can make, move or remove. */
  readonly name: string | undefined;
  readonly entry: Entry | undefined;
  /** Whether the path ends in a slash. */
  readonly needsFolder: boolean;
}

/**
 * `last` says what to do with a link at the path's end. One that is kept for a lookup is still followed before a slash;
 * one that is kept for an edit never is.
 */
export function resolve(start: Folder, path: string, last: "follow" | "look up" | "edit"): Place {
  const folders = [start];
  const pending = partsOf(path);
  let needsFolder = path.endsWith("/");
  for (let links = 0; pending.length > 0; ) {
    const [name, folder] = [pending.pop() as string, folders[folders.length - 1]];
    if (name === ".") continue;
    if (name === "..") {
      if (folders.length === 1) fail(errno.notcapable);
      folders.pop();
      continue;
    }
    const [entry, isLast] = [folder.find(name), pending.length === 0];
    if (entry?.kind === "link" && (!isLast || last === "follow" || (last === "look up" && needsFolder))) {
      if (++links > MAX_LINKS) fail(errno.loop);
      const target = entry.target();
      pending.push(...partsOf(target));
      needsFolder ||= isLast && target.endsWith("/");
    } else if (isLast) {
      if (needsFolder && entry !== undefined && entry.kind !== "folder") fail(errno.notdir);
      return { folder, name, entry, needsFolder };
    } else if (entry?.kind === "folder") folders.push(entry);
    else fail(entry === undefined ? errno.noent : errno.notdir);
  }
  const folder = folders[folders.length - 1];
  return { folder, name: undefined, entry: folder, needsFolder: true };
}

export function checkPath(path: string): string {
  if (path === "") fail(errno.noent);
  if (path.length > MAX_PATH_LENGTH) fail(errno.nametoolong);
  if (path.includes("\0")) fail(errno.inval);
  return path.startsWith("/") ? fail(errno.notcapable) : path;
}

/** The last comes first. */
function partsOf(path: string): string[] {
  return checkPath(path).split("/").filter(Boolean).reverse();
}
