import { UnsupportedError } from "../errors.js";
import type { Func } from "../graph/function.js";
import {
  DEFAULT_PAGE_SIZE,
  type EncodedBody,
  type Entity,
  type ImportName,
  type IndexReference,
  type MemoryHandle,
} from "../module/entities.js";
import { operators } from "../operators/table.js";
import type { Line } from "./line.js";
import { parseExpression } from "./parse-expression.js";
import { parseFunction } from "./parse-function.js";
import type { Word } from "./parse-instruction.js";

import type { ParseScope } from "./parse-scope.js";

/** A line at the top level, past its keyword. */
export interface Declaration {
  readonly keyword: string;
  readonly line: Line;
  /** The lines between a function's braces. */
  readonly body: readonly Line[];
}

/** A declaration is read in two steps, so that it may name what is declared after it. */
export interface Declared {
  readonly entity?: Entity;
  /** Reads the rest of the line, once every entity exists. */
  finish?(): void;
}

export function declare(scope: ParseScope, declaration: Declaration): Declared {
  const { keyword, line } = declaration;
  const { module } = scope;
  switch (keyword) {
    case "func":
      return declareFunction(scope, declaration);
    case "table":
    case "global":
      return declareInitialized(scope, line, keyword);
    case "elements":
      return declareElements(scope, line);
    case "data":
      return declareData(scope, line);
    case "memory":
      return {
        entity: scope.declare(line, keyword, (name) =>
          module.addMemory({
            name,
            ...readLimits(line),
            shared: line.eat("shared"),
            pageSize: readPageSize(line),
            import: readImport(line),
          }),
        ),
      };
    case "tag":
      return {
        entity: scope.declare(line, keyword, (name) =>
          module.addTag({ name, type: scope.functionType(line), import: readImport(line) }),
        ),
      };
    case "export":
      return { finish: () => module.addExport(line.string(), scope.external(line)) };
    case "start":
      return {
        finish: () => {
          if (module.start !== undefined) line.fail("there is already a start function");
          module.start = scope.entity(line, "function");
        },
      };
    case "custom": {
      const name = line.string();
      const after = line.attribute("after", () => line.index("a section's id", 14)) ?? line.failExpecting("`after=`");
      module.customSections.push({ name, after, bytes: line.bytes() });
      return {};
    }
    case "exceptions":
      module.exceptionEncoding = line.read("legacy or exnref", (word) =>
        word === "legacy" || word === "exnref" ? word : undefined,
      );
      return {};
    default:
      line.seek(0);
      return line.failExpecting("a declaration such as func, memory, global or export");
  }
}

function declareFunction(scope: ParseScope, { line, body }: Declaration): Declared {
  const { module } = scope;
  const paramNames = new Map<number, Word>();
  const handle = scope.declare(line, "function", (name) => {
    const type = scope.functionType(line, (index) => paramNames.set(index, { text: line.token, start: line.start }));
    return module.addFunction({ name, type, import: readImport(line) });
  });
  if (handle.import !== undefined) return { entity: handle };
  const readBody = (): Func => {
    const [entryCount] = line.eat("!count") ? line.list("()", () => line.amount()) : [];
    if (!line.eat("{")) line.failExpecting("`{` or `import`");
    line.expectEnd();
    const fn = parseFunction(scope, { handle, header: line, paramNames, lines: body });
    fn.entryCount = entryCount;
    return fn;
  };
  const finish = (): void => module.setBody(handle, line.eat("encoded") ? readEncodedBody(scope, line) : readBody());
  return { entity: handle, finish };
}

function readEncodedBody(scope: ParseScope, line: Line): EncodedBody {
  const bytes = line.bytes();
  const references = line.list("[]", (): IndexReference => {
    const position = line.index("a position in the bytes", bytes.length + 1);
    const length = line.index("a length within the bytes", bytes.length - position + 1);
    return { position, length, entity: scope.external(line) };
  });
  const lift = (): never => {
    throw new UnsupportedError("unsupported-operator", "the function is kept as bytes");
  };
  return { kind: "encoded", bytes, offset: 0, usesExceptionEncoding: true, lift, references: () => references };
}

function declareInitialized(scope: ParseScope, line: Line, kind: "table" | "global"): Declared {
  const { module } = scope;
  const entity = scope.declare(line, kind, (name) =>
    kind === "table"
      ? module.addTable({ name, ...readLimits(line), type: scope.refType(line), import: readImport(line) })
      : module.addGlobal({ name, mutable: line.eat("mut"), type: scope.valueType(line), import: readImport(line) }),
  );
  const finish = (): void => {
    if (line.eat("=")) entity.init = parseExpression(scope, line, false);
  };
  return { entity, finish };
}

function declareElements(scope: ParseScope, line: Line): Declared {
  const entity = scope.declare(line, "elements", (name) =>
    scope.module.addElements({ name, type: scope.refType(line), mode: "passive", items: [] }),
  );
  const finish = (): void => {
    if (line.eat("declared")) entity.mode = "declared";
    else if (line.eat("table"))
      entity.mode = { table: scope.entity(line, "table"), offset: parseExpression(scope, line, true) };
    line.expect("=");
    entity.items = line.list("[]", () =>
      line.token === "("
        ? parseExpression(scope, line, true)
        : [{ op: operators["ref.func"], imm: scope.entity(line, "function") }],
    );
  };
  return { entity, finish };
}

function declareData(scope: ParseScope, line: Line): Declared {
  const entity = scope.declare(line, "data", (name) =>
    scope.module.addData({ name, mode: "passive", bytes: new Uint8Array() }),
  );
  const finish = (): void => {
    if (line.eat("memory"))
      entity.mode = { memory: scope.entity(line, "memory"), offset: parseExpression(scope, line, true) };
    line.expect("=");
    entity.bytes = line.bytes();
  };
  return { entity, finish };
}

function readPageSize(line: Line): bigint {
  return line.attribute("pagesize", () => line.unsigned64()) ?? DEFAULT_PAGE_SIZE;
}

function readLimits(line: Line): Pick<MemoryHandle, "addressType" | "min" | "max"> {
  const addressType = line.eat("i64") ? "i64" : "i32";
  return { addressType, min: line.unsigned64(), max: /^\d/.test(line.token) ? line.unsigned64() : undefined };
}

function readImport(line: Line): ImportName | undefined {
  return line.eat("import") ? { module: line.string(), name: line.string() } : undefined;
}
