// The invariants of a module, outside its functions:
//
//  1. Limits are in order and in range, and a shared memory has a maximum.
//  2. What is imported has no body or initial value, and what is defined has one if it needs one.
//  3. Constant expressions use only constant operators and earlier immutable globals, and give the right type.
//  4. Tags have no results, export names differ, and the start function takes and returns nothing.

import { InvariantError } from "../errors.js";
import {
  type ConstantExpression,
  DEFAULT_PAGE_SIZE,
  displayName,
  type ElementsHandle,
  type Entity,
  type Export,
  type GlobalHandle,
  type MemoryHandle,
  mostPages,
  printable,
  type TableHandle,
} from "../module/entities.js";
import { isExpression } from "../module/fields.js";
import type { Module } from "../module/module.js";
import type { Signature, ValueType } from "../module/types.js";
import { signatureOf } from "../operators/signature.js";

import { verifyFunction } from "./function.js";
import { foreignFault, immediateFault, typeMismatch } from "./instruction.js";

export interface ModuleFault {
  readonly subject: Entity | Export | "start";
  readonly reason: string;
}

/** Throws `InvariantError` if the module, or a function that it holds as IR, is invalid. */
export function verifyModule(module: Module): void {
  const fault = moduleFault(module);
  if (fault !== undefined) throw new InvariantError(`invalid module: ${fault.reason}`);
  for (const { body } of module.functions) if (body?.kind === "ir") verifyFunction(body);
}

export function moduleFault(module: Module): ModuleFault | undefined {
  const { functions, tables, memories, globals, tags, elements, data, start } = module;
  for (const subject of [functions, tables, memories, globals, tags, elements, data].flat()) {
    const reason = entityFault(module, subject);
    if (reason !== undefined) return { subject, reason: `${displayName(subject)}: ${reason}` };
  }
  const names = new Set<string>();
  for (const subject of module.exports) {
    if (names.has(subject.name)) return { subject, reason: `"${printable(subject.name)}" is exported twice` };
    names.add(subject.name);
  }
  if (start !== undefined && start.type.params.length + start.type.results.length > 0) {
    return { subject: "start", reason: "the start function must take and return nothing" };
  }
  return undefined;
}

function entityFault(module: Module, entity: Entity): string | undefined {
  switch (entity.kind) {
    case "function":
      return entity.import === undefined && entity.body === undefined ? "it has no body" : undefined;
    case "tag":
      return entity.type.results.length > 0 ? "a tag cannot have results" : undefined;
    case "memory":
      if (entity.shared && entity.max === undefined) return "a shared memory needs a maximum size";
      if (entity.pageSize !== 1n && entity.pageSize !== DEFAULT_PAGE_SIZE) return "its page size must be 1 or 65536";
      return limitsFault(entity, mostPages(entity));
    case "table":
      return limitsFault(entity, 2n ** (entity.addressType === "i32" ? 32n : 64n) - 1n) ?? initFault(module, entity);
    case "global":
      return initFault(module, entity);
    case "elements":
      return elementsFault(module, entity);
    case "data":
      if (entity.mode === "passive") return undefined;
      return (
        foreignFault(module, entity.mode.memory) ??
        valueFault(module, entity.mode.offset, entity.mode.memory.addressType)
      );
  }
}

function limitsFault({ min, max }: MemoryHandle | TableHandle, largest: bigint): string | undefined {
  if (max !== undefined && max < min) return "its maximum size is below its minimum";
  return min < 0n || (max ?? min) > largest ? `its size must be from 0 to ${largest}` : undefined;
}

function initFault(module: Module, entity: GlobalHandle | TableHandle): string | undefined {
  if (entity.import !== undefined) return entity.init === undefined ? undefined : "an import cannot have a value";
  if (entity.init !== undefined)
    return valueFault(module, entity.init, entity.type, entity.kind === "global" ? entity.index : 0);
  return entity.kind === "table" && entity.type.nullable ? undefined : "it needs an initial value";
}

function elementsFault(module: Module, { type, mode, items }: ElementsHandle): string | undefined {
  let fault: string | undefined;
  if (typeof mode !== "string") {
    if (!module.isSubtype(type, mode.table.type)) return "its type does not fit its table";
    fault = foreignFault(module, mode.table) ?? valueFault(module, mode.offset, mode.table.addressType);
  }
  for (const item of items) fault ??= valueFault(module, item, type);
  return fault;
}

/** The expression may read imported globals, and defined ones whose index is below `globalBound`. */
function valueFault(
  module: Module,
  expression: ConstantExpression,
  type: ValueType,
  globalBound: number = Infinity,
): string | undefined {
  if (!isExpression(expression)) return "a handle holds constant expressions; give plain values when adding it";
  const stack: { readonly type: ValueType }[] = [];
  for (const { op, imm } of expression) {
    if (!op.constant) return `${op.name} is not allowed in a constant expression`;
    if (imm.kind === "global" && (imm.mutable || (imm.import === undefined && imm.index >= globalBound))) {
      return `a constant expression here cannot read ${displayName(imm)}`;
    }
    const wrong = immediateFault(module, op, imm);
    if (wrong !== undefined) return wrong;
    const { params, results } = signatureOf(op, imm) as Signature;
    const operands = stack.splice(Math.max(0, stack.length - params.length));
    const fault = typeMismatch(module, op.name, operands, params);
    if (fault !== undefined) return fault;
    stack.push({ type: results[0] });
  }
  return typeMismatch(module, "it", stack, [type]);
}
