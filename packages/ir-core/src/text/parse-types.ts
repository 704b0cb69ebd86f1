import type { CompositeType, FieldType, SubType } from "../module/types.js";
import type { Line } from "./line.js";
import type { ParseScope } from "./parse-scope.js";

/** Reads the `type` lines, each past its keyword, into the module. */
export function parseTypes(scope: ParseScope, lines: readonly Line[]): void {
  while (scope.groupEnd < lines.length) {
    const start = scope.groupEnd;
    const first = lines[start];
    const size = first.attribute("rec", () => first.index("a size within the types", lines.length - start + 1)) ?? 1;
    if (size === 0) first.fail("a recursion group cannot be empty");
    scope.groupEnd += size;
    const members = lines.slice(start, start + size).map((line, position) => subType(scope, line, start + position));
    scope.module.addTypeGroup(members);
  }
}

function subType(scope: ParseScope, line: Line, index: number): SubType {
  const final = !line.eat("open");
  const supertype = line.attribute("sub", () => line.index("the index of an earlier type", index));
  const composite = compositeType(scope, line);
  line.expectEnd();
  return { ...composite, final, supertype };
}

function compositeType(scope: ParseScope, line: Line): CompositeType {
  const field = (): FieldType => {
    const mutable = line.eat("mut");
    return { mutable, type: line.eat("i8") ? "i8" : line.eat("i16") ? "i16" : scope.valueType(line) };
  };
  if (line.eat("func")) return { kind: "func", ...scope.signature(line) };
  if (line.eat("struct")) return { kind: "struct", fields: line.list("()", field) };
  if (line.eat("array")) return { kind: "array", element: field() };
  return line.failExpecting("func, struct or array");
}
