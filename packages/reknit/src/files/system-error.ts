import { getSystemErrorMap } from "node:util";
import { Failure, messageOf } from "../failure.js";

/** A failure of the file system in plain words: "cannot read a.wasm: no such file or directory". */
export function fileFailure(verb: "read" | "write", path: string, error: unknown): Failure {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  const cause = code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error));
  return new Failure(2, `cannot ${verb} ${path}: ${cause}`);
}

/** Runs `work`, and reports its failure as one to write `path`. */
export function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileFailure("write", path === "-" ? "standard output" : path, error);
  }
}
