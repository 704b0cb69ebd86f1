import { type BinaryLike, createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { CacheStore } from "@reknit/driver";
import { makeFolder, writeOutputs } from "../files/write-output.js";

const MAX_BYTES = 512 * 2 ** 20;
/** An entry, or the draft of one that a killed run left. */
const OURS = /^([\da-f]{64}\.reknit|\.reknit-\d+-\w+\.tmp)$/;
const DIGEST_LENGTH = 64;

export const digest = (content: BinaryLike): string => createHash("sha256").update(content).digest("hex");

/** The files of a cache's folder. Each is named by a hash of its key, and begins with a hash of that name and its rest. */
export class Entries implements CacheStore {
  readonly #unsaved = new Map<string, unknown>();

  /** `code` stands for all the code that makes the values. */
  constructor(readonly place: { readonly folder: string; readonly code: string }) {}

  /** An entry that is damaged counts as missing. */
  read(key: string): unknown {
    const name = this.#nameOf(key);
    const path = join(this.place.folder, name);
    let value: unknown;
    try {
      const file = readFileSync(path);
      const entry = file.subarray(DIGEST_LENGTH);
      if (file.toString("latin1", 0, DIGEST_LENGTH) !== sealOf(name, entry)) return undefined;
      value = deserialize(entry);
      utimesSync(path, new Date(), new Date());
    } catch {
      // One that is only read-only still serves.
    }
    return value;
  }

  /** It waits for `save`. */
  write(key: string, value: unknown): void {
    this.#unsaved.set(this.#nameOf(key), value);
  }

  save(): void {
    const { folder } = this.place;
    const outputs = [...this.#unsaved].map(([name, value]) => {
      const entry = serialize(value);
      return { path: join(folder, name), content: Buffer.concat([Buffer.from(sealOf(name, entry)), entry]) };
    });
    makeFolder(folder);
    writeOutputs(outputs);
    trim(folder);
  }

  #nameOf(key: string): string {
    return `${digest(this.place.code + key)}.reknit`;
  }
}

const sealOf = (name: string, entry: Uint8Array): string => digest(name + digest(entry));

/** Drops the entries that were used longest ago. */
function trim(folder: string): void {
  const entries = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = OURS.test(name) ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return stats === undefined ? [] : { path, size: stats.size, used: stats.mtimeMs };
  });
  let total = 0;
  for (const { path, size } of entries.sort((a, b) => b.used - a.used)) {
    total += size;
    if (total > MAX_BYTES) rmSync(path, { force: true });
  }
}
