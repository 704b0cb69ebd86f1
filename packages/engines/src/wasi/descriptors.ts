// What a file descriptor can stand for.
import { appendFileSync, writeFileSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { WasiOptions } from "../api.js";
import { EngineError } from "../errors.js";
import { Errno, errno } from "./abi.js";
import { sleep } from "./system.js";

export interface Descriptor {
  readonly isTerminal: boolean;
  /** Gives up to `length` bytes, and none at the end. */
  read?(length: number): Uint8Array;
  write?(bytes: Uint8Array): void;
}

export function inputStream(bytes: Uint8Array): Descriptor {
  let at = 0;
  const read = (length: number): Uint8Array => {
    const part = bytes.subarray(at, at + length);
    at += part.length;
    return part;
  };
  return { isTerminal: false, read };
}

/** Without a target, writes to this process's own descriptor `own`. */
export function outputStream(target: WasiOptions["stdout"], own: number): Descriptor {
  if (typeof target === "function") return { isTerminal: false, write: target };
  if (target === undefined) return { isTerminal: isatty(own), write: withErrno((bytes) => writeAll(own, bytes)) };
  try {
    writeFileSync(target, "");
  } catch {
    throw new EngineError("use", `cannot write to ${target}`);
  }
  return { isTerminal: false, write: withErrno((bytes) => appendFileSync(target, bytes)) };
}

function withErrno(write: (bytes: Uint8Array) => void): (bytes: Uint8Array) => void {
  return (bytes) => {
    try {
      write(bytes);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      throw syscall ? new Errno(code === "EPIPE" ? errno.pipe : errno.io) : error;
    }
  };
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
