// Modules that are extreme in one way each. Local 0 is the argument, and local 1 gathers the result.
import { assemble, type Body, type Code, op, repeat } from "./assemble.js";

export interface Shape {
  /** What `size` counts. */
  readonly name: string;
  /** A size beyond what real modules reach. */
  readonly size: number;
  build(size: number): Uint8Array;
}

const { add, block, br, brIf, constant, end, get, load, loop, mul, set, store, tee, xor } = op;

const mix = (value: number): Code => [get(1), constant(33), mul, constant(value), xor, set(1)];
const isArgument = (value: number): Code => [get(0), constant(value), op.eq];
/** Counts the local up, and repeats the loop while it is below `limit`. */
const latch = (counter: number, limit: Code): Code => [
  [get(counter), constant(1), add, tee(counter), limit, op.ltU, brIf(0), end],
];
const counted = (counter: number, limit: Code, body: Code): Code => [
  [constant(0), set(counter), loop, body, latch(counter, limit)],
];
const increment = (address: Code, offset: number): Code => [
  [address, address, load(offset), get(0), add, store(offset)],
];

function shape(name: string, size: number, body: (size: number) => Partial<Body> & Pick<Body, "code">): Shape {
  const build = (count: number): Uint8Array => {
    const { locals = 3, code } = body(count);
    return assemble([{ locals, code: [code, get(1)] }]);
  };
  return { name, size, build };
}

/** Walks an array of `argument` rows down its columns. */
const columnWalk = (offset: number): Code => {
  const address = [get(3), constant(1024), mul, get(2), constant(4), mul, add];
  return counted(2, get(0), counted(3, get(0), increment(address, offset)));
};

const element = (base: number, row: number, column: number): Code => [
  [get(row), get(0), mul, get(column), add, constant(4), mul, constant(base), add],
];

/** Of matrices with `argument` rows. */
const product = (base: number): Code => {
  const term = [element(base + 8192, 2, 4), load(0), element(base + 16_384, 4, 3), load(0), mul];
  const sum = counted(4, get(0), [get(1), term, add, set(1)]);
  return counted(2, get(0), counted(3, get(0), [constant(0), set(1), sum, element(base, 2, 3), get(1), store(0)]));
};

const rowWalk = (offset: number): Code => counted(3, get(0), increment([get(3), constant(4), mul], offset));

export const shapes: readonly Shape[] = [
  shape("nested blocks", 20_000, (size) => ({
    code: [repeat(size, (level) => [block, isArgument(level), brIf(0)]), repeat(size, (level) => [mix(level), end])],
  })),
  shape("nested loops", 3000, (size) => ({
    locals: size + 1,
    code: [
      repeat(size, (level) => [constant(0), set(level + 2), loop]),
      increment([get(2), constant(4), mul], 0),
      repeat(size, (level) => [mix(level), latch(size + 1 - level, level < 3 ? get(0) : constant(1))]),
    ],
  })),
  shape("levels of one expression", 100_000, (size) => ({
    code: [
      repeat(size + 1, (level) => (level % 3 === 0 ? [get(0), load(level)] : [get(0), constant(level), mul])),
      repeat(size, (level) => (level % 2 === 0 ? add : xor)),
      set(1),
    ],
  })),
  shape("locals, all alive in a loop", 40_000, (size) => ({
    locals: size + 2,
    code: [
      counted(2, get(0), [
        repeat(size, (index) => {
          const update = [get(index + 3), get(index + 2), add, set(index + 3)];
          return index % 100 === 0 ? [isArgument(index), op.if, mix(index), end, update] : update;
        }),
      ]),
      repeat(size, (index) => [get(1), get(index + 3), xor, set(1)]),
    ],
  })),
  shape("targets of a br_table", 60_000, (size) => ({
    code: counted(2, get(0), [
      repeat(size + 1, () => block),
      [get(2), constant(97), mul, op.brTable(size)],
      repeat(size, (target) => [end, mix(target), target % 4 === 0 ? [] : br(size - 1 - target)]),
      end,
    ]),
  })),
  shape("arms of an if-else ladder", 20_000, (size) => ({
    code: [repeat(size, (arm) => [isArgument(arm), op.if, mix(arm), op.else]), repeat(size, () => end)],
  })),
  shape("nested exception handlers", 5000, (size) => ({
    code: [
      repeat(size, (level) => [block, op.tryTable, isArgument(-1), op.if, constant(level), op.call(0), set(1), end]),
      repeat(size, (level) => [end, mix(level), end]),
    ],
  })),
  shape("repeated statements", 30_000, (size) => ({ code: repeat(size, (index) => increment(get(0), 4 * index)) })),
  shape("checks in one loop", 10_000, (size) => ({
    code: counted(2, get(0), [
      repeat(size, (index) => [
        [get(2), constant(index), add, get(0), constant(size), add, op.geU, op.if, op.unreachable, end],
        increment(get(2), 4 * index),
      ]),
    ]),
  })),
  shape("loop nests in one function", 1000, (size) => ({ code: repeat(size, (nest) => columnWalk(4 * nest)) })),
  shape("matrix products in one function", 50, (size) => ({
    locals: 4,
    code: repeat(size, (index) => product(4 * index)),
  })),
  shape("plain loops in one function", 500, (size) => ({ code: repeat(size, (index) => rowWalk(4 * index)) })),
  shape("loops side by side in one nest", 100, (size) => ({
    code: counted(
      2,
      get(0),
      repeat(size, (index) => counted(3, get(0), increment(element(0, 3, 2), 4096 * index))),
    ),
  })),
  shape("loops between recursive calls", 300, (size) => ({
    code: repeat(size, (index) => [rowWalk(4 * index), isArgument(-1), op.if, get(1), op.call(0), set(1), end]),
  })),
  shape("states of a dispatcher", 10_000, (size) => ({
    code: [
      [loop, repeat(size + 1, () => block), get(2), op.brTable(size + 1)],
      repeat(size, (state) => [
        [end, mix(state), constant(state + 1), set(2)],
        [isArgument(-1), op.if, constant((state * 7919) % size), set(2), end, br(size - state)],
      ]),
      [end, end],
    ],
  })),
  shape("flags, each set and then tested", 10_000, (size) => ({
    code: repeat(size, (index) => [
      [constant(0), set(2), isArgument(index), op.if, constant(1), set(2), mix(index), end],
      [get(2), op.if, increment(get(0), 4 * index), end],
    ]),
  })),
  shape("stores, each loaded again at the end", 30_000, (size) => ({
    code: [
      repeat(size, (index) => [get(0), get(1), store(8 * index), mix(index)]),
      repeat(size, (index) => [get(1), get(0), load(8 * index), add, set(1)]),
    ],
  })),
  {
    name: "calls of an accessor in one loop",
    size: 20_000,
    build: (size) =>
      assemble([
        {
          locals: 2,
          code: [
            counted(
              2,
              get(0),
              repeat(size, (index) => [get(1), get(2), op.call(1), add, set(1), mix(index)]),
            ),
            get(1),
          ],
        },
        { locals: 0, code: [get(0), load(0)] },
      ]),
  },
  {
    name: "functions, each calling the next",
    size: 50_000,
    build: (size) =>
      assemble(
        Array.from({ length: size }, (_, index) => ({
          locals: 2,
          code: [counted(2, get(0), [isArgument(-1), op.if, get(2), op.call((index + 1) % size), set(1), end]), get(1)],
        })),
      ),
  },
];
