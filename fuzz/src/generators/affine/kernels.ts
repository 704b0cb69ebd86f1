// An innermost loop, with what must stand just before it.
import type { MemoryHandle, Value } from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { CarriedVariables } from "../toolkit/carried.js";
import { convert } from "../toolkit/elements.js";
import type { Scaffold } from "../toolkit/scaffold.js";
import { type Formula, type FormulaWriter, type IndexType, plus } from "./formulas.js";
import { ELEMENT_BYTES, type ElementPart, type Loop, load, type Part, type PlannedStatement, store } from "./nest.js";
import {
  type Coordinate,
  coordinate,
  downColumns,
  drawNeighbour,
  drawWalk,
  formulaOf,
  referenceOf,
  type Subscript,
  transposed,
} from "./subscripts.js";

/** The array whose words are pointers to rows, if a kernel has such. */
export const TABLE = 2;

export interface Setting {
  readonly writer: FormulaWriter;
  readonly carried: CarriedVariables;
  readonly width: Formula;
  /** Of the loops around, and then of the kernel's own. */
  readonly indices: readonly Formula[];
}

/** `loop` is yet without a body. */
export type Kernel = (random: Random, setting: Setting, loop: Omit<Loop, "body">) => Part[];

interface Operand {
  readonly references: readonly ElementPart[];
  read(): Value;
}

function operandAt({ writer, width, indices }: Setting, subscript: Subscript): Operand {
  const reference = referenceOf(subscript, indices, width);
  return { references: [reference], read: () => load(writer, reference) };
}

/** Any change in an operand, or in the order of two runs, shows in the result. */
function mix({ writer: { code } }: Setting, operands: readonly Operand[]): Value {
  return code.value(operands.map(({ read }) => read()).reduce((a, b) => code.apply("i32.add", code.mul(a, 3), b)));
}

function assign(setting: Setting, target: Subscript, operands: readonly Operand[]): PlannedStatement {
  const { writer, indices, width } = setting;
  const reference = referenceOf(target, indices, width);
  const write = (): void => {
    const value = writer.code.apply("i32.add", mix(setting, operands), 1);
    store(writer, reference, reference.part === "high" ? writer.code.apply("i32.shr_u", value, 16) : value);
  };
  return { references: [reference, ...operands.flatMap(({ references }) => references)], write };
}

/** All kernels have one total, which each keeps in its own way. */
function accumulate(random: Random, setting: Setting, subscript: Subscript): PlannedStatement {
  const { code } = setting.writer;
  const total = code.scaffold.once("total", () => setting.carried.add(code.local(0, "total")));
  const { references, read } = operandAt(setting, { ...subscript, part: random.pick(["whole", "low"]) });
  const [op, factor] = [random.pick(["i32.add", "i32.add", "i32.xor"] as const), random.pick([1, 1, 1, 3])];
  return { references, write: () => code.set(total, code.apply(op, code.mul(code.get(total), factor), read())) };
}

/** An update in place or a total, perhaps behind a check of an index. */
export const plain: Kernel = (random, setting, loop) => {
  const { writer, indices } = setting;
  const { code } = writer;
  const target = random.weighted([
    [5, downColumns(0)],
    [3, transposed(downColumns(0))],
    [1, drawWalk(random.part("walk"), 0, [1, 2, 0, -1])],
  ]);
  const operands = [operandAt(setting, target)];
  const pages = (): Value => convert(code, code.op("memory.size", [], code.scaffold.memory), "i32");
  if (random.chance(code.scaffold.memory.shared ? 0.6 : 0.03)) operands.push({ references: [], read: pages });
  const body = [
    random.chance(0.4) ? accumulate(random.part("total"), setting, target) : assign(setting, target, operands),
  ];
  if (random.chance(0.2)) {
    const checked = formulaOf(coordinate(random.pick([0, -1, 1]), 1, random.pick([0, 1, 4])), indices);
    const write = (): void => code.trapIf(writer.op("ge_u", writer.write(checked), writer.write("length")));
    body.unshift({ references: [], write });
  }
  return [{ ...loop, body }];
};

/** A sum for each run of the loop, which may end up in too few bytes to wait in. */
export const columnSum: Kernel = (random, setting, loop) => {
  const { code } = setting.writer;
  const sum = code.variable("i32", "sum");
  const { references, read } = operandAt(setting, { ...downColumns(0), part: random.pick(["whole", "low"]) });
  const result = { ...downColumns(random.int(1, 2)), part: random.pick(["low", "low", "whole"] as const) };
  const around = { ...setting, indices: [...setting.indices.slice(0, -1), 0] };
  return [
    { references: [], write: () => code.set(sum, code.i32(0)) },
    { ...loop, body: [{ references, write: () => code.set(sum, code.apply("i32.add", code.get(sum), read())) }] },
    assign(around, result, [{ references: [], read: () => code.get(sum) }]),
  ];
};

/** A load that the next iteration takes from a variable, which starts as a load or as 0. */
export const forwarded: Kernel = (random, setting, loop) => {
  const { writer, indices, width } = setting;
  const { code } = writer;
  // In place, it mostly walks one column, and starts from an element that the nest writes.
  const isInPlace = random.chance(indices.length > 2 ? 0.8 : 0.15);
  const walk = drawWalk(random.part("walk"), isInPlace ? 0 : 1, isInPlace ? [0, 0, 0, 1, 2] : [2, 2, 2, 1, -1, 0]);
  const lead = Number(random.chance(isInPlace ? 0.7 : 0.3));
  const at = (index: Formula): ElementPart => referenceOf(walk, [...indices.slice(0, -1), plus(index, lead)], width);
  const [first, behind, current] = [plus(loop.from, -1), plus(loop.index, -1), loop.index].map(at);
  const [previous, next] = ["previous", "next"].map((name) => code.variable("i32", name));
  const startsLoaded = random.chance(isInPlace ? 0.8 : 0.3);
  const operands: Operand[] = (random.chance(0.6) ? [next, previous] : [previous]).map((variable) => ({
    references: [],
    read: () => code.get(variable),
  }));
  if (random.chance(startsLoaded ? 0.15 : 0.7))
    operands.push({ references: [behind], read: () => load(writer, behind) });
  const body: PlannedStatement[] = [
    { references: [current], write: () => code.set(next, load(writer, current)) },
    assign(setting, downColumns(0), operands),
    { references: [], write: () => code.set(previous, code.get(next)) },
  ];
  const start = (): void => code.set(previous, startsLoaded ? load(writer, first) : code.i32(0));
  return [
    { references: startsLoaded ? [first] : [], write: start },
    { ...loop, body },
  ];
};

/** Works in place on fields of records, which overlap in part. */
export const fields: Kernel = (random, setting, loop) => {
  const record = { ...downColumns(0), column: coordinate(random.chance(0.25) ? 1 : 0, 0) };
  const [written, other] = random.chance(0.3) ? (["low", "high"] as const) : (["high", "low"] as const);
  const target = { ...record, part: random.chance(0.1) ? record.part : written };
  const neighbours = random.list("neighbours", 1, random.chance(0.3) ? 2 : 1, (choice) => ({
    ...drawNeighbour(choice, record),
    part: choice.pick([other, other, other, other, written, record.part]),
  }));
  const weight = { ...downColumns(1), row: coordinate(0, 0) };
  const operands = random.shuffled([record, ...neighbours, weight]).map((each) => operandAt(setting, each));
  return [{ ...loop, body: [assign(setting, target, operands)] }];
};

function secondMemory({ module, memory: first }: Scaffold, addressType: IndexType): MemoryHandle {
  const memory = module.addMemory({ name: "second", min: 1n, max: 1n, shared: first.shared, addressType });
  module.addExport("second", memory);
  return memory;
}

/** Reads, and perhaps writes, through a table of rows, which the iteration's number picks from either end. */
export const gather: Kernel = (random, setting, loop) => {
  const { writer, indices } = setting;
  const { code } = writer;
  const trip = coordinate(loop.from === 0 ? 0 : -1, 1);
  // Where the count shrinks, the sum of the indices has a bound of its own.
  const row = coordinate(typeof loop.to === "object" && loop.to[0] === "sub" ? 1 : 0, 1);
  const direction = random.pick([1, -1]);
  const slot = (shift: number): ElementPart => ({
    array: TABLE,
    part: "whole",
    element: formulaOf(coordinate(direction * trip.outer, direction, shift), indices),
  });
  const within = (pointer: Value, column: Coordinate): Value =>
    code.value(code.add(pointer, code.mul(writer.word(formulaOf(column, indices)), ELEMENT_BYTES)));
  const [column, isData] = [coordinate(random.pick([1, 0]), 0), random.chance(0.5)];
  const memory = random.chance(0.25)
    ? secondMemory(code.scaffold, random.pick(["i64", "i64", "i32"]))
    : code.scaffold.memory;
  const read = (): Value => {
    const pointer = load(writer, slot(0));
    const address = within(pointer, column);
    const operand = memory.addressType === "i32" ? address : code.apply("i64.extend_i32_u", address);
    const value = code.load("i32.load", operand, { memory });
    return isData ? code.apply("i32.add", value, pointer) : value;
  };
  const found: Operand = { references: [slot(0)], read };
  if (random.chance(memory === code.scaffold.memory ? 0.1 : 0.7)) {
    const far = slot(64);
    const write = (): void =>
      code.write("i32.store", { term: within(load(writer, far), coordinate(1, 0)), offset: 0 }, read());
    return [{ ...loop, body: [{ references: [slot(0), far], write }] }];
  }
  const [target, source] = [0, 1].map((array) => ({ ...downColumns(array), row }));
  const others = [target, ...(random.chance(0.5) ? [source] : [])].map((each) => operandAt(setting, each));
  return [{ ...loop, body: [assign(setting, target, [...others, found])] }];
};

/** What a loop's condition may do on the side: keep a total in memory, or note the first value that it sees. */
export function planHead(random: Random, setting: Setting): PlannedStatement[] {
  const { writer, carried } = setting;
  const { code } = writer;
  const fixed = (array: number): Subscript => ({
    ...downColumns(array),
    row: coordinate(0, 0),
    column: coordinate(0, 0),
  });
  const seen = operandAt(setting, { ...fixed(1), column: coordinate(0, 1) });
  const [first, isFirst] = [carried.get(random.part("first"), "i32"), code.local(1, "is_first")];
  const note = (): void => {
    code.set(first, code.apply("select", seen.read(), code.get(first), code.get(isFirst)));
    code.set(isFirst, code.i32(0));
  };
  const place = fixed(random.int(1, 2));
  const total = assign(setting, place, [random.chance(0.7) ? operandAt(setting, place) : seen]);
  return random.shuffled([total, { references: seen.references, write: note }]).slice(random.chance(0.25) ? 1 : 0);
}
