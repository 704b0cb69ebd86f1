// Operators on whole memories, tables, segments and globals. Each checks all its ranges before it writes anything.
import type { MemoryHandle, OperatorName, TableHandle } from "@reknit/ir-core";
import { i32, setI32, setWords, slotWords, u32, unsigned, words } from "../registers.js";
import { trap } from "../stop.js";
import { type Case, given } from "./case.js";
import { setExtended } from "./scalar.js";

function is64(...handles: (MemoryHandle | TableHandle)[]): boolean {
  return handles.every((handle) => handle.addressType === "i64");
}

export function byteRange(bytes: Uint8Array, start: number, length: number): Uint8Array {
  return start + length <= bytes.length ? bytes.subarray(start, start + length) : trap("memory-out-of-bounds");
}

export function elementRange(elements: Int32Array, start: number, length: number): Int32Array {
  return start + length <= elements.length ? elements.subarray(start, start + length) : trap("table-out-of-bounds");
}

export const bulk = {
  "memory.size": given(
    "memory",
    ({ index }, { memories }) =>
      (d) =>
        setWords(d, memories[index].byteLength / memories[index].pageSize, 0),
  ),
  "memory.grow": given("memory", (memory, { memories }) => (d, a) => {
    setExtended(d, memories[memory.index].grow(unsigned(a, is64(memory))));
  }),
  "memory.fill": given("memory", (memory, { memories }) => (_, a, b, c) => {
    byteRange(memories[memory.index].bytes, unsigned(a, is64(memory)), unsigned(c, is64(memory))).fill(i32(b));
  }),
  "memory.copy": given("memory-copy", ({ to, from }, { memories }) => (_, a, b, c) => {
    const source = byteRange(memories[from.index].bytes, unsigned(b, is64(from)), unsigned(c, is64(to, from)));
    byteRange(memories[to.index].bytes, unsigned(a, is64(to)), source.length).set(source);
  }),
  "memory.init": given("memory-init", ({ to, from }, { memories, data }) => (_, a, b, c) => {
    const source = byteRange(data[from.index], u32(b), u32(c));
    byteRange(memories[to.index].bytes, unsigned(a, is64(to)), source.length).set(source);
  }),
  "data.drop": given("data", ({ index }, { data }) => () => {
    data[index] = new Uint8Array();
  }),

  "table.get": given("table", (table, { tables }) => (d, a) => {
    setI32(d, elementRange(tables[table.index].elements, unsigned(a, is64(table)), 1)[0]);
  }),
  "table.set": given("table", (table, { tables }) => (_, a, b) => {
    elementRange(tables[table.index].elements, unsigned(a, is64(table)), 1).fill(i32(b));
  }),
  "table.size": given(
    "table",
    ({ index }, { tables }) =>
      (d) =>
        setWords(d, tables[index].elements.length, 0),
  ),
  "table.grow": given("table", (table, { tables }) => (d, a, b) => {
    setExtended(d, tables[table.index].grow(unsigned(b, is64(table)), i32(a)));
  }),
  "table.fill": given("table", (table, { tables }) => (_, a, b, c) => {
    elementRange(tables[table.index].elements, unsigned(a, is64(table)), unsigned(c, is64(table))).fill(i32(b));
  }),
  "table.copy": given("table-copy", ({ to, from }, { tables }) => (_, a, b, c) => {
    const source = elementRange(tables[from.index].elements, unsigned(b, is64(from)), unsigned(c, is64(to, from)));
    elementRange(tables[to.index].elements, unsigned(a, is64(to)), source.length).set(source);
  }),
  "table.init": given("table-init", ({ to, from }, { tables, elements }) => (_, a, b, c) => {
    const source = elementRange(elements[from.index], u32(b), u32(c));
    elementRange(tables[to.index].elements, unsigned(a, is64(to)), source.length).set(source);
  }),
  "elem.drop": given("elements", ({ index }, { elements }) => () => {
    elements[index] = new Int32Array();
  }),

  "global.get": given("global", ({ index }, { globals }) => (d) => {
    const { slot } = globals[index];
    for (let word = 0; word < slotWords; word++) words[d + word] = slot[word];
  }),
  "global.set": given("global", ({ index }, { globals }) => (_, a) => {
    const { slot } = globals[index];
    for (let word = 0; word < slotWords; word++) slot[word] = words[a + word];
  }),
} satisfies Partial<Record<OperatorName, Case>>;
