// Just enough of the binary format to write shapes that an assembler, which recurses on nesting, could not read.

/** Nested lists of bytes, flattened once at the end. */
export type Code = number | readonly Code[];

function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

export function repeat(count: number, code: (index: number) => Code): Code {
  return Array.from({ length: count }, (_, index) => code(index));
}

export const op = {
  unreachable: 0x00,
  block: [0x02, 0x40],
  loop: [0x03, 0x40],
  if: [0x04, 0x40],
  else: 0x05,
  end: 0x0b,
  eq: 0x46,
  ltU: 0x49,
  geU: 0x4f,
  add: 0x6a,
  mul: 0x6c,
  xor: 0x73,
  br: (label: number): Code => [0x0c, unsigned(label)],
  brIf: (label: number): Code => [0x0d, unsigned(label)],
  /** To labels 0 to `count - 1`, the last being the default. */
  brTable: (count: number): Code => [0x0e, unsigned(count - 1), repeat(count, unsigned)],
  call: (index: number): Code => [0x10, unsigned(index)],
  /** Catches everything, and goes to the label just outside. */
  tryTable: [0x1f, 0x40, 1, 2, 0],
  get: (local: number): Code => [0x20, unsigned(local)],
  set: (local: number): Code => [0x21, unsigned(local)],
  tee: (local: number): Code => [0x22, unsigned(local)],
  load: (offset: number): Code => [0x28, 2, unsigned(offset)],
  store: (offset: number): Code => [0x36, 2, unsigned(offset)],
  constant: (value: number): Code => [0x41, signed(value)],
} as const;

/** A function of one `i32` that returns one. */
export interface Body {
  /** How many `i32` locals follow the parameter. */
  readonly locals: number;
  readonly code: Code;
}

function sized(code: Code): Code {
  const bytes = ([code] as unknown[]).flat(Number.POSITIVE_INFINITY) as number[];
  return [unsigned(bytes.length), bytes];
}

/** A module that exports its first function as `run`, and 4 MiB of `memory`. */
export function assemble(bodies: readonly Body[]): Uint8Array {
  const name = (text: string): Code => sized([...new TextEncoder().encode(text)]);
  const count = unsigned(bodies.length);
  const sections: Code = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    [1, sized([1, 0x60, 1, 0x7f, 1, 0x7f])],
    [3, sized([count, bodies.map(() => 0)])],
    [5, sized([1, 0, 64])],
    [7, sized([2, name("run"), 0, 0, name("memory"), 2, 0])],
    [10, sized([count, bodies.map(({ locals, code }) => sized([1, unsigned(locals), 0x7f, code, op.end]))])],
  ];
  return Uint8Array.from((sections as unknown[]).flat(Number.POSITIVE_INFINITY) as number[]);
}
