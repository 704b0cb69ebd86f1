// Checks one instruction against its row of the operator table. Each function returns what is wrong, if anything.

import type { Func } from "../graph/function.js";
import type { Instruction } from "../graph/nodes.js";
import type { Entity } from "../module/entities.js";
import type { Module } from "../module/module.js";
import { type DefinedType, isRefType, refType, type Signature, typeName, type ValueType } from "../module/types.js";
import type { Callee, Immediate, MemoryAccess } from "../operators/immediates.js";
import { signatureOf } from "../operators/signature.js";
import type { Operator } from "../operators/table.js";
import { heapFault } from "./heap.js";

export function instructionFault(fn: Func, instruction: Instruction): string | undefined {
  const { op, imm, args, results, edges } = instruction;
  const fault = immediateFault(fn.module, op, imm) ?? edgeFault(instruction) ?? weightFault(instruction);
  if (fault !== undefined) return fault;
  const signature = signatureOf(op, imm) ?? contextualSignature(fn, instruction);
  if (typeof signature === "string") return signature;
  if (op.calls && op.ends === "always") {
    const returned = (imm as Callee).type.results.map((type) => ({ type }));
    const mismatch = typeMismatch(fn.module, "the caller's result", returned, fn.handle.type.results);
    if (mismatch !== undefined) return mismatch;
  }
  const produced = op.calls && edges.length > 0 ? edges[0].outputs : results;
  if (produced.length !== signature.results.length || produced.some((v) => v.type !== signature.results[v.index])) {
    return "its results do not have the types that it produces";
  }
  return typeMismatch(fn.module, "it", args, signature.params);
}

export function typeMismatch(
  module: Module,
  subject: string,
  given: readonly { readonly type: ValueType }[],
  expected: readonly ValueType[],
): string | undefined {
  if (given.length === expected.length && given.every(({ type }, index) => module.isSubtype(type, expected[index]))) {
    return undefined;
  }
  const list = (types: readonly ValueType[]): string => `(${types.map(typeName).join(", ")})`;
  return `${subject} takes ${list(expected)} but is given ${list(given.map(({ type }) => type))}`;
}

function contextualSignature(fn: Func, { op, args }: Instruction): Signature | string {
  if (op.name === "return") return { params: fn.handle.type.results, results: [] };
  if (args.length === 0) return "it has no operands";
  const { type } = args[0];
  if (op.name === "select") {
    return isRefType(type) ? "references need select_typed" : { params: [type, type, "i32"], results: [type] };
  }
  return isRefType(type) ? { params: [type], results: ["i32"] } : `it takes a reference but is given ${type}`;
}

function edgeFault({ op, imm, edges, isGuard }: Instruction): string | undefined {
  if (isGuard && op.name !== "br_if") return "only br_if can be a guard";
  if (edges.some((edge) => edge.tag !== undefined && !edge.isHandler)) return "only a handler can have a tag";
  if (op.throws) return undefined;
  if (op.ends === "when-caught") return edges.length === 1 ? "a call with a return edge needs a handler" : undefined;
  if (imm.kind === "cases") {
    const inRange = imm.cases.every((edge) => Number.isInteger(edge) && edge >= 0 && edge < edges.length);
    const coversEdges = edges.length > 0 && new Set(imm.cases).size === edges.length;
    return inRange && coversEdges ? undefined : "its cases and its edges do not match";
  }
  const expected = op.name === "br" ? 1 : op.name === "br_if" ? 2 : 0;
  return edges.length === expected ? undefined : `it needs ${expected} edges but has ${edges.length}`;
}

function weightFault({ op, weights, edges }: Instruction): string | undefined {
  if (weights === undefined) return undefined;
  const expected = op.name === "select" || op.name === "select_typed" ? 2 : edges.length;
  if (weights.length !== expected) return `it needs ${expected} weights but has ${weights.length}`;
  return weights.every((weight) => Number.isFinite(weight) && weight >= 0) ? undefined : "a weight is out of range";
}

/** What is wrong with giving an operator this immediate, if anything. */
export function immediateFault(module: Module, op: Operator, imm: Immediate): string | undefined {
  if (imm.kind !== op.immediate) return `it needs an immediate of kind "${op.immediate}"`;
  const unless = (ok: boolean, fault: string): string | undefined => (ok ? undefined : fault);
  switch (imm.kind) {
    case "none":
    case "cases":
    case "type":
    case "operand":
      return undefined;
    case "i32":
      return unless(Object.is(imm.value, imm.value | 0), "the constant is not a signed 32-bit integer");
    case "i64":
      return unless(imm.value === BigInt.asIntN(64, imm.value), "the constant is not a signed 64-bit integer");
    case "f32":
      return unless(imm.bits === imm.bits >>> 0, "the bits are not an unsigned 32-bit integer");
    case "f64":
    case "v128":
      return unless(imm.bits === BigInt.asUintN(imm.kind === "f64" ? 64 : 128, imm.bits), "the bits are out of range");
    case "access":
      return foreignFault(module, imm.memory) ?? accessFault(op, imm);
    case "lane":
      return unless(isLane(imm.lane, op.laneCount), "the lane is out of range");
    case "shuffle":
      return unless(
        imm.lanes.length === 16 && imm.lanes.every((lane) => isLane(lane, 32)),
        "it needs 16 lanes below 32",
      );
    case "heap":
      return unless(typeof imm.heap === "string" || imm.heap < module.types.length, "the type does not exist");
    case "cast":
      if (typeof imm.heap === "number" && imm.heap >= module.types.length) return "the type does not exist";
      return unless(imm.top === module.castTo(imm.heap).top, "the type is not in that hierarchy");
    case "reference":
      return typeFault(module, imm.type, "func");
    case "struct":
    case "field":
      return typeFault(module, imm.type, "struct") ?? heapFault(module, op, imm);
    case "array":
    case "array-fixed":
      return typeFault(module, imm.type, "array") ?? heapFault(module, op, imm);
    case "array-data":
    case "array-elements":
      return typeFault(module, imm.type, "array") ?? foreignFault(module, imm.segment) ?? heapFault(module, op, imm);
    case "array-copy":
      return (
        typeFault(module, imm.type, "array") ?? typeFault(module, imm.source, "array") ?? heapFault(module, op, imm)
      );
    case "global":
      return foreignFault(module, imm) ?? unless(imm.mutable || op.name !== "global.set", "the global is immutable");
    case "function":
    case "table":
    case "memory":
    case "tag":
    case "data":
    case "elements":
      return foreignFault(module, imm);
    case "indirect": {
      const holdsFunctions = module.isSubtype(imm.table.type, refType("func"));
      return foreignFault(module, imm.table) ?? unless(holdsFunctions, "the table does not hold functions");
    }
    case "memory-copy":
    case "memory-init":
      return foreignFault(module, imm.to) ?? foreignFault(module, imm.from);
    case "table-copy":
    case "table-init": {
      const foreign = foreignFault(module, imm.to) ?? foreignFault(module, imm.from);
      return foreign ?? unless(module.isSubtype(imm.from.type, imm.to.type), "the element types do not match");
    }
  }
}

function typeFault(module: Module, type: DefinedType, kind: DefinedType["kind"]): string | undefined {
  if (module.types[type.index] !== type) return "the type is another module's";
  return type.kind === kind ? undefined : `type ${type.index} is not of kind ${kind}`;
}

function isLane(lane: number | undefined, count: number): boolean {
  return lane !== undefined && Number.isInteger(lane) && lane >= 0 && lane < count;
}

function accessFault(op: Operator, { memory, offset, align, lane }: MemoryAccess): string | undefined {
  if (offset !== BigInt.asUintN(memory.addressType === "i32" ? 32 : 64, offset)) return "the offset is out of range";
  if (op.atomic ? align !== op.accessBytes : align < 1 || align > op.accessBytes || (align & (align - 1)) !== 0) {
    return `an alignment of ${align} is not allowed`;
  }
  return (op.laneCount === 0 ? lane === undefined : isLane(lane, op.laneCount))
    ? undefined
    : "the lane is out of range";
}

export function foreignFault(module: Module, entity: Entity): string | undefined {
  return module.entitiesOf(entity.kind)[entity.index] === entity ? undefined : `the ${entity.kind} is another module's`;
}
