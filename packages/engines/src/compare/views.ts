// A view is a short text that stands for all that the host can see at the moment of a call.
import { createHash } from "node:crypto";
import type { Export, GlobalExport, Instance, MemoryExport, TableExport } from "../api.js";
import { hiddenExports } from "../expose/source.js";
import { formatValue } from "../values.js";
import { describeValue, memoryChunk, type Strictness } from "./differences.js";

export interface Viewer {
  /** Called when both sides are known to be in the same state. */
  reset(): void;
  /** `undefined` once the viewer has given up. */
  view(): string | undefined;
}

export interface Visible {
  readonly memories: readonly MemoryExport[];
  readonly globals: readonly GlobalExport[];
  readonly tables: readonly TableExport[];
}

export function sortVisible(items: readonly (Export | undefined)[]): Visible {
  return {
    memories: items.filter((item) => item?.kind === "memory"),
    globals: items.filter((item) => item?.kind === "global").filter(({ mutable }) => mutable),
    tables: items.filter((item) => item?.kind === "table"),
  };
}

/** Reading a table's element takes about as long as hashing this many bytes. */
const elementCost = 4096;

/** Reads everything at each call, until it has read `budget` bytes. */
export function readingViewer(visible: Visible, strictness: Strictness, budget: number): Viewer {
  const { memories, tables } = visible;
  let left = budget;
  return {
    reset(): void {},
    view(): string | undefined {
      if (left < 0) return undefined;
      for (const memory of memories) left -= memory.byteLength();
      for (const table of tables) left -= table.size() * elementCost;
      if (left < 0) return undefined;
      return summarize(visible, strictness, ...memories.map(hashMemory), hashTables(tables));
    },
  };
}

/** Reads the hash that a write barrier keeps, and the tables only after a write to one. */
export function barrierViewer(visible: Visible, strictness: Strictness, instance: Instance): Viewer {
  const [writes, tableWrites] = ["writes", "table-writes"].map(
    (name) => hiddenExports.get(instance)?.get(name) as GlobalExport,
  );
  let tables = { version: "", hash: "" };
  return {
    reset: () => writes.set(0),
    view(): string {
      const version = visible.tables.length > 0 ? formatValue(tableWrites.get()) : "";
      if (version !== tables.version) tables = { version, hash: hashTables(visible.tables) };
      return summarize(visible, strictness, formatValue(writes.get()), tables.hash);
    },
  };
}

function summarize({ memories, globals }: Visible, strictness: Strictness, ...hashes: string[]): string {
  const values = globals.map((global) => describeValue(global.get(), strictness));
  return [...memories.map((memory) => memory.byteLength()), ...values, ...hashes].join();
}

function hashMemory(memory: MemoryExport): string {
  const [hash, size] = [createHash("sha1"), memory.byteLength()];
  for (let at = 0; at < size; at += memoryChunk) hash.update(memory.read(at, Math.min(memoryChunk, size - at)));
  return hash.digest("base64");
}

function hashTables(tables: readonly TableExport[]): string {
  if (tables.length === 0) return "";
  const hash = createHash("sha1");
  for (const table of tables) {
    for (let index = 0, size = table.size(); index < size; index++) hash.update(`${formatValue(table.get(index))}\n`);
    hash.update("\n");
  }
  return hash.digest("base64");
}
