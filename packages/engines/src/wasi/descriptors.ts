// What a file descriptor can stand for.
import { appendFileSync, writeFileSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { WasiOptions } from "../api.js";
import { EngineError } from "../errors.js";
import { errno, fail, systemCall } from "./abi.js";
import type { Folder, OpenFile, OpenMode } from "./files/entries.js";
import { sleep } from "./system.js";

const APPEND = 1;

export interface Descriptor {
  readonly isTerminal?: boolean;
  /** Gives up to `length` bytes, and none at the end. */
  read?(length: number): Uint8Array;
  write?(bytes: Uint8Array): void;
  readonly file?: { readonly handle: OpenFile; position: number; flags: number };
  readonly folder?: Folder;
  /** What the program calls a folder that it was given. */
  readonly preopenName?: string;
  /** A folder's entries, as they were when the program began to read them. */
  listing?: readonly Buffer[];
}

export class DescriptorTable {
  readonly #open: (Descriptor | undefined)[];

  constructor(first: readonly Descriptor[]) {
    this.#open = [...first];
  }

  get(fd: number): Descriptor | undefined {
    return this.#open[fd];
  }

  find(fd: number): Descriptor {
    return this.#open[fd] ?? fail(errno.badf);
  }

  /** One that can still be used. */
  folder(fd: number): Folder {
    const folder = this.find(fd).folder ?? fail(errno.notdir);
    folder.check();
    return folder;
  }

  /** Gives the lowest free number. */
  add(descriptor: Descriptor): number {
    const free = this.#open.indexOf(undefined);
    const fd = free < 0 ? this.#open.length : free;
    this.#open[fd] = descriptor;
    return fd;
  }

  close(fd: number): void {
    this.find(fd).file?.handle.close();
    this.#open[fd] = undefined;
  }

  renumber(from: number, to: number): void {
    const moved = this.find(from);
    if (from === to) return;
    this.close(to);
    [this.#open[from], this.#open[to]] = [undefined, moved];
  }

  closeAll(): void {
    for (const descriptor of this.#open.splice(0)) descriptor?.file?.handle.close();
  }
}

export function fileDescriptor(handle: OpenFile, access: OpenMode, flags: number): Descriptor {
  const file = { handle, position: 0, flags: flags & 0x1f };
  const read = (length: number): Uint8Array => {
    const bytes = handle.read(file.position, length);
    file.position += bytes.length;
    return bytes;
  };
  const write = (bytes: Uint8Array): void => {
    if (file.flags & APPEND) file.position = Number(handle.status().size);
    handle.write(file.position, bytes);
    file.position += bytes.length;
  };
  return { file, read: access.read ? read : undefined, write: access.write ? write : undefined };
}

export function inputStream(bytes: Uint8Array): Descriptor {
  let at = 0;
  const read = (length: number): Uint8Array => {
    const part = bytes.subarray(at, at + length);
    at += part.length;
    return part;
  };
  return { read };
}

/** Without a target, writes to this process's own descriptor `own`. */
export function outputStream(target: WasiOptions["stdout"], own: number): Descriptor {
  if (typeof target === "function") return { write: target };
  if (target === undefined)
    return { isTerminal: isatty(own), write: (bytes) => systemCall(() => writeAll(own, bytes)) };
  try {
    writeFileSync(target, "");
  } catch {
    throw new EngineError("use", `cannot write to ${target}`);
  }
  return { write: (bytes) => systemCall(() => appendFileSync(target, bytes)) };
}

/** `process.stdout` would hold output back until the program ends, and has made a pipe non-blocking. */
function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(descriptor, bytes, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}
