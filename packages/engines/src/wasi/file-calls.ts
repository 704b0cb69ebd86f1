import { type CallName, type Calls, Errno, errno } from "./abi.js";
import type { Descriptor } from "./descriptors.js";

const rights = { read: 1n << 1n, write: 1n << 6n, poll: 1n << 27n };
const characterDevice = 2n;

/** The calls that take a file descriptor. Only streams are ever open, so most can only say why they fail. */
export function fileCalls(
  open: Map<number, Descriptor>,
  onWrite: () => void,
): Calls<Extract<CallName, `${"fd" | "path" | "sock"}_${string}`>> {
  const fail = (code: number): never => {
    throw new Errno(code);
  };
  const find = (fd: number): Descriptor => open.get(fd) ?? fail(errno.badf);
  const fileType = (fd: number): bigint => (find(fd).isTerminal ? characterDevice : 0n);
  const refuse =
    (code: number) =>
    (_: unknown, fd: number): never =>
      fail(open.has(fd) ? code : errno.badf);
  const [notSeekable, notFolder, notSocket, notFile] = [errno.spipe, errno.notdir, errno.notsock, errno.inval].map(
    refuse,
  );
  return {
    fd_read(memory, fd, buffers, count, result): void {
      const read = find(fd).read ?? fail(errno.badf);
      let total = 0;
      for (const { address, length } of memory.buffers(buffers, count)) {
        const bytes = read(length);
        memory.write(address, bytes);
        total += bytes.length;
      }
      memory.writeU32(result, total);
    },
    fd_write(memory, fd, buffers, count, result): void {
      const write = find(fd).write ?? fail(errno.badf);
      const parts = memory.buffers(buffers, count);
      if (parts.reduce((sum, { length }) => sum + length, 0) >= 2 ** 32) fail(errno.inval);
      const bytes = Buffer.concat(parts.map(({ address, length }) => memory.read(address, length)));
      write(bytes);
      onWrite();
      memory.writeU32(result, bytes.length);
    },
    fd_close(_, fd): void {
      if (!open.delete(fd)) fail(errno.badf);
    },
    fd_renumber(_, from, to): void {
      const [moved] = [find(from), find(to)];
      open.delete(from);
      open.set(to, moved);
    },
    fd_fdstat_get: (memory, fd, result) =>
      memory.writeU64(result, fileType(fd), (find(fd).read ? rights.read : rights.write) | rights.poll, 0n),
    fd_filestat_get: (memory, fd, result) => memory.writeU64(result, 0n, 0n, fileType(fd), 1n, 0n, 0n, 0n, 0n),
    // A stream never blocks and always appends, so no flag changes it.
    fd_fdstat_set_flags: (_, fd) => void find(fd),
    fd_fdstat_set_rights: refuse(errno.notsup),
    // `badf` is how a program learns that there are no more preopened folders.
    fd_prestat_get: refuse(errno.badf),
    fd_prestat_dir_name: refuse(errno.badf),
    fd_advise: notSeekable,
    fd_allocate: notSeekable,
    fd_pread: notSeekable,
    fd_pwrite: notSeekable,
    fd_seek: notSeekable,
    fd_tell: notSeekable,
    fd_datasync: notFile,
    fd_sync: notFile,
    fd_filestat_set_size: notFile,
    fd_filestat_set_times: notFile,
    fd_readdir: notFolder,
    path_create_directory: notFolder,
    path_filestat_get: notFolder,
    path_filestat_set_times: notFolder,
    path_link: notFolder,
    path_open: notFolder,
    path_readlink: notFolder,
    path_remove_directory: notFolder,
    path_rename: notFolder,
    path_symlink: (memory, _target, _length, fd) => notFolder(memory, fd),
    path_unlink_file: notFolder,
    sock_accept: notSocket,
    sock_recv: notSocket,
    sock_send: notSocket,
    sock_shutdown: notSocket,
  };
}
