// Which functions a table holds, where that can never change.
import type { ConstantExpression, FunctionHandle, Module, TableHandle } from "@reknit/ir-core";

export function functionsIn(expression: ConstantExpression | undefined): FunctionHandle[] {
  return (expression ?? []).flatMap((step) => (step.imm.kind === "function" ? step.imm : []));
}

/**
 * What the active segments put in a table that only this module's code can reach. An index without an entry may hold
 * anything. Empty if some segment's place is not a constant, or if code can run before the table is filled.
 */
export function initialEntries(module: Module, table: TableHandle): Map<number, FunctionHandle> {
  const entries = new Map<number, FunctionHandle>();
  if (table.import !== undefined || module.exports.some(({ entity }) => entity === table)) return entries;
  // What went into an imported table can be called even if a later segment traps.
  let isExposed = false;
  for (const { mode, items } of module.elements) {
    if (typeof mode === "string") continue;
    isExposed ||= mode.table.import !== undefined;
    if (mode.table !== table) continue;
    const start = constantIndex(mode.offset);
    if (start === undefined || isExposed) return new Map();
    for (const [position, item] of items.entries()) {
      const [callee] = item.length === 1 ? functionsIn(item) : [];
      if (callee === undefined) entries.delete(start + position);
      else entries.set(start + position, callee);
    }
  }
  return entries;
}

function constantIndex([step, more]: ConstantExpression): number | undefined {
  if (more !== undefined) return undefined;
  const { imm } = step;
  if (imm.kind === "i32") return imm.value >>> 0;
  return imm.kind === "i64" ? Number(BigInt.asUintN(64, imm.value)) : undefined;
}
