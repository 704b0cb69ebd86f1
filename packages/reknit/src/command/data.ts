// A command's output shows only the data that it used, so the data that two modules start with is compared as well.
import type { DataHandle, Module } from "@reknit/ir-core";

const PAGE = 65536;

/** How the segments are cut up does not matter, except where only the code knows their addresses. */
export function dataDifference(first: Module, second: Module): string | undefined {
  const [a, b] = [first, second].map(pagesOf);
  for (const key of new Set([...a.keys(), ...b.keys()])) {
    const [memory, start] = key.split(" ").map(Number);
    const pages = [a, b].map((each) => each.get(key) ?? Buffer.alloc(PAGE));
    const difference = bytesDifference(pages, start);
    if (difference) return `the data of memory ${memory} ${difference}`;
  }
  const [left, right] = [first, second].map(({ data }) => data.filter((segment) => !addressOf(segment)));
  const shapeOf = (segments: readonly DataHandle[]): string => segments.map(({ bytes }) => bytes.length).join();
  if (shapeOf(left) !== shapeOf(right)) return undefined;
  for (const [at, { index, bytes }] of left.entries()) {
    const difference = bytesDifference([bytes, right[at].bytes], 0);
    if (difference) return `data segment ${index} ${difference}`;
  }
  return undefined;
}

function addressOf({ mode }: DataHandle): { readonly memory: number; readonly start: number } | undefined {
  if (mode === "passive" || mode.offset.length > 1) return undefined;
  const [{ imm }] = mode.offset;
  if (imm.kind !== "i32" && imm.kind !== "i64") return undefined;
  return { memory: mode.memory.index, start: imm.kind === "i32" ? imm.value >>> 0 : Number(imm.value) };
}

/** By the memory's index and the page's address. */
function pagesOf({ data }: Module): Map<string, Buffer> {
  const pages = new Map<string, Buffer>();
  for (const segment of data) {
    const address = addressOf(segment);
    for (let done = 0; address && done < segment.bytes.length; ) {
      const within = (address.start + done) % PAGE;
      const key = `${address.memory} ${address.start + done - within}`;
      const page = pages.get(key) ?? Buffer.alloc(PAGE);
      pages.set(key, page);
      page.set(segment.bytes.subarray(done, done + PAGE - within), within);
      done += PAGE - within;
    }
  }
  return pages;
}

function bytesDifference([a, b]: readonly Uint8Array[], start: number): string | undefined {
  if (Buffer.compare(a, b) === 0) return undefined;
  const at = a.findIndex((byte, index) => byte !== b[index]);
  const [left, right] = [a, b].map((bytes) => Buffer.from(bytes.subarray(at, at + 8)).toString("hex"));
  return `from byte ${start + at} is ${left} in the first, ${right} in the second`;
}
