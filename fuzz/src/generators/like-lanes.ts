// Straight-line code that stores like expressions to adjacent places, and code that only looks so: one lane differs, a
// place is skipped or written twice, lanes feed each other, or something with an effect stands between them.
import { type NumberType, type OperatorName, operators, type Value } from "@reknit/ir-core";
import { PAGE } from "../case/memory.js";
import type { Random } from "../random.js";
import type { Generator } from "./generator.js";
import type { Code } from "./toolkit/code.js";
import { Scaffold } from "./toolkit/scaffold.js";

/** One lane's value, written when it is asked for. */
type Expression = (lane: number) => Value;

const words = (text: string): string[] => text.split(" ");
const integerOperations = words("add add sub mul and or xor shl shr_s shr_u rotl rotr");
const floatOperations = words("add sub mul add sub mul div min max copysign");

/** The sizes of the accesses of each type, with what their names end in. */
const sizes: Record<NumberType, readonly (readonly [number, string])[]> = {
  i32: [
    [4, ""],
    [2, "16"],
    [1, "8"],
  ],
  i64: [
    [8, ""],
    [4, "32"],
    [2, "16"],
  ],
  f32: [[4, ""]],
  f64: [[8, ""]],
};

const unary = Object.values(operators).filter(
  (op) =>
    op.pure &&
    op.immediate === "none" &&
    (op.isInteger || op.isFloat) &&
    (op.category === "conversion" || words("neg abs sqrt floor").includes(op.operation)),
);

class Lanes {
  readonly #pointers: Value[];
  readonly #escaping: Value[] = [];
  #count = 4;

  constructor(
    random: Random,
    private readonly code: Code,
  ) {
    const [p, q] = code.params;
    const third = random.weighted([
      [4, "same"],
      [2, "aligned"],
      [1, "absolute"],
      [1, "loaded"],
    ]);
    const mask = random.pick([-16, -8, -4]);
    this.#pointers = [
      p,
      q,
      {
        same: () => q,
        aligned: () => code.apply("i32.and", p, mask),
        absolute: () => code.i32(PAGE - 24),
        loaded: () =>
          code.apply("i32.add", p, code.apply("i32.and", code.read("i32.load", { term: q, offset: 0 }), 12)),
      }[third](),
    ];
  }

  writeGroup(random: Random): void {
    const { code } = this;
    const type = random.pick(["i32", "f32", "i32", "i64", "f64"]);
    const [size, suffix] = random.pick([sizes[type][0], ...sizes[type]]);
    this.#count = Math.max(
      2,
      random.weighted([
        [3, 2],
        [8, Math.min(4, 16 / size)],
        [4, 16 / size],
        [1, 3],
        [1, 5],
      ]),
    );
    const expression = this.#expression(random.part("value"), type, random.int(0, 3), size);
    const place = this.#place(random.part("place"), size, true);
    const lanes = [...Array(this.#count).keys()];
    const order = random.pick([lanes, lanes.toReversed(), lanes, random.shuffled(lanes)]);
    const early = random.chance(0.5) ? lanes.map(expression) : undefined;
    const [odd, oddity] = [
      random.pick(lanes),
      random.weighted([
        [14, "none"],
        [3, "escapes"],
        [1, "call"],
        [1, "global"],
        [1, "division"],
        [2, "store"],
        [2, "load"],
      ]),
    ];
    const stray = this.#place(random.part("stray"), 4, true);
    for (const lane of order) {
      const value = early?.[lane] ?? expression(lane);
      const [x] = code.params.slice(2);
      if (lane === odd && oddity === "call") code.emit("call", [x], code.scaffold.host());
      if (lane === odd && oddity === "global") code.observe(x);
      if (lane === odd && oddity === "division") code.observe(code.apply("i32.div_u", 7, x));
      if (lane === odd && oddity === "store") code.write("i32.store", stray(0), x);
      if (lane === odd && oddity === "load") this.#escaping.push(code.read("i32.load", stray(0)));
      code.write(`${type}.store${suffix}` as OperatorName, place(lane), value);
      if (lane === odd && oddity === "escapes") this.#escaping.push(value);
    }
  }

  /** Butterflies along each of four rows, or down the columns first, as in a two-dimensional transform. */
  writeMatrix(random: Random): void {
    const { code } = this;
    const type = random.pick(["i32", "f32"]);
    const [size, suffix] = random.pick(sizes[type]);
    this.#count = 16;
    const element = this.#expression(random.part("value"), type, random.int(0, 1), size);
    const place = this.#place(random.part("place"), size, true);
    const butterfly = (at: (index: number) => Value, index: number): Value =>
      code.apply(`${type}.${index < 2 ? "add" : "sub"}`, at(index & 1), at(3 - (index & 1)));
    const halfway: Value[] = [];
    const twice = (lane: number): Value => {
      halfway[lane] ??= butterfly((index) => element((lane & 3) + 4 * index), lane >> 2);
      return halfway[lane];
    };
    const input = random.chance(0.5) ? twice : element;
    const escaping = random.int(0, 40);
    for (let lane = 0; lane < 16; lane++) {
      const value = butterfly((index) => input((lane & ~3) + index), lane & 3);
      // A shift needs whole lanes, even where the store is narrow.
      code.write(
        `${type}.store${suffix}` as OperatorName,
        place(lane),
        suffix ? code.apply("i32.shr_s", value, 3) : value,
      );
      if (lane === escaping) this.#escaping.push(value);
    }
  }

  /** Uses the values that escape from the groups written so far. */
  observe(): void {
    for (const value of this.#escaping.splice(0)) this.code.observe(value);
  }

  #place(random: Random, size: number, isStore: boolean): (lane: number) => { term: Value; offset: number } {
    const term =
      this.#pointers[
        random.weighted(
          isStore
            ? [
                [6, 0],
                [1, 1],
                [2, 2],
              ]
            : [
                [5, 1],
                [2, 0],
                [2, 2],
              ],
        )
      ];
    const first = random.weighted([
      [6, 0],
      [3, 16],
      [1, size],
      [1, 1],
      [1, -size],
    ]);
    const last = this.#count - 1;
    const index = random.weighted<(lane: number) => number>([
      [isStore ? 30 : 10, (lane) => lane],
      [2, (lane) => last - lane],
      [2, (lane) => lane ^ 1],
      [isStore ? 0.5 : 2, () => 0],
      [1, (lane) => (lane === last ? lane + 1 : lane)],
      [1, (lane) => Math.min(lane, last - 1)],
      [1, (lane) => 2 * lane],
    ]);
    return (lane) => ({ term, offset: first + size * index(lane) });
  }

  #expression(random: Random, type: NumberType, depth: number, stored: number): Expression {
    const usual = depth === 0 ? this.#leaf(random, type, stored) : this.#operation(random, type, depth, stored);
    const odd = random.chance(0.08) ? random.int(0, this.#count - 1) : -1;
    const other = odd < 0 ? usual : this.#leaf(random.part("odd"), type, stored);
    const made: Value[] = [];
    return (lane) => {
      made[lane] ??= lane === odd ? other(lane) : usual(lane);
      return made[lane];
    };
  }

  #leaf(random: Random, type: NumberType, stored: number): Expression {
    const { code } = this;
    const kind = random.weighted([
      [7, "load"],
      [1, "parameter"],
      [2, "constant"],
    ]);
    if (kind === "constant") {
      const [first, step] = [random.pick([1, 3, 8, 15, 16, 31, 33, -1]), random.pick([0, 0, 1])];
      return (lane) => code[type](first + step * lane);
    }
    if (kind === "parameter") {
      const x = code.params[2];
      const value = type === "i32" ? x : code.apply(type === "i64" ? "i64.extend_i32_s" : `${type}.convert_i32_s`, x);
      return () => value;
    }
    const [size, suffix] = random.pick([...sizes[type].filter(([each]) => each === stored), ...sizes[type]]);
    const [place, sign, flipped] = [this.#place(random, size, false), random.int(0, 1), random.int(0, 20)];
    const loaded = new Map<number, Value>();
    return (lane) => {
      const name = `${type}.load${suffix && `${suffix}_${"us"[sign ^ Number(lane === flipped)]}`}` as OperatorName;
      const value = loaded.get(place(lane).offset) ?? code.read(name, place(lane));
      loaded.set(place(lane).offset, value);
      return value;
    };
  }

  #operation(random: Random, type: NumberType, depth: number, stored: number): Expression {
    const { code } = this;
    const isInteger = type === "i32" || type === "i64";
    const operand = (name: string, of = type, below = depth - 1): Expression =>
      this.#expression(random.part(name), of, random.int(0, below), stored);
    const kind = random.weighted([
      [8, "binary"],
      [3, "unary"],
      [2, "select"],
    ]);
    if (kind === "unary") {
      const op = random.pick(unary.filter((each) => each.type === type));
      const from = (/_([if]\d\d)/.exec(op.mnemonic)?.[1] ?? type) as NumberType;
      const input = operand("input", from);
      return (lane) => code.op(op, [input(lane)]);
    }
    const [left, right] = [operand("left"), operand("right")];
    if (kind === "select") {
      const test =
        `${type}.${random.pick(words(isInteger ? "lt_s gt_u eq ge_s le_u" : "lt gt ne le"))}` as OperatorName;
      const [bound, isValue] = [random.chance(0.5) ? right : operand("bound"), type === "i32" && random.chance(0.3)];
      return (lane) => {
        const holds = code.op(test, [left(lane), bound(lane)]);
        return isValue ? holds : code.op("select", [left(lane), right(lane), holds]);
      };
    }
    const choices = isInteger ? integerOperations : floatOperations;
    const [usual, other] = random.chance(0.2) ? ["add", "sub"] : [random.pick(choices), random.pick(choices)];
    const [others, swapped] = [
      other === "sub" || random.chance(0.1) ? random.word() : 0,
      random.chance(0.3) ? random.word() : 0,
    ];
    const count = /^(sh|rot)/.test(usual) && random.chance(0.7) ? random.pick([1, 4, 8, 9, 16, 20, 32, 35]) : undefined;
    return (lane) => {
      const operands = [left(lane), count === undefined ? right(lane) : code[type](count)];
      const name = `${type}.${(others >> lane) & 1 ? other : usual}` as OperatorName;
      return code.op(name, (swapped >> lane) & 1 ? operands.reverse() : operands);
    };
  }
}

/** Two pointers that are apart or overlap by any distance, or that reach past either end of memory. */
function drawPointers(random: Random): number[] {
  const pointer = (usual: number): number =>
    random.weighted([
      [10, usual],
      [4, PAGE - random.int(0, 10) * 4],
      [1, PAGE - random.int(0, 40)],
      [1, -random.pick([4, 8, 16, 0])],
    ]);
  const first = pointer(256);
  return [
    first,
    random.chance(0.5) ? first + random.pick([4, 1]) * random.int(-8, 8) + random.pick([0, 0, 15, -15]) : pointer(512),
  ];
}

export const likeLanes: Generator = {
  name: "like-lanes",
  aims: { "loop-vectorize": { force: true } },
  generate(random) {
    const scaffold = new Scaffold(random);
    scaffold.defineRun(["p", "q", "x"], (code) => {
      code.usesOffsets = !random.chance(0.25);
      const lanes = new Lanes(random.part("pointers"), code);
      random.list("groups", 1, 3, (choice) => {
        if (choice.part("matrix").chance(0.06)) return lanes.writeMatrix(choice);
        if (!choice.chance(0.15)) return lanes.writeGroup(choice);
        code.when(code.apply("i32.and", code.params[2], 1), () => {
          lanes.writeGroup(choice);
          lanes.observe();
        });
      });
      lanes.observe();
      code.return([code.i32(0)]);
    });
    const calls = random.list("calls", 10, 16, (choice, index) => ({
      name: "run",
      args: [...(index === 0 ? [256, 512] : drawPointers(choice)), choice.pick([3, 0, choice.word()])],
    }));
    return { module: scaffold.module, calls, fill: random.pick(["random", "f32", "random"]) };
  },
};
