// Results that go onto a growing vector. Its header has a capacity, a pointer and a length, and a bump allocator grows it.
import type { FunctionHandle, Value } from "@reknit/ir-core";
import type { MemoryWrite } from "../../case/case.js";
import type { Random } from "../../random.js";
import type { Code, Int32, Linear } from "../toolkit/code.js";
import { constant, convert, isLess } from "../toolkit/elements.js";
import type { DataType } from "../toolkit/scaffold.js";
import { planExpression, planFold, type Site, type Vocabulary } from "../toolkit/statements.js";
import type { Body } from "./bodies.js";

/**
 * Where the nest keeps the header: all in memory; the length and the pointer in locals too, as Rust does; all in
 * locals, around `realloc`; or in memory, with a slow path that does the whole push, as C++ has.
 */
export const vectorKinds = ["memory", "cached", "locals", "slow-path"] as const;

export type VectorKind = (typeof vectorKinds)[number];

const HEADER = 896;
const [CAPACITY, DATA, LENGTH, HEAP] = [0, 4, 8, 12].map((offset): Linear => ({ term: HEADER, offset }));
const MAX_CAPACITY = 256;

/** The room that a vector's first buffer and the heap after it need. */
export const VECTOR_BYTES = 4096;

const BYTES: Record<DataType, number> = { i32: 4, f32: 4, i64: 8, f64: 8, v128: 16 };

/** A vector at `block` that is empty, has room for all of `pushes`, is one short of that, or fills on the way. */
export function drawVector(random: Random, block: number, pushes: number, isTame: boolean): MemoryWrite {
  const length = random.pick([0, 0, 0, 1, 4]);
  const room = random.pick([0, 0, pushes, pushes - 1, 2, 32]);
  const capacity = isTame || !random.chance(0.1) ? length + room : random.pick([length - 1, -1]);
  const data = capacity === 0 ? 8 : block;
  return { address: HEADER, words: [capacity, data, length, block + (capacity === 0 ? 0 : 640)] };
}

export function planPush(
  random: Random,
  kind: VectorKind,
  words: readonly Vocabulary[],
  bodies: readonly Body[],
): void {
  const inner = words.length - 1;
  const level = inner === 0 || random.chance(0.12) ? inner : random.pick([inner - 1, inner - 1, 0]);
  const { code, type } = words[level];
  const push = writeVector(code, kind, type, random.chance(0.15));
  let result = planExpression(random.part("value"), words[level], 1);
  if (level < inner) {
    const total = code.variable(type, "sum");
    bodies[level].before.push(() => code.set(total, constant(code, type, 0)));
    bodies[inner].before.push(planFold(random.part("fold"), words[inner], total));
    result = () => code.get(total);
  }
  const manner = random.weighted([
    [12, "once"],
    [2, "filtered"],
    [1, "twice"],
    [1, "watched"],
  ]);
  // The inner loop sees how long the vector is by now.
  if (manner === "watched") {
    const place = words[inner].place(random.part("to"), "write");
    bodies[inner].before.push((site) => place.store(site, convert(code, code.read("i32.load", LENGTH), place.type)));
  }
  bodies[level].after.push((site: Site) => {
    const value = result(site);
    if (manner === "filtered") code.when(isLess(code, value, constant(code, type, 3)), () => push(value));
    else push(value);
    if (manner === "twice") push(convert(code, code.sum(site.indices[level]), type));
  });
}

/** Loads what the nest keeps in locals, and gives the writer of one push. */
function writeVector(code: Code, kind: VectorKind, type: DataType, callsHost: boolean): (value: Value) => void {
  const { scaffold } = code;
  const bytes = BYTES[type];
  const get = (within: Code, field: Linear): Value => within.read("i32.load", field);
  const put = (within: Code, data: Int32, length: Value, value: Value): Value => {
    within.write(`${type}.store`, { term: within.add(data, within.mul(length, bytes)), offset: 0 }, value);
    const longer = within.apply("i32.add", length, 1);
    if (kind !== "locals") within.write("i32.store", LENGTH, longer);
    return longer;
  };
  const doubled = (within: Code, capacity: Value): Value => within.prefer("i32.gt_u", within.mul(capacity, 2), 4);
  const realloc = (): FunctionHandle =>
    scaffold.define("realloc", { params: ["i32", "i32", "i32"], results: ["i32"] }, (inside) => {
      const [old, length, capacity] = inside.params;
      inside.trapIf(inside.apply("i32.gt_u", capacity, MAX_CAPACITY));
      if (callsHost) inside.call(scaffold.host(), [capacity]);
      const fresh = get(inside, HEAP);
      inside.write("i32.store", HEAP, inside.add(fresh, inside.mul(capacity, bytes)));
      const left = inside.local(inside.mul(length, bytes), "left");
      const copyWord = (): void => {
        inside.set(left, inside.apply("i32.sub", inside.get(left), 4));
        const [from, to] = [old, fresh].map((start) => ({ term: inside.add(start, inside.get(left)), offset: 0 }));
        inside.write("i32.store", to, get(inside, from));
      };
      inside.whileLoop(() => inside.get(left), copyWord);
      inside.return([fresh]);
    });
  const grow = (): FunctionHandle =>
    scaffold.define("grow", { params: [], results: [] }, (inside) => {
      const capacity = doubled(inside, get(inside, CAPACITY));
      inside.write("i32.store", DATA, inside.call(realloc(), [get(inside, DATA), get(inside, LENGTH), capacity])[0]);
      inside.write("i32.store", CAPACITY, capacity);
      inside.return();
    });
  switch (kind) {
    case "memory":
      return (value) => {
        const length = get(code, LENGTH);
        code.when(code.apply("i32.eq", length, get(code, CAPACITY)), () => code.call(grow(), []));
        put(code, get(code, DATA), length, value);
      };
    case "slow-path":
      return (value) => {
        const slowPath = scaffold.define("push_slowly", { params: [type], results: [] }, (inside) => {
          inside.call(grow(), []);
          put(inside, get(inside, DATA), get(inside, LENGTH), inside.params[0]);
          inside.return();
        });
        const length = get(code, LENGTH);
        code.when(
          code.apply("i32.lt_u", length, get(code, CAPACITY)),
          () => put(code, get(code, DATA), length, value),
          () => code.call(slowPath, [value]),
        );
      };
    case "cached":
    case "locals": {
      const [capacity, data, length] = [CAPACITY, DATA, LENGTH].map((field) => code.local(get(code, field)));
      const makeRoom = (): void => {
        if (kind === "cached") {
          code.call(grow(), []);
          code.set(data, get(code, DATA));
        } else {
          code.set(capacity, doubled(code, code.get(capacity)));
          code.set(data, code.call(realloc(), [code.get(data), code.get(length), code.get(capacity)])[0]);
        }
      };
      return (value) => {
        const limit = kind === "cached" ? get(code, CAPACITY) : code.get(capacity);
        code.when(code.apply("i32.eq", code.get(length), limit), makeRoom);
        code.set(length, put(code, code.get(data), code.get(length), value));
      };
    }
  }
}
