import type { MemoryHandle } from "../module/entities.js";
import type { ArrayType } from "../module/types.js";
import { type Constant, type Immediate, noImmediate } from "../operators/immediates.js";
import { findOperator, type Operator } from "../operators/table.js";
import { parseConstant } from "./constants.js";
import type { Line } from "./line.js";
import type { ParseScope } from "./parse-scope.js";

/** What engines allow an `array.new_fixed`. */
export const MAX_FIXED_LENGTH = 10_000;

/** Reads an operator's name and its immediate. A `br_table` that lists no cases gets an empty list. */
export function parseOperator(scope: ParseScope, line: Line): { readonly op: Operator; readonly imm: Immediate } {
  const op = line.read("an operator", findOperator);
  return { op, imm: parseImmediate(scope, line, op) };
}

export function readConstant(line: Line, type: Constant["kind"]): Constant {
  return line.read(`a constant of type ${type}`, (token) => parseConstant(type, token));
}

function parseImmediate(scope: ParseScope, line: Line, op: Operator): Immediate {
  const kind = op.immediate;
  const firstMemory = (): MemoryHandle => scope.module.memories[0] ?? line.fail(`${op.name} needs a memory`);
  const memory = (): MemoryHandle => (line.token[0] === "$" ? scope.entity(line, "memory") : firstMemory());
  const array = (attribute: string): ArrayType => scope.definedType(line, attribute, "array");
  const thenComma = <T>(item: T): T => {
    line.expect(",");
    return item;
  };
  switch (kind) {
    case "none":
      return noImmediate;
    case "i32":
    case "i64":
    case "f32":
    case "f64":
    case "v128":
      return readConstant(line, kind);
    case "access": {
      const access = {
        kind,
        memory: line.attribute("memory", () => scope.entity(line, "memory")) ?? firstMemory(),
        offset: line.attribute("offset", () => line.unsigned64()) ?? 0n,
        align: line.attribute("align", () => line.index()) ?? op.accessBytes,
      };
      return op.laneCount === 0 ? access : { ...access, lane: readNumber(line, "lane") };
    }
    case "lane":
      return { kind, lane: readNumber(line, "lane") };
    case "shuffle":
      return { kind, lanes: line.list("[]", () => line.index()) };
    case "cases":
      return { kind, cases: line.token === "[" ? line.list("[]", () => line.index()) : [] };
    case "memory":
      return memory();
    case "function":
    case "global":
    case "table":
    case "tag":
    case "data":
    case "elements":
      return scope.entity(line, kind);
    case "indirect": {
      const table = scope.entity(line, "table");
      const readTarget = (): [number, number] => {
        const index = line.index();
        line.expect(":");
        return [index, line.amount()];
      };
      const likely = line.attribute("likely", () => line.list("[]", readTarget));
      return { kind, table, type: scope.functionType(line), ...(likely && { likely }) };
    }
    case "memory-copy":
      return line.token[0] === "$"
        ? { kind, to: thenComma(memory()), from: scope.entity(line, "memory") }
        : { kind, to: firstMemory(), from: firstMemory() };
    case "memory-init":
      return { kind, to: thenComma(scope.entity(line, "memory")), from: scope.entity(line, "data") };
    case "table-copy":
      return { kind, to: thenComma(scope.entity(line, "table")), from: scope.entity(line, "table") };
    case "table-init":
      return { kind, to: thenComma(scope.entity(line, "table")), from: scope.entity(line, "elements") };
    case "reference":
      return { kind, type: scope.functionType(line) };
    case "struct":
      return { kind, type: scope.definedType(line, "type", "struct") };
    case "field":
      return { kind, type: scope.definedType(line, "type", "struct"), field: readNumber(line, "field") };
    case "array":
      return { kind, type: array("type") };
    case "array-fixed":
      return { kind, type: array("type"), length: readNumber(line, "length", MAX_FIXED_LENGTH + 1) };
    case "array-data":
      return { kind, type: array("type"), segment: scope.entity(line, "data") };
    case "array-elements":
      return { kind, type: array("type"), segment: scope.entity(line, "elements") };
    case "array-copy":
      return { kind, type: array("type"), source: array("source") };
    case "cast":
      return scope.module.castTo(scope.heapType(line));
    case "operand":
      return { kind, type: scope.refType(line) };
    case "heap":
      return { kind, heap: scope.heapType(line) };
    case "type":
      return { kind, type: scope.valueType(line) };
  }
}

function readNumber(line: Line, attribute: string, bound?: number): number {
  const read = (): number => (bound === undefined ? line.index() : line.index(`a number below ${bound}`, bound));
  return line.attribute(attribute, read) ?? line.failExpecting(`\`${attribute}=\``);
}
