import {
  accessSync,
  type BigIntStats,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

/** Where the bytes for a path go. */
export type Destination =
  /** Already open, as standard output is. */
  | { readonly kind: "descriptor"; readonly descriptor: number; readonly stats: BigIntStats }
  /** A device or a pipe, which can be written to but not replaced. */
  | { readonly kind: "device"; readonly stats: BigIntStats }
  /** `path` has no link left in it. `stats` is absent for a new file. */
  | { readonly kind: "file"; readonly path: string; readonly stats: BigIntStats | undefined };

export const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;

export function isSameFile(a: BigIntStats | undefined, b: BigIntStats | undefined): boolean {
  return a !== undefined && b !== undefined && a.dev === b.dev && a.ino === b.ino;
}

/** Throws the system's error if `path` cannot be written. */
export function destinationOf(path: string): Destination {
  const stats = path === "-" ? undefined : statSync(path, { bigint: true, throwIfNoEntry: false });
  const descriptor = descriptorOf(path, stats);
  if (descriptor !== undefined)
    return { kind: "descriptor", descriptor, stats: fstatSync(descriptor, { bigint: true }) };
  if (stats?.isDirectory() || path === "" || path.endsWith("/") || path.endsWith(sep)) {
    throw Object.assign(new Error(), { code: "EISDIR" });
  }
  if (stats !== undefined) accessSync(path, constants.W_OK);
  if (stats !== undefined && !stats.isFile()) return { kind: "device", stats };
  const target = followLinks(path);
  accessSync(dirname(target), constants.W_OK);
  return { kind: "file", path: target, stats };
}

function descriptorOf(path: string, stats: BigIntStats | undefined): number | undefined {
  if (path === "-" || path === "/dev/stdout") return STANDARD_OUTPUT;
  // Several things may go to /dev/null without meeting there.
  if (stats === undefined || (stats.isCharacterDevice() && !process.stdout.isTTY)) return undefined;
  const open = [STANDARD_OUTPUT, STANDARD_ERROR].find((it) => isSameFile(stats, fstatSync(it, { bigint: true })));
  return open ?? namedDescriptor(path);
}

/** The number in a path such as `/dev/fd/63`. */
export function namedDescriptor(path: string): number | undefined {
  const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Unlike `realpath`, this also follows a link to a file that is yet to be made. */
function followLinks(path: string): string {
  const folder = realpathSync.native(dirname(path));
  const file = join(folder, basename(path));
  if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  const target = readlinkSync(file);
  return followLinks(isAbsolute(target) ? target : `${folder}${sep}${target}`);
}
