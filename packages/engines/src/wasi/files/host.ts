// Entries that stand for the real files.
import fs, { type BigIntStats, constants } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { EngineError } from "../../errors.js";
import { errno, fail, fileType, systemCall } from "../abi.js";
import type { Entry, File, Folder, Link, OpenFile, OpenMode, Status } from "./entries.js";

export function hostFolder(path: string): Folder {
  let cause = "it is not a folder";
  try {
    const real = fs.realpathSync.native(path);
    const stats = fs.lstatSync(real, { bigint: true });
    if (stats.isDirectory()) return new HostFolder(real, stats.ino);
  } catch (error) {
    cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? "it is not a path";
  }
  throw new EngineError("use", `cannot open the folder ${path}: ${cause}`);
}

function typeOf(stats: BigIntStats): number {
  if (stats.isFile()) return fileType.regular;
  if (stats.isDirectory()) return fileType.folder;
  if (stats.isSymbolicLink()) return fileType.link;
  if (stats.isCharacterDevice()) return fileType.characterDevice;
  return stats.isBlockDevice() ? fileType.blockDevice : fileType.unknown;
}

function statusOf(stats: BigIntStats): Status {
  const { dev: device, ino: inode, nlink: links, size, atimeNs: accessed, mtimeNs: modified, ctimeNs: changed } = stats;
  return { type: typeOf(stats), device, inode, links, size, accessed, modified, changed };
}

/** Node takes seconds and cuts them to microseconds, so aim at the middle of one. */
const seconds = (nanoseconds: bigint): number => (Number(nanoseconds / 1000n) + 0.5) / 1e6;

class HostEntry {
  /** Absolute, with no link before its last part. */
  constructor(readonly path: string) {}

  status(): Status {
    return statusOf(systemCall(() => fs.lstatSync(this.path, { bigint: true })));
  }

  setTimes(accessed: bigint, modified: bigint): void {
    systemCall(() => fs.lutimesSync(this.path, seconds(accessed), seconds(modified)));
  }
}

class HostLink extends HostEntry implements Link {
  readonly kind = "link";

  target(): string {
    return systemCall(() => fs.readlinkSync(this.path));
  }
}

class HostFile extends HostEntry implements File {
  readonly kind = "file";

  open({ read, write }: OpenMode, more = 0): OpenFile {
    const mode = write ? (read ? constants.O_RDWR : constants.O_WRONLY) : constants.O_RDONLY;
    const fd = systemCall(() => fs.openSync(this.path, mode | constants.O_NOFOLLOW | more));
    const status = (): Status => statusOf(systemCall(() => fs.fstatSync(fd, { bigint: true })));
    const hasPositions = status().type === fileType.regular;
    return {
      status,
      setTimes: (accessed, modified) => systemCall(() => fs.futimesSync(fd, seconds(accessed), seconds(modified))),
      read(position, length): Uint8Array {
        const bytes = Buffer.allocUnsafe(Math.min(length, 2 ** 30));
        const count = systemCall(() => fs.readSync(fd, bytes, 0, bytes.length, hasPositions ? position : null));
        return bytes.subarray(0, count);
      },
      write(position, bytes): void {
        for (let at = 0; at < bytes.length; ) {
          const length = Math.min(bytes.length - at, 2 ** 30);
          at += systemCall(() => fs.writeSync(fd, bytes, at, length, hasPositions ? position + at : null));
        }
      },
      resize: (size) => systemCall(() => fs.ftruncateSync(fd, size)),
      sync: () => systemCall(() => fs.fsyncSync(fd)),
      close: () => fs.closeSync(fd),
    };
  }
}

/** Windows reads separators, drives, streams and devices into these. */
const WINDOWS_SPECIAL = /[\\:]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

class HostFolder extends HostEntry implements Folder {
  readonly kind = "folder";

  constructor(
    path: string,
    private readonly inode: bigint,
  ) {
    super(path);
  }

  /** Node has no `openat`, and the program may have put a link in the place of this folder or of one above it. */
  check(): void {
    const real = systemCall(() => fs.realpathSync.native(this.path));
    const { type, inode } = this.status();
    // A system that ignores case gives the path in its own spelling.
    const isInPlace = real.toLowerCase() === this.path.toLowerCase();
    if (!isInPlace || type !== fileType.folder || inode !== this.inode) fail(errno.noent);
  }

  names(): string[] {
    return systemCall(() => fs.readdirSync(this.path)).sort();
  }

  find(name: string): Entry | undefined {
    const path = this.#pathOf(name);
    const stats = systemCall(() => fs.lstatSync(path, { bigint: true, throwIfNoEntry: false }));
    if (stats === undefined) return undefined;
    if (stats.isDirectory()) return new HostFolder(path, stats.ino);
    return stats.isSymbolicLink() ? new HostLink(path) : new HostFile(path);
  }

  addFile(name: string, access: OpenMode): OpenFile {
    return new HostFile(this.#pathOf(name)).open(access, constants.O_CREAT | constants.O_EXCL);
  }

  addFolder(name: string): void {
    systemCall(() => fs.mkdirSync(this.#pathOf(name)));
  }

  addLink(name: string, target: string): void {
    systemCall(() => fs.symlinkSync(target, this.#pathOf(name)));
  }

  addHardLink(name: string, file: File): void {
    systemCall(() => fs.linkSync((file as HostFile).path, this.#pathOf(name)));
  }

  remove(name: string): void {
    const remove = this.find(name)?.kind === "folder" ? fs.rmdirSync : fs.unlinkSync;
    systemCall(() => remove(this.#pathOf(name)));
  }

  move(name: string, to: Folder, newName: string): void {
    systemCall(() => fs.renameSync(this.#pathOf(name), (to as HostFolder).#pathOf(newName)));
  }

  #pathOf(name: string): string {
    return process.platform === "win32" && WINDOWS_SPECIAL.test(name) ? fail(errno.notcapable) : join(this.path, name);
  }
}
