// What the sections before the code must declare for the code to be valid.
import {
  type ConstantExpression,
  type EncodedBody,
  type FunctionHandle,
  type Module,
  operators,
} from "@reknit/ir-core";
import type { Code } from "./code.js";

const REF_FUNC = operators["ref.func"].code;

/** The operators that name a data segment: memory.init and data.drop, then array.new_data and array.init_data. */
const dataOperators = [
  { prefix: 0xfc, codes: [0x08, 0x09] },
  { prefix: 0xfb, codes: [0x09, 0x12] },
];

/** The functions that a `ref.func` in the code names, but no export, segment or initializer does. */
export function undeclaredFunctions(module: Module, code: readonly Code[]): FunctionHandle[] {
  const declared = declaredFunctions(module);
  const isUndeclared = (index: number): boolean => index < module.functions.length && !declared.has(index);
  const named = new Set<number>();
  for (const { lowered, copied } of code) {
    for (const index of lowered?.referencedFunctions ?? []) named.add(index);
    // A pass may have removed the export or the element that declared a function for copied code.
    if (copied !== undefined && mayHold(copied.bytes, REF_FUNC, isUndeclared)) {
      for (const index of referencedFunctions(copied)) named.add(index);
    }
  }
  return module.functions.filter(({ index }) => named.has(index) && !declared.has(index));
}

/** The section is left out where it can be, since an engine without bulk memory refuses it. */
export function needsDataCount(module: Module, code: readonly Code[]): boolean {
  if (module.data.length === 0) return false;
  return code.some(({ bytes, lowered }) => {
    const isPossible =
      lowered?.features.some((feature) => feature === "bulk-memory" || feature === "gc") ??
      module.hasDataCount !== false;
    return isPossible && dataOperators.some(({ prefix, codes }) => mayHold(bytes, prefix, (n) => codes.includes(n)));
  });
}

function declaredFunctions(module: Module): Set<number> {
  const declared = new Set<number>();
  const visit = (expression: ConstantExpression = []): void => {
    for (const step of expression) if (step.imm.kind === "function") declared.add(step.imm.index);
  };
  for (const { entity } of module.exports) if (entity.kind === "function") declared.add(entity.index);
  for (const { init } of [...module.globals, ...module.tables]) visit(init);
  for (const { items } of module.elements) for (const item of items) visit(item);
  return declared;
}

function referencedFunctions(body: EncodedBody): number[] {
  return body
    .references()
    .filter(({ entity, position }) => entity.kind === "function" && body.bytes[position - 1] === REF_FUNC)
    .map(({ entity }) => entity.index);
}

/** Whether this byte occurs before a wanted LEB128 number. Without decoding, it may be part of something else. */
function mayHold(bytes: Uint8Array, opcode: number, isWanted: (operand: number) => boolean): boolean {
  for (let at = bytes.indexOf(opcode); at >= 0; at = bytes.indexOf(opcode, at + 1)) {
    let operand = 0;
    for (let length = 0; length < 5; length++) {
      const byte = bytes[at + 1 + length];
      operand += (byte & 0x7f) * 2 ** (7 * length);
      if (byte < 0x80) break;
    }
    if (isWanted(operand)) return true;
  }
  return false;
}
