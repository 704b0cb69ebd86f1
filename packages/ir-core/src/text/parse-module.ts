import type { Entity, Export } from "../module/entities.js";
import { Module } from "../module/module.js";
import { moduleFault } from "../verify/module.js";
import { Line } from "./line.js";
import { type Declaration, declare } from "./parse-declarations.js";
import { ParseScope } from "./parse-scope.js";
import { parseTypes } from "./parse-types.js";
import { FORMAT_VERSION } from "./print-module.js";

/** Reads `.rir` text into a verified module. Throws `InputError` with the line and the column. */
export function parseModule(text: string): Module {
  const declarations = splitDeclarations(text);
  if (declarations[0]?.keyword === "rir") checkVersion((declarations.shift() as Declaration).line);

  const scope = new ParseScope(new Module());
  const { module } = scope;
  parseTypes(
    scope,
    declarations.filter(({ keyword }) => keyword === "type").map(({ line }) => line),
  );
  const declared = declarations
    .filter(({ keyword }) => keyword !== "type")
    .map((declaration) => ({ ...declaration, ...declare(scope, declaration) }));

  const lines = new Map<Entity | Export | "start", Line>();
  for (const { keyword, line, entity, finish } of declared) {
    finish?.();
    line.expectEnd();
    if (entity !== undefined) lines.set(entity, line);
    else if (keyword === "export") lines.set(module.exports[module.exports.length - 1], line);
    else if (keyword === "start") lines.set(keyword, line);
  }
  const fault = moduleFault(module);
  if (fault !== undefined) (lines.get(fault.subject) as Line).fail(fault.reason, 0);
  return module;
}

function checkVersion(line: Line): void {
  const { start } = line;
  const version = line.index("the format's version");
  if (version !== FORMAT_VERSION) {
    line.fail(`this is version ${version} of the .rir format, and this Reknit reads version ${FORMAT_VERSION}`, start);
  }
  line.expectEnd();
}

function splitDeclarations(text: string): Declaration[] {
  const declarations: Declaration[] = [];
  let open: { readonly line: Line; readonly body: Line[] } | undefined;
  const texts = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  for (const [index, content] of texts.entries()) {
    const line = new Line(content, index + 1);
    if (line.token === "") continue;
    if (open === undefined) {
      const declaration = { keyword: line.take(), line, body: [] };
      declarations.push(declaration);
      if (declaration.keyword === "func" && endsWithBrace(line)) open = declaration;
    } else if (line.eat("}")) {
      line.expectEnd();
      open = undefined;
    } else {
      open.body.push(line);
    }
  }
  open?.line.fail("this function has no closing `}`", 0);
  return declarations;
}

function endsWithBrace(line: Line): boolean {
  const { start } = line;
  let last = "";
  while (line.token !== "") last = line.take();
  line.seek(start);
  return last === "{";
}
