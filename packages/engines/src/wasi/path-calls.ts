import { type CallName, type Calls, errno, fail, type GuestMemory, rights } from "./abi.js";
import { type DescriptorTable, fileDescriptor } from "./descriptors.js";
import { type Entry, type Folder, identityOf, type OpenFile, type OpenMode } from "./files/entries.js";
import { checkPath, type Place, resolve } from "./files/resolve.js";
import { setTimes, writeStatus } from "./status.js";
import type { System } from "./system.js";

const openFlags = { create: 1, folder: 2, exclusive: 4, truncate: 8 };

/** The calls that take a path, from a folder that is open. */
export function pathCalls(open: DescriptorTable, system: System): Calls<Extract<CallName, `path_${string}`>> {
  const toEdit = (memory: GuestMemory, fd: number, path: number, length: number): Place =>
    resolve(open.folder(fd), memory.text(path, length), "edit");
  const toRead = (memory: GuestMemory, fd: number, flags: number, path: number, length: number): Place =>
    resolve(open.folder(fd), memory.text(path, length), flags & 1 ? "follow" : "look up");
  return {
    path_open(memory, fd, lookup, path, length, how, wanted, _inherited, flags, result): void {
      memory.check(result, 4);
      const isNew = (how & openFlags.create) !== 0 && (how & openFlags.exclusive) !== 0;
      const place = isNew ? toEdit(memory, fd, path, length) : toRead(memory, fd, lookup, path, length);
      if (isNew && place.entry) fail(errno.exist);
      const access = { read: (wanted & rights.read) !== 0n, write: (wanted & rights.write) !== 0n };
      const descriptor =
        place.entry?.kind === "folder"
          ? { folder: openFolder(place.entry, how, access) }
          : fileDescriptor(openFile(place, how, access), access, flags);
      memory.writeU32(result, open.add(descriptor));
    },
    path_filestat_get: (memory, fd, flags, path, length, result) =>
      writeStatus(memory, result, existing(toRead(memory, fd, flags, path, length)).status()),
    path_filestat_set_times: (memory, fd, flags, path, length, accessed, modified, which) =>
      setTimes(existing(toRead(memory, fd, flags, path, length)), system, [accessed, modified], which),
    path_readlink(memory, fd, path, length, buffer, capacity, result): void {
      const entry = existing(toRead(memory, fd, 0, path, length));
      const target = Buffer.from(entry.kind === "link" ? entry.target() : fail(errno.inval)).subarray(0, capacity);
      memory.write(buffer, target);
      memory.writeU32(result, target.length);
    },
    path_create_directory(memory, fd, path, length): void {
      const { folder, name, entry } = toEdit(memory, fd, path, length);
      folder.addFolder(entry || name === undefined ? fail(errno.exist) : name);
    },
    path_symlink(memory, target, targetLength, fd, path, length): void {
      const place = toEdit(memory, fd, path, length);
      place.folder.addLink(vacant(place), checkPath(memory.text(target, targetLength)));
    },
    path_link(memory, fd, flags, path, length, newFd, newPath, newLength): void {
      const entry = existing(toRead(memory, fd, flags, path, length));
      const place = toEdit(memory, newFd, newPath, newLength);
      // Asked to link a symbolic link, some systems link what it points to.
      place.folder.addHardLink(vacant(place), entry.kind === "file" ? entry : fail(errno.perm));
    },
    path_unlink_file(memory, fd, path, length): void {
      const place = toEdit(memory, fd, path, length);
      place.folder.remove(existing(place).kind === "folder" ? fail(errno.isdir) : named(place));
    },
    path_remove_directory(memory, fd, path, length): void {
      const place = toEdit(memory, fd, path, length);
      const name = named(place);
      checkEmptyFolder(existing(place));
      place.folder.remove(name);
    },
    path_rename(memory, fd, path, length, newFd, newPath, newLength): void {
      const [from, to] = [toEdit(memory, fd, path, length), toEdit(memory, newFd, newPath, newLength)];
      const [moved, name, newName] = [existing(from), named(from), named(to)];
      if (to.entry && identityOf(to.entry) === identityOf(moved)) return;
      if (moved.kind === "folder") {
        if (to.entry) checkEmptyFolder(to.entry);
      } else if (to.entry?.kind === "folder") fail(errno.isdir);
      else if (to.needsFolder) fail(errno.notdir);
      from.folder.move(name, to.folder, newName);
    },
  };
}

const existing = ({ entry }: Place): Entry => entry ?? fail(errno.noent);

const named = ({ name }: Place): string => name ?? fail(errno.inval);

/** The name for something new that is not a folder. */
function vacant(place: Place): string {
  if (place.entry) fail(errno.exist);
  return place.needsFolder ? fail(errno.noent) : named(place);
}

function checkEmptyFolder(entry: Entry): void {
  if (entry.kind !== "folder") fail(errno.notdir);
  else if (entry.names().length > 0) fail(errno.notempty);
}

/** A program that knows it to be a folder may ask for every right. */
function openFolder(folder: Folder, how: number, { write }: OpenMode): Folder {
  const edits = how & (openFlags.create | openFlags.truncate) || (write && !(how & openFlags.folder));
  return edits ? fail(errno.isdir) : folder;
}

function openFile(place: Place, how: number, access: OpenMode): OpenFile {
  const { entry, folder, needsFolder } = place;
  if (entry === undefined) {
    if (!(how & openFlags.create)) fail(errno.noent);
    return needsFolder || how & openFlags.folder ? fail(errno.isdir) : folder.addFile(named(place), access);
  }
  if (how & openFlags.folder) fail(errno.notdir);
  if (entry.kind !== "file") return fail(errno.loop);
  const truncates = (how & openFlags.truncate) !== 0 && entry.status().size > 0n;
  const file = entry.open({ read: access.read, write: access.write || truncates });
  if (truncates) file.resize(0);
  return file;
}
