// The numbers and signatures of WASI preview 1, and access to a program's memory.
import { isUtf8 } from "node:buffer";
import type { MemoryExport } from "../api.js";

export const wasiModule = "wasi_snapshot_preview1";

/** The error numbers that we give. Each name is the system's own, without its E. */
export const errno = {
  acces: 2,
  again: 6,
  badf: 8,
  busy: 10,
  dquot: 19,
  exist: 20,
  fault: 21,
  fbig: 22,
  ilseq: 25,
  inval: 28,
  io: 29,
  isdir: 31,
  loop: 32,
  mfile: 33,
  mlink: 34,
  nametoolong: 37,
  nfile: 41,
  noent: 44,
  nospc: 51,
  notdir: 54,
  notempty: 55,
  notsock: 57,
  notsup: 58,
  perm: 63,
  pipe: 64,
  rofs: 69,
  spipe: 70,
  xdev: 75,
  notcapable: 76,
} as const;

export const fileType = { unknown: 0, blockDevice: 1, characterDevice: 2, folder: 3, regular: 4, link: 7 } as const;

export const rights = { read: 1n << 1n, write: 1n << 6n, poll: 1n << 27n, all: (1n << 28n) - 1n } as const;

/** Ends a WASI call with an error number. */
export class Errno {
  constructor(readonly code: number) {}
}

export function fail(code: number): never {
  throw new Errno(code);
}

/** Runs `work`, and passes the system's error on to the program. */
export function systemCall<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code = "", syscall } = error as NodeJS.ErrnoException;
    throw syscall ? new Errno(errno[code.slice(1).toLowerCase() as keyof typeof errno] ?? errno.io) : error;
  }
}

/** The parameters of each function: `i` for an `i32`, and `I` for an `i64`. All but `proc_exit` return an error number. */
export const parameters = {
  args_get: "ii",
  args_sizes_get: "ii",
  clock_res_get: "ii",
  clock_time_get: "iIi",
  environ_get: "ii",
  environ_sizes_get: "ii",
  fd_advise: "iIIi",
  fd_allocate: "iII",
  fd_close: "i",
  fd_datasync: "i",
  fd_fdstat_get: "ii",
  fd_fdstat_set_flags: "ii",
  fd_fdstat_set_rights: "iII",
  fd_filestat_get: "ii",
  fd_filestat_set_size: "iI",
  fd_filestat_set_times: "iIIi",
  fd_pread: "iiiIi",
  fd_prestat_dir_name: "iii",
  fd_prestat_get: "ii",
  fd_pwrite: "iiiIi",
  fd_read: "iiii",
  fd_readdir: "iiiIi",
  fd_renumber: "ii",
  fd_seek: "iIii",
  fd_sync: "i",
  fd_tell: "ii",
  fd_write: "iiii",
  path_create_directory: "iii",
  path_filestat_get: "iiiii",
  path_filestat_set_times: "iiiiIIi",
  path_link: "iiiiiii",
  path_open: "iiiiiIIii",
  path_readlink: "iiiiii",
  path_remove_directory: "iii",
  path_rename: "iiiiii",
  path_symlink: "iiiii",
  path_unlink_file: "iii",
  poll_oneoff: "iiii",
  proc_exit: "i",
  proc_raise: "i",
  random_get: "ii",
  sched_yield: "",
  sock_accept: "iii",
  sock_recv: "iiiiii",
  sock_send: "iiiii",
  sock_shutdown: "ii",
} as const;

export type CallName = keyof typeof parameters;

type Arguments<Letters> = Letters extends `${infer First}${infer Rest}`
  ? [First extends "i" ? number : bigint, ...Arguments<Rest>]
  : [];

/** Functions that take unsigned arguments, and fail by throwing an `Errno`. */
export type Calls<Name extends CallName> = {
  readonly [Each in Name]: (memory: GuestMemory, ...args: Arguments<(typeof parameters)[Each]>) => void;
};

/** An address outside the memory is the error `fault`. */
export class GuestMemory {
  readonly #memory: MemoryExport;
  readonly #size: number;

  constructor(memory: MemoryExport) {
    this.#memory = memory;
    this.#size = memory.byteLength();
  }

  check(address: number, length: number): void {
    if (address + length > this.#size) throw new Errno(errno.fault);
  }

  read(address: number, length: number): Buffer {
    this.check(address, length);
    const bytes = this.#memory.read(address, length);
    return Buffer.from(bytes.buffer, bytes.byteOffset, length);
  }

  text(address: number, length: number): string {
    const bytes = this.read(address, length);
    return isUtf8(bytes) ? bytes.toString() : fail(errno.ilseq);
  }

  write(address: number, bytes: Uint8Array): void {
    this.check(address, bytes.length);
    this.#memory.write(address, bytes);
  }

  writeU32(address: number, ...values: number[]): void {
    this.write(address, new Uint8Array(Uint32Array.from(values).buffer));
  }

  writeU64(address: number, ...values: bigint[]): void {
    this.write(address, new Uint8Array(BigUint64Array.from(values).buffer));
  }

  /** Reads an array of `iovec`. */
  buffers(address: number, count: number): { address: number; length: number }[] {
    const array = this.read(address, count * 8);
    return Array.from({ length: count }, (_, at) => {
      const buffer = { address: array.readUInt32LE(at * 8), length: array.readUInt32LE(at * 8 + 4) };
      this.check(buffer.address, buffer.length);
      return buffer;
    });
  }
}
