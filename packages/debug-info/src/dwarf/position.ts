// The place in the source that a remark about some code should name.
import type { SourcePosition } from "@reknit/ir-core";
import { At, Tag } from "./constants.js";
import type { Dwarf } from "./dwarf.js";
import { isAbsolute, type LineTable, type Row } from "./line-table.js";

/**
 * A loop often starts in a library's iterator that the compiler inlined, which tells its author nothing. So this is the
 * innermost frame that lies in the folder of the function's own file, or below that.
 */
export function remarkPosition(dwarf: Dwarf, address: number): SourcePosition | undefined {
  const index = dwarf.bodies.at(address);
  const line = index === undefined ? undefined : dwarf.nextLine(index, address);
  if (index === undefined || line === undefined) return undefined;
  const frames = [positionOf(line.table, line.row)];
  for (let scope = dwarf.scopeAt(index, Math.max(address, line.row.address)); scope; scope = scope.parent) {
    const call = scope;
    if (call.tag !== Tag.inlinedSubroutine) continue;
    const [file, line, column] = [At.callFile, At.callLine, At.callColumn].map((name) => call.get(name)?.value ?? 0);
    frames.push(positionOf(dwarf.tableOf(call.unit), { file, line, column }));
  }
  const known = frames.filter((frame) => frame !== undefined);
  const own = known.at(-1)?.file ?? "";
  const folder = own.replace(/[^/\\]*$/, "");
  return known.find(({ file }) => (isAbsolute(own) ? file.startsWith(folder) : !isAbsolute(file)));
}

function positionOf(
  table: LineTable | undefined,
  { file, line, column }: Pick<Row, "file" | "line" | "column">,
): SourcePosition | undefined {
  const path = table?.nameOf(file);
  if (line === 0 || path === undefined) return undefined;
  return { file: path, line, ...(column === 0 ? {} : { column }) };
}
