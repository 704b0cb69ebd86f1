import { sectionIds } from "./codes.js";
import { Reader, readSections } from "./reader.js";

type Bytes = Uint8Array | readonly number[];
type BySection<Item> = Partial<Record<keyof typeof sectionIds, Item>>;

export const emptyModule: Uint8Array = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export function leb(value: number | bigint): number[] {
  const bytes: number[] = [];
  let rest = BigInt(value);
  for (; rest >= 0x80n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest)];
}

export function signedLeb(value: bigint): number[] {
  const bytes: number[] = [];
  let rest = BigInt.asIntN(64, value);
  for (; rest < -0x40n || rest >= 0x40n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return [...bytes, Number(rest & 0x7fn)];
}

export function sized(bytes: readonly number[]): number[] {
  return [...leb(bytes.length), ...bytes];
}

export function encodeName(text: string): number[] {
  return sized([...Buffer.from(text)]);
}

export function concat(parts: readonly Bytes[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Appends encoded items to a module's sections, after leaving out `dropped` and the custom ones. */
export function extendModule(
  module: Uint8Array,
  additions: BySection<readonly Bytes[]>,
  dropped: readonly (keyof typeof sectionIds)[] = [],
): Uint8Array<ArrayBuffer> {
  const sections = new Map(readSections(module).map(({ id, content }) => [id, content]));
  const parts: Bytes[] = [emptyModule];
  for (const [name, id] of Object.entries(sectionIds) as [keyof typeof sectionIds, number][]) {
    let content = dropped.includes(name) ? undefined : sections.get(id);
    const items = additions[name] ?? [];
    if (items.length > 0) {
      const old = new Reader(content ?? Uint8Array.of(0));
      content = concat([leb(old.index() + items.length), old.bytes.subarray(old.at), ...items]);
    }
    if (content) parts.push([id, ...leb(content.length)], content);
  }
  return concat(parts);
}
