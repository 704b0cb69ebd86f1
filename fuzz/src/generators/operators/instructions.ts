// One instruction for any row of the operator table, with operands that usually keep it from trapping.
import {
  type Feature,
  type Immediate,
  type MemoryHandle,
  noImmediate,
  type Operator,
  operators,
  refType,
  signatureOf,
  type Value,
  type ValueType,
} from "@reknit/ir-core";
import type { Random } from "../../random.js";
import type { Code } from "../toolkit/code.js";
import { convert } from "../toolkit/elements.js";
import type { DataType } from "../toolkit/scaffold.js";
import { passiveData, passiveElements, secondMemory, simpleCallee, table } from "./entities.js";
import type { Pool } from "./pool.js";

const straight = Object.values(operators).filter((op) => op.ends === "never");
const ofFeatures = (...features: Feature[]): Operator[] => straight.filter((op) => features.includes(op.feature));
const scalar = ofFeatures("mvp", "sign-ext", "nontrapping-fptoint");
const staysInteger = ({ operation }: Operator): boolean => ["wrap_i64", "extend8", "extend16"].includes(operation);

/** Groups of operators. A program draws on the first two and on a few of the others, so that its operators meet. */
export const groups = {
  integers: scalar.filter((op) => op.type === "i32" && (op.category !== "conversion" || staysInteger(op))),
  effects: scalar.filter((op) => !op.pure && op.category !== "conversion"),
  scalar,
  vectors: ofFeatures("simd128"),
  bulk: ofFeatures("bulk-memory", "reference-types"),
  atomics: ofFeatures("atomics"),
  wide: ofFeatures("wide-arithmetic"),
  relaxed: ofFeatures("relaxed-simd"),
};

export const dataTypes: readonly DataType[] = ["i32", "i64", "f32", "f64", "v128"];

export function writeInstruction(random: Random, code: Code, pool: Pool, op: Operator): void {
  const imm = drawImmediate(random.part("immediate"), code, op);
  const params = signatureOf(op, imm)?.params ?? contextualParams(random, op);
  const args = params.map((type, position) => {
    const choice = random.part(`operand${position}`);
    const mask = boundOn(op, position, params.length);
    if (mask === undefined || typeof type !== "string") return drawOperand(choice, code, pool, op, type, position);
    const small = mask === 0 ? code.i32(0) : pool.small(choice, mask);
    return type === "i64" ? code.apply("i64.extend_i32_u", small) : small;
  });
  pool.add(code.emit(op, args, imm).results);
}

function contextualParams(random: Random, op: Operator): ValueType[] {
  if (op.name === "ref.is_null") return [refType(random.pick(["func", "extern"]))];
  const type = random.pick(dataTypes.slice(0, 4));
  return [type, type, "i32"];
}

/** A mask for operands that are addresses, lengths and the like. Few addresses are in use, so accesses collide. */
function boundOn(op: Operator, position: number, count: number): number | undefined {
  // Nothing can interrupt a wait, so its timeout is always 0.
  if (op.traps.includes("wait-on-unshared") && position === 2) return 0;
  if (op.immediate === "access") return position > 0 ? undefined : op.atomic ? 24 : 15;
  if (op.name === "memory.fill" && position === 1) return undefined;
  const touched = [...op.reads, ...op.writes];
  if (touched.includes("memory") || touched.includes("memory-size")) return count === 1 ? 1 : 7;
  return touched.includes("table") ? 3 : undefined;
}

function drawOperand(random: Random, code: Code, pool: Pool, op: Operator, type: ValueType, position: number): Value {
  if (op.traps.includes("invalid-conversion") && !random.chance(0.3)) {
    return convert(code, pool.small(random, 63), type as DataType);
  }
  const isDivisor = op.traps.includes("divide-by-zero") && position === 1;
  if (isDivisor && random.chance(0.2)) return convert(code, code.apply("i32.and", code.params[1], 3), type as DataType);
  const value = pool.take(random, type);
  if (!isDivisor || random.chance(0.3)) return value;
  return type === "i32" ? code.apply("i32.or", value, 1) : code.apply("i64.or", value, code.i64(1));
}

function drawImmediate(random: Random, { scaffold }: Code, op: Operator): Immediate {
  const memory = (): MemoryHandle => (random.chance(0.02) ? secondMemory(scaffold) : scaffold.memory);
  const wide = (words: number): bigint =>
    Array.from({ length: words }).reduce<bigint>((all) => (all << 32n) | BigInt(random.word() >>> 0), 0n);
  switch (op.immediate) {
    case "i32":
      return { kind: "i32", value: random.word() };
    case "i64":
      return { kind: "i64", value: BigInt.asIntN(64, wide(2)) };
    case "f32":
      return { kind: "f32", bits: random.word() >>> 0 };
    case "f64":
    case "v128":
      return { kind: op.immediate, bits: wide(op.immediate === "f64" ? 2 : 4) };
    case "access": {
      const offset = random.chance(0.05)
        ? random.pick([65520n, 65528n, 65532n, 0xfffffff8n])
        : random.pick([0n, 0n, 8n, 16n]);
      const align = op.atomic || !random.chance(0.2) ? op.accessBytes : 1;
      const access = { kind: "access", memory: memory(), offset, align } as const;
      return op.laneCount > 0 ? { ...access, lane: random.int(0, op.laneCount - 1) } : access;
    }
    case "lane":
      return { kind: "lane", lane: random.int(0, op.laneCount - 1) };
    case "shuffle":
      return { kind: "shuffle", lanes: Array.from({ length: 16 }, () => random.int(0, 31)) };
    case "global":
      return scaffold.global(random.pick(["i32", "i32", "i32", "i64", "f64"]));
    case "function":
      return simpleCallee(scaffold, random.int(1, 2));
    case "memory":
      return memory();
    case "table":
      return table(scaffold);
    case "data":
      return passiveData(scaffold);
    case "elements":
      return passiveElements(scaffold);
    case "memory-copy":
      return { kind: "memory-copy", to: memory(), from: memory() };
    case "memory-init":
      return { kind: "memory-init", to: memory(), from: passiveData(scaffold) };
    case "table-copy":
      return { kind: "table-copy", to: table(scaffold), from: table(scaffold) };
    case "table-init":
      return { kind: "table-init", to: table(scaffold), from: passiveElements(scaffold) };
    case "heap":
      return { kind: "heap", heap: random.pick(["func", "extern"]) };
    case "type":
      return { kind: "type", type: random.pick([refType("func"), refType("extern"), "i64"]) };
    default:
      return noImmediate;
  }
}
