import { fstatSync, writeSync } from "node:fs";
import { reportFailure } from "../failure.js";
import { STANDARD_OUTPUT } from "./destination.js";
import { fileFailure } from "./system-error.js";

/** Writes every byte to an open descriptor, or throws. */
export function writeAll(descriptor: number, content: Uint8Array | string): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      // Node makes pipes non-blocking, so wait a moment for the reader.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Makes the program fail if anything that it gives to `process.stdout` does not arrive. */
export function checkStandardOutput(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` closes the pipe on purpose, and needs no message.
    process.exit(error.code === "EPIPE" ? 2 : reportFailure(fileFailure("write", "standard output", error)));
  });
  // After a plain stat of a pipe, Node's loader stops following links. One with `bigint` uses another buffer.
  if (!fstatSync(STANDARD_OUTPUT, { bigint: true }).isFile()) return;
  // Node's stream for a file takes a short write for a whole one.
  process.stdout._write = (chunk: Buffer, _encoding, done): void => {
    try {
      writeAll(STANDARD_OUTPUT, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}
