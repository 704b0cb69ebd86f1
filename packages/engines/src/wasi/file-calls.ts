import { type CallName, type Calls, errno, fail, fileType, type GuestMemory, rights } from "./abi.js";
import type { Descriptor, DescriptorTable } from "./descriptors.js";
import type { Folder, Inode } from "./files/entries.js";
import { setTimes, writeStatus } from "./status.js";
import type { System } from "./system.js";

type FileState = NonNullable<Descriptor["file"]>;

/** The calls that take a file descriptor and no path. */
export function fileCalls(
  open: DescriptorTable,
  system: System,
  onWrite: () => void,
): Calls<Extract<CallName, `${"fd" | "sock"}_${string}`>> {
  const seekable = (fd: number): FileState => open.find(fd).file ?? fail(errno.spipe);
  const writable = (fd: number): FileState["handle"] => (open.find(fd).write ? seekable(fd).handle : fail(errno.badf));
  const inodeOf = (fd: number): Inode | undefined =>
    open.find(fd).folder ? open.folder(fd) : open.find(fd).file?.handle;
  const preopenName = (fd: number): Buffer => Buffer.from(open.find(fd).preopenName ?? fail(errno.badf));
  const notSocket = (_: unknown, fd: number): void => void (open.find(fd) && fail(errno.notsock));
  const sync = (_: unknown, fd: number): void => {
    const { file, folder } = open.find(fd);
    if (!folder) (file ?? fail(errno.inval)).handle.sync();
  };
  const read = (memory: GuestMemory, fd: number, buffers: number, count: number, from?: number): number => {
    const next = open.find(fd).read ?? fail(open.find(fd).folder ? errno.isdir : errno.badf);
    let total = 0;
    for (const { address, length } of memory.buffers(buffers, count)) {
      const bytes = from === undefined ? next(length) : seekable(fd).handle.read(from + total, length);
      memory.write(address, bytes);
      total += bytes.length;
      if (bytes.length < length) break;
    }
    return total;
  };
  const write = (memory: GuestMemory, fd: number, buffers: number, count: number, from?: number): number => {
    const next = open.find(fd).write ?? fail(errno.badf);
    const parts = memory.buffers(buffers, count);
    if (parts.reduce((sum, { length }) => sum + length, 0) >= 2 ** 32) fail(errno.inval);
    const bytes = Buffer.concat(parts.map(({ address, length }) => memory.read(address, length)));
    if (from === undefined) next(bytes);
    else seekable(fd).handle.write(from, bytes);
    onWrite();
    return bytes.length;
  };
  return {
    fd_read: (memory, fd, buffers, count, result) => memory.writeU32(result, read(memory, fd, buffers, count)),
    fd_write: (memory, fd, buffers, count, result) => memory.writeU32(result, write(memory, fd, buffers, count)),
    fd_pread: (memory, fd, buffers, count, from, result) =>
      memory.writeU32(result, read(memory, fd, buffers, count, toPosition(from))),
    fd_pwrite: (memory, fd, buffers, count, from, result) =>
      memory.writeU32(result, write(memory, fd, buffers, count, toPosition(from))),
    fd_seek(memory, fd, distance, whence, result): void {
      const file = seekable(fd);
      const base =
        whence === 2 ? file.handle.status().size : ([0n, BigInt(file.position)][whence] ?? fail(errno.inval));
      file.position = toPosition(base + BigInt.asIntN(64, distance));
      memory.writeU64(result, BigInt(file.position));
    },
    fd_tell: (memory, fd, result) => memory.writeU64(result, BigInt(seekable(fd).position)),
    fd_close: (_, fd) => open.close(fd),
    fd_renumber: (_, from, to) => open.renumber(from, to),
    fd_fdstat_get(memory, fd, result): void {
      const descriptor = open.find(fd);
      const header = BigInt(typeOf(descriptor) | ((descriptor.file?.flags ?? 0) << 16));
      memory.writeU64(result, header, rightsOf(descriptor), descriptor.folder ? rights.all : 0n);
    },
    fd_fdstat_set_flags(_, fd, flags): void {
      // A stream never blocks and always appends, so no flag changes it.
      const { file } = open.find(fd);
      if (file) file.flags = flags & 0x1f;
    },
    fd_fdstat_set_rights: (_, fd) => void (open.find(fd) && fail(errno.notsup)),
    fd_filestat_get(memory, fd, result): void {
      const inode = inodeOf(fd);
      if (inode) writeStatus(memory, result, inode.status());
      else memory.writeU64(result, 0n, 0n, BigInt(typeOf(open.find(fd))), 1n, 0n, 0n, 0n, 0n);
    },
    fd_filestat_set_size: (_, fd, size) =>
      open.find(fd).file ? writable(fd).resize(toPosition(size)) : fail(errno.inval),
    fd_filestat_set_times: (_, fd, accessed, modified, which) =>
      setTimes(inodeOf(fd) ?? fail(errno.inval), system, [accessed, modified], which),
    fd_allocate(_, fd, from, length): void {
      if (seekable(fd).handle.status().size < from + length) writable(fd).resize(toPosition(from + length));
    },
    fd_advise: (_, fd) => void seekable(fd),
    fd_datasync: sync,
    fd_sync: sync,
    // `badf` is how a program learns that there are no more preopened folders.
    fd_prestat_get: (memory, fd, result) => memory.writeU32(result, 0, preopenName(fd).length),
    fd_prestat_dir_name: (memory, fd, address, capacity) =>
      capacity < preopenName(fd).length ? fail(errno.nametoolong) : memory.write(address, preopenName(fd)),
    fd_readdir(memory, fd, address, capacity, cookie, result): void {
      const descriptor = open.find(fd);
      // A cookie is a position in one listing, which holds while the program removes what it reads.
      if (cookie === 0n || descriptor.listing === undefined) descriptor.listing = list(open.folder(fd));
      let used = 0;
      for (let at = Number(cookie); at < descriptor.listing.length && used < capacity; at++) {
        const record = descriptor.listing[at].subarray(0, capacity - used);
        memory.write(address + used, record);
        used += record.length;
      }
      memory.writeU32(result, used);
    },
    sock_accept: notSocket,
    sock_recv: notSocket,
    sock_send: notSocket,
    sock_shutdown: notSocket,
  };
}

function toPosition(offset: bigint): number {
  return offset >= 0n && offset < 2n ** 52n ? Number(offset) : fail(errno.inval);
}

function typeOf({ file, folder, isTerminal }: Descriptor): number {
  if (folder) return fileType.folder;
  return file?.handle.status().type ?? (isTerminal ? fileType.characterDevice : fileType.unknown);
}

function rightsOf({ file, folder, read, write }: Descriptor): bigint {
  const others = file || folder ? rights.all & ~(rights.read | rights.write) : rights.poll;
  return others | (read ? rights.read : 0n) | (write ? rights.write : 0n);
}

/** A `dirent` and its name, for each entry. Nothing is told of the folder above. */
function list(folder: Folder): Buffer[] {
  const entries = folder.names().flatMap((name) => {
    const entry = folder.find(name);
    return entry ? [{ name, entry }] : [];
  });
  return [{ name: ".", entry: folder }, { name: "..", entry: folder }, ...entries].map(({ name, entry }, at) => {
    const [header, text, { inode, type }] = [Buffer.alloc(24), Buffer.from(name), entry.status()];
    header.writeBigUInt64LE(BigInt(at + 1), 0);
    header.writeBigUInt64LE(inode, 8);
    header.writeUInt32LE(text.length, 16);
    header[20] = type;
    return Buffer.concat([header, text]);
  });
}
